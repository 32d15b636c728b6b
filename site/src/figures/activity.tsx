import type { ActivityFrame } from "../frames";
import { Input } from "../kit/Controls";
import { Restore, useDrafts } from "../kit/Drafts";
import { Editable } from "../kit/Editable";
import { textOf } from "../kit/pieces";
import { Result } from "../kit/Result";
import type { FigureProps } from "../runtime/types";

interface Values {
  code: string;
  pupil: number;
  passage: string;
  test: boolean;
  text: string | null;
}

const slotOf = ({ code, pupil, passage }: Values) => `${code}/${pupil}/${passage}`;

export default function Activity(props: FigureProps<ActivityFrame, Values>) {
  const { title, frame, values, drawnFor, problem, live, control } = props;
  const drafts = useDrafts(slotOf(values), props);
  // Until then the frame holds another passage, and perhaps another pupil's.
  const dealt = slotOf(drawnFor) === slotOf(values);
  const scored = textOf(frame.pieces);
  const text = values.text ?? frame.passage;
  return (
    <>
      <p class="title">{title}</p>
      <div class="dials">
        <Input control={control("code")} />
        <Input control={control("pupil")} />
        <Input control={control("passage")} />
        <Input control={control("test")} />
        <Restore drafts={drafts} touched={values.text !== null} />
      </div>
      <Result text={problem ?? frame.result} />
      <p class="caption">
        Passage {values.passage}, by {frame.model}
      </p>
      <div class="boxed" style={{ "--lines": 9 }}>
        {dealt ? (
          <Editable
            label={control("text").label}
            text={text}
            example={frame.passage}
            pieces={text === scored || (live && !problem) ? frame.pieces : []}
            shaded={values.test}
            onInput={drafts.type}
          />
        ) : (
          !problem && <p class="aside">Dealing your passages…</p>
        )}
      </div>
    </>
  );
}
