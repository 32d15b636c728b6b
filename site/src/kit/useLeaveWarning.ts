import { useEffect } from "preact/hooks";

/** While there is typing to lose, the browser asks before the page is left. */
export function useLeaveWarning(atStake: boolean): void {
  useEffect(() => {
    if (!atStake) return;
    const warn = (event: BeforeUnloadEvent) => event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [atStake]);
}
