import { useLayoutEffect, useState } from "preact/hooks";
import { useLeaveWarning } from "./useLeaveWarning";

/** What the reader typed over one passage. Restoring the passage only sets it aside. */
interface Draft {
  text: string;
  aside: boolean;
}

const inUse = (draft?: Draft) => (draft && !draft.aside ? draft.text : null);

/**
 * Keeps a draft for each passage that a figure can show, so that moving between them loses nothing.
 * `text` is the figure's value: the draft in use for the passage in `slot`, or null.
 */
export function useDrafts(
  slot: string,
  text: string | null,
  setText: (text: string | null) => void,
) {
  const [drafts, setDrafts] = useState(new Map<string, Draft>());
  const draft = drafts.get(slot);
  const keep = (next: Draft) => {
    setDrafts(new Map(drafts).set(slot, next));
    setText(inUse(next));
  };
  useLayoutEffect(() => {
    if (text === inUse(draft)) return;
    const fromALink = text !== null && ![...drafts.values()].some((each) => each.text === text);
    if (fromALink) keep({ text, aside: false });
    else setText(inUse(draft));
  });
  const typed = [...drafts].filter(([, each]) => !each.aside).map(([name]) => name);
  useLeaveWarning(typed.length > 0);
  return {
    elsewhere: typed.filter((name) => name !== slot),
    hasAside: Boolean(draft?.aside),
    type: (typing: string) => keep({ text: typing, aside: false }),
    setAside: (aside: boolean) => draft && keep({ ...draft, aside }),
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
