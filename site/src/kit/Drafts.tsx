import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { FigureProps } from "../runtime/types";
import { useLeaveWarning } from "./useLeaveWarning";

/** What the reader typed over one passage. Restoring the passage only sets it aside. */
interface Draft {
  text: string;
  aside: boolean;
}

type Figure = Pick<FigureProps<unknown, { text: string | null }>, "values" | "links" | "set">;

const inUse = (draft?: Draft) => (draft && !draft.aside ? draft.text : null);

/**
 * Keeps a draft for each passage that a figure can show, so that moving between them loses nothing.
 * The figure's `text` is the draft in use for the passage in `slot`, or a link's text, or null.
 */
export function useDrafts(slot: string, { values: { text }, links, set }: Figure) {
  const [drafts, setDrafts] = useState(new Map<string, Draft>());
  const linked = useRef(new Map<string, string | null>());
  const before = useRef({ slot, links });
  const draft = drafts.get(slot);
  const keep = (next: Draft) => {
    setDrafts(new Map(drafts).set(slot, next));
    set({ text: inUse(next) });
  };
  useLayoutEffect(() => {
    const was = before.current;
    before.current = { slot, links };
    if (links !== was.links) {
      // A link says what is on show, so every other draft is set aside.
      linked.current = new Map([[slot, text]]);
      const settled = [...drafts].map(([name, each]): [string, Draft] => [
        name,
        { ...each, aside: name !== slot || each.text !== text },
      ]);
      setDrafts(new Map(settled));
    } else if (slot !== was.slot) {
      set({ text: inUse(draft) ?? linked.current.get(slot) ?? null });
    }
  }, [slot, links]);
  const typed = [...drafts].filter(([, each]) => !each.aside).map(([name]) => name);
  useLeaveWarning(typed.length > 0);
  return {
    elsewhere: typed.filter((name) => name !== slot),
    hasAside: Boolean(draft?.aside),
    type: (typing: string) => keep({ text: typing, aside: false }),
    setAside(aside: boolean) {
      linked.current.delete(slot);
      if (draft) keep({ ...draft, aside });
      else set({ text: null });
    },
  };
}

interface Props {
  drafts: ReturnType<typeof useDrafts>;
  touched: boolean;
  onChange?(): void;
}

export function Restore({ drafts, touched, onChange }: Props) {
  const click = () => {
    drafts.setAside(touched);
    onChange?.();
  };
  return (
    <button type="button" disabled={!touched && !drafts.hasAside} onClick={click}>
      {!touched && drafts.hasAside ? "Bring back my typing" : "Restore passage"}
    </button>
  );
}
