import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { followLinks } from "./links";
import { Session } from "./session";
import type { Bound, Declaration, View } from "./types";

/** What every figure has around its view: its state, its values and a line about Python. */
export function Shell({ declaration, View }: { declaration: Declaration; View: View }) {
  const [session] = useState(() => new Session(declaration));
  const [, redraw] = useState({});
  useLayoutEffect(() => {
    session.onChange = () => redraw({});
  }, [session]);
  useEffect(() => void session.start(), [session]);
  useEffect(() => followLinks(declaration, session), [declaration, session]);

  const { state, values, stale } = session;
  const stuck = state === "error" && stale;
  const control = (name: string): Bound => {
    const declared = declaration.controls[name];
    if (!declared) throw new Error(`${declaration.name} declares no control called ${name}`);
    return { ...declared, value: values[name], set: (value) => session.set({ [name]: value }) };
  };
  return (
    <figure
      id={declaration.name}
      class={`figure ${declaration.view}`}
      aria-label={declaration.title}
      data-figure={declaration.name}
      data-state={state}
      aria-busy={stale && !stuck}
    >
      <View
        title={declaration.title}
        frame={session.drawn.frame}
        constants={declaration.constants}
        values={values}
        problem={stuck ? "This needs Python, which is not running." : session.problem}
        stale={stale}
        live={state === "live"}
        set={(changes) => session.set(changes)}
        control={control}
      />
      <Status session={session} source={declaration.source} />
    </figure>
  );
}

function Status({ session, source }: { session: Session; source: string }) {
  const { state, stage, failure, stale } = session;
  if (state === "error") {
    return (
      <p class="status failed" role="alert">
        Python is not running: {failure}. The recorded figure still stands; reload to try again.
      </p>
    );
  }
  return (
    <p class="status">
      <span class={stage ? "covered" : undefined}>{source}</span>
      {stage && (
        <span>
          <progress value={stage.share} aria-label={stage.text} />
          {stage.text}…{state === "recorded" && stale && " Your change will follow."}
        </span>
      )}
    </p>
  );
}
