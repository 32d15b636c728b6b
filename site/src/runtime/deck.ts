// A figure on a reveal.js slide: it fits the slide, and leaves the presenter's keys to the deck.

interface Deck {
  isReady(): boolean;
  on(event: string, listener: () => void): void;
  getIndices(slide: Element): { h: number; v?: number };
  slide(h: number, v?: number): void;
}

const deck = () => (window as unknown as { Reveal: Deck }).Reveal;

export const slideOf = (element: Element) =>
  element.closest<HTMLElement>(".reveal .slides section");

/** A deck rewrites the address as it starts, so this is the fragment that the reader opened. */
export const openedFragment = () =>
  new URL(performance.getEntriesByType("navigation")[0]?.name ?? location.href).hash;

export function goToSlide(slide: Element): void {
  const go = () => {
    const { h, v } = deck().getIndices(slide);
    deck().slide(h, v);
  };
  if (deck().isReady()) go();
  else deck().on("ready", go);
}

const TYPED_IN = "textarea, input[type=text], [contenteditable]";
const CONTROLS_KEYS = /^(Arrow.*|Home|End|Enter| )$/;
const FOOT = 24; // for the deck's footer and slide number

/** As large as the slide allows. Zoom, unlike scale, lets a smaller figure use the width. */
function fit(slide: HTMLElement, mounts: HTMLElement[]): void {
  const room = (slide.closest(".slides") as HTMLElement).getBoundingClientRect();
  const top = slide.getBoundingClientRect().top;
  if (!slide.offsetHeight || slide.classList.contains("scrollable")) return;
  const bottom = () =>
    Math.max(
      ...[...slide.querySelectorAll(":scope > :not(aside, script)"), ...mounts].map(
        (each) => each.getBoundingClientRect().bottom,
      ),
    ) - Math.min(top, slide.getBoundingClientRect().top);
  for (let percent = 140; percent >= 50; percent -= 5) {
    for (const mount of mounts) mount.style.setProperty("zoom", `${percent}%`);
    if (bottom() <= room.height - FOOT) return;
  }
}

function shareKeys(mount: HTMLElement): void {
  const release = () => {
    const focused = document.activeElement as HTMLElement;
    if (mount.contains(focused) && !focused.matches(`${TYPED_IN}, select`)) focused.blur();
  };
  // reveal.js ignores every key while an input has the focus, and a pointer leaves it there.
  mount.addEventListener("pointerup", () => setTimeout(release));
  mount.addEventListener("pointerdown", ({ target }) => {
    if (target instanceof HTMLSelectElement)
      target.addEventListener("change", () => target.blur(), { once: true });
  });
  mount.addEventListener("keydown", (event) => {
    const target = event.target as HTMLElement;
    if (/^Page(Up|Down)$/.test(event.key) || event.key === "Escape") {
      event.preventDefault();
      target.blur();
      if (event.key === "Escape") event.stopPropagation();
    } else if (CONTROLS_KEYS.test(event.key) || target.matches(TYPED_IN)) event.stopPropagation();
  });
}

export function settleOnSlide(mount: HTMLElement, slide: HTMLElement): void {
  mount.dataset.preventSwipe = "";
  shareKeys(mount);
  const refit = () => fit(slide, [...slide.querySelectorAll<HTMLElement>(".luckywords.mount")]);
  for (const event of ["ready", "slidechanged", "pdf-ready"]) deck().on(event, refit);
  mount.addEventListener("click", ({ target }) => {
    if ((target as Element).closest(".opener")) setTimeout(refit, 300);
  });
  void document.fonts.ready.then(refit);
  refit();
}
