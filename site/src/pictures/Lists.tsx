// Draws figures/pictures/lists.py.
import type { ComponentChildren } from "preact";
import type { Part, StackPanel, StackRow, StretchPanel } from "../frames";
import { percent } from "../kit/percent";
import { Grip } from "../vocabulary/Grip";
import { columns, Streams, spans } from "../vocabulary/Strip";
import { Tile } from "../vocabulary/Tiles";

const THIN = 0.05; // of a stack. There can be hundreds of such rows

const colourOf = (green: boolean | null) => (green === null ? "blue" : green ? "green" : "red");

function Parts({ parts, scale = 1 }: { parts: Part[]; scale?: number }) {
  return (
    <>
      {parts.map(({ share, green }, i) => (
        <span
          key={i}
          class={`stamped ${colourOf(green)}`}
          style={{ width: percent(share * scale) }}
        />
      ))}
    </>
  );
}

/** Words above and outcomes below are joined to the frame, which is narrower than they are. */
export function Stretch({ candidates, frame, strips, outcomes, grip }: StretchPanel) {
  const [stamped = [], , squeezed = []] = strips.map(([, parts]) => parts);
  const widths = columns(candidates);
  const framed = (parts: Part[]) =>
    spans(parts.map(({ share }) => share)).map(([a, b]): [number, number] => [
      a * frame,
      b * frame,
    ]);
  const labels = (text: (i: number) => ComponentChildren) => (
    <p class="labels" style={{ "--letters": widths.reduce((sum, width) => sum + width) }}>
      {stamped.map(({ green }, i) => (
        <span key={i} class={colourOf(green)} style={{ flex: widths[i] }}>
          {text(i)}
        </span>
      ))}
    </p>
  );
  return (
    <div class="stretch" style={{ "--frame": percent(frame) }}>
      {labels((i) => (
        <>
          {stamped[i]?.green ? "✓ green" : "red"}
          <Tile word={candidates[i]?.word ?? ""} />
          <small>{outcomes[i]?.[0]}</small>
        </>
      ))}
      <Streams edges={[spans(widths), framed(stamped)]} thin />
      {strips.map(([caption, parts], i) => (
        <div key={i} class="stretch-row">
          <p class="caption">{caption}</p>
          <p class="parts">
            <Parts parts={parts} scale={frame} />
          </p>
          {i === 1 && <Grip grip={grip} />}
        </div>
      ))}
      <Streams edges={[framed(squeezed), spans(widths)]} thin />
      {labels((i) => (
        <>
          <Tile word={candidates[i]?.word ?? ""} />
          {outcomes[i]?.[1]}
        </>
      ))}
    </div>
  );
}

function Row({ left, right, height, parts, plumb, weighted }: StackRow & { weighted?: boolean }) {
  const strip = (
    <>
      <Parts parts={parts} />
      {plumb !== null && <i class="plumb" style={{ left: percent(plumb) }} />}
    </>
  );
  if (weighted && height < THIN && !left && !right)
    return (
      <p class="parts thin-row" style={{ flexGrow: height }}>
        {strip}
      </p>
    );
  return (
    <p class="stack-row" style={{ flexGrow: height }}>
      <span>{left}</span>
      <span class="parts">{strip}</span>
      <span>{right}</span>
    </p>
  );
}

export function Stack({ heading, above, rows, below }: StackPanel) {
  return (
    <div class="stack" data-weighted={Boolean(above)} data-bare={rows.length === 1}>
      <p class="caption">{heading}</p>
      {above && <Row {...above} />}
      <div class="stacked">
        {rows.map((row, i) => (
          <Row key={i} {...row} weighted={Boolean(above)} />
        ))}
      </div>
      {below && <Row {...below} />}
    </div>
  );
}
