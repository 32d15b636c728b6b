// Every view is in the main script. Each is small, and on a slow line each further file costs more.
import activity from "../figures/activity";
import check from "../figures/check";
import classroom from "../figures/classroom";
import erase from "../figures/erase";
import live from "../figures/live";
import machine from "../figures/machine";
import passage from "../figures/passage";
import race from "../figures/race";
import school from "../figures/school";
import simulator from "../figures/simulator";
import standard from "../figures/standard";
import story from "../figures/story";
import type { View } from "./types";

const VIEWS = {
  activity,
  check,
  classroom,
  erase,
  live,
  machine,
  passage,
  race,
  school,
  simulator,
  standard,
  story,
};

export function viewOf(name: string): View {
  if (!Object.hasOwn(VIEWS, name)) throw new Error("there is no such view");
  return VIEWS[name as keyof typeof VIEWS] as View;
}
