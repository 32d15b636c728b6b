/** The build gzips some files itself, since no host can be relied on to. */
export const gunzip = (response: Response) =>
  new Response(response.body?.pipeThrough(new DecompressionStream("gzip")));
