// One moment of the machine: the passage on top, a step in the middle, and the walk below.
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Dart, Reading, Writing } from "../frames";
import { stillPreferred } from "../kit/motion";
import { Powers } from "../kit/Powers";
import { Walk, type WalkHandles } from "../vocabulary/Walk";
import { CheckStep } from "./CheckStep";
import { Passage } from "./Passage";
import { SendStep } from "./SendStep";
import { Beat, type Position } from "./script";
import { WriteStep } from "./WriteStep";

interface Props extends WalkHandles {
  writing: Writing;
  reading: Reading | null;
  position: Position;
  /** How long this moment lasts, if it is being played. */
  ms?: number;
  /** How to show the words and the walk that are still to come. */
  ahead: "hidden" | "faint";
  /** Draws the step as it would be with no watermark. */
  dart?: Dart;
  stepOnly?: boolean;
  walk?: "none" | "alone" | "with the odds";
  role?: "status";
  /** While it is, a screen reader is not told of each step. */
  quiet?: boolean;
  onPick?(at: number): void;
}

const SENT = "The model, the prompt and the coins stay behind. The checker gets only the words.";

export function Stage(props: Props) {
  const { writing, reading, position, ms = 400, ahead, dart, stepOnly, onScrub } = props;
  const { act, at, beat } = position;
  const root = useRef<HTMLDivElement>(null);
  useFlight(root, position, ms);

  const step = writing.steps[at];
  const check = reading?.checks[at];
  const ended = act === "check" && !check;
  const said = { write: step?.said, send: SENT, check: check?.said }[act];
  const read = act === "send" ? 0 : at + Number(beat === Beat.done);
  // Keys give each picture elements of its own, so none is pushed about by the one that follows.
  return (
    <div
      ref={root}
      class="stage"
      data-act={ended ? "verdict" : act === "write" && !step ? "written" : act}
      data-beat={beat}
      data-ahead={ahead}
      style={{ "--move": `${Math.min(ms * 0.8, 450)}ms` }}
    >
      {!stepOnly && <Passage {...props} />}
      <div key={`${act} ${at}`} class="step">
        {act === "write" && step && (
          <WriteStep
            words={windowOf(writing, at)}
            secret={writing.key}
            step={step}
            beat={beat}
            plainDart={dart}
          />
        )}
        {act === "send" && reading && <SendStep writing={writing} reading={reading} at={at} />}
        {act === "check" && reading && check && (
          <CheckStep
            writing={writing}
            reading={reading}
            at={at}
            before={windowOf(writing, check.step)}
          />
        )}
        {ended && reading && (
          <p class="ending" data-found={reading.verdict.verdict === "detected"}>
            {reading.verdict.headline}
          </p>
        )}
      </div>
      <p class="said" role={props.role} aria-live={props.quiet ? "off" : "polite"}>
        <Powers key={ended} text={(ended ? reading?.verdict.explanation : said) ?? ""} />
      </p>
      {reading && !stepOnly && props.walk !== "none" && (
        <Walk
          key={ended}
          data={reading.walk}
          read={ended ? Infinity : read}
          alone={props.walk === "alone"}
          ghost={ahead === "faint"}
          gate={props.gate}
          onGate={props.onGate}
          onScrub={
            onScrub && ((tokens) => onScrub(Math.max(Math.min(tokens, reading.walk.tokens) - 1, 0)))
          }
        />
      )}
    </div>
  );
}

/** The words that the writer's bracket held at a step. */
function windowOf({ lead, tiles, window }: Writing, at: number): string[] {
  return [...lead, ...tiles.slice(0, at).map((tile) => tile.text)].slice(-window);
}

/** When a step is done, a copy of the winner flies up to its place in the sentence. */
function useFlight(root: { current: HTMLElement | null }, position: Position, ms: number): void {
  const before = useRef(position);
  useLayoutEffect(() => {
    const { at, beat } = before.current;
    before.current = position;
    const landing = position.beat === Beat.done && beat === Beat.dart && at === position.at;
    const from = landing && root.current?.querySelector(".candidates [data-hit] .tile");
    const to = root.current?.querySelector(".lines .current");
    if (!from || !to || stillPreferred()) return;
    const [start, end] = [from.getBoundingClientRect(), to.getBoundingClientRect()];
    const flyer = root.current?.appendChild(to.cloneNode(true) as HTMLElement);
    if (!flyer) return;
    flyer.removeAttribute("id");
    flyer.removeAttribute("role");
    flyer.classList.add("flyer");
    const home = flyer.getBoundingClientRect();
    const place = (box: DOMRect) => ({ translate: `${box.x - home.x}px ${box.y - home.y}px` });
    const duration = Math.min(ms, 550);
    const flight = flyer.animate([place(start), place(end)], { duration, easing: "ease-in-out" });
    to.animate({ opacity: [0, 0] }, duration);
    flight.onfinish = () => flyer.remove();
  });
}
