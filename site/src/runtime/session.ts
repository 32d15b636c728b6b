import type { Control, Reply } from "../frames";
import { connect, replies, type Stage } from "./python";
import { alike, Recordings } from "./recordings";
import type { Declaration, Drawn, Values } from "./types";
import { reason } from "./workers";

/** Stands for the values of a frame that is only begun, and so answers none. */
const SKETCHED: Values = {};

/** One figure's values and its newest frame, which comes from a recording or else from Python. */
export class Session {
  state: "recorded" | "live" | "error" = "recorded";
  values: Values;
  drawn: Drawn;
  problem: string | null = null;
  failure = "";
  stage: Stage | null = null;
  /** Controls that an embed's options have fixed or taken away. */
  locked: string[] = [];
  hidden: string[] = [];
  /** What a link got wrong, or why a change was refused. */
  notice = "";
  links = 0;
  /** The values that links have replaced, where those held the reader's typing. Newest last. */
  setAside: Values[] = [];

  private listeners = new Set<() => void>();
  private answered: Values;
  private recordings: Recordings;
  /** What scrolling asked for before Python could draw it. */
  private suggested: Values | null = null;
  private touched = new Set<string>();
  private typed = new Set<string>();
  private started = false;
  private computing = false;
  private needsWarming = false;
  /** The button that was just pressed. */
  private pressed: string | undefined;

  constructor(private declaration: Declaration) {
    this.drawn = declaration.opening;
    this.values = this.answered = this.drawn.values;
    this.recordings = new Recordings(declaration);
  }

