// The reader's code, one draft for each starting point, in this browser alone.
import { served } from "../runtime/site";

const unsaved = new Map<string, string>();

export const slot = (name: string) => `luckywords-workbench ${served().pathname} ${name}`;

/** Whether leaving the page would lose something, because storage is blocked or full. */
export const atRisk = () => [...unsaved.keys()].some((name) => name !== "open");

export function recall(name: string): string | null {
  try {
    return unsaved.get(name) ?? localStorage.getItem(slot(name));
  } catch {
    return null;
  }
}

/** With null, the draft is dropped. */
export function keep(name: string, text: string | null): void {
  unsaved.delete(name);
  try {
    if (text === null) localStorage.removeItem(slot(name));
    else localStorage.setItem(slot(name), text);
  } catch {
    if (text !== null) unsaved.set(name, text);
  }
}
