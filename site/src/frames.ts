// Written by scripts/frame_types.py from the Python types. Change those, and run it.

export type AnyPanel = BracketPanel | CarriersPanel | ChartPanel | CoinsPanel | DamagePanel | FlowPanel | HeapsPanel | HundredsPanel | KeysPanel | MessagesPanel | PagesPanel | PicturePanel | PipsPanel | RacePanel | ReachPanel | RiverPanel | SchoolPanel | SkylinePanel | SquarePanel | StackPanel | StretchPanel | StripesPanel | StripPanel | SwarmPanel | TablePanel | TextPanel | TilesPanel | TreePanel | WalkPanel | WindowPanel;

export type Cell = string | BarCell;

export type Point = [number, number] | [number, number, number];

export type Tone = "model" | "key" | "evidence" | "edit" | "plain";

export interface ActivityFrame {
  result: string;
  model: string;
  passage: string;
  pieces: Piece[];
}

export interface AnswerGrid {
  name: string;
  counts: number[][];
  verdict: string;
  flagged: boolean;
}

export interface Axis {
  domain: [number, number];
  ticks: [number, string][];
  title: string;
  scale: "linear" | "sqrt" | "log";
}

export interface BarCell {
  bar: number;
  tone: Tone;
  text: string;
  notch: number | null;
}

export interface Bin {
  height: number;
  count: number;
  expected: number;
}

export interface Block {
  members: number[];
  chance: number;
  area: string;
}

export interface BracketPanel {
  kind: "bracket";
  words: string[];
  rounds: Entrant[][];
  champion: number;
  coins: [Coin, Coin];
}

export interface Branch {
  words: string[];
  count: number;
  branches: Branch[];
  ringed?: number[];
}

export interface Candidate {
  word: string;
  chance: number;
  coin?: Coin;
}

export interface Candidates {
  ids: number[];
  p: number[];
}

export interface Card {
  name: string;
  question: string;
  method: string;
  panels: AnyPanel[];
  brief: string;
  verdict: string;
  failed: boolean;
  numbers: unknown;
}

export interface Carrier {
  name: string;
  found: boolean;
  verdict: string;
  meaning: string;
}

export interface CarriersPanel {
  kind: "carriers";
  carriers: Carrier[];
  hidden: string;
  checks: boolean[];
  walk: number[];
  floor: number;
  gate: number;
}

export interface Catalogue {
  starts: Record<string, Start>;
  cards: Card[];
  ours: string;
  files: string[];
}

export interface ChartPanel {
  kind: "chart";
  x: Axis;
  y: Axis;
  marks: Mark[];
  description: string;
}

export interface Check {
  step: number;
  same: boolean;
  said: string;
}

export interface CheckAnswer {
  lead: string;
  own: boolean;
  verdict: VerdictData;
  parts: MarkedPart[];
  walk: WalkPanel;
  remarks: string[];
  page: TokenPage;
  download: string;
}

export interface CheckConstants {
  examples: CheckExample[];
  settings: Record<string, SettingField[]>;
  tokenizer: string;
}

export interface CheckExample {
  title: string;
  about: string;
  text: string;
  scheme: string;
  key: string;
  settings: Record<string, string>;
  locate: string;
}

export interface CheckFrame {
  tested_for: TestedFor;
  result: string;
  answer: CheckAnswer | null;
}

export interface ClassroomFrame {
  result: string;
  table: TablePanel;
  sheets: Sheet[];
}

export interface Click {
  label: string;
  text: string;
}

export interface Coin {
  fill: number;
  text: string;
}

export interface CoinsPanel {
  kind: "coins";
  heading: string;
  coins: Coin[];
  room: number;
}

export interface Comparison {
  writing: Writing;
  reading: Reading | null;
  marked: Passage;
  plain: Passage;
}

export interface Control {
  name: string;
  kind: "slider" | "choice" | "switch" | "text" | "button";
  label: string;
  default: unknown;
  stops: [unknown, string][];
  tone: Tone;
  free: boolean;
  local: boolean;
  remembered: boolean;
  pace: number;
}

export interface DamagePanel {
  kind: "damage";
  heading: string;
  tiles: Tile[];
  before: (Coin | null)[];
  first: number;
  window: number;
  heights: number[];
  old_heights: number[];
}

export interface Dart {
  at: number;
  hit: number;
}

export interface Dials {
  dials: Record<string, string[]>;
}

export interface Entrant {
  token: number;
  bit: number;
  through: boolean;
  tied: boolean;
}

export interface EraseFrame {
  result: string;
  escaped: number | null;
  pieces: Piece[];
  chosen: number;
  swaps: Click[];
  damage: DamagePanel;
  walk: WalkPanel;
  chart: ChartPanel;
  clicks: Click[];
}

