import { goToSlide, openedFragment, slideOf } from "./deck";
import { decode, defaultsOf } from "./fragment";
import { memoryOf } from "./memory";
import type { Session } from "./session";
import type { Declaration } from "./types";

export const isEmbed = () => document.documentElement.classList.contains("embed");

/**
 * Show a figure near the link that sets it. One that is a screen or more away comes to the link,
 * so that the reader keeps their place, and goes home when they scroll back there.
 */
function bringNear(figure: HTMLElement, link: Element): void {
  const mount = figure.parentElement as HTMLElement;
  const [box, at] = [mount.getBoundingClientRect(), link.getBoundingClientRect()];
  if (Math.max(box.top - at.bottom, at.top - box.bottom) > innerHeight / 2) {
    if (!mount.dataset.away) {
      const home = document.createElement("div");
      home.className = mount.className;
      home.style.visibility = "hidden";
      home.style.height = `${box.height}px`;
      mount.before(home);
      mount.dataset.away = "true";
      const watcher = new IntersectionObserver((seen) => {
        if (!seen.at(-1)?.isIntersecting) return;
        watcher.disconnect();
        delete mount.dataset.away;
        home.replaceWith(mount);
      });
      watcher.observe(home);
    }
    link.closest("p, li")?.closest("main > *, section > *, .scene > *")?.after(mount);
  }
  figure.scrollIntoView({ block: "nearest" });
}

/** The keyboard follows to the first of the controls that a link set, or to their fold. */
function focusControl(figure: HTMLElement, names: string[]): void {
  for (const name of names) {
    const input =
      figure.querySelector<HTMLElement>(`[name="${name}"]:checked`) ??
      figure.querySelector<HTMLElement>(`[name="${name}"]`);
    input?.focus({ preventScroll: true });
    if (document.activeElement === input) return;
  }
  figure.querySelector<HTMLElement>(".more > summary")?.focus({ preventScroll: true });
}

/** Let the page's address, and links in its prose, set this figure's controls. */
export function followLinks(declaration: Declaration, session: Session): () => void {
  const { id, controls } = declaration;
  const figure = document.getElementById(id) as HTMLElement;
  const slide = slideOf(figure);
  const reveal = () => (slide ? goToSlide(slide) : figure.scrollIntoView({ block: "nearest" }));
  const memory = memoryOf(declaration);
  let link = "";

  const follow = (hash: string) => {
    const fragment = hash.slice(1);
    const first = document.querySelector("[data-figure]")?.id;
    const asked = new URLSearchParams(fragment).get("figure") ?? first ?? id;
    const label = CSS.escape(asked);
    const meant = document.querySelector(`[data-figure="${label}"], [data-figure][id="${label}"]`);
    if (!meant && id === first)
      session.notice = `This link is for a figure that is not on this page: ${asked.slice(0, 40)}.`;
    if (meant?.id !== id || !(isEmbed() || fragment.includes("="))) return session.onChange();
    link = fragment;

    const { values, options, ignored } = decode(controls, fragment);
    session.notice = ignored.length
      ? `Ignored in this link, and left at the default: ${ignored.join(", ")}.`
      : "";
    if (isEmbed()) {
      [session.locked, session.hidden] = [options.lock, options.hide];
      Object.assign(document.documentElement.dataset, {
        theme: options.theme,
        projector: options.projector,
        model: options.model,
      });
      if (options.start) void session.start();
    } else {
      reveal();
    }
    const own = Object.entries(memory.recall(link)).filter(([n]) => !session.locked.includes(n));
    const whole = { ...defaultsOf(controls), ...values, ...Object.fromEntries(own) };
    session.open(whole, Object.keys(values));
  };
  const followProse = (event: Event) => {
    // A Quarto website makes each link whole as its page loads.
    const anchor = (event.target as Element).closest(`a[href$="#${id}"][data-set]`);
    if (!anchor) return;
    const { values } = decode(controls, anchor.getAttribute("data-set") ?? "");
    if (event.type === "beat") return session.suggest(values);
    event.preventDefault();
    session.set(values);
    if (slide) {
      event.stopPropagation(); // or the deck would look for a slide of that name
      return reveal();
    }
    bringNear(figure, anchor);
    requestAnimationFrame(() => focusControl(figure, Object.keys(values)));
  };

  // Unlike hashchange, popstate also comes when a link is opened for a second time.
  const followAddress = () => follow(location.hash);

  const earlier = memory.recall("");
  follow(slide ? openedFragment() : location.hash);
  if (!session.links) session.set(earlier);
  memory.keep(link, session.values);
  const unwatch = session.watch(() => memory.keep(link, session.values));
  addEventListener("popstate", followAddress);
  document.addEventListener("click", followProse, true);
  document.addEventListener("beat", followProse);
  return () => {
    unwatch();
    removeEventListener("popstate", followAddress);
    document.removeEventListener("click", followProse, true);
    document.removeEventListener("beat", followProse);
  };
}
