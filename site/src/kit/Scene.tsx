// A picture, the result in words, and its controls: two on show, and the rest folded away.
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { StandardFrame } from "../frames";
import { Controls } from "../runtime/controls";
import type { Bound, FigureProps } from "../runtime/types";
import { Input } from "./Controls";
import { Panel } from "./Panel";
import { Result } from "./Result";
import type { Playback } from "./usePlayback";

const ON_SHOW = 2;

interface Props extends FigureProps<StandardFrame> {
  playback: Playback;
  /** A further sentence for the result. */
  remark?: string;
  /** Controls that the view draws for itself, among `children`. */
  own?: string[];
  children?: ComponentChildren;
}

export function Scene(props: Props) {
  const { title, frame, values, problem, control, playback, remark, own = [] } = props;
  const controls = Object.fromEntries(Object.keys(values).map((name) => [name, control(name)]));
  const { clock } = controls;
  const drawn = Object.values(controls).filter(({ name }) => !own.includes(name));
  const dials = drawn.filter(({ kind }) => kind !== "button");
  const buttons = drawn.filter(({ kind }) => kind === "button");
  const press = (button: Bound) => (value: unknown) => {
    button.set(value);
    if (clock) playback.replay("clock");
  };
  const unfinished = clock && clock.value !== clock.default && frame.meanwhile;
  const dial = (each: Bound) => <Dial key={each.name} control={each} playback={playback} />;
  // A move is drawn twice, as it is made and as its frame comes. These change only with the frame.
  const panels = useMemo(
    () => frame.panels.map((panel, i) => <Panel key={`${i} ${panel.kind}`} data={panel} />),
    [frame.panels],
  );
  return (
    <Controls.Provider value={controls}>
      <p class="title">{title}</p>
      <div
        ref={playback.root}
        class={frame.beside ? "panels beside" : "panels"}
        data-void={Boolean(problem)}
      >
        {panels}
      </div>
      <Result text={problem ?? (unfinished || `${frame.result} ${remark ?? ""}`.trim())} />
      <div class="dials">{dials.slice(0, ON_SHOW).map(dial)}</div>
      <div class="extras">
        {buttons.map((button) => (
          <Input key={button.name} control={{ ...button, set: press(button) }} />
        ))}
        {props.children}
        {dials.length > ON_SHOW && (
          <details class="more">
            <summary>More settings</summary>
            <div class="dials">{dials.slice(ON_SHOW).map(dial)}</div>
          </details>
        )}
        {frame.numbers && (
          <details class="numbers" data-void={Boolean(problem)}>
            <summary>Show the numbers</summary>
            <Panel data={frame.numbers} />
          </details>
        )}
      </div>
    </Controls.Provider>
  );
}

function Dial({ control, playback }: { control: Bound; playback: Playback }) {
  if (!control.pace) return <Input control={control} />;
  const playing = playback.playing === control.name;
  return (
    <div class="playable">
      <button
        type="button"
        class="play"
        name={`play-${control.name}`}
        aria-label={`${playing ? "Pause" : "Play"}: ${control.label}`}
        onClick={() => (playing ? playback.stop() : playback.play(control.name))}
      >
        <svg viewBox="0 0 12 12" aria-hidden="true">
          <path d={playing ? "M1 0h3.5v12H1zM7.5 0H11v12H7.5z" : "M2 0l10 6-10 6z"} />
        </svg>
      </button>
      <Input control={control} />
    </div>
  );
}
