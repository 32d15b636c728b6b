// The model's pieces: fetched once, checked, and kept in the browser's cache where it allows that.
import { served } from "../runtime/site";

interface Piece {
  path: string;
  bytes: number;
  integrity: string;
}

/** Each file is gzipped and then cut up. See publish/model.py. */
export type Manifest = Record<"runtime" | "graph" | "weights", Piece[]>;
export type Files = Record<keyof Manifest, Blob>;

const AT_ONCE = 3;

const sizeOf = (pieces: Piece[]) => pieces.reduce((sum, piece) => sum + piece.bytes, 0);
const addressOf = (piece: Piece) => new URL(piece.path, served()).href;
const cacheName = () => `luckywords-model ${served()}`;

/** There is none on plain HTTP, or where storage is blocked. */
const openCache = () =>
  Promise.resolve()
    .then(() => caches.open(cacheName()))
    .catch(() => null);

export class Download {
  readonly total: number;
  /** Whether all that has arrived will still be here on the next visit. */
  kept = true;

  private pieces: Piece[];
  private held = new Map<Piece, Blob>();

  constructor(private manifest: Manifest) {
    this.pieces = Object.values(manifest).flat();
    this.total = sizeOf(this.pieces);
  }

  get arrived(): number {
    return sizeOf([...this.held.keys()]);
  }

  /** Take up what earlier visits left, and drop the pieces of any other model. */
  async recall(): Promise<void> {
    const cache = await openCache();
    for (const request of (await cache?.keys()) ?? []) {
      const piece = this.pieces.find((each) => addressOf(each) === request.url);
      const blob = await (await cache?.match(request))?.blob().catch(() => null);
      if (piece && blob?.size === piece.bytes) this.held.set(piece, blob);
      else await cache?.delete(request);
    }
  }

  async fetch(cancelled: AbortSignal, onPiece: () => void): Promise<Files> {
    const [cache, failed] = [await openCache(), new AbortController()];
    const { signal } = failed;
    cancelled.addEventListener("abort", () => failed.abort());
    cancelled.throwIfAborted();
    const wanted = this.pieces.filter((piece) => !this.held.has(piece));
    const work = async () => {
      for (let piece = wanted.shift(); piece; piece = wanted.shift()) {
        const address = addressOf(piece);
        // The browser's own cache would hold a second copy, or a damaged one for ever.
        const options = {
          signal,
          integrity: piece.integrity,
          cache: cache ? "no-store" : "no-cache",
        };
        const blob = await (await fetch(address, options as RequestInit)).blob();
        const stored = await cache?.put(address, new Response(blob)).then(
          () => true,
          () => false,
        );
        this.kept &&= Boolean(stored);
        this.held.set(piece, blob);
        onPiece();
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, work)).finally(() => failed.abort());
    const joined = (name: keyof Manifest) =>
      new Blob(this.manifest[name].map((piece) => this.held.get(piece) ?? ""));
    return { runtime: joined("runtime"), graph: joined("graph"), weights: joined("weights") };
  }

  async forget(): Promise<void> {
    this.held.clear();
    if (await openCache()) await caches.delete(cacheName());
  }
}
