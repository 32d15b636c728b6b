import { useEffect, useState } from "preact/hooks";
import type { Control } from "../frames";
import { Input, Select } from "../kit/Controls";
import { defaultsOf, encode, NO_OPTIONS, type Options } from "../runtime/fragment";
import { publicRoot } from "../runtime/site";
import type { Declaration } from "../runtime/types";
import { Unpublished, useCopier } from "../share/Copier";
import { embedPath, fittingHeight, iframeSnippet, OFFER_MODEL } from "../share/snippet";

export type Entry = Pick<Declaration, "name" | "title" | "controls" | "model">;

const THEMES: [string, string][] = [
  ["light", "Light"],
  ["dark", "Dark"],
  ["auto", "As the pupil’s device"],
];

/** Texts and the like are preset through the figure's own Share button. */
const settable = ({ kind, default: usual }: Control) =>
  kind !== "text" || (typeof usual === "string" && usual !== "" && usual.length < 120);

export function Builder({ figure: { name, title, controls, model } }: { figure: Entry }) {
  const [values, setValues] = useState(defaultsOf(controls));
  const [options, setOptions] = useState<Options>({ ...NO_OPTIONS, theme: "light" });
  const [height, setHeight] = useState(0);
  const { copy, output } = useCopier(encode(controls, values, options));
  useEffect(
    () => void fittingHeight(name, options.projector).then(setHeight),
    [name, options.projector],
  );

  const root = publicRoot();
  const address = root && new URL(embedPath(name, encode(controls, values, options)), root);
  const tick = (label: string, checked: boolean, change: Partial<Options>, about = "") => (
    <label>
      <input
        type="checkbox"
        checked={checked}
        aria-label={label + about}
        onChange={() => setOptions({ ...options, ...change })}
      />{" "}
      {label}
    </label>
  );
  const listed = (label: string, list: "hide" | "lock", control: Control) => {
    const others = options[list].filter((each) => each !== control.name);
    const on = others.length < options[list].length;
    return tick(
      label,
      on,
      { [list]: on ? others : [...others, control.name] },
      ` ${control.label}`,
    );
  };
  return (
    <div class="figure builder">
      <div class="choices">
        <p class="title">{title}</p>
        {Object.values(controls)
          .filter(settable)
          .map((control) => (
            <div key={control.name} class="preset">
              <Input
                control={{
                  ...control,
                  value: values[control.name],
                  set: (value) => setValues({ ...values, [control.name]: value }),
                }}
              />
              {listed("Lock", "lock", control)}
              {listed("Hide", "hide", control)}
            </div>
          ))}
        <Select
          control={{
            name: "theme",
            label: "Theme",
            stops: THEMES,
            value: options.theme,
            set: (theme) => setOptions({ ...options, theme: theme as Options["theme"] }),
          }}
        />
        {tick("Large type, for a projector", options.projector, { projector: !options.projector })}
        {tick("Start Python without waiting for a touch", options.start, { start: !options.start })}
        {model && tick(OFFER_MODEL, options.model, { model: !options.model })}
        {address ? (
          <div class="row">
            <button
              type="button"
              disabled={!height}
              onClick={() => copy(iframeSnippet(address, title, height))}
            >
              Copy embed code
            </button>
            <button type="button" onClick={() => copy(address.href)}>
              Copy link
            </button>
            <button
              type="button"
              onClick={() => copy(`<script src="${new URL("embed.js", root)}" async></script>`)}
            >
              Copy the optional height script
            </button>
          </div>
        ) : (
          <Unpublished />
        )}
        {output}
      </div>
      <Preview
        title={`Preview: ${title}`}
        path={embedPath(name, encode(controls, values, options))}
      />
    </div>
  );
}

/** An embed of our own. It moves without adding to the browser's history, and embed.js fits it. */
function Preview({ title, path }: { title: string; path: string }) {
  const [first] = useState(path);
  const [frame, setFrame] = useState<HTMLIFrameElement | null>(null);
  const [shown, setShown] = useState(path);
  useEffect(() => {
    if (path !== shown) frame?.contentWindow?.location.replace(new URL(path, location.href));
    setShown(path);
  }, [frame, path, shown]);
  return <iframe ref={setFrame} class="preview" title={title} src={first} />;
}
