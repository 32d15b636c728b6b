import type { View } from "./types";

/** A view is the default export of the file that has its name. */
export async function loadView(name: string): Promise<View> {
  return (await import(`../figures/${name}.tsx`)).default;
}
