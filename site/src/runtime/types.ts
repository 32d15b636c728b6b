import type { ComponentType } from "preact";
import type { Control, Reply } from "../frames";
import type { Manifest } from "../model/download";

export type Values = Record<string, unknown>;

export interface Drawn<Frame = unknown> {
  values: Values;
  frame: Frame;
}

/** A file of Python's replies, one for each of these changes to the opening values. */
export interface RecordedPiece {
  file: string;
  changes: Values[];
}

/** What the build stores in the page for one figure. */
export interface Declaration {
  name: string;
  /** Its element's id. That is its name, unless something else on the page has that already. */
  id: string;
  title: string;
  source: string;
  view: string;
  heavy: boolean;
  files: string[];
  controls: Record<string, Control>;
  constants: unknown;
  /** For a figure that uses the live model, on a site that has it. */
  model: Manifest | null;
  opening: Drawn;
  /** A series for each control, nearest stops first, and one for the page's links. */
  recordings: RecordedPiece[][];
}

/** A control with its value and its handler, ready to hand to an input. */
export interface Bound extends Control {
  value: unknown;
  set(value: unknown): void;
}

export interface FigureProps<Frame, V = Values, Constants = unknown> {
  title: string;
  frame: Frame;
  constants: Constants;
  model: Manifest | null;
  values: V;
  /** Why there is no result for these values. `frame` is then an earlier one. */
  problem: string | null;
  /** Whether `frame` belongs to earlier values, and which those are. */
  stale: boolean;
  drawnFor: V;
  /** How many links have set the whole state so far. */
  links: number;
  live: boolean;
  set(changes: Partial<V>): void;
  show(frame: unknown): void;
  /** The replies of the figure's `stream`, for these values. */
  stream(): AsyncGenerator<Reply>;
  control(name: keyof V & string): Bound;
}

export type View = ComponentType<FigureProps<unknown>>;
