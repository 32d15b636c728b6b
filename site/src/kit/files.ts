export function saveFile(name: string, data: string | Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(
    typeof data === "string" ? new Blob([data], { type: "application/octet-stream" }) : data,
  );
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}

/** Rejects bytes that are not UTF-8, where `File.text` would quietly replace them. */
export async function readFile(file: File): Promise<string> {
  return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(
    await file.arrayBuffer(),
  );
}
