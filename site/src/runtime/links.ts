import { decode, defaultsOf } from "./fragment";
import type { Session } from "./session";
import type { Declaration } from "./types";

export const isEmbed = () => document.documentElement.classList.contains("embed");

/** If showing the figure took a link off the screen, offer a button that returns to it. */
function offerWayBack(link: HTMLElement): void {
  document.querySelector(".way-back")?.remove();
  const button = document.createElement("button");
  button.className = "way-back";
  button.textContent = "Back to the text";
  button.onclick = () => {
    link.scrollIntoView({ block: "center" });
    link.focus();
  };
  const watcher = new IntersectionObserver(([seen]) => {
    if (!seen?.isIntersecting) return void document.querySelector("main")?.append(button);
    button.remove();
    watcher.disconnect();
  });
  watcher.observe(link);
}

/** Let the page's address, and links in its prose, set this figure's controls. */
export function followLinks({ name, controls }: Declaration, session: Session): () => void {
  const reveal = () => document.getElementById(name)?.scrollIntoView({ block: "nearest" });
  // Whatever the reader typed stays, unless a link brings other text.
  const untyped = Object.entries(controls).filter(
    ([, c]) => c.kind !== "text" || typeof c.default === "number",
  );
  const defaults = defaultsOf(Object.fromEntries(untyped));

  const followAddress = () => {
    const fragment = location.hash.slice(1);
    const first = document.querySelector("[data-figure]")?.id;
    const meant = new URLSearchParams(fragment).get("figure") ?? first;
    const lost =
      name === first && !document.querySelector(`[data-figure="${CSS.escape(meant ?? "")}"]`);
    if (lost)
      session.notice = `This link is for a figure that is not on this page: ${meant?.slice(0, 40)}.`;
    if (meant !== name || !(isEmbed() || fragment.includes("="))) return session.onChange();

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
    session.preset({ ...(isEmbed() ? defaultsOf(controls) : defaults), ...values });
  };
  const followProse = (event: MouseEvent) => {
    const link = (event.target as Element).closest(`a[href="#${name}"][data-set]`);
    if (!link) return;
    event.preventDefault();
    session.set({ ...defaults, ...decode(controls, link.getAttribute("data-set") ?? "").values });
    reveal();
    offerWayBack(link as HTMLElement);
  };

  followAddress();
  addEventListener("hashchange", followAddress);
  document.addEventListener("click", followProse);
  return () => {
    removeEventListener("hashchange", followAddress);
    document.removeEventListener("click", followProse);
  };
}
