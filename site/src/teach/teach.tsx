// Brings teach.html's gallery and demonstration to life. Without it, both are lists of links.
import { render } from "preact";
import { assets, served } from "../runtime/site";
import { Builder, type Entry } from "./Builder";
import { Demonstration } from "./Demonstration";

document.head.append(
  Object.assign(document.createElement("script"), { src: new URL("embed.js", served()) }),
);

const stage = document.getElementById("demonstration");
if (stage)
  render(<Demonstration steps={[...document.querySelectorAll<HTMLElement>("#steps li")]} />, stage);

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
