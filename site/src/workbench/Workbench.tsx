// workbench.html. It never looks at the page's address, and runs nothing until asked.
import "../runtime/common";
import type { EditorView } from "@codemirror/view";
import { render } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { editor, pointAt, show } from "../code/editor";
import type { Catalogue, Start } from "../frames";
import { Select } from "../kit/Controls";
import { saveFile } from "../kit/files";
import { useLeaveWarning } from "../kit/useLeaveWarning";
import { assets } from "../runtime/site";
import { Cards } from "./Cards";
import { atRisk, Draft, lastOpened, rememberOpened } from "./drafts";
import { useRun } from "./useRun";
import { Versions } from "./Versions";

function Workbench({ catalogue }: { catalogue: Catalogue }) {
  const names = Object.keys(catalogue.starts);
  const [name, setName] = useState(names.find((n) => n === lastOpened()) ?? names[0] ?? "");
  const start = catalogue.starts[name] as Start;
  const [, redraw] = useState({});
  const draft = useMemo(() => new Draft(name, start.code), [name, start]);
  const { code, edited, others } = draft;
  const { run, begin, stop, clear } = useRun(catalogue);
  useLeaveWarning(atRisk());

  const holder = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | null>(null);
  const press = useRef(() => {});
  press.current = () => begin(String(view.current?.state.doc));
  useLayoutEffect(() => {
    if (!holder.current) return;
    const save = (text: string) => {
      draft.save(text);
      redraw({});
    };
    const made = editor(holder.current, draft.code, save, () => press.current());
    view.current = made;
    const follow = () => {
      show(made, draft.code);
      redraw({});
    };
    const moments = ["storage", "pageshow"]; // a page that Back returns to has missed the first
    for (const moment of moments) addEventListener(moment, follow);
    return () => {
      for (const moment of moments) removeEventListener(moment, follow);
      made.destroy();
    };
  }, [draft]);
  useEffect(() => {
    if (view.current) pointAt(view.current, run.fault);
  }, [run.fault]);

  const open = (chosen: unknown) => {
    clear();
    rememberOpened(String(chosen));
    setName(String(chosen));
  };
  const replace = (other: string) => {
    draft.replace(other);
    if (view.current) show(view.current, other);
    redraw({});
  };
  const newest = edited ? undefined : others[0];
  const stops = Object.entries(catalogue.starts).map(([n, each]): [string, string] => [
    n,
    new Draft(n, each.code).edited ? `${each.title} (edited)` : each.title,
  ]);
  const outdated = run.cards.length > 0 && run.code !== code;
  return (
    <div class="figure workbench" data-running={run.running} data-outdated={outdated}>
      <div class="side">
        <Select control={{ name: "start", label: "Start from", stops, value: name, set: open }} />
        <Task key={name} start={start} />
        <div ref={holder} class="code" />
        <p class="row">
          <button type="button" class="primary" onClick={run.running ? stop : press.current}>
            {run.running ? "Stop" : "Run the trials"}
          </button>
          <button
            type="button"
            disabled={!edited && !newest}
            onClick={() => replace(newest?.code ?? start.code)}
          >
            {newest ? "Bring back my code" : "Start again"}
          </button>
          <button type="button" onClick={() => saveFile(`${name}.py`, code)}>
            Download
          </button>
          {run.running && <progress value={run.share} aria-label="Trials done" />}
        </p>
        <p class="briefs" role="status">
          {run.cards.map((card) => (
            <a key={card.name} href={`#trial-${card.name}`} data-failed={card.failed}>
              {card.brief}
            </a>
          ))}
        </p>
        {(run.fault || run.trouble) && (
          <p class="notice" role="alert">
            {run.fault ? `Line ${run.fault.line}: ${run.fault.message}` : run.trouble}
          </p>
        )}
        {run.printed && (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must reach it
          <pre class="printed" tabIndex={0}>
            {run.printed}
          </pre>
        )}
        <Versions versions={others} startingCode={start.code} onChoose={replace} />
        <p class="aside">
          {outdated && <b>The results are for the code as it was when you ran it. </b>}
          {atRisk()
            ? "This browser will not keep your draft, so download it before you leave."
            : "Your drafts stay in this browser."}{" "}
          Ctrl+Enter runs. Escape, then Tab, leaves the editor.{" "}
          <a href="#what-a-scheme-is">What a scheme is</a>.
        </p>
      </div>
      <Cards
        cards={catalogue.cards.map((ours) => run.cards.find((c) => c.name === ours.name) ?? ours)}
        waiting={run.running ? "Running…" : "Run the trials to add your scheme to ours."}
      />
    </div>
  );
}

function Task({ start: { task, change, lesson } }: { start: Start }) {
  return (
    <div class="task">
      <p>{task}</p>
      {change && (
        <details>
          <summary>Show an answer, and why</summary>
          <p>
            Change <code>{change[0]}</code> to <code>{change[1]}</code>. {lesson}
          </p>
        </details>
      )}
    </div>
  );
}

export async function openWorkbench(holder: HTMLElement): Promise<void> {
  const catalogue = await (await fetch(new URL("workbench.json", assets()))).json();
  holder.replaceChildren();
  render(<Workbench catalogue={catalogue} />, holder);
}
