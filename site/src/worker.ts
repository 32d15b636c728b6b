// Python, in a worker of one page's own, or in one that all the site's pages share.
import { expose } from "comlink";
import type { FileText, Refusal } from "./frames";
import { begin, loadLibrary, python, runtime, unpack, whileStarting } from "./python/start";
import type { Stage } from "./runtime/python";

/** The methods of `Bridge` in browser/bridge.py. Each takes strings, and returns JSON. */
type Bridge = Record<string, (...args: string[]) => string>;

export type FileKind = "text" | "detector" | "tokenizer";

const fixtures = new Map<string, Promise<void>>();

/** Few pages meet another model's tokenizer, so its library comes only with the first. */
async function loadTokenizers(): Promise<void> {
  const [pyodide, { load }] = await Promise.all([runtime, import("./check/tokenizers")]);
  pyodide.registerJsModule("tokenizers_js", { load });
}

async function storeFixture(name: string): Promise<void> {
  try {
    const [{ FS, PATH }, data] = await Promise.all([runtime, whileStarting(`fixtures/${name}`)]);
    if (name.endsWith("tokenizer.json")) await loadTokenizers();
    FS.mkdirTree(PATH.dirname(`/fixtures/${name}`));
    FS.writeFile(`/fixtures/${name}`, data);
  } catch (error) {
    fixtures.delete(name); // so that it can be asked for again
    throw error;
  }
}

const ours = async (module: string) => (await python).pyimport(`luckywords.browser.${module}`);

/** What one page can ask. Each has a bridge of its own, so none meets another's work. */
function newEngine() {
  let bridge: Bridge;
  return {
    async boot(tell: (stage: Stage) => void, lineIsFree: () => Promise<unknown>): Promise<void> {
      await begin(lineIsFree);
      tell({ text: "Downloading Python", share: 0.2 });
      await python;
      tell({ text: "Loading the detector", share: 0.8 });
      bridge = (await ours("bridge")).Bridge("/fixtures");
    },
    async fetchFixtures(names: string[]): Promise<void> {
      for (const name of names) if (!fixtures.has(name)) fixtures.set(name, storeFixture(name));
      await Promise.all(names.map((name) => fixtures.get(name)));
    },
    call: (method: string, ...args: string[]) => String(bridge[method]?.(...args)),
    loadSources: () => unpack("sources"),
    async needsReaders(file: Blob): Promise<boolean> {
      const beginning = new Uint8Array(await file.slice(0, 1024).arrayBuffer());
      return (await ours("documents")).needs_readers(beginning);
    },
    async loadReaders(): Promise<void> {
      await Promise.all([unpack("readers"), loadLibrary()]);
    },
    async readFile(file: File, kind: FileKind): Promise<FileText | Refusal> {
      const [{ FS }, { read, BYTES_WANTED }] = await Promise.all([python, ours("documents")]);
      if (kind === "tokenizer") await loadTokenizers();
      FS.writeFile("/opened", new Uint8Array(await file.slice(0, BYTES_WANTED).arrayBuffer()));
      try {
        return JSON.parse(read("/opened", kind, file.name));
      } finally {
        FS.unlink("/opened");
      }
    },
    async prepareTrials(): Promise<void> {
      await Promise.all([unpack("sources"), loadLibrary()]);
      await ours("workbench.run");
    },
    async trials(code: string, own: string, before: string, tell: (news: string) => void) {
      const { run } = await ours("workbench.run");
      run(code, own, before, "/fixtures", (news: string) => void tell(news));
    },
  };
}

export type Engine = ReturnType<typeof newEngine>;

if ("onconnect" in self) {
  self.onconnect = ({ ports: [port] }: MessageEvent) => expose(newEngine(), port);
  // Once it has told its pages, a Python that failed makes way for a new try.
  python.catch(() => setTimeout(close, 500));
} else {
  expose(newEngine());
}
