import { gunzip } from "../runtime/gunzip";

export const here = (path: string) => new URL(path, import.meta.url).href;

const lost = (path: string) => new Error(`${path.split("/").pop()} could not be downloaded`);

export async function download(path: string, options?: RequestInit): Promise<Response> {
  const response = await fetch(here(path), options).catch(() => null);
  if (!response?.ok) throw lost(path);
  return path.endsWith(".gzip") ? gunzip(response) : response;
}

export const bytes = async (path: string) =>
  new Uint8Array(await (await download(path)).arrayBuffer());

/** For an `import` in Python, which cannot wait for a promise. */
export function bytesNow(path: string): Uint8Array {
  const request = new XMLHttpRequest();
  request.open("GET", here(path), false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw lost(path);
  return new Uint8Array(request.response);
}
