// Pyodide, with our package and as little of the standard library as will start it.
import type { PyodideAPI } from "pyodide";
import { bytes, bytesNow, here } from "./download";

const LIBRARY = "/lib/library.zip";

async function fetchRuntime(): Promise<Response> {
  // In a private window, Chromium fails the second of two tabs that fetch a large file at once.
  const wasm = await bytes("python/runtime.gzip").catch(() =>
    bytes("python/runtime.gzip", { cache: "no-store" }),
  );
  return new Response(wasm, { headers: { "Content-Type": "application/wasm" } });
}

/** Pyodide's WebAssembly is most of the download, so it is asked for before anything else. */
const downloaded = fetchRuntime();

/** Pyodide is handed that file. It would only log a failure to compile it, and wait for ever. */
const compiled = new Promise<unknown>((resolve, reject) => {
  if (typeof WebAssembly === "undefined")
    throw new Error("this browser has WebAssembly turned off");
  const [usualFetch, instantiate] = [fetch, WebAssembly.instantiateStreaming];
  self.fetch = (address, options) =>
    String(address).endsWith("pyodide.asm.wasm") ? downloaded : usualFetch(address, options);
  WebAssembly.instantiateStreaming = (source, imports) => {
    const result = instantiate(source, imports);
    result.then(resolve, (error) =>
      reject(new Error(`its runtime did not load (${error.message})`)),
    );
    return result;
  };
});

async function loadRuntime(): Promise<PyodideAPI> {
  const [{ loadPyodide }, { default: createPyodideModule }, stdlib] = await Promise.all([
    import(here("python/pyodide.js")) as Promise<typeof import("pyodide")>,
    import(here("python/pyodide.asm.js")),
    bytes("python/stdlib.gzip"),
  ]);
  const stdLibURL = URL.createObjectURL(new Blob([stdlib]));
  return loadPyodide({ indexURL: here("python/"), createPyodideModule, stdLibURL });
}

export const runtime = Promise.all([loadRuntime(), compiled]).then(([pyodide]) => pyodide);

/** A file that Python needs only once it has started. It comes meanwhile, when the line is free. */
export const whileStarting = (path: string) => downloaded.then(() => bytes(path));

export const python = Promise.all([runtime, whileStarting("python/luckywords.gzip")]).then(
  ([pyodide, code]) => {
    pyodide.unpackArchive(code, "zip");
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
  pyodide.unpackArchive(code, "zip");
  pyodide.pyimport("importlib").invalidate_caches();
  unpacked.add(name);
}
