// GPT-2 on one WebAssembly thread. Tokens go in, and each row's next candidates come out.
import { expose } from "comlink";
import type { InferenceSession, Tensor } from "onnxruntime-common";
import type { Files } from "./model/download";
import { gunzip } from "./runtime/gunzip";

type Runtime = typeof import("onnxruntime-common");

const unpacked = (file: Blob) => gunzip(new Response(file)).arrayBuffer();

let ort: Runtime;
let session: InferenceSession;
let past: Record<string, Tensor> = {};
let read = 0;

const model = {
  async load(files: Files): Promise<void> {
    ort = await import(new URL("onnxruntime.js", import.meta.url).href);
    ort.env.wasm.numThreads = 1;
    ort.env.wasm.wasmBinary = await unpacked(files.runtime);
    session = await ort.InferenceSession.create(await unpacked(files.graph), {
      externalData: [{ path: "weights", data: await unpacked(files.weights) }],
    });
  },

  /** Forget the text so far. */
  begin(rows: number): void {
    [past, read] = [{}, 0];
    for (const input of session.inputMetadata) {
      if (!input.isTensor || !input.name.startsWith("past.")) continue;
      const shape = input.shape.map((size) => ({ rows, past: 0 })[size] ?? Number(size));
      past[input.name] = new ort.Tensor("float32", [], shape);
    }
  },

  /** The answer is JSON for browser/live_writer.py. */
  async next(feed: number[][], temperature: number): Promise<string> {
    const positions = (feed[0] ?? []).map(() => read++);
    const found = await session.run({
      ...past,
      tokens: new ort.Tensor("int32", feed.flat(), [feed.length, positions.length]),
      positions: new ort.Tensor("int32", positions),
      temperature: new ort.Tensor("float32", [temperature], []),
    });
    const output = (name: string) => found[name] as Tensor;
    for (const name in past) past[name] = output(name.replace("past", "present"));
    const row = (name: string, at: number) => {
      const { data, size } = output(name);
      const width = size / feed.length;
      return Array.from(data.slice(at * width, (at + 1) * width) as Float32Array, Number);
    };
    return JSON.stringify(feed.map((_, at) => ({ ids: row("ids", at), p: row("p", at) })));
  },
};

export type Model = typeof model;
expose(model);
