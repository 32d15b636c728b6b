import type { Session } from "./session";
import type { Declaration } from "./types";

/**
 * Let links in the prose set this figure's controls. The build has turned each link's `set`
 * attribute into JSON values. Whatever the reader typed is left alone.
 */
export function followLinks(declaration: Declaration, session: Session): () => void {
  const resettable = Object.values(declaration.controls).filter(({ kind }) => kind !== "text");
  const defaults = Object.fromEntries(resettable.map((control) => [control.name, control.default]));
  const follow = (event: MouseEvent) => {
    const link = (event.target as Element).closest(`a[href="#${declaration.name}"][data-set]`);
    if (!link) return;
    event.preventDefault();
    session.set({
      ...defaults,
      ...JSON.parse(decodeURIComponent(link.getAttribute("data-set") ?? "")),
    });
    document.getElementById(declaration.name)?.scrollIntoView({ block: "nearest" });
  };
  document.addEventListener("click", follow);
  return () => document.removeEventListener("click", follow);
}
