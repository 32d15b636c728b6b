import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Piece } from "../frames";
import { useId } from "../runtime/ids";
import { stepOfKey } from "./arrows";
import { look } from "./pieces";

interface Props {
  pieces: Piece[];
  /** A piece to move to, and to scroll to the top. */
  goTo?: number;
  /** Called when a token is clicked, or reached by keyboard. */
  onOpen?(piece: Piece): void;
}

/** Shaded text in which each token explains itself. It is one tab stop; arrow keys move within. */
export function Tokens({ pieces, goTo, onOpen }: Props) {
  const id = useId();
  const [chosen, choose] = useState<number | null>(null);
  const at = chosen === null ? null : Math.min(chosen, pieces.length - 1);
  const piece = at === null ? undefined : pieces[at];
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const token = document.getElementById(`${id}-${goTo}`);
    if (goTo === undefined || !token || !list.current) return;
    list.current.focus({ preventScroll: true });
    list.current.scrollTop = token.offsetTop - 2 * token.offsetHeight;
    choose(goTo);
  }, [id, goTo]);

  const onKeyDown = (event: KeyboardEvent) => {
    const next = stepOfKey(event, at ?? 0, pieces.length);
    if (next === null) return;
    choose(next);
    if (pieces[next]) onOpen?.(pieces[next]);
    document.getElementById(`${id}-${next}`)?.scrollIntoView({ block: "nearest" });
  };
  return (
    <div class="tokens">
      <div
        ref={list}
        class="prose shaded"
        dir="auto"
        role="listbox"
        aria-label="Tokens"
        aria-orientation="horizontal"
        aria-activedescendant={at === null ? undefined : `${id}-${at}`}
        tabIndex={0}
        onFocus={() => choose(at ?? 0)}
        onKeyDown={onKeyDown}
      >
        {pieces.map((each, i) => (
          // biome-ignore lint/a11y/useFocusableInteractive: the listbox holds the focus
          <span
            key={i}
            id={`${id}-${i}`}
            class={look(each)}
            role="option"
            aria-selected={i === at}
            aria-label={each.text.trim() ? undefined : "blank"}
            onPointerMove={() => choose(i)}
            onPointerUp={() => onOpen?.(each)}
          >
            {each.text}
          </span>
        ))}
      </div>
      <p class="explained" aria-live="polite">
        {piece
          ? piece.explanation
          : "Stronger shading means a luckier token. Tap or point at one, or use the arrow keys, to see its score."}
      </p>
    </div>
  );
}
