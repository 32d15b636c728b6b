// Pictures are laid out as HTML. This writes one out as plain SVG shapes and text, which any slide
// or drawing program can open and edit.
import svgpath from "svgpath";
import { drawBox } from "./boxes";
import { clipped, colour, element, paint, rect } from "./svg";

const styleOf = (node: Element, pseudo?: string) =>
  (node.ownerDocument.defaultView as Window).getComputedStyle(node, pseudo);

export function trace(node: Element): SVGElement[] {
  const style = styleOf(node);
  if (style.display === "none" || style.opacity === "0") return [];
  const shown = style.visibility === "visible";
  const box = node.getBoundingClientRect();
  const shapes = shown ? [...node.getClientRects()].flatMap((part) => drawBox(style, part)) : [];

  let inner: SVGElement[] = [];
  if (node.localName === "svg") inner = drawing(node as SVGSVGElement, box);
  else if (node.localName === "img") inner = shown ? [image(node as HTMLImageElement, box)] : [];
  else inner = [...pseudo(node, "::before"), ...contents(node, shown), ...pseudo(node, "::after")];
  const spills =
    node.scrollWidth > node.clientWidth + 1 || node.scrollHeight > node.clientHeight + 1;
  shapes.push(...(spills && style.overflowY !== "visible" ? clipped(rect(box, 0), inner) : inner));
  return style.opacity === "1" ? shapes : [element("g", { opacity: style.opacity }, ...shapes)];
}

/** In the order that they are painted: what is positioned lies on top. */
function contents(parent: Element, shown: boolean): SVGElement[] {
  const layer = (node: Node) => {
    if (node.nodeType !== Node.ELEMENT_NODE) return 0;
    const { display, position, zIndex } = styleOf(node as Element);
    // Words keep their order, for whoever reads or searches the file.
    return Number(zIndex) || (position === "static" || display === "inline" ? 0 : 0.5);
  };
  const nodes = [...parent.childNodes].sort((a, b) => layer(a) - layer(b));
  return nodes.flatMap((node) => {
    if (node.nodeType === Node.ELEMENT_NODE) return trace(node as Element);
    return shown && node.nodeType === Node.TEXT_NODE ? text(node as Text, styleOf(parent)) : [];
  });
}

/** It cannot be measured, so a real element takes its place for a moment. See theme/slide.css. */
function pseudo(parent: Element, which: "::before" | "::after"): SVGElement[] {
  const style = styleOf(parent, which);
  const content = /^"(.*?)"/.exec(style.content);
  if (!content) return [];
  const double = parent.ownerDocument.createElement("x-double");
  for (const name of style) double.style.setProperty(name, style.getPropertyValue(name));
  double.style.content = "normal";
  double.textContent = content[1] ?? "";
  parent.setAttribute("data-without", which);
  parent[which === "::before" ? "prepend" : "append"](double);
  const shapes = trace(double);
  double.remove();
  parent.removeAttribute("data-without");
  return shapes;
}

/** The text's lines, each with its box. */
function linesOf(node: Text): { words: string; box: DOMRect }[] {
  const range = node.ownerDocument.createRange();
  const lines: { start: number; words: string; box: DOMRect }[] = [];
  const measure = (start: number, end: number) => {
    range.setStart(node, start);
    range.setEnd(node, end);
    return { start, words: node.data.slice(start, end), box: range.getBoundingClientRect() };
  };
  for (const { index = 0, 0: letter } of node.data.matchAll(/\S/gu)) {
    const [line, next] = [lines.at(-1), measure(index, index + letter.length)];
    if (line && Math.abs(next.box.bottom - line.box.bottom) < line.box.height / 2)
      lines[lines.length - 1] = measure(line.start, index + letter.length);
    else lines.push(next);
  }
  return lines;
}

function text(node: Text, style: CSSStyleDeclaration): SVGElement[] {
  if (!colour(style.color)[1] || !node.data.trim()) return [];
  // The baseline's place in a line's box depends on the face.
  const ruler = node.ownerDocument
    .createElement("canvas")
    .getContext("2d") as CanvasRenderingContext2D;
  ruler.font = `100px ${style.fontFamily}`;
  const { fontBoundingBoxAscent: above, fontBoundingBoxDescent: below } = ruler.measureText("");
  const halo = /^[a-z]+\([^)]*\)/.exec(style.textShadow)?.[0];
  return linesOf(node).flatMap(({ words, box }) => {
    const look = {
      x: box.x,
      y: box.y + (box.height * above) / (above + below),
      textLength: box.width, // so that another font, if it must be used, takes the same room
      lengthAdjust: "spacingAndGlyphs",
      "font-family": style.fontFamily,
      "font-size": Number.parseFloat(style.fontSize),
      "font-weight": style.fontWeight,
      "font-style": style.fontStyle === "normal" ? undefined : style.fontStyle,
    };
    // XML cannot hold control characters.
    const written = words.replace(/\p{Cc}/gu, " ");
    const letters = element("text", { ...look, ...paint("fill", style.color) }, written);
    if (!halo) return [letters];
    const outline = { ...paint("fill", halo), ...paint("stroke", halo), "stroke-width": 3 };
    return [element("text", { ...look, ...outline, "stroke-linejoin": "round" }, written), letters];
  });
}

function image({ src }: HTMLImageElement, { x, y, width, height }: DOMRect): SVGElement {
  return element("image", { x, y, width, height, href: src, "image-rendering": "optimizeSpeed" });
}

/** A picture's own SVG is stretched, so its points are moved and its lines keep their width. */
function drawing(svg: SVGSVGElement, box: DOMRect): SVGElement[] {
  const view = svg.viewBox.baseVal;
  let [across, down] = [box.width / view.width, box.height / view.height];
  if (svg.getAttribute("preserveAspectRatio") !== "none") across = down = Math.min(across, down);
  const left = box.x + (box.width - across * view.width) / 2 - across * view.x;
  const top = box.y + (box.height - down * view.height) / 2 - down * view.y;
  const shapes = [...svg.querySelectorAll<SVGGraphicsElement>("path, rect, circle")].flatMap(
    (shape) => {
      const style = styleOf(shape);
      const d = svgpath(outline(shape))
        .abs()
        .matrix([across, 0, 0, down, left, top])
        .round(3)
        .toString();
      if (!d || style.display === "none" || style.visibility !== "visible") return [];
      const scale = style.getPropertyValue("vector-effect") === "none" ? across : 1;
      const fill = paint("fill", style.fill, Number(style.fillOpacity));
      const stroke = style.stroke !== "none" && {
        ...paint("stroke", style.stroke, Number(style.strokeOpacity)),
        "stroke-width": Number.parseFloat(style.strokeWidth) * scale,
        "stroke-linecap": style.strokeLinecap,
        "stroke-linejoin": style.strokeLinejoin,
        "stroke-dasharray": style.strokeDasharray.replaceAll("px", ""),
        "paint-order": style.paintOrder,
      };
      return [element("path", { d, ...fill, ...stroke, opacity: style.opacity })];
    },
  );
  return styleOf(svg).overflow === "visible" ? shapes : clipped(rect(box, 0), shapes);
}

function outline(shape: SVGGraphicsElement): string {
  if (shape.localName === "path") return shape.getAttribute("d") ?? "";
  const { x, y, width, height } = shape.getBBox();
  if (shape.localName === "rect") return `M${x} ${y}h${width}v${height}h${-width}z`;
  const half = (way: number) => `a${width / 2} ${width / 2} 0 0 0 ${way * width} 0`;
  return `M${x} ${y + height / 2}${half(1)}${half(-1)}z`;
}
