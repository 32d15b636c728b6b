// Cards beside one pinned stage. Where nothing may move, each card has a still of its own.
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Moment, Scene, StoryFrame } from "../frames";
import { Input } from "../kit/Controls";
import { Powers } from "../kit/Powers";
import { Stage } from "../machine/Stage";
import type { FigureProps } from "../runtime/types";

interface Values {
  scene: number;
  guess: string;
  swap: string;
  gate: number;
}

type Props = FigureProps<StoryFrame, Values>;

type PictureProps = Pick<Props, "frame" | "values" | "set"> & { scene: Scene; moment?: Moment };

export default function Story(props: Props) {
  const { frame, values, set, control } = props;
  const cards = useRef<HTMLOListElement>(null);
  const [moment, setMoment] = useState(Infinity);
  useScroll(cards, frame.scenes, values.scene, (scene, at) => {
    if (scene !== undefined) set({ scene });
    setMoment(at);
  });
  const scene = frame.scenes[values.scene] as Scene;
  const stills = useMemo(
    () => frame.scenes.map((each, i) => <Picture key={i} {...props} scene={each} />),
    [frame, values.guess, values.swap, values.gate],
  );
  return (
    <>
      <div class="pinned-stage">
        <Picture {...props} scene={scene} moment={scene.moments[moment]} />
        <p class="unseen" role="status" aria-live="off">
          {scene.title}
        </p>
      </div>
      <ol ref={cards} class="scenes">
        {frame.scenes.map(({ title, card, moments, control: name }, i) => (
          <li key={title} data-active={i === values.scene} style={{ "--moments": moments.length }}>
            <div class="scene-card">
              <h2>{title}</h2>
              <p>
                {card.map(([words, tone], n) => (
                  <span key={n} class={tone ? `tone-${tone}` : undefined}>
                    <Powers text={words} />
                  </span>
                ))}
              </p>
              {name && <Input control={control(name as keyof Values)} tabs />}
            </div>
            <div class="still">{stills[i]}</div>
          </li>
        ))}
      </ol>
      <div class="scene-control">
        <Input control={control("scene")} />
      </div>
    </>
  );
}

/** A scene at one of its moments, or by default at its last. */
export function Picture({ frame, values, set, scene, moment }: PictureProps) {
  if (scene.act === "guess") {
    return (
      <div class="two-passages">
        <p class="caption">Two passages by one model. Tap the one that you think is marked.</p>
        {Object.entries(frame.pair).map(([letter, text]) => (
          <button
            key={letter}
            type="button"
            aria-pressed={values.guess === letter}
            data-marked={values.guess ? letter === frame.marked : undefined}
            onClick={() => set({ guess: letter })}
          >
            <b>
              {letter}
              {values.guess && (letter === frame.marked ? " is marked" : " is not")}
            </b>
            {text}
          </button>
        ))}
      </div>
    );
  }
  const { at = 0, beat = 0 } = moment ?? scene.moments.at(-1) ?? {};
  const name = scene.control === "swap" ? values.swap : (scene.reading ?? "right");
  const reading = frame.readings[name] ?? null;
  const ended = scene.act === "verdict";
  const gated = scene.control === "gate";
  return (
    <Stage
      key={`${name} ${at >= frame.writing.steps.length && scene.act === "write"}`}
      writing={frame.writing}
      reading={reading}
      position={{ act: ended ? "check" : (scene.act as "write"), at: ended ? Infinity : at, beat }}
      ms={scene.moments.length > 4 ? 150 : 600}
      ahead="hidden"
      dart={scene.dart}
      walk={scene.walk ?? "none"}
      quiet
      gate={gated ? values.gate : undefined}
      onGate={gated ? (gate) => set({ gate }) : undefined}
    />
  );
}

/** The scene and its moment follow the scroll position alone. A link to a scene scrolls to it. */
function useScroll(
  cards: { current: HTMLElement | null },
  scenes: Scene[],
  wanted: number,
  show: (scene: number | undefined, moment: number) => void,
): void {
  const reached = useRef(0);
  const items = () => [...(cards.current?.children ?? [])];
  const scrolls = () => getComputedStyle(cards.current as Element).getPropertyValue("--line-at");
  // First, or a page that opens already scrolled would be pulled back to the story.
  useEffect(() => {
    if (wanted === reached.current || !scrolls()) return;
    const { top = 0, height = 0 } = items()[wanted]?.getBoundingClientRect() ?? {};
    scrollBy(0, top + 0.7 * height - innerHeight * Number(scrolls()));
  }, [wanted]);
  useEffect(() => {
    const follow = () => {
      if (!scrolls()) return;
      const line = innerHeight * Number(scrolls());
      const boxes = items().map((item) => item.getBoundingClientRect());
      const index = Math.max(
        0,
        boxes.findLastIndex(({ top }) => top <= line),
      );
      const { top, height } = boxes[index] as DOMRect;
      const count = scenes[index]?.moments.length ?? 1;
      // The last moment comes early, and holds while the next card comes up.
      const moment = Math.floor((count * (line - top)) / (0.7 * height));
      show(index === reached.current ? undefined : index, Math.max(0, Math.min(moment, count - 1)));
      reached.current = index;
    };
    follow();
    addEventListener("scroll", follow, { passive: true });
    addEventListener("resize", follow);
    return () => {
      removeEventListener("scroll", follow);
      removeEventListener("resize", follow);
    };
  }, [scenes]);
}
