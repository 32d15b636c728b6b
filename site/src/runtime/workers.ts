import { wrap } from "comlink";
import { assets } from "./site";

/** Start a worker. A call passed through `alive` fails, and does not hang, if it dies or is ended. */
export function hire<T>(script: string) {
  const worker = new Worker(new URL(script, assets()), { type: "module" });
  const waiting = new Set<(error: Error) => void>();
  let death: Error | undefined;
  const die = (why: string) => {
    death ??= new Error(why);
    for (const reject of waiting) reject(death);
  };
  worker.onerror = (event) => die(event.message || "its worker did not start");
  return {
    remote: wrap<T>(worker),
    alive: <Answer>(call: Promise<Answer>) =>
      new Promise<Answer>((resolve, reject) => {
        if (death) return reject(death);
        waiting.add(reject);
        call.then(resolve, reject).finally(() => waiting.delete(reject));
      }),
    end() {
      worker.terminate();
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
