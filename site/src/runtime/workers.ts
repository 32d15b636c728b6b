import { wrap } from "comlink";
import { assets } from "./site";

/** Start a worker. A call passed through `alive` fails, and does not hang, if it dies or is ended. */
export function hire<T>(script: string, shared = false) {
  // A shared one may outlive its last page by half a minute, and so be there for the next.
  const options = { type: "module", extendedLifetime: true } as const;
  const worker = new (shared ? SharedWorker : Worker)(new URL(script, assets()), options);
  const waiting = new Set<(error: Error) => void>();
  let death: Error | undefined;
  const die = (why: string) => {
    death ??= new Error(why);
    for (const reject of waiting) reject(death);
  };
  worker.onerror = (event: ErrorEvent) => die(event.message || "its worker did not start");
  return {
    remote: wrap<T>("port" in worker ? worker.port : worker),
    alive: <Answer>(call: Promise<Answer>) =>
      new Promise<Answer>((resolve, reject) => {
        if (death) return reject(death);
        waiting.add(reject);
        call.then(resolve, reject).finally(() => waiting.delete(reject));
      }),
    end() {
      if ("terminate" in worker) worker.terminate();
      die("it was stopped");
    },
  };
}

export type Hired<T> = ReturnType<typeof hire<T>>;

/** The last line of whatever was thrown, which for Python is the exception itself. */
export const reason = (error: unknown) =>
  (error instanceof Error ? error.message : "part of it could not be loaded")
    .trim()
    .split("\n")
    .pop() ?? "";
