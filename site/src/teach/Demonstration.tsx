import { useEffect, useRef, useState } from "preact/hooks";
import { Preview } from "./Builder";

/** Shows the items of a list one at a time, each with the figure that its first link presets. */
export function Demonstration({ steps }: { steps: HTMLElement[] }) {
  const [at, go] = useState(-1);
  const script = useRef<HTMLDivElement>(null);
  const step = steps[at];
  useEffect(
    () => script.current?.replaceChildren(...(step?.cloneNode(true).childNodes ?? [])),
    [step],
  );
  const path = step?.querySelector("a")?.getAttribute("href") ?? "";
  return (
    <div class="figure demonstration">
      <div class="row">
        <button type="button" disabled={at < 1} onClick={() => go(at - 1)}>
          Previous
        </button>
        <button type="button" disabled={at === steps.length - 1} onClick={() => go(at + 1)}>
          {step ? "Next" : "Start the demonstration"}
        </button>
        {step && `Step ${at + 1} of ${steps.length}`}
      </div>
      <div ref={script} class="script" aria-live="polite" />
      {step && (
        <Preview
          title="The figure for this step"
          path={`${path}${path.includes("#") ? "&" : "#"}start=true`}
        />
      )}
    </div>
  );
}