export interface Fault {
  line: number;
  message: string;
}

export interface Feed {
  rows: number[][] | null;
  written: number;
}

export interface FileText {
  text: string;
}

export interface FlowPanel {
  kind: "flow";
  heading: string;
  candidates: Candidate[];
  darts: number[];
  strips: [string, number[]][];
}

export interface Gate {
  alpha: number;
  height: number;
  label: string;
  passed: number;
}

export interface Grip {
  control: string;
  places: (number | null)[];
}

export interface Heap {
  word: string;
  dots: number;
  usual: number;
  picked: boolean;
  coin: Coin;
}

export interface HeapsPanel {
  kind: "heaps";
  window: string[];
  unit: string;
  room: number;
  heaps: Heap[];
}

export interface Hundred {
  filled: number;
  text: string;
}

export interface HundredsPanel {
  kind: "hundreds";
  measures: [string, string][];
  chosen: number;
  rows: [string, Hundred[]][];
}

export interface Key {
  name: string;
  teeth: number[];
}

export interface KeysPanel {
  kind: "keys";
  heading: string;
  keys: Key[];
  shares: number[];
  darts: number[];
  grip: Grip;
  detected: [number, string];
}

export interface Lane {
  word: string;
  chance: number;
  speed: string;
  coin: Coin;
  start: number;
  end: number;
  moved: boolean;
}

export interface LiveFrame {
  writing: Writing;
  reading: Reading | null;
  marked: Passage;
  plain: Passage;
  about: string;
  prompt: string;
}

export interface MachineFrame {
  writing: Writing;
  readings: [Reading, Reading];
}

export interface Mark {
  kind: "line" | "band" | "bars" | "specks" | "dots" | "label";
  tone: Tone;
  points: Point[];
  dashed: boolean;
  faint: boolean;
  text?: string;
  place?: string;
}

export interface MarkedPart {
  number: number;
  page: number;
  title: string;
  quote: string;
}

export interface MessagesPanel {
  kind: "messages";
  heading: string;
  key: Key;
  heights: number[];
  gate: number;
  found: number | null;
  grip: Grip;
}

export interface Meter {
  asked: [number, string];
  spent: [number, string];
  ceiling: [number, string];
}

export interface Moment {
  at: number;
  beat: number;
}

export interface News {
  progress?: number;
  printed?: string;
  card?: Card;
  fault?: Fault;
  done?: boolean;
}

export interface Outcome {
  world: number;
  dart: number;
  block: number;
  token: number;
}

export interface PagesPanel {
  kind: "pages";
  heading: string;
  marked: number;
  plain: number;
  room: number;
  then: string;
}

export interface Part {
  share: number;
  green: boolean | null;
}

export interface Passage {
  pieces: Piece[];
  verdict: string;
  check: string;
}

export interface PassageConstants {
  ending: string;
  passages: string[];
}

export interface PassageFrame {
  prompt: string;
  pieces: Piece[];
  walk: WalkPanel;
  verdict: VerdictData;
  plain: string;
  readouts: Readouts;
}

export interface PicturePanel {
  kind: "picture";
  heading: string;
  address: string;
  tone: Tone;
}

export interface Piece {
  text: string;
  shade: number;
  mark: string;
  explanation?: string;
}

export interface PipsPanel {
  kind: "pips";
  heading: string;
  bits: number[][];
  surplus: number[];
}

export interface RacePanel {
  kind: "race";
  key: Key;
  lanes: Lane[];
  winner: number;
  ticks: [number, string][];
  grip: Grip | null;
}

export interface ReachPanel {
  kind: "reach";
  tokens: number;
  knows: number[];
  edited: number[];
  redealt: number[];
  captions: [string, string];
}

export interface Reading {
  key: Key;
  tiles: Tile[];
  checks: Check[];
  walk: WalkPanel;
  verdict: VerdictData;
}

export interface Readouts {
  beta: string;
  edits: string;
  key: string;
}

export interface Refusal {
  refusal: string;
}

export interface Reply {
  progress?: number;
  sketch?: unknown;
  frame?: unknown;
  problem?: string;
  needs?: string;
}

export interface RiverPanel {
  kind: "river";
  candidates: Candidate[];
  layers: number[][];
  bits: number[][];
  waterline: number;
  dart: Dart;
  grip: Grip;
}

export interface Scene {
  title: string;
  card: ([string, Tone | null])[];
  act: "guess" | "write" | "send" | "check" | "verdict";
  moments: Moment[];
  reading?: string;
  walk?: "alone" | "with the odds";
  dart?: Dart;
  control?: string;
}

export interface SchoolPanel {
  kind: "school";
  pupils: number;
  flagged: number[];
  cheats: number[];
  gate: string;
  truth: boolean;
  legend: [string, string, string];
}

