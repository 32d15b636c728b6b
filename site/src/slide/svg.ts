// Small pieces of SVG, as plain as a slide program needs them.

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

type Attributes = Record<string, string | number | undefined>;

/** The browser does the escaping, so a reader's text stays text. */
export function element(name: string, attributes: Attributes, ...children: (Node | string)[]) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [attribute, value] of Object.entries(attributes)) {
    const short = typeof value === "number" ? Math.round(value * 1000) / 1000 : value;
    if (short !== undefined) made.setAttribute(attribute, String(short));
  }
  made.append(...children);
  return made;
}

export const grown = ({ x, y, width, height }: Box, by: number): Box => ({
  x: x - by,
  y: y - by,
  width: Math.max(width + 2 * by, 0),
  height: Math.max(height + 2 * by, 0),
});

export const rect = (box: Box, radius: number, attributes: Attributes = {}) =>
  element("rect", { ...grown(box, 0), rx: radius > 0 ? radius : undefined, ...attributes });

let ids = 0;

/** Gives a gradient or a clip an id, and returns the way to refer to it. */
export function named(definition: SVGElement): string {
  definition.id = `n${ids++}`;
  return `url(#${definition.id})`;
}

export function clipped(shape: SVGElement, contents: SVGElement[]): SVGElement[] {
  const clip = element("clipPath", {}, shape);
  return [clip, element("g", { "clip-path": named(clip) }, ...contents)];
}

const colours = new Map<string, [string, number]>();

/** Any CSS colour as hex and an opacity. */
export function colour(css: string): [string, number] {
  const known = colours.get(css);
  if (known) return known;
  const pen = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
  pen.fillStyle = css;
  pen.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0, alpha = 0] = pen.getImageData(0, 0, 1, 1).data;
  const hex = [red, green, blue].map((part) => part.toString(16).padStart(2, "0")).join("");
  colours.set(css, [`#${hex}`, alpha / 255]);
  return colour(css);
}

/** The attributes that fill or stroke with a colour. */
export function paint(part: "fill" | "stroke", css: string, opacity = 1): Attributes {
  if (css === "none") return { [part]: "none" };
  const [hex, alpha] = colour(css);
  return { [part]: hex, [`${part}-opacity`]: alpha * opacity < 1 ? alpha * opacity : undefined };
}
