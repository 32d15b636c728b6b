// Who the reader is, such as a pupil's number, lasts as long as the tab: through reload and Back.
import { decode, encode } from "./fragment";
import type { Declaration, Values } from "./types";

/** Where storage is blocked, the page's own place in the history still survives. */
function stored(slot: string, text?: string): string | null {
  try {
    if (text !== undefined) sessionStorage.setItem(slot, text);
    return sessionStorage.getItem(slot);
  } catch {
    // Apart from the caller, since Safari throws if a page does this very often.
    if (text !== undefined)
      queueMicrotask(() => history.replaceState({ ...history.state, [slot]: text }, ""));
    return history.state?.[slot] ?? null;
  }
}

/** Each link has a memory of its own, so a new one always wins. With no link, the last is used. */
export function memoryOf({ id, controls }: Declaration) {
  const names = Object.keys(controls).filter((name) => controls[name]?.remembered);
  const slot = (link: string) => `luckywords ${location.pathname} ${id} ${link}`;
  let last = "";
  return {
    recall(link: string): Values {
      const text = names.length ? stored(slot(link)) : null;
      if (text === null) return {};
      const { values } = decode(controls, text);
      return Object.fromEntries(names.map((n) => [n, values[n] ?? controls[n]?.default]));
    },
    keep(link: string, values: Values): void {
      if (!names.length) return;
      const text = encode(controls, Object.fromEntries(names.map((name) => [name, values[name]])));
      if (last === `${link}#${text}`) return;
      last = `${link}#${text}`;
      for (const each of new Set([link, ""])) stored(slot(each), text);
    },
  };
}
