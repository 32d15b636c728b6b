// The essays' views are in the main script, and the tools' in one more. Each view is small, and on
// a slow line a further file costs more than its bytes.
import erase from "../figures/erase";
import machine from "../figures/machine";
import passage from "../figures/passage";
import race from "../figures/race";
import school from "../figures/school";
import standard from "../figures/standard";
import story from "../figures/story";
import type { View } from "./types";

const ESSAYS = { erase, machine, passage, race, school, standard, story };

/** So that the next page, if it is a tool's, need not wait for them. */
export const fetchToolsAhead = () => void import("./tools").catch(() => {});

export async function loadView(name: string): Promise<View> {
  const views: Record<string, unknown> = name in ESSAYS ? ESSAYS : await import("./tools");
  if (!views[name]) throw new Error("there is no such view");
  return views[name] as View;
}
