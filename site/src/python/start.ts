// Pyodide, with our package and as little of the standard library as will start it.
import { unzipSync } from "fflate";
import type { PyodideAPI } from "pyodide";
import { bytes, bytesNow, download, here } from "./download";

const LIBRARY = "/lib/library.zip";

let [hasBegun, allow] = [false, () => {}];
const allowed = new Promise<void>((resolve) => {
  allow = resolve;
});

/** Nothing is downloaded until the first page that wants Python says that its line is free. */
export async function begin(lineIsFree: () => Promise<unknown>): Promise<void> {
  if (typeof WebAssembly === "undefined")
    throw new Error("this browser has WebAssembly turned off");
  if (!hasBegun) await lineIsFree();
  hasBegun = true;
  allow();
}

async function compile(options?: RequestInit): Promise<WebAssembly.Module> {
  const { body } = await download("python/runtime.gzip", options);
  const wasm = new Response(body, { headers: { "Content-Type": "application/wasm" } });
  return WebAssembly.compileStreaming(wasm).catch(didNotLoad);
}

function didNotLoad(error: Error): never {
  throw new Error(`its runtime did not load (${error.message})`);
}

/**
 * Pyodide's WebAssembly is most of the download, so it is asked for first and compiled as it comes.
 * In a private window, Chromium fails the second of two tabs that fetch a large file at once.
 */
const compiled = allowed.then(() => compile().catch(() => compile({ cache: "no-store" })));

/** Pyodide is handed that module. It would only log a failure to start it, and wait for ever. */
function handOver(): Promise<unknown> {
  const usualFetch = fetch;
  self.fetch = async (address, options) =>
    String(address).endsWith("pyodide.asm.wasm") ? new Response() : usualFetch(address, options);
  return new Promise((resolve) => {
    WebAssembly.instantiateStreaming = (_, imports) => {
      const started = compiled.then(async (module) => ({
        module,
        instance: await WebAssembly.instantiate(module, imports).catch(didNotLoad),
      }));
      resolve(started);
      return started;
    };
  });
}

async function loadRuntime(): Promise<PyodideAPI> {
  const [{ loadPyodide }, { default: createPyodideModule }, stdlib] = await Promise.all([
    import(here("python/pyodide.js")) as Promise<typeof import("pyodide")>,
    import(here("python/pyodide.asm.js")),
    bytes("python/stdlib.gzip"),
  ]);
  const stdLibURL = URL.createObjectURL(new Blob([stdlib]));
  return loadPyodide({ indexURL: here("python/"), createPyodideModule, stdLibURL });
}

export const runtime = allowed
  .then(() => Promise.all([loadRuntime(), compiled, handOver()]))
  .then(([pyodide]) => pyodide);

/** A file that Python needs only once it has started. It comes meanwhile, when the line is free. */
export const whileStarting = (path: string) => compiled.then(() => bytes(path));

/** Pyodide's own `unpackArchive` does this in Python, which takes several times as long. */
function unzip({ FS, PATH }: PyodideAPI, zip: Uint8Array): void {
  for (const [name, data] of Object.entries(unzipSync(zip))) {
    const path = `${FS.cwd()}/${name}`;
    FS.mkdirTree(PATH.dirname(path));
    FS.writeFile(path, data);
  }
}

export const python = Promise.all([runtime, whileStarting("python/luckywords.gzip")]).then(
  ([pyodide, code]) => {
    unzip(pyodide, code);
    pyodide.pyimport("luckywords.browser.library").install(() => {
      if (!hasLibrary(pyodide)) pyodide.FS.writeFile(LIBRARY, bytesNow("python/library.zip"));
      return LIBRARY;
    });
    return pyodide;
  },
);

const hasLibrary = ({ FS }: PyodideAPI) => FS.analyzePath(LIBRARY).exists;

/** The rest of the standard library, for work that is sure to import some of it. */
export async function loadLibrary(): Promise<void> {
  const [{ FS }, library] = await Promise.all([python, whileStarting("python/library.zip")]);
  FS.writeFile(LIBRARY, library);
}

const unpacked = new Set<string>();

/** More Python files: "sources" for our own, and "readers" for .docx and PDF. */
export async function unpack(name: "sources" | "readers"): Promise<void> {
  if (unpacked.has(name)) return;
  const [pyodide, code] = await Promise.all([python, whileStarting(`python/${name}.zip`)]);
  unzip(pyodide, code);
  pyodide.pyimport("importlib").invalidate_caches();
  unpacked.add(name);
}
