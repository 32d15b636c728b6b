import { useState } from "preact/hooks";
import { useInView } from "../kit/useInView";

/**
 * Copies text and also shows it, since some hosts, and plain HTTP, allow no clipboard. What it
 * shows is for one `state`, and goes when that changes.
 */
export function useCopier(state: string) {
  const [shown, setShown] = useState({ state, text: "", note: "" });
  const { text, note } = shown.state === state ? shown : { text: "", note: "" };
  const show = (news: { text: string; note: string }) => setShown({ state, ...news });
  const copy = async (making: string | Promise<string>, caution = "") => {
    const made = await making;
    const copied = await Promise.resolve()
      .then(() => navigator.clipboard.writeText(made))
      .then(
        () => true,
        () => false,
      );
    show({ text: made, note: `${copied ? "Copied." : "Copy it from the box."} ${caution}` });
  };
  const said = useInView(note);
  const output = (
    <div ref={said} class="copied">
      {text && (
        <textarea
          readOnly
          rows={2}
          aria-label="The text to copy"
          value={text}
          onFocus={(e) => e.currentTarget.select()}
        />
      )}
      <p aria-live="polite">{note}</p>
    </div>
  );
  return { copy, output, tell: (said: string) => show({ text: "", note: said }) };
}

export function Unpublished() {
  return (
    <p class="notice">
      This copy of the site runs on your own computer, so a link to it would not open for anyone
      else. To publish it, run <code>luckywords build</code> or <code>quarto render</code>, and put
      the result on any static host, such as GitHub Pages. If it is already published, set{" "}
      <code>site-url</code> in <code>_quarto.yml</code>.
    </p>
  );
}
