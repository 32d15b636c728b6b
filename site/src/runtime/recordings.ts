// The frames that Python drew at build time (see publish/recordings.py), and its latest live ones.
import type { Reply } from "../frames";
import { gunzip } from "./gunzip";
import { assets } from "./site";
import type { Declaration, RecordedPiece, Values } from "./types";

const AHEAD = 2; // pieces, in the direction that a control is being moved
const KEPT = 24; // live replies
const underWay = new Set<Promise<void>>();

/** They are small and someone may be waiting, so Python's download lets them go first. */
export const recordingsArrived = () => Promise.all(underWay);

const equal = (a: unknown, b: unknown) =>
  a === b || (typeof a === "object" && JSON.stringify(a) === JSON.stringify(b));

/** Whether one frame serves both. */
export const alike = ({ controls }: Declaration, a: Values, b: Values) =>
  Object.values(controls).every(({ name, local }) => local || equal(a[name], b[name]));

export class Recordings {
  // By file, since two controls' pieces may have the same contents.
  private asked = new Map<string, Promise<void>>();
  private here = new Map<string, Reply[]>();
  private lost = new Set<string>();
  private kept: { values: Values; reply: Reply }[] = [];

  constructor(private declaration: Declaration) {}

  /** Python's reply for these values, if it has arrived. */
  reply(values: Values): Reply | undefined {
    const { opening } = this.declaration;
    if (alike(this.declaration, values, opening.values)) return { frame: opening.frame };
    const kept = this.kept.find((each) => alike(this.declaration, values, each.values));
    if (kept) return kept.reply;
    const found = this.find(values);
    return found && this.here.get(found.piece.file)?.[found.at];
  }

  /** So that going back to a setting costs nothing. */
  keep(values: Values, reply: Reply): void {
    this.kept = [{ values, reply }, ...this.kept].slice(0, KEPT);
  }

  /** Whether it is here, or can be fetched. */
  has(values: Values): boolean {
    return Boolean(this.reply(values) ?? this.find(values));
  }

  /** Ends when `reply` has an answer, or `has` no longer promises one. */
  async fetch(values: Values): Promise<void> {
    const found = this.find(values);
    if (!found) return;
    await this.load(found.piece);
    for (const piece of found.next) void this.load(piece);
  }

  /** What a first move of any control would need. */
  fetchNearest(): void {
    for (const [first] of this.declaration.recordings) if (first) void this.load(first);
  }

  private find(values: Values) {
    const { opening, recordings } = this.declaration;
    const fits = (change: Values) =>
      alike(this.declaration, values, { ...opening.values, ...change });
    for (const series of recordings) {
      for (const [n, piece] of series.entries()) {
        const at = this.lost.has(piece.file) ? -1 : piece.changes.findIndex(fits);
        if (at >= 0) return { piece, at, next: series.slice(n + 1, n + 1 + AHEAD) };
      }
    }
  }

  private load({ file }: RecordedPiece): Promise<void> {
    const asked = this.asked.get(file);
    if (asked) return asked;
    const loading: Promise<void> = fetch(new URL(`frames/${file}`, assets()))
      .then((response) => gunzip(response).json())
      .then(
        (replies) => void this.here.set(file, replies),
        () => void this.lost.add(file), // as when offline: Python answers instead
      )
      .finally(() => underWay.delete(loading));
    this.asked.set(file, loading);
    underWay.add(loading);
    return loading;
  }
}
