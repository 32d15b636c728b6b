import { proxy, type Remote } from "comlink";
import type { Reply } from "../frames";
import type { Engine } from "../worker";
import { recordingsArrived } from "./recordings";
import type { Declaration, Values } from "./types";
import { hire } from "./workers";

export interface Stage {
  text: string;
  share: number;
}

const listeners = new Set<(stage: Stage) => void>();
let starting: Remote<Engine> | undefined;
let started: Promise<Remote<Engine>> | undefined;

/** A new Python in a worker of its own, or the one that the site's pages and embeds share. */
export function launch(onStage: (stage: Stage) => void, shared = false) {
  const hired = hire<Engine>("worker.js", shared);
  return {
    ...hired,
    ready: hired.alive(hired.remote.boot(proxy(onStage), proxy(recordingsArrived))),
  };
}

async function start(shared: boolean) {
  const { remote, ready } = launch((stage) => {
    for (const listener of listeners) listener(stage);
  }, shared);
  starting = remote;
  await ready;
  return remote;
}

/** The figures' Python, once it is ready. Some browsers and settings allow no shared worker. */
export function python(): Promise<Remote<Engine>> {
  started ??= start(true).catch(() => start(false));
  return started;
}

/** Start Python, once for the whole page, and fetch a figure's fixtures meanwhile. */
export async function connect(files: string[], onStage: (stage: Stage) => void): Promise<void> {
  listeners.add(onStage);
  const ready = python().finally(() => listeners.delete(onStage));
  starting?.fetchFixtures(files).catch(() => {}); // a failure shows below
  await (await ready).fetchFixtures(files);
}

/** Python's replies, one at a time, for a figure's frame or for its stream. */
export async function* replies(
  { name, id }: Declaration,
  what: "frame" | "stream",
  values: Values,
) {
  const engine = await python();
  const start = () => engine.call("start", name, what, JSON.stringify(values), id);
  let reply: Reply = JSON.parse(await start());
  while (Object.keys(reply).length) {
    if (reply.needs) await engine.fetchFixtures([reply.needs]);
    else yield reply;
    reply = JSON.parse(await (reply.needs ? start() : engine.call("advance", name, what, id)));
  }
}
