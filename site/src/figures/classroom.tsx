import { useEffect, useState } from "preact/hooks";
import type { ClassroomFrame, Sheet } from "../frames";
import { Input, VERBATIM } from "../kit/Controls";
import { Result } from "../kit/Result";
import { Table } from "../kit/Table";
import { publicRoot } from "../runtime/site";
import type { FigureProps } from "../runtime/types";

/** Print one element and nothing else of the page. */
function printOnly(element: Element | null | undefined): void {
  if (!element) return;
  const copy = document.body.appendChild(element.cloneNode(true) as HTMLElement);
  copy.className = "printout";
  document.body.classList.add("printing");
  const restore = () => {
    copy.remove();
    document.body.classList.remove("printing");
  };
  addEventListener("afterprint", restore, { once: true });
  print();
}

export default function Classroom({
  title,
  frame,
  values,
  drawnFor,
  problem,
  stale,
  control,
}: FigureProps<ClassroomFrame>) {
  const sheets = frame.sheets.length > 0;
  // Null on a copy that only this computer can open, until the teacher gives another address.
  const [root, setRoot] = useState<URL | null>();
  const [typed, setTyped] = useState("");
  useEffect(() => setRoot(publicRoot()), []);
  const address = root ? new URL("activity.html", root).href : typed.trim();
  const link = `${address}#${new URLSearchParams({ code: String(values.code).trim() })}`;
  return (
    <>
      <p class="title">{title}</p>
      <div class="dials">
        {Object.keys(values).map((name) => (
          <Input key={name} control={control(name)} />
        ))}
        <button
          type="button"
          disabled={stale || Boolean(problem)}
          onClick={(e) => printOnly(e.currentTarget.closest("figure")?.querySelector(".boxed"))}
        >
          Print the {sheets ? "worksheets" : "answer key"}
        </button>
      </div>
      {root && (
        <p class="pupils-link">
          The link for your class: <a href={link}>{link}</a>
        </p>
      )}
      {root === null && sheets && (
        <label class="field">
          <span>
            Pupils cannot open this computer’s own address. Type the one that they should use, or
            leave a blank on the worksheets.
          </span>
          <input
            type="text"
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
            {...VERBATIM}
          />
        </label>
      )}
      <Result text={problem ?? frame.result} />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must reach it */}
      <div class="boxed" style={{ "--lines": 11 }} tabIndex={0} data-void={Boolean(problem)}>
        {sheets ? (
          frame.sheets.map((sheet) => (
            <Worksheet key={sheet.heading} {...sheet} address={address} />
          ))
        ) : (
          <>
            <p class="caption">Answer key for the class code “{String(drawnFor.code).trim()}”</p>
            <Table data={frame.table} />
          </>
        )}
      </div>
    </>
  );
}

function Worksheet({ heading, texts, address }: Sheet & { address: string }) {
  return (
    <div class="worksheet">
      <p class="title">Find the marked passages</p>
      <p>Name: ____________________ {heading}</p>
      <p>
        A language model wrote all of these, and each is the start of a longer text. One or two were
        written with your key. Guess first, then test them at <b>{address || "_".repeat(40)}</b>
      </p>
      {Object.entries(texts).map(([letter, text]) => (
        <div key={letter} class="item">
          <p>
            <b>{letter}</b> {text} …
          </p>
          <p class="blank">
            I guess: marked / not. The detector says: marked / not, at 1 in ______
          </p>
        </div>
      ))}
      <p>Edit a flagged passage until the mark is gone. How many edits did it take? ______</p>
      <p>The detector flagged a passage. What could you say for sure, and what could you not?</p>
      <div class="ruled" />
      <div class="ruled" />
    </div>
  );
}
