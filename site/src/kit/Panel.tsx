// Draws the panels of figures/kit/panels.py.
import type { Tone } from "../runtime/types";
import { Chart, type ChartData } from "./Chart";
import { Marked } from "./Marked";
import type { Piece } from "./pieces";
import { Table, type TableData } from "./Table";

interface Text {
  kind: "text";
  heading: string;
  pieces: Piece[];
  lines: number;
}
interface Strip {
  kind: "strip";
  heading: string;
  parts: [word: string, share: number][];
  roll: number;
  hit: number;
}
interface Crowd {
  kind: "crowd";
  groups: [count: number, who: string, tone: Tone, filled: boolean][];
}
interface Bracket {
  kind: "bracket";
  heads: string[];
  rounds: [word: string, note: string, through: boolean][][];
}

export type PanelData =
  | ChartData
  | TableData
  | Text
  | Strip
  | Crowd
  | Bracket
  | { kind: "chips"; cells: [word: string, note: string, tone: Tone, strong: boolean][] }
  | { kind: "picture"; heading: string; address: string };

export function Panel({ data }: { data: PanelData }) {
  switch (data.kind) {
    case "chart":
      return <Chart data={data} />;
    case "table":
      return <Table data={data} />;
    case "text":
      return <TextPanel {...data} />;
    case "strip":
      return <StripPanel {...data} />;
    case "crowd":
      return <CrowdPanel {...data} />;
    case "bracket":
      return <BracketPanel {...data} />;
    case "chips":
      return (
        <p class="chips">
          {data.cells.map(([word, note, tone, strong], i) => (
            <span key={i} class={`tone-${tone}${strong ? " strong" : ""}`}>
              {word} <b>{note}</b>
            </span>
          ))}
        </p>
      );
    case "picture":
      return (
        <div class="picture">
          <p class="caption">{data.heading}</p>
          <img
            src={data.address}
            alt={`${data.heading}, in shades of grey`}
            width={128}
            height={128}
          />
        </div>
      );
  }
}

function TextPanel({ heading, pieces, lines }: Text) {
  return (
    <div>
      <p class="caption">{heading}</p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must reach it */}
      <p class="prose shaded boxed" style={{ "--lines": lines }} tabIndex={0}>
        <Marked pieces={pieces} />
      </p>
    </div>
  );
}

function StripPanel({ heading, parts, roll, hit }: Strip) {
  return (
    <div>
      <p class="caption">{heading}</p>
      <p class="strip">
        {parts.map(([word, share], i) => (
          <span
            key={i}
            class={i === hit ? "strong" : undefined}
            style={{ width: `${100 * share}%` }}
          >
            {share > 0.04 && word}
          </span>
        ))}
        <b class={roll > 0.7 ? "late" : undefined} style={{ left: `${100 * roll}%` }}>
          <span>
            {Math.ceil(100 * roll - 1e-9)}: {parts[hit]?.[0]}
          </span>
        </b>
      </p>
    </div>
  );
}

const ACROSS = 50;

function CrowdPanel({ groups }: Crowd) {
  let drawn = 0;
  const squares = (count: number) =>
    Array.from({ length: count }, () => drawn++)
      .map((i) => `M${i % ACROSS} ${Math.floor(i / ACROSS)}h.8v.8h-.8`)
      .join("");
  const rows = Math.ceil(groups.reduce((sum, [count]) => sum + count, 0) / ACROSS);
  return (
    <div class="crowd">
      <svg viewBox={`0 0 ${ACROSS} ${rows}`} aria-hidden="true">
        {groups.map(([count, who, tone, filled]) => (
          <path key={who} class={`tone-${tone}${filled ? "" : " faint"}`} d={squares(count)} />
        ))}
      </svg>
      <p>
        {groups.map(([count, who, tone]) => (
          <span key={who} class={`tone-${tone}`}>
            <b>{count}</b> {who}
          </span>
        ))}
      </p>
    </div>
  );
}

function BracketPanel({ heads, rounds }: Bracket) {
  return (
    <div class="bracket">
      {rounds.map((round, i) => (
        <div key={i}>
          <p class="caption">{heads[i]}</p>
          {round.map(([word, note, through], j) => (
            <p key={j} class={through ? "entrant strong" : "entrant"}>
              <span>
                {through ? word : <s>{word}</s>} <b>{note}</b>
              </span>
            </p>
          ))}
        </div>
      ))}
    </div>
  );
}
