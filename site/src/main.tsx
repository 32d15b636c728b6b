import { hydrate } from "preact";
import { isEmbed } from "./runtime/links";
import { Shell } from "./runtime/Shell";
import { offerOffline } from "./runtime/saving";
import type { Declaration } from "./runtime/types";
import { loadView } from "./runtime/views";

for (const script of document.querySelectorAll("script[data-declaration]")) {
  const declaration: Declaration = JSON.parse(script.textContent ?? "");
  const mount = script.previousElementSibling;
  void loadView(declaration.view).then((View) => {
    if (mount) hydrate(<Shell declaration={declaration} View={View} />, mount);
  });
}

const offline = document.getElementById("offline");
if (offline) void offerOffline(offline);

if (document.getElementById("builder")) void import("./teach/teach");

const workbench = document.getElementById("workbench");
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