export interface SettingField {
  name: string;
  default: string;
  meaning: string;
  choices: string[];
}

export interface Sheet {
  heading: string;
  texts: Record<string, string>;
}

export interface SimulatorConstants {
  dials: Record<string, string[]>;
  prompt: string;
  trials: number;
  no_runs: Tally;
}

export interface SkylinePanel {
  kind: "skyline";
  question: string;
  towers: Tower[];
  ending: string;
}

export interface SourceFile {
  path: string;
  text: string;
}

export interface SquarePanel {
  kind: "square";
  stage: number;
  key: Key;
  candidates: Candidate[];
  blocks: Block[];
  worlds: number[][];
  coins: Coin[][];
  outcome: Outcome;
  meter: Meter;
  grip: Grip | null;
  grip_world: number;
}

export interface StackPanel {
  kind: "stack";
  heading: string;
  above: StackRow | null;
  rows: StackRow[];
  below: StackRow | null;
}

export interface StackRow {
  left: string;
  right: string;
  height: number;
  parts: Part[];
  plumb: number | null;
}

export interface StandardFrame {
  result: string;
  panels: AnyPanel[];
  beside: boolean;
  numbers: TablePanel | ChartPanel | null;
  meanwhile: string;
}

export interface Start {
  title: string;
  code: string;
  task: string;
  change: [string, string] | null;
  lesson: string;
}

export interface StepPicture {
  candidates: Candidate[];
  flow: number[][];
  how: string;
  column: [number, number] | null;
  dart: number | null;
  hit: number;
  said: string;
}

export interface StoryFrame {
  pair: Record<string, string>;
  marked: string;
  writing: Writing;
  readings: Record<string, Reading>;
  scenes: Scene[];
}

export interface StretchPanel {
  kind: "stretch";
  candidates: Candidate[];
  frame: number;
  strips: [string, Part[]][];
  outcomes: [string, string][];
  grip: Grip;
}

export interface StripPanel {
  kind: "strip";
  heading: string;
  candidates: Candidate[];
  dart: Dart | null;
  grip?: Grip;
}

export interface StripesPanel {
  kind: "stripes";
  question: string;
  fillers: string[];
  answers: string[];
  times: number;
  heading: string;
  grids: AnswerGrid[];
}

export interface SwarmPanel {
  kind: "swarm";
  heading: string;
  column: string;
  rows: SwarmRow[];
  ticks: [number, string][];
  legend: [string, string] | null;
  gate: number | null;
  grip: Grip | null;
}

export interface SwarmRow {
  name: string;
  passed: number[];
  flagged: number[];
  post: number | null;
  text: string;
  apart: boolean;
}

export interface TablePanel {
  kind: "table";
  heads: string[];
  rows: Cell[][];
  strong: number[];
  spare: number;
}

export interface Tally {
  runs: number;
  table: TablePanel;
}

export interface TestedFor {
  scheme: string;
  title: string;
  json: string;
}

export interface TextPanel {
  kind: "text";
  heading: string;
  pieces: Piece[];
  lines: number;
}

export interface Tile {
  text: string;
  coin: Coin | null;
  edited?: boolean;
  redealt?: boolean;
}

export interface TilesPanel {
  kind: "tiles";
  tiles: Tile[];
  at: number | null;
  window: number;
  taps?: string;
}

export interface TokenPage {
  at: number;
  of: number;
  title: string;
  pieces: Piece[];
}

export interface Tower {
  text: string;
  height: number;
  coin: Coin | null;
}

export interface Trail {
  places: number[];
  heights: number[];
  label: string;
}

export interface TreePanel {
  kind: "tree";
  heading: string;
  branches: Branch[];
}

export interface VerdictData {
  verdict: "detected" | "not-detected" | "too-short";
  log10_p: number;
  headline: string;
  explanation: string;
  numbers: string;
  note: string;
}

export interface WalkPanel {
  kind: "walk";
  tokens: number;
  width: number;
  low: number;
  high: number;
  ticks: [number, string][];
  own: Trail | null;
  beside: Trail | null;
  grey_places: number[];
  wrong: number[][];
  spread: number[];
  pile: Bin[];
  gate: Gate;
  gates: Gate[];
  spans: [number, number][];
  title: string;
  length: string;
  greys: string;
  description: string;
  scrubs?: string;
  truth?: [number, number];
}

export interface Why {
  window: WindowPanel | null;
  step: StepPicture | null;
  said: string;
}

export interface WindowPanel {
  kind: "window";
  words: string[];
  key: Key;
  deals?: Tile;
}

export interface Writing {
  key: Key;
  window: number;
  lead: string[];
  tiles: Tile[];
  steps: StepPicture[];
  pinned: number;
}
