import { useLayoutEffect, useRef } from "preact/hooks";

/** A ref for something that answers a tap. It is scrolled into view whenever it has `news`. */
export function useInView(news: string | boolean) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (news) element.current?.scrollIntoView({ block: "nearest" });
  }, [news]);
  return element;
}
