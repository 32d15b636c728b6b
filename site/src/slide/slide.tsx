// A frame as a 16:9 slide. It is laid out on a sheet of its own, so it is the same on any screen.
import "../runtime/common";
import { render } from "preact";
import { encode } from "uqr";
import { assets } from "../runtime/site";
import type { Declaration, Drawn } from "../runtime/types";
import { Sheet } from "./Sheet";
import { type Box, element, paint, rect } from "./svg";
import { trace } from "./trace";

const [WIDTH, HEIGHT] = [1280, 720];
const PICTURE = { x: 40, y: 32, width: 860, height: 590 };
const WORDS = { x: 940, y: 32, width: 300, height: 440 };
const CAPTION = { x: 40, y: 634, width: 860, height: 66 };
const QR_CODE = { x: 940, y: 490, width: 210, height: 210 };
const PNG_SCALE = 1.5;
const FONTS_LOAD = 200; // ms

async function blankSheet(): Promise<HTMLIFrameElement> {
  const frame = document.createElement("iframe");
  frame.style.cssText = `position:fixed;top:0;left:0;width:${WIDTH}px;height:${HEIGHT}px;max-width:none;opacity:0;pointer-events:none`;
  const style = new URL("style.css", assets());
  frame.srcdoc = `<!DOCTYPE html><html class="slide" data-theme="light"><link rel="stylesheet" href="${style}">`;
  await new Promise((loaded) => {
    frame.onload = loaded;
    document.body.append(frame);
  });
  return frame;
}

/** A part of the sheet, as large as `room` allows, up to `most` times its size. */
function placed(part: Element, room: Box, most = 1): SVGElement {
  const { x, y, width, height } = part.getBoundingClientRect();
  const scale = Math.min(most, room.width / width, room.height / height);
  const spare = most > 1 ? [room.width - scale * width, room.height - scale * height] : [0, 0];
  const [left = 0, top = 0] = spare.map((gap) => gap / 2);
  const transform = `translate(${room.x + left} ${room.y + top}) scale(${scale}) translate(${-x} ${-y})`;
  return element("g", { transform }, ...trace(part));
}

function qrCode(address: URL): SVGElement {
  const { data, size } = encode(address.href, { border: 3 });
  const d = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  const transform = `translate(${QR_CODE.x} ${QR_CODE.y}) scale(${QR_CODE.width / size})`;
  return element(
    "g",
    { transform, "shape-rendering": "crispEdges" },
    rect({ x: 0, y: 0, width: size, height: size }, 0, { fill: "#fff" }),
    element("path", { d: d.join("") }),
  );
}

const dataUrl = (blob: Blob) =>
  new Promise((read) => {
    const reader = new FileReader();
    reader.onload = () => read(reader.result);
    reader.readAsDataURL(blob);
  });

/** The faces that `markup` uses, with their files inside. */
async function fonts(sheet: Document, markup: string): Promise<string> {
  const rules = [...(sheet.styleSheets[0]?.cssRules ?? [])].map((rule) => rule.cssText);
  const faces = rules.map(async (rule) => {
    const [, family = "", file] =
      /^@font-face.*font-family: "?([\w ]+).*url\("(.*?)"/s.exec(rule) ?? [];
    const unused = rule.includes("style: italic") && !markup.includes('"italic"');
    if (!file || unused || !markup.includes(family)) return "";
    const font = await (await fetch(new URL(file, assets()))).blob();
    return rule.replace(file, String(await dataUrl(font)));
  });
  return `${(await Promise.all(faces)).join("")}text{font-variant-numeric:tabular-nums}`;
}

/** `address` goes in a QR code. */
export async function slideSvg(
  figure: Declaration,
  drawn: Drawn,
  address: URL | null,
): Promise<Blob> {
  const frame = await blankSheet();
  const sheet = frame.contentDocument as Document;
  try {
    render(<Sheet figure={figure} {...drawn} />, sheet.body);
    await Promise.all(
      [...sheet.fonts]
        .filter(({ family }) => /Newsreader|Source/.test(family))
        .map((face) => face.load()),
    );
    sheet.body.normalize(); // so that a line is one piece of text
    const [picture, words, caption] = [...sheet.body.children] as [Element, Element, Element];
    const paper = paint(
      "fill",
      sheet.defaultView?.getComputedStyle(sheet.body).backgroundColor ?? "",
    );
    const svg = element(
      "svg",
      { width: WIDTH, height: HEIGHT, viewBox: `0 0 ${WIDTH} ${HEIGHT}` },
      element("title", {}, figure.title),
      rect({ x: 0, y: 0, width: WIDTH, height: HEIGHT }, 0, paper),
      placed(picture, PICTURE, 1.5),
      placed(words, address ? WORDS : { ...WORDS, height: HEIGHT - 2 * WORDS.y }),
      placed(caption, CAPTION),
      ...(address ? [qrCode(address)] : []),
    );
    svg.prepend(element("style", {}, await fonts(sheet, svg.outerHTML)));
    return new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
  } finally {
    render(null, sheet.body);
    frame.remove();
  }
}

export async function asPng(svg: Blob): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [WIDTH * PNG_SCALE, HEIGHT * PNG_SCALE];
  const draw = () => canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  // Browsers load a picture's fonts only as they first draw it, and say nothing when they have.
  draw();
  await new Promise((waited) => setTimeout(waited, FONTS_LOAD));
  draw();
  return new Promise((done, fail) =>
    canvas.toBlob((png) => (png ? done(png) : fail(new Error("this browser cannot draw it")))),
  );
}
