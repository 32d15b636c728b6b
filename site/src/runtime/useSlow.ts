import { useLayoutEffect, useState } from "preact/hooks";

const PATIENCE = 250; // milliseconds

/**
 * Whether `busy` has gone on for a while. A delayed CSS transition could tell too, but the browser
 * would then redraw the picture on a layer of its own for every move, however quick.
 */
export function useSlow(busy: boolean): boolean {
  const [slow, setSlow] = useState(false);
  useLayoutEffect(() => {
    if (!busy) return setSlow(false);
    const timer = setTimeout(() => setSlow(true), PATIENCE);
    return () => clearTimeout(timer);
  }, [busy]);
  return busy && slow;
}
