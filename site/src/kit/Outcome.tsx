// A marked passage beside a plain one, as the simulator and the live model both show them.
import type { ComponentChildren } from "preact";
import { useContext, useMemo } from "preact/hooks";
import type { Comparison, Passage } from "../frames";
import { Pending } from "../runtime/pending";
import { served } from "../runtime/site";
import { Marked } from "./Marked";
import { Powers } from "./Powers";

interface Props {
  data: Comparison;
  problem: string | null;
  /** While it is, a screen reader waits for the end and does not read every change. */
  changing?: boolean;
}

export function Outcome({ data, problem, changing }: Props) {
  const instead = useContext(Pending) ?? problem;
  const log10P = instead ? undefined : data.reading?.verdict.log10_p;
  return (
    <div
      class="outcome result"
      role="status"
      aria-busy={changing || undefined}
      data-log10-p={log10P}
    >
      {instead ?? (
        <>
          <p>
            <b class="tone-evidence">Marked text.</b> <Powers text={data.marked.verdict} />
          </p>
          <p>
            <b class="tone-plain">Plain text.</b> <Powers text={data.plain.verdict} />
          </p>
        </>
      )}
    </div>
  );
}

const CAPTIONS = {
  marked: "Marked. Stronger shading is a luckier token.",
  plain: "Plain: the same darts and no key, so its luck is chance.",
};

interface ShadedProps {
  name: keyof typeof CAPTIONS;
  prompt: string;
  passage: Passage;
  children: ComponentChildren;
}

export function Shaded({ name, prompt, passage, children }: ShadedProps) {
  const marks = useMemo(() => <Marked pieces={passage.pieces} />, [passage]);
  return (
    <div class={name}>
      <p class="caption">{CAPTIONS[name]}</p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must reach it */}
      <p class="prose shaded boxed" dir="auto" tabIndex={0}>
        <span class="prompt">{prompt}</span>
        {marks}
      </p>
      <p class="row">{children}</p>
    </div>
  );
}

/** A button and no link, so that the text is in no address until the reader asks. */
export function OpenInCheck({ passage, disabled }: { passage: Passage; disabled: boolean }) {
  const test = () => open(new URL(`check.html#${passage.check}`, served()), "_blank", "noopener");
  return (
    <button type="button" data-opens="check" disabled={disabled} onClick={test}>
      Open in “Test a key”
    </button>
  );
}
