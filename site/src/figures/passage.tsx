import { useLayoutEffect, useState } from "preact/hooks";
import { Chart, type ChartData } from "../kit/Chart";
import { Slider, Switch, VERBATIM } from "../kit/Controls";
import { Editable } from "../kit/Editable";
import { type Piece, textOf } from "../kit/pieces";
import { useLeaveWarning } from "../kit/useLeaveWarning";
import { Verdict, type VerdictData } from "../kit/Verdict";
import type { FigureProps } from "../runtime/types";

interface Frame {
  prompt: string;
  pieces: Piece[];
  chart: ChartData;
  verdict: VerdictData;
  readouts: Record<"beta" | "edits" | "key", string>;
}

interface Values {
  beta: number;
  edits: number;
  key: string;
  shade: boolean;
  text: string | null;
}

/** What the reader typed at one β. Restoring the passage only sets it aside. */
interface Draft {
  text: string;
  aside: boolean;
}

export default function Passage(props: FigureProps<Frame, Values, { ending: string }>) {
  const { frame, constants, values, problem, stale, live, set, control } = props;
  const [drafts, setDrafts] = useState<Record<number, Draft>>({});
  const draft = drafts[values.beta];
  const typed = Object.entries(drafts).filter(([, each]) => !each.aside);
  const elsewhere = typed.map(([beta]) => beta).filter((beta) => Number(beta) !== values.beta);
  useLeaveWarning(typed.length > 0);

  const inUse = (each?: Draft) => (each && !each.aside ? each.text : null);
  const keep = (next?: Draft) => {
    if (next) setDrafts({ ...drafts, [values.beta]: next });
    set({ text: inUse(next), edits: 0 });
  };
  // Each β has its own draft, whether the slider or a link in the prose moved it.
  useLayoutEffect(() => {
    if (values.text !== inUse(draft)) set({ text: inUse(draft) });
  });

  const scored = textOf(frame.pieces);
  const text = values.text !== null && (!values.edits || problem) ? values.text : scored;
  const readouts = problem || (stale && !live) ? undefined : frame.readouts;
  const untouched = values.text === null && !values.edits;
  const key = control("key");
  return (
    <>
      <div class="sheet">
        <div class="toolbar">
          <Switch control={control("shade")} />
          {untouched && draft ? (
            <button type="button" onClick={() => keep({ ...draft, aside: false })}>
              Bring back my typing
            </button>
          ) : (
            <button
              type="button"
              disabled={untouched}
              onClick={() => keep(draft && { ...draft, aside: true })}
            >
              Restore passage
            </button>
          )}
        </div>
        <div class="scroller">
          <p class="prompt prose">
            <span class="tag">Prompt, not scored</span> {frame.prompt}
          </p>
          <Editable
            label={control("text").label}
            text={text}
            pieces={text === scored || (live && !problem) ? frame.pieces : []}
            shaded={values.shade}
            onInput={(typing) => keep({ text: typing, aside: false })}
          />
          <p class="ending">{constants.ending}</p>
        </div>
        <p class="hint">
          {elsewhere.length
            ? `Your typing is kept at β = ${elsewhere.join(", ")}.`
            : "Click in the passage to edit it."}
        </p>
      </div>
      <Verdict data={frame.verdict} problem={problem} />
      {!problem && <Chart data={frame.chart} />}
      <div class="controls">
        <Slider holder="Writer" control={control("beta")} readout={readouts?.beta} />
        <Slider holder="Editor" control={control("edits")} readout={readouts?.edits} />
        <Slider holder="Checker" control={key} readout={readouts?.key} notch={key.default}>
          <input
            type="text"
            name="typed-key"
            aria-label="Checker: type any key"
            value={values.key}
            onInput={(event) => key.set(event.currentTarget.value)}
            {...VERBATIM}
          />
        </Slider>
      </div>
    </>
  );
}
