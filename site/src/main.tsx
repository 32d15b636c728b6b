import { hydrate } from "preact";
import { Shell } from "./runtime/Shell";
import type { Declaration } from "./runtime/types";
import { loadView } from "./runtime/views";

for (const script of document.querySelectorAll("script[data-declaration]")) {
  const declaration: Declaration = JSON.parse(script.textContent ?? "");
  const mount = script.previousElementSibling;
  void loadView(declaration.view).then((View) => {
    if (mount) hydrate(<Shell declaration={declaration} View={View} />, mount);
  });
}
