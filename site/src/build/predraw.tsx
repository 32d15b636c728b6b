// Node, at build time: prints each figure's HTML, with its declaration.
import { readFileSync } from "node:fs";
import { renderToString } from "preact-render-to-string";
import { Shell } from "../runtime/Shell";
import type { Declaration } from "../runtime/types";
import { loadView } from "../runtime/views";

const drawings: { declaration: Declaration; inPage: unknown }[] = JSON.parse(
  readFileSync(process.argv[2] ?? "", "utf8"),
);
const drawn: string[] = [];
for (const { declaration, inPage } of drawings) {
  const html = await loadView(declaration.view)
    .then((View) => renderToString(<Shell declaration={declaration} View={View} />))
    .catch((error) => {
      const { name, view } = declaration;
      console.error(`The view "${view}" cannot draw the frame of ${name}: ${error.message}`);
      process.exit(1);
    });
  const json = JSON.stringify(inPage).replaceAll("<", "\\u003c");
  drawn.push(
    `<div class="luckywords mount mount-${declaration.view}">${html}</div><script type="application/json" data-declaration>${json}</script>`,
  );
}
process.stdout.write(JSON.stringify(drawn));
