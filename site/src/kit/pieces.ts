/** A stretch of text: how deep its shading is (-1 where unscored), any mark, and why. */
export type Piece = [
  text: string,
  shade: number,
  mark: string,
  explanation?: string,
  step?: number,
];

export const look = ([, shade, mark]: Piece) =>
  `${shade < 0 ? "unscored" : `s${shade}`} ${mark}`.trim();

export const textOf = (pieces: Piece[]) => pieces.map(([text]) => text).join("");
