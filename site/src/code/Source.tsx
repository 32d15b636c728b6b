// The Python behind a figure, as the worker that runs it reads it from the shipped package.
import "../runtime/common";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { SourceFile } from "../frames";
import { Select } from "../kit/Controls";
import { python } from "../runtime/python";
import { served } from "../runtime/site";
import type { Declaration } from "../runtime/types";
import { reason } from "../runtime/workers";
import { viewer } from "./editor";

export default function Source({ declaration: { name } }: { declaration: Declaration }) {
  const [files, setFiles] = useState<SourceFile[]>([]);
  const [note, setNote] = useState("Reading the source…");
  const [at, choose] = useState<unknown>(0);
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    python()
      .then((engine) => engine.loadSources().then(() => engine.call("listing", name)))
      .then(
        (json) => setFiles(JSON.parse(json)),
        (error) => setNote(`The source could not be read: ${reason(error)}.`),
      );
  }, [name]);
  const file = files[Number(at)];
  useLayoutEffect(() => {
    const view = file && holder.current && viewer(holder.current, file.text, file.path);
    holder.current?.parentElement?.scrollIntoView({ block: "nearest" });
    return () => view?.destroy();
  }, [file]);

  if (!file) return <p class="source">{note}</p>;
  const label = "Start at frame(), in the first file. The rest are what it imports.";
  const stops = files.map(({ path }, i): [number, string] => [i, path]);
  return (
    <div class="source">
      <Select control={{ name: "source-file", label, stops, value: at, set: choose }} />
      <div ref={holder} class="code" />
      <p>
        This is the code that runs here.{" "}
        <a
          data-opens="workbench"
          href={new URL("workbench.html", served()).href}
          target="_blank"
          rel="noopener"
        >
          Change a scheme in the workbench.
        </a>
      </p>
    </div>
  );
}
