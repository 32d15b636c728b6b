import { useEffect, useRef, useState } from "preact/hooks";
import { Preview } from "./Builder";

/** Shrink the figure, if need be, so that it shares the screen with its question. */
function keepFitting(stage: HTMLElement): () => void {
  const frame = stage.querySelector("iframe");
  if (!frame) return () => {};
  const fit = () => {
    const above = frame.getBoundingClientRect().top - stage.getBoundingClientRect().top;
    const scale = Math.min(1, (innerHeight - above - 16) / frame.offsetHeight);
    frame.style.scale = String(innerWidth > innerHeight ? Math.max(scale, 0.5) : 1);
  };
  const watcher = new ResizeObserver(fit);
  for (const each of [frame, stage]) watcher.observe(each);
  return () => watcher.disconnect();
}

/** Shows the items of a list one at a time, each with the figure that its first link presets. */
export function Demonstration({ steps }: { steps: HTMLElement[] }) {
  const [at, go] = useState(-1);
  const [revealed, reveal] = useState(-1);
  const stage = useRef<HTMLDivElement>(null);
  const script = useRef<HTMLDivElement>(null);
  const step = steps[at];
  useEffect(() => {
    if (!step || !stage.current) return;
    script.current?.replaceChildren(...step.cloneNode(true).childNodes);
    stage.current.scrollIntoView();
    return keepFitting(stage.current);
  }, [step]);
  const path = step?.querySelector("a")?.getAttribute("href") ?? "";
  // Its figure would give the answer away.
  const veiled = Boolean(step?.querySelector(".ask-first")) && revealed !== at;
  const enlarge = () =>
    document.fullscreenElement ? document.exitFullscreen() : stage.current?.requestFullscreen();
  return (
    <div ref={stage} class="figure demonstration" data-veiled={veiled}>
      <div class="row">
        <button type="button" disabled={at < 1} onClick={() => go(at - 1)}>
          Previous
        </button>
        <button
          type="button"
          disabled={at === steps.length - 1 && !veiled}
          onClick={() => (veiled ? reveal(at) : go(at + 1))}
        >
          {veiled ? "Reveal" : step ? "Next" : "Start the demonstration"}
        </button>
        {step && document.fullscreenEnabled && (
          <button type="button" onClick={enlarge}>
            Full screen
          </button>
        )}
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
