// The stage with its transport: play, pause, step, and a tap on any word.
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Input } from "../kit/Controls";
import { stillPreferred } from "../kit/motion";
import type { Bound } from "../runtime/types";
import { Stage } from "./Stage";
import { type Act, Beat, checkOf, oneStep, type Pictures, script } from "./script";
import { usePlayer } from "./usePlayer";

interface Props extends Pictures {
  act: Bound;
  step: Bound;
  /** Play, unasked, the first time that it comes into view. */
  autoplay?: boolean;
  /** Whether the step's sentence is the figure's result. */
  speaks?: boolean;
  /** Further controls. */
  children?: ComponentChildren;
}

export function Machine({ act: stage, step, autoplay, speaks, children, ...pictures }: Props) {
  const { writing, reading, more } = pictures;
  const act = reading ? (stage.value as Act) : "write";
  const last = act === "check" && reading ? reading.checks.length : writing.steps.length - 1;
  const at = Math.min(Number(step.value), last);
  const move = (act: Act, at: number) => {
    stage.set(act);
    step.set(at);
  };
  const { playing, beat, ms, play, stop } = usePlayer(act, at, move);
  const [running, setRunning] = useState(false); // as against playing a single step
  const newest = useRef(pictures);
  newest.current = pictures;

  const run = (act: Act, at: number) => {
    setRunning(true);
    play(script({ act, at, beat: 0 }, () => newest.current));
  };
  const open = (act: Act, at: number) => {
    setRunning(false);
    if (stillPreferred()) move(act, at);
    else play(oneStep(act, at));
  };
  const next = () => {
    if (act === "send" && reading) open("check", checkOf(reading, at));
    else if (at < last) open(act, at + 1);
    else if (act === "write" && reading && !more) open("send", writing.pinned);
  };
  const ended = act === "check" && at === last;
  const underWay = playing && running;

  const root = useRef<HTMLDivElement>(null);
  const untouched = useRef(Boolean(autoplay));
  const onSight = useRef((_seen: number) => {});
  onSight.current = (seen) => {
    if (seen === 0) stop();
    if (seen < 0.7 || !untouched.current) return;
    untouched.current = false;
    if (step.value === step.default && act === "write" && !stillPreferred()) run(act, at);
  };
  useEffect(() => {
    const watcher = new IntersectionObserver(
      (entries) => onSight.current(entries.at(-1)?.intersectionRatio ?? 0),
      { threshold: [0, 0.7] },
    );
    if (root.current) watcher.observe(root.current);
    return () => watcher.disconnect();
  }, []);
  useEffect(() => void (more && run("write", 0)), [more]);

  const jump = (at: number) => {
    stop();
    step.set(at);
  };
  return (
    <div ref={root} class="machine-body">
      <Stage
        writing={writing}
        reading={reading}
        position={{ act, at, beat }}
        ms={ms}
        ahead={underWay ? "hidden" : "faint"}
        role={speaks ? "status" : undefined}
        quiet={underWay}
        onPick={(picked) => open(act === "send" ? "write" : act, picked)}
        onScrub={act === "send" ? undefined : jump}
      />
      <div class="transport">
        <button
          type="button"
          class="primary"
          onClick={() => (underWay ? stop() : ended ? run("write", 0) : run(act, at))}
        >
          {underWay ? "Pause" : ended ? "Replay" : "Play"}
        </button>
        <button type="button" disabled={ended} onClick={next}>
          Next
        </button>
        <Input control={{ ...stage, value: act, set: (act) => open(act as Act, at) }} />
        <span class="track tone-plain">
          <input
            type="range"
            name={step.name}
            aria-label="Token"
            aria-valuetext={ended ? "The verdict" : `${at + 1}`}
            min={0}
            max={last}
            value={at}
            autocomplete="off"
            onInput={(event) => jump(event.currentTarget.valueAsNumber)}
          />
        </span>
        {children}
      </div>
      {reading && speaks && act === "write" && (
        <div class="when-still">
          <Stage
            writing={writing}
            reading={reading}
            position={{ act: "check", at: checkOf(reading, at), beat: Beat.done }}
            ahead="faint"
            stepOnly
          />
        </div>
      )}
    </div>
  );
}
