// CodeMirror, set up for Python in the site's colours.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

const common = (label: string): Extension => [
  pythonLanguage,
  syntaxHighlighting(classHighlighter),
  lineNumbers(),
  EditorView.lineWrapping,
  EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
];

export const viewer = (parent: Element, doc: string, label: string) =>
  new EditorView({
    parent,
    doc,
    extensions: [common(label), EditorState.readOnly.of(true), EditorView.editable.of(false)],
  });

export const editor = (
  parent: Element,
  doc: string,
  onEdit: (code: string) => void,
  run: () => void,
) =>
  new EditorView({
    parent,
    doc,
    extensions: [
      common("Your Python"),
      history(),
      bracketMatching(),
      indentOnInput(),
      indentUnit.of("    "),
      keymap.of([
        {
          key: "Mod-Enter",
          run: () => {
            run();
            return true;
          },
        },
        ...defaultKeymap,
        ...historyKeymap,
        indentWithTab,
      ]),
      // Copied from a page or a document, Python's indents often arrive as no-break spaces.
      EditorView.clipboardInputFilter.of((text) =>
        text.replace(/^\ufeff/, "").replaceAll("\u00a0", " "),
      ),
      EditorView.updateListener.of(
        (update) => update.docChanged && onEdit(String(update.state.doc)),
      ),
    ],
  });

/** As one step, which Undo takes back. */
export function replaceAll(view: EditorView, insert: string): void {
  view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
}

export interface Fault {
  line: number;
  message: string;
}

/** Underline the line at fault and bring it into view, or with null clear the last one. */
export function pointAt(view: EditorView, fault: Fault | null): void {
  const { state } = view;
  if (!fault) {
    view.dispatch(setDiagnostics(state, []));
    return;
  }
  const line = state.doc.line(Math.min(Math.max(fault.line, 1), state.doc.lines));
  const from = line.to - line.text.trimStart().length;
  view.dispatch(
    setDiagnostics(state, [{ from, to: line.to, severity: "error", message: fault.message }]),
    { selection: { anchor: from }, scrollIntoView: true },
  );
}
