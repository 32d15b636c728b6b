import type { ComponentType } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useLeaveWarning } from "../kit/useLeaveWarning";
import { FigureId } from "./ids";
import { followLinks, isEmbed } from "./links";
import { Pending } from "./pending";
import { replies } from "./python";
import { Session } from "./session";
import type { Bound, Declaration, View } from "./types";
import { useSlow } from "./useSlow";
import { fetchToolsAhead } from "./views";

type Drawer = ComponentType<{ declaration: Declaration; session: Session }>;

/** What opens under a figure, each fetched when first asked for. */
const DRAWERS: Record<string, () => Promise<{ default: Drawer }>> = {
  Source: () => import("../code/Source"),
  Share: () => import("../share/Share"),
};

const Unreachable: Drawer = () => (
  <p class="notice" role="alert">
    That could not be loaded. Check the connection, and reload the page.
  </p>
);

/** What every figure has around its view: its state, its values, its status line and drawers. */
export const Shell = (props: { declaration: Declaration; View: View }) => (
  <FigureId.Provider value={props.declaration.id}>
    <Figure {...props} />
  </FigureId.Provider>
);

function Figure({ declaration, View }: { declaration: Declaration; View: View }) {
  const [session] = useState(() => new Session(declaration));
  const [, redraw] = useState({});
  const [drawer, open] = useState<{ name: string; Panel: Drawer } | null>(null);
  const root = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    session.watch(() => redraw({}));
    const unfollow = followLinks(declaration, session);
    takeEarlyMoves(root.current as HTMLElement);
    return unfollow;
  }, [declaration, session]);
  useLayoutEffect(() => {
    const watcher = new IntersectionObserver(
      (seen) => {
        if (!seen.some((each) => each.isIntersecting)) return;
        watcher.disconnect();
        session.prepare();
      },
      { rootMargin: "300px" },
    );
    const leadsPage = !isEmbed() && root.current === document.querySelector("[data-figure]");
    if (leadsPage) session.prepare();
    else watcher.observe(root.current as HTMLElement);
    if (!isEmbed()) void session.start(); // an embed waits until it is touched, or needs to
    return () => watcher.disconnect();
  }, [session]);
  useEffect(() => {
    if (session.state === "live" && session.hasFrames && !isEmbed()) fetchToolsAhead();
  }, [session.state]);
  useLeaveWarning(session.setAside.length > 0);
  useLayoutEffect(() => restrict(root.current, session));

  const { state, values, stale } = session;
  const stuck = state === "error" && session.waiting;
  const busy = stale && !stuck;
  const slow = useSlow(busy);
  const wait = state === "live" ? "Checking…" : "Waiting for Python…";
  const pending = session.outdated && !stuck ? wait : null;
  const control = (name: string): Bound => {
    const declared = declaration.controls[name];
    if (!declared) throw new Error(`${declaration.name} declares no control called ${name}`);
    return { ...declared, value: values[name], set: (value) => session.set({ [name]: value }) };
  };
  const start = () => void session.start();
  const toggle = async (name: string) => {
    if (drawer?.name === name) return open(null);
    const loaded = await DRAWERS[name]?.().catch(() => null);
    open({ name, Panel: loaded?.default ?? Unreachable });
  };
  return (
    <figure
      ref={root}
      id={declaration.id}
      class={`figure ${declaration.view}`}
      aria-label={declaration.title}
      data-figure={declaration.name}
      data-state={state}
      data-pending={pending !== null}
      data-slow={slow}
      aria-busy={busy}
      onClick={start}
      onKeyDown={start}
      onInput={start}
    >
      <Pending.Provider value={pending}>
        <View
          title={declaration.title}
          frame={session.drawn.frame}
          constants={declaration.constants}
          model={declaration.model}
          values={values}
          problem={stuck ? "This needs Python, which is not running." : session.problem}
          stale={stale}
          drawnFor={session.drawn.values}
          links={session.links}
          live={state === "live"}
          set={(changes) => session.set(changes)}
          show={(frame) => session.show(frame)}
          stream={() => replies(declaration, "stream", values)}
          control={control}
        />
      </Pending.Provider>
      <div class="foot">
        <Status session={session} source={declaration.source} />
        {Object.keys(DRAWERS).map((name) => (
          <button
            key={name}
            type="button"
            class="opener"
            aria-expanded={drawer?.name === name}
            onClick={() => toggle(name)}
          >
            {name}
          </button>
        ))}
        {session.notice && (
          <p class="notice" role="alert">
            {session.notice}
          </p>
        )}
        {session.setAside.length > 0 && (
          <p class="notice" role="note">
            A link took the place of what you typed.{" "}
            <button type="button" onClick={() => session.bringBack()}>
              Bring it back
            </button>
          </p>
        )}
        {drawer && <drawer.Panel declaration={declaration} session={session} />}
      </div>
    </figure>
  );
}

/** On a slow line a control can be moved before this script arrives. */
function takeEarlyMoves(figure: HTMLElement): void {
  const isMoved = (input: HTMLInputElement | HTMLSelectElement) => {
    if (input instanceof HTMLSelectElement)
      return [...input.options].some((option) => option.defaultSelected && !option.selected);
    if (input.type === "radio") return input.checked && !input.defaultChecked;
    if (input.type === "checkbox") return input.checked !== input.defaultChecked;
    return input.value !== input.defaultValue;
  };
  const inputs = [...figure.querySelectorAll<HTMLInputElement>("input[name], select[name]")];
  for (const input of inputs.filter(isMoved))
    for (const type of ["input", "change"]) input.dispatchEvent(new Event(type));
}

/** Apply an embed's `hide` and `lock` to whatever inputs the view has drawn for those controls. */
function restrict(figure: HTMLElement | null, { hidden, locked }: Session): void {
  if (!isEmbed()) return;
  for (const input of figure?.querySelectorAll<HTMLInputElement>("[name]") ?? []) {
    const name = input.name.replace(/^(typed|play|next)-/, "");
    input.disabled = locked.includes(name);
    const whole = input.closest<HTMLElement>(".slider, .switch, .field, .segments, button");
    if (whole) whole.hidden = hidden.includes(name);
  }
}

function Status({ session, source }: { session: Session; source: string }) {
  const { state, failure, stale, waiting } = session;
  // Python loads unseen, unless something waits for it.
  const stage = waiting || (stale && state === "live") ? session.stage : null;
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
          {stage.text}…{waiting && " Your change will follow."}
        </span>
      )}
    </p>
  );
}
