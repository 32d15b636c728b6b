/** A share as a CSS length. */
export const percent = (share: number) => `${100 * share}%`;
