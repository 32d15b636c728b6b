// A tap on a term opens its meaning beside it. The meaning is the title of the term's link.

export function explainTerms(): void {
  const note = document.createElement("div");
  note.className = "term-note";
  note.setAttribute("role", "status");
  document.body.append(note);
  let open: Element | null = null;
  const close = () => {
    open = null;
    note.textContent = "";
  };

  document.addEventListener("click", (event) => {
    const term = (event.target as Element).closest<HTMLElement>(".term");
    if (!term || event.ctrlKey || event.metaKey) return close();
    event.preventDefault();
    if (term === open) return close();
    open = term;
    const link = document.querySelector<HTMLElement>(`a[data-term="${term.dataset.term}"]`);
    note.textContent = link?.title ?? "";
    const { left, bottom } = term.getBoundingClientRect();
    const widest = document.documentElement.clientWidth - note.offsetWidth - 8;
    note.style.left = `${Math.max(8, Math.min(left, widest))}px`;
    note.style.top = `${bottom + scrollY + 4}px`;
  });
  document.addEventListener("keydown", ({ key }) => ["Escape", "Tab"].includes(key) && close());
  addEventListener("resize", close);
}
