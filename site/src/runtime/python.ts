import { proxy, wrap } from "comlink";
import type { Engine } from "../worker";
import type { Reply, Values } from "./types";

export interface Stage {
  text: string;
  share: number;
}

export type Compute = (
  values: Values,
  wanted: () => boolean,
  onProgress: (share: number) => void,
) => Promise<Reply | null>;

const listeners = new Set<(stage: Stage) => void>();
let shared: ReturnType<typeof launch> | undefined;

function launch() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const crashed = new Promise<never>((_, reject) => {
    worker.onerror = (event) => reject(new Error(event.message || "its worker did not start"));
  });
  const engine = wrap<Engine>(worker);
  const tell = (stage: Stage) => {
    for (const listener of listeners) listener(stage);
  };
  return { engine, ready: Promise.race([engine.boot(proxy(tell)), crashed]) };
}

/** Start Python, once for the whole page, and get ready to compute one figure. */
export async function connect(
  name: string,
  files: string[],
  onStage: (stage: Stage) => void,
): Promise<Compute> {
  listeners.add(onStage);
  shared ??= launch();
  const { engine, ready } = shared;
  await Promise.all([ready, engine.fetchFixtures(files)]).finally(() => listeners.delete(onStage));

  return async (values, wanted, onProgress) => {
    let reply: Reply = JSON.parse(await engine.start(name, JSON.stringify(values)));
    while ("progress" in reply) {
      if (!wanted()) return null;
      onProgress(reply.progress);
      reply = JSON.parse(await engine.advance(name));
    }
    return reply;
  };
}
