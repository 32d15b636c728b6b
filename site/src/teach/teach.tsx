// Brings teach.html's gallery to life. Without it, that is a list of links.
import "../runtime/common";
import { render } from "preact";
import { assets, served } from "../runtime/site";
import { Builder, type Entry } from "./Builder";

document.head.append(
  Object.assign(document.createElement("script"), { src: new URL("embed.js", served()) }),
);

const builder = document.getElementById("builder");
const catalogue: Promise<Record<string, Entry>> = fetch(new URL("figures.json", assets())).then(
  (r) => r.json(),
);
document.getElementById("gallery")?.addEventListener("click", async (event) => {
  const name = (event.target as HTMLElement).dataset.name;
  if (!name || !builder) return;
  event.preventDefault();
  const figure = (await catalogue)[name];
  if (figure) render(<Builder key={name} figure={figure} />, builder);
  builder.scrollIntoView();
  builder.querySelector<HTMLElement>("input, select")?.focus({ preventScroll: true });
});
