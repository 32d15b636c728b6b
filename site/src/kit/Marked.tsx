import { Fragment } from "preact";
import { look, type Piece } from "./pieces";

/** Pieces of text with their marks. A token's leading space is left clear, so words stand apart. */
export function Marked({ pieces }: { pieces: Piece[] }) {
  return (
    <>
      {pieces.map((piece, i) => {
        const word = piece[0].trimStart();
        return (
          <Fragment key={i}>
            {piece[0].slice(0, piece[0].length - word.length)}
            <span class={look(piece)}>{word}</span>
          </Fragment>
        );
      })}
    </>
  );
}
