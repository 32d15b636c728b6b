import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Bound } from "../runtime/types";
import { stillPreferred } from "./motion";

export type Playback = ReturnType<typeof usePlayback>;

/**
 * Moves a control through its stops at its own pace, never ahead of Python. It stops at the end,
 * when anything else moves that control, and when the element that holds `root` is out of sight.
 */
export function usePlayback(control: (name: string) => Bound, stale: boolean) {
  const [playing, setPlaying] = useState<{ name: string; value: unknown } | null>(null);
  const root = useRef<HTMLDivElement>(null);
  const stop = () => setPlaying(null);
  const go = ({ name, stops, set }: Bound, at: number) => {
    set(stops[at]?.[0]);
    setPlaying(at < stops.length - 1 ? { name, value: stops[at]?.[0] } : null);
  };
  const placeOf = ({ stops, value }: Bound) => stops.findIndex(([stop]) => stop === value);

  const moving = playing && control(playing.name);
  // An ordinary effect ends only after a paint, and until then its timer could undo a stop.
  useLayoutEffect(() => {
    if (!moving || stale) return;
    if (moving.value !== playing.value) return stop();
    const timer = setTimeout(() => go(moving, placeOf(moving) + 1), moving.pace);
    return () => clearTimeout(timer);
  }, [playing, moving?.value, stale]);
  useEffect(() => {
    const watcher = new IntersectionObserver((seen) => seen.at(-1)?.isIntersecting || stop());
    if (root.current) watcher.observe(root.current);
    return () => watcher.disconnect();
  }, []);

  return {
    root,
    playing: playing?.name,
    stop,
    /** From where it stands, or from the start if that is the end. */
    play(name: string) {
      const bound = control(name);
      go(bound, (placeOf(bound) + 1) % bound.stops.length);
    },
    /** From the start. A reader who wants no motion is shown the end. */
    replay(name: string) {
      const bound = control(name);
      go(bound, stillPreferred() ? bound.stops.length - 1 : 0);
    },
  };
}
