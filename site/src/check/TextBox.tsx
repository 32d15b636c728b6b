import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import { VERBATIM } from "../kit/Controls";
import { FileButton } from "../kit/FileButton";
import { FigureId } from "../runtime/ids";
import type { Props } from "./types";
import type { Files } from "./useFiles";
import type { Text } from "./useText";

/** A browser takes seconds to lay out a text box this full, so only the start is shown. */
const MOST_SHOWN = 60_000;

/** Hydration empties the box, so this must be read first. At build time there is no document. */
const typedBeforeScripts = (figure: string) =>
  globalThis.document?.querySelector<HTMLTextAreaElement>(`#${figure} textarea`)?.value;

/**
 * A sample, or a text too long to show, can only be replaced. As the box takes the focus, such a
 * text leaves it and becomes its placeholder, so no way of entering text can add to it.
 */
export function TextBox({ props, text, files }: { props: Props; text: Text; files: Files }) {
  const { values, constants, control } = props;
  const box = useRef<HTMLTextAreaElement>(null);
  const [focused, setFocused] = useState(false);
  const figure = useContext(FigureId);
  const [early] = useState(() => typedBeforeScripts(figure));
  useLayoutEffect(() => {
    setFocused(box.current === document.activeElement);
    if (early) text.edit(early);
  }, []);

  const tooLong = values.text.length > MOST_SHOWN;
  const replaceOnly = tooLong || (text.isSample && values.text !== "");
  const shown = tooLong ? `${values.text.slice(0, 3000)}…` : values.text;
  useLayoutEffect(() => {
    if (replaceOnly) box.current?.scrollTo(0, 0); // not to where the last text was scrolled
  }, [shown]);
  const enter = replaceOnly || text.isSample ? text.replace : text.edit;
  const label = () => {
    if (tooLong)
      return `${text.file || "This text"} is long: all is tested, but only its start is shown.`;
    if (!replaceOnly) return text.file ? `The text of ${text.file}` : control("text").label;
    const isExample = constants.examples.some((example) => example.text === values.text);
    return `${isExample ? "An example" : "Text from a link"}. What you type or paste replaces it.`;
  };
  return (
    <>
      <label class="field">
        <span>{label()}</span>
        <textarea
          ref={box}
          class="prose"
          name="text"
          dir="auto"
          placeholder={
            replaceOnly
              ? shown
              : "Paste your text here, or drop a Word, PDF or text file on the page."
          }
          value={replaceOnly && focused ? "" : shown}
          onFocus={() => setFocused(true)}
          onBlur={() => setFocused(false)}
          onInput={(event) => enter(event.currentTarget.value)}
          onKeyDown={({ key }) => {
            if (replaceOnly && (key === "Backspace" || key === "Delete")) text.replace("");
          }}
          onPaste={(event) => {
            const pasted = event.clipboardData?.getData("text/plain") ?? "";
            if (pasted.length <= MOST_SHOWN) return;
            event.preventDefault();
            const { selectionStart: from, selectionEnd: to, value } = event.currentTarget;
            text.replace(value.slice(0, from) + pasted + value.slice(to));
          }}
          onDrop={(event) => {
            // Dragged words arrive before the focus does.
            if (!replaceOnly || event.dataTransfer?.types.includes("Files")) return;
            event.preventDefault();
            text.replace(event.dataTransfer?.getData("text/plain") ?? "");
          }}
          {...VERBATIM}
        />
      </label>
      <div class="row">
        <FileButton
          name="text-file"
          label="Open a file"
          onFile={(file) => files.open(file, "text")}
        />
        <button
          type="button"
          disabled={!values.text && !files.refusal}
          onClick={() => {
            files.dismiss();
            text.replace("");
          }}
        >
          Clear
        </button>
        {replaceOnly && !tooLong && (
          <button
            type="button"
            onClick={() => {
              text.adopt();
              box.current?.focus();
            }}
          >
            Edit this text
          </button>
        )}
        {text.canBringBack && (
          <button type="button" onClick={text.bringBack}>
            Bring back my text
          </button>
        )}
      </div>
    </>
  );
}
