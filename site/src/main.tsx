import { hydrate } from "preact";
import { followBeats, lightSymbols } from "./essay/scenes";
import { explainTerms } from "./essay/terms";
import "./runtime/common";
import { settleOnSlide, slideOf } from "./runtime/deck";
import { isEmbed } from "./runtime/links";
import { recordingsArrived } from "./runtime/recordings";
import { Shell } from "./runtime/Shell";
import { offerOffline } from "./runtime/saving";
import { assets } from "./runtime/site";
import type { Declaration } from "./runtime/types";
import { loadView } from "./runtime/views";

/** A heavy figure's page holds only its view, and the file that has the rest. */
type InPage = Declaration | { view: string; file: string };

/** A reader who has neither scrolled nor followed a link is still at the first figure. */
const leftFirstFigure = new Promise((left) => {
  addEventListener("scroll", left, { once: true });
  setTimeout(left, location.hash ? 0 : 500);
});

/** One that is further down the page lets the first figure answer an early move. */
async function whole(inPage: InPage, isFirst: boolean): Promise<Declaration> {
  if (!("file" in inPage)) return inPage;
  if (!isFirst) await leftFirstFigure.then(recordingsArrived);
  return (await fetch(new URL(inPage.file, assets()))).json();
}

for (const [n, script] of [...document.querySelectorAll("script[data-declaration]")].entries()) {
  const inPage: InPage = JSON.parse(script.textContent ?? "");
  const mount = script.previousElementSibling as HTMLElement;
  const slide = slideOf(mount);
  if (slide) settleOnSlide(mount, slide);
  Promise.all([loadView(inPage.view), whole(inPage, n === 0)]).then(
    ([View, declaration]) => hydrate(<Shell declaration={declaration} View={View} />, mount),
    () => {
      document.documentElement.dataset.still = location.protocol; // as if main.js had not loaded
    },
  );
}

if (document.querySelector("a[data-term]")) explainTerms();
followBeats();
lightSymbols();

const offline = document.querySelector<HTMLElement>(".luckywords #offline");
if (offline) void offerOffline(offline);

if (document.querySelector<HTMLElement>(".luckywords #builder")) void import("./teach/teach");

const workbench = document.querySelector<HTMLElement>(".luckywords #workbench");
if (workbench) {
  import("./workbench/Workbench")
    .then(({ openWorkbench }) => openWorkbench(workbench))
    .catch(() => {
      workbench.textContent =
        "The workbench could not be loaded. Check the connection, and reload.";
    });
}

if (isEmbed()) {
  // Canvas acts on this message, and so does our own embed.js.
  const report = () =>
    parent.postMessage(
      {
        subject: "lti.frameResize",
        height: Math.ceil(document.body.getBoundingClientRect().height),
      },
      "*",
    );
  new ResizeObserver(report).observe(document.body);
  addEventListener("message", ({ data }) => data === "luckywords.measure" && report());
}