  /** Calls `listener` after each change, until the function that this returns is called. */
  watch(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  onChange(): void {
    for (const listener of this.listeners) listener();
  }

  /** Whether the values have moved on since the frame, or the problem, on show. */
  get stale(): boolean {
    return !alike(this.declaration, this.values, this.answered);
  }

  /** Whether only Python can answer, and it is not live. */
  get waiting(): boolean {
    return this.stale && this.state !== "live" && !this.recordings.has(this.values);
  }

  /** Whether the frame on show is for another text, or its successor is far off. */
  get outdated(): boolean {
    const retyped = (control: Control) =>
      this.isTyping(control) && this.values[control.name] !== this.answered[control.name];
    if (this.waiting || this.answered === SKETCHED) return true;
    return this.stale && Object.values(this.declaration.controls).some(retyped);
  }

  /** With nothing but local controls, the frame that the build drew is the only one. */
  get hasFrames(): boolean {
    return Object.values(this.declaration.controls).some((control) => !control.local);
  }

  /** A change by the reader, which leaves locked controls as they are. */
  set(changes: Values): void {
    const names = Object.keys(changes).filter((name) => changes[name] !== this.values[name]);
    const free = names.filter((name) => !this.locked.includes(name));
    const refused = names.length && !free.length && this.declaration.controls[names[0] ?? ""];
    if (refused) this.notice = `“${refused.label}” is locked here.`;
    for (const name of Object.keys(changes)) this.touched.add(name);
    for (const name of free) this.typed.add(name);
    this.pressed ??= free.find((name) => this.declaration.controls[name]?.kind === "button");
    this.preset(Object.fromEntries(free.map((name) => [name, changes[name]])));
  }

  /** A link's values, which are the whole state. Typing that they replace is set aside. */
  open(values: Values, named: string[]): void {
    const lost = (control: Control) =>
      this.typed.has(control.name) &&
      this.isTyping(control) &&
      !control.remembered &&
      ![values[control.name], control.default].includes(this.values[control.name]);
    if (Object.values(this.declaration.controls).some(lost)) this.setAside.push(this.values);
    this.typed.clear();
    this.touched = new Set(named);
    this.links += 1;
    this.preset(values);
  }

  /** Undo the last link that replaced some typing. */
  bringBack(): void {
    const values = Object.entries(this.setAside.pop() ?? {});
    const free = Object.fromEntries(values.filter(([name]) => !this.locked.includes(name)));
    this.open({ ...this.values, ...free }, Object.keys(free));
    this.typed = new Set(Object.keys(free));
  }

  /** A change that scrolling brings. It never undoes one of the reader's, nor blanks the figure. */
  suggest(changes: Values): void {
    const drawable = this.state === "live" || this.recordings.has({ ...this.values, ...changes });
    this.suggested = drawable ? null : changes;
    if (drawable && !Object.keys(changes).some((name) => this.touched.has(name)))
      this.preset(changes);
  }

  /** Show a frame that came by another route than the controls, as the live model's do. */
  show(frame: unknown): void {
    this.drawn = { values: this.values, frame };
    this.onChange();
  }

  /** The reader is near, so get ready for a first move. */
  prepare(): void {
    if (!this.declaration.heavy) this.recordings.fetchNearest();
    this.needsWarming = this.hasFrames;
    void this.catchUp();
  }

  async start(): Promise<void> {
    if (this.started) return;
    this.started = true;
    const { model, files } = this.declaration;
    const show = (stage: Stage) => {
      this.stage = stage;
      this.onChange();
    };
    try {
      if (model || this.hasFrames) {
        show({ text: "Starting Python", share: 0.05 });
        await connect(files, show);
      }
    } catch (error) {
      return this.fail(error);
    }
    [this.state, this.stage] = ["live", null];
    this.onChange();
    if (this.suggested) this.suggest(this.suggested);
    await this.catchUp();
  }

  private preset(changes: Values): void {
    this.values = { ...this.values, ...changes };
    this.answer();
  }

  private answer(): void {
    const recorded = this.stale && this.recordings.reply(this.values);
    if (recorded) this.take(this.values, recorded);
    this.onChange();
    void this.catchUp();
    if (!this.stale) return;
    if (this.recordings.has(this.values))
      void this.recordings.fetch(this.values).then(() => this.answer());
    else void this.start();
  }

  private take(values: Values, { frame, problem }: Reply): void {
    if (frame) this.drawn = { values, frame };
    [this.answered, this.problem] = [values, problem ?? null];
  }

  /** One request at a time, always for the newest values, so that a drag builds no queue. */
  private async catchUp(): Promise<void> {
    if (this.state !== "live" || this.computing) return;
    this.computing = true;
    try {
      // A figure's first frame is its slowest, so one is computed before any is needed.
      while (this.stale || this.needsWarming || this.pressed) {
        if (this.stale || this.needsWarming) await this.computeCurrent();
        else await this.computeNextPress();
      }
    } catch (error) {
      this.fail(error);
    } finally {
      this.computing = false;
    }
  }

  private async computeCurrent(): Promise<void> {
    this.needsWarming = false;
    const asked = this.values;
    const reply = await this.compute(asked, () => alike(this.declaration, asked, this.values));
    if (reply && this.stale) this.take(asked, reply);
    this.stage = null;
    this.onChange();
  }

  /** A reader who has pressed a button will often press it again, so that answer is got ready. */
  private async computeNextPress(): Promise<void> {
    const name = this.pressed as string;
    this.pressed = undefined;
    const next = { ...this.values, [name]: Number(this.values[name]) + 1 };
    if (this.recordings.has(next) || this.holdsLongText(next)) return;
    await this.compute(next, () => !this.stale || alike(this.declaration, next, this.values));
    this.stage = null;
    this.answer();
  }

  /** The frame or the problem for `asked`, or nothing if it stops being wanted meanwhile. */
  private async compute(asked: Values, isWanted: () => boolean): Promise<Reply | undefined> {
    for await (const reply of replies(this.declaration, "frame", asked)) {
      if (reply.frame || reply.problem) {
        if (!this.holdsLongText(asked)) this.recordings.keep(asked, reply);
        return reply;
      }
      if (!isWanted()) return;
      if (reply.progress !== undefined) this.stage = { text: "Working", share: reply.progress };
      if (reply.sketch && this.stale) {
        this.drawn = { values: asked, frame: reply.sketch };
        this.answered = SKETCHED;
      }
      this.onChange();
    }
  }

  private fail(error: unknown): void {
    this.failure = reason(error);
    [this.state, this.stage] = ["error", null];
    this.onChange();
  }

  /** Frames for a long text are large, and seldom asked for twice. */
  private holdsLongText(values: Values): boolean {
    return Object.values(values).some((value) => typeof value === "string" && value.length > 100);
  }

  /** Whether a control holds text, and not one of its own stops. */
  private isTyping({ name, kind, free, stops }: Control): boolean {
    const value = this.values[name] ?? "";
    const isStop = stops.some(([stop]) => stop === value);
    return (kind === "text" || free) && typeof value === "string" && !isStop;
  }
}
