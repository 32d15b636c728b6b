// A laid-out box as SVG shapes: its shadows, backgrounds and borders.
import { type Box, clipped, colour, element, grown, named, paint, rect } from "./svg";

/** Splits a computed value at each `separator` that is outside all brackets. */
function split(value: string, separator: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const letter of value) {
    depth += Number(letter === "(") - Number(letter === ")");
    if (letter === separator && !depth) parts.push("");
    else parts[parts.length - 1] += letter;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

const inside = (call: string) => split(call.slice(call.indexOf("(") + 1, -1), ",");

/** A computed length, such as "3px", "40%" or "calc(100% - 3px)", in pixels. */
function pixels(length: string, whole: number): number {
  const terms = [...length.replaceAll("- ", "-").matchAll(/(-?[\d.]+(?:e-?\d+)?)(%|px)/g)];
  return terms.reduce((sum, [, n, unit]) => sum + Number(n) * (unit === "%" ? whole / 100 : 1), 0);
}

/** A gradient's stops, at pixels along a line of this length. */
function stopsOf(parts: string[], length: number) {
  let reached = 0;
  return parts.map((part, i) => {
    const [css = "", place] = split(part, " ");
    const at = place ? pixels(place, length) : (length * i) / (parts.length - 1);
    reached = Math.max(reached, at);
    return { at: reached, tint: colour(css) };
  });
}

function gradient(image: string, { x, y, width, height }: Box): SVGElement {
  const parts = inside(image);
  const way = CSS.supports("color", split(parts[0] ?? "", " ")[0] ?? "") ? "" : parts.shift();
  const sides: Record<string, number> = { "to top": 0, "to right": 90, "": 180, "to left": 270 };
  const angle = ((sides[way ?? ""] ?? Number.parseFloat(way ?? "")) * Math.PI) / 180;
  const [across, down] = [Math.sin(angle), -Math.cos(angle)];
  const isRadial = image.startsWith("radial");
  const length = isRadial ? width / 2 : Math.abs(width * across) + Math.abs(height * down);
  const stops = stopsOf(parts, length);
  const repeats = image.startsWith("repeating");
  const period = repeats ? (stops.at(-1)?.at ?? length) : length;
  // SVG would fade to transparent black, by way of grey.
  const [solid] = stops.find(({ tint }) => tint[1] > 0)?.tint ?? [];
  const drawn = stops.map(({ at, tint: [hex, alpha] }) =>
    element("stop", {
      offset: at / period,
      "stop-color": alpha ? hex : solid,
      "stop-opacity": alpha,
    }),
  );
  if (isRadial) return element("radialGradient", {}, ...drawn);
  const x1 = x + (width - length * across) / 2;
  const y1 = y + (height - length * down) / 2;
  const line = { x1, y1, x2: x1 + period * across, y2: y1 + period * down };
  const spreadMethod = repeats ? "repeat" : undefined;
  return element(
    "linearGradient",
    { gradientUnits: "userSpaceOnUse", spreadMethod, ...line },
    ...drawn,
  );
}

function backgrounds(style: CSSStyleDeclaration, box: Box, radius: number): SVGElement[] {
  const { backgroundColor, backgroundImage, backgroundSize, backgroundPosition } = style;
  const shapes = colour(backgroundColor)[1]
    ? [rect(box, radius, paint("fill", backgroundColor))]
    : [];
  for (const [i, image] of [...split(backgroundImage, ",").entries()].reverse()) {
    if (!image.includes("gradient(")) continue;
    const layer = (list: string) => split(split(list, ",")[i] ?? "", " ");
    const [wide = "auto", tall = "auto"] = layer(backgroundSize);
    const [left = "", top = ""] = layer(backgroundPosition);
    const width = wide === "auto" ? box.width : Math.min(pixels(wide, box.width), box.width);
    const height = tall === "auto" ? box.height : pixels(tall, box.height);
    if (width < 0.1 || height < 0.1) continue;
    const rows =
      layer(style.backgroundRepeat)[0] === "repeat" ? Math.round(box.height / height) : 1;
    for (let row = 0; row < rows; row++) {
      const x = box.x + pixels(left, box.width - width);
      const y = box.y + pixels(top, box.height - height) + row * height;
      const fill = gradient(image, { x, y, width, height });
      shapes.push(fill, rect({ x, y, width, height }, radius, { fill: named(fill) }));
    }
  }
  return shapes;
}

/** A line of this width just inside the box. */
const ring = (box: Box, radius: number, width: number, css: string, dashed = false) =>
  rect(grown(box, -width / 2), radius - width / 2, {
    fill: "none",
    ...paint("stroke", css),
    "stroke-width": width,
    "stroke-dasharray": dashed ? 2 * width : undefined,
  });

type Side = "top" | "right" | "bottom" | "left";

function edge(box: Box, side: Side, width: number, css: string, dashed = false): SVGElement {
  const { x, y } = grown(box, -width / 2);
  const [right, bottom] = [box.x + box.width, box.y + box.height];
  const level = side === "top" ? y : bottom - width / 2;
  const upright = side === "left" ? x : right - width / 2;
  const line =
    side === "top" || side === "bottom"
      ? { x1: box.x, x2: right, y1: level, y2: level }
      : { x1: upright, x2: upright, y1: box.y, y2: bottom };
  const dashes = dashed ? 2 * width : undefined;
  return element("line", {
    ...line,
    ...paint("stroke", css),
    "stroke-width": width,
    "stroke-dasharray": dashes,
  });
}

/** The pictures' shadows are never blurred: each is a ring, or a line along one side. */
function shadows(style: CSSStyleDeclaration, box: Box, radius: number): SVGElement[] {
  if (style.boxShadow === "none") return [];
  return split(style.boxShadow, ",").map((shadow) => {
    const [css = "", ...rest] = split(shadow, " ");
    const [x = 0, y = 0, , spread = 0] = rest.map((length) => pixels(length, 0));
    if (!rest.includes("inset"))
      return ring(grown(box, spread), radius && radius + spread, spread, css);
    if (spread) return ring(box, radius, spread, css);
    const side = x ? (x > 0 ? "left" : "right") : y > 0 ? "top" : "bottom";
    return edge(box, side, Math.abs(x || y), css);
  });
}

function borders(style: CSSStyleDeclaration, box: Box, radius: number): SVGElement[] {
  const sides = (["top", "right", "bottom", "left"] as const)
    .map((side) => ({
      side,
      width: pixels(style.getPropertyValue(`border-${side}-width`), 0),
      css: style.getPropertyValue(`border-${side}-color`),
      dashed: style.getPropertyValue(`border-${side}-style`) !== "solid",
    }))
    .filter(({ width, css }) => width && colour(css)[1]);
  const [first] = sides;
  if (first && sides.filter((s) => s.width === first.width && s.css === first.css).length === 4)
    return [ring(box, radius, first.width, first.css, first.dashed)];
  return sides.map(({ side, width, css, dashed }) => edge(box, side, width, css, dashed));
}

export function drawBox(style: CSSStyleDeclaration, box: Box): SVGElement[] {
  const corner = pixels(split(style.borderTopLeftRadius, " ")[0] ?? "", box.width);
  const radius = Math.min(corner, box.width / 2, box.height / 2);
  const shapes = [backgrounds, shadows, borders].flatMap((part) => part(style, box, radius));
  if (style.outlineStyle !== "none") {
    const width = pixels(style.outlineWidth, 0);
    const around = grown(box, width + pixels(style.outlineOffset, 0));
    shapes.push(ring(around, radius, width, style.outlineColor));
  }
  if (!style.clipPath.startsWith("polygon")) return shapes;
  const points = inside(style.clipPath).map((point) => {
    const [x = "", y = ""] = split(point, " ");
    return `${box.x + pixels(x, box.width)},${box.y + pixels(y, box.height)}`;
  });
  return clipped(element("polygon", { points: points.join(" ") }), shapes);
}
