// Passes messages between Python, which chooses every token, and the model, which gives the odds.
import type { Feed, Reply } from "../frames";
import type { Model } from "../model-worker";
import { python } from "../runtime/python";
import type { Values } from "../runtime/types";
import { type Hired, hire, reason } from "../runtime/workers";
import { Download, type Manifest } from "./download";

const NO_MEMORY = /memory|alloc|\bOOM\b|array buffer|invalid typed array length/i;
const FRAME_EVERY = 250; // ms; the machine plays at its own pace, so it need not hear of each token
const STILL_WORKS = "The pocket model still works.";
const TOO_LITTLE = `There is too little memory for GPT-2. Close other tabs, or try another device. ${STILL_WORKS}`;
const LEAST_GIGABYTES = 2; // of the device's memory: the tab peaks near 1
const HEAP_PAGES = 8192; // of 64 KiB, for the model's runtime

/** An error whose message is ready for the reader. */
class Told extends Error {}

export class Author {
  phase: "idle" | "downloading" | "loading" | "reading" | "writing" = "idle";
  share = 0;
  trouble = "";
  /** The values that the last passages were written with, as JSON. */
  ordered = "";
  /** Of the last run, for each passage. */
  pace: { tokens: number; seconds: number } | null = null;
  readonly download: Download;
  onChange = () => {};

  private model: Hired<Model> | null = null;
  private stopping = new AbortController();
  private recalled: Promise<void> | undefined;

  constructor(manifest: Manifest) {
    this.download = new Download(manifest);
  }

  recall(): Promise<void> {
    this.recalled ??= this.download.recall().then(this.onChange, () => {});
    return this.recalled;
  }

  async write(values: Values, show: (frame: unknown) => void): Promise<void> {
    if (this.phase !== "idle") return;
    this.stopping = new AbortController();
    const { signal } = this.stopping;
    [this.trouble, this.pace] = ["", null];
    this.enter(this.model ? "reading" : "downloading");
    try {
      const engine = await python();
      // Python looks the prompt over before anything is downloaded.
      const begun: Reply = JSON.parse(await engine.call("write", JSON.stringify(values)));
      if (begun.problem) throw new Told(begun.problem);
      let feed = begun.frame as Feed;
      const { remote, alive } = this.model ?? (await this.load(signal));
      this.ordered = JSON.stringify(values);
      this.enter("reading");
      await alive(remote.begin(2)); // a marked row and a plain one
      const next = (rows: number[][]) => alive(remote.next(rows, Number(values.temperature)));
      const draw = async () => show(JSON.parse(await engine.call("written")));

      const pace = { tokens: 0, seconds: 0 };
      let drawn = 0;
      let odds = feed.rows && next(feed.rows);
      while (odds && !signal.aborted) {
        const asked = performance.now();
        const answer = await odds;
        feed = JSON.parse(await engine.call("choose", answer));
        odds = feed.rows && next(feed.rows); // the model works while Python draws
        if (!feed.written) continue;
        if (performance.now() > drawn + FRAME_EVERY) {
          await draw();
          drawn = performance.now();
        }
        if (feed.written > 1) {
          pace.tokens += 1;
          pace.seconds += (performance.now() - asked) / 1000;
        }
        this.enter("writing", feed.written / Number(values.tokens));
      }
      await odds;
      if (feed.written) await draw();
      this.pace = pace.tokens ? pace : null;
    } catch (error) {
      if (!(error instanceof Told)) this.dismiss();
      if (!signal.aborted) this.trouble = explain(error);
    }
    this.enter("idle");
  }

  stop(): void {
    this.stopping.abort();
    if (this.phase === "loading") this.dismiss();
  }

  async forget(): Promise<void> {
    this.dismiss();
    await this.download.forget();
    [this.trouble, this.pace] = ["", null];
    this.onChange();
  }

  private async load(signal: AbortSignal): Promise<Hired<Model>> {
    const { download } = this;
    requireMemory();
    await this.recall();
    const files = await download.fetch(signal, this.onChange).catch(() => {
      throw new Told(
        `The download failed. Check the connection and try again: it resumes where it stopped. ${STILL_WORKS}`,
      );
    });
    signal.throwIfAborted();
    this.enter("loading");
    const model = hire<Model>("model-worker.js");
    this.model = model;
    await model.alive(model.remote.load(files));
    return model;
  }

  private dismiss(): void {
    this.model?.end();
    this.model = null;
  }

  private enter(phase: Author["phase"], share = 0): void {
    [this.phase, this.share] = [phase, share];
    this.onChange();
  }
}

/** So that a device which cannot run the model is told before the download, and not after it. */
function requireMemory(): void {
  const { deviceMemory = Infinity } = navigator as { deviceMemory?: number };
  if (deviceMemory < LEAST_GIGABYTES) throw new Told(TOO_LITTLE);
  try {
    new WebAssembly.Memory({ initial: HEAP_PAGES });
  } catch {
    throw new Told(TOO_LITTLE);
  }
}

function explain(error: unknown): string {
  if (error instanceof Told) return error.message;
  return NO_MEMORY.test(String(error))
    ? TOO_LITTLE
    : `GPT-2 could not run: ${reason(error).slice(0, 200)}. ${STILL_WORKS}`;
}
