import { useState } from "preact/hooks";
import type { PassageConstants, PassageFrame, Why } from "../frames";
import { Slider, Switch, VERBATIM } from "../kit/Controls";
import { Restore, useDrafts } from "../kit/Drafts";
import { Editable } from "../kit/Editable";
import { textOf } from "../kit/pieces";
import { Verdict } from "../kit/Verdict";
import { Words } from "../kit/Words";
import { WriteStep } from "../machine/WriteStep";
import type { FigureProps } from "../runtime/types";
import { useStream } from "../runtime/useStream";
import { Walk } from "../vocabulary/Walk";

interface Values {
  beta: number;
  edits: number;
  key: string;
  shade: boolean;
  text: string | null;
  word: number;
}

type Props = FigureProps<PassageFrame, Values, PassageConstants>;

export default function Passage(props: Props) {
  const { frame, constants, values, drawnFor, problem, stale, live, set, control } = props;
  const drafts = useDrafts(String(values.beta), props);
  const [editing, setEditing] = useState(false);

  const scored = textOf(frame.pieces);
  const stop = control("beta").stops.findIndex(([beta]) => beta === values.beta);
  // Until its frame comes, what can be typed in must be this β's passage, and not the last one's.
  const behind = drawnFor.beta !== values.beta || drawnFor.text !== values.text;
  const own = values.text ?? constants.passages[stop] ?? "";
  const text = behind || (values.text !== null && (!values.edits || problem)) ? own : scored;
  const readouts = problem || (stale && !live) ? undefined : frame.readouts;
  const dial = (name: "beta" | "edits" | "key") => ({
    ...control(name),
    set: (value: unknown) => set({ [name]: value, word: -1 }),
  });
  const key = dial("key");
  const typing = editing || text !== scored;
  return (
    <>
      <div class="sheet">
        <div class="toolbar">
          <Switch control={control("shade")} />
          <Restore
            drafts={drafts}
            touched={values.text !== null || values.edits > 0}
            onChange={() => set({ edits: 0 })}
          />
          <button
            type="button"
            name="typed-text"
            aria-pressed={editing}
            onClick={() => {
              setEditing(!editing);
              set({ word: -1 });
            }}
          >
            {editing ? "Done" : "Edit"}
          </button>
        </div>
        <div class="scroller">
          <p class="prompt prose">
            <span class="tag">Prompt, not scored</span> {frame.prompt}
          </p>
          {typing ? (
            <Editable
              label={control("text").label}
              text={text}
              example={constants.passages[stop] ?? ""}
              pieces={text === scored || (live && !problem) ? frame.pieces : []}
              shaded={values.shade}
              focused={editing}
              onInput={(typed) => {
                drafts.type(typed);
                set({ edits: 0 });
              }}
            />
          ) : (
            <Words
              label="The passage. Choose a word to see why it was picked"
              pieces={frame.pieces}
              shaded={values.shade}
              chosen={values.word}
              onChoose={(word) => set({ word })}
            />
          )}
          {values.text === null && <p class="ending">{constants.ending}</p>}
        </div>
        <p class="hint">
          {drafts.elsewhere.length
            ? `Your typing is kept at β = ${drafts.elsewhere.join(", ")}.`
            : typing
              ? "Change some words, or paste a text of your own."
              : "Tap any word to see why it was picked."}
        </p>
      </div>
      <Verdict data={frame.verdict} problem={problem} plain={frame.plain} />
      {!problem && <Walk data={frame.walk} />}
      <div class="controls">
        <Slider holder="Writer" control={dial("beta")} readout={readouts?.beta} />
        <Slider holder="Editor" control={dial("edits")} readout={readouts?.edits} />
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
      {values.word >= 0 && !typing && !problem && <WhyPicked {...props} />}
    </>
  );
}

function WhyPicked({ frame, values, set, stream }: Props) {
  const { answer, problem } = useStream<Why>(stream, JSON.stringify(values), 1);
  return (
    <div class="why">
      <p class="row">
        <b>Why “{frame.pieces[values.word]?.text.trim()}”?</b>
        <button type="button" onClick={() => set({ word: -1 })}>
          Close
        </button>
      </p>
      {answer?.step && answer.window && (
        <WriteStep words={answer.window.words} secret={answer.window.key} step={answer.step} />
      )}
      <p aria-live="polite">{problem ?? answer?.said ?? "Asking Python…"}</p>
    </div>
  );
}
