// Node, at build time: rewrites stylesheets, in place, for the browsers that package.json names.
import { readFileSync, writeFileSync } from "node:fs";
import { browserslistToTargets, transform } from "lightningcss";
import postcss from "postcss";

const [browsers = "", ...files] = process.argv.slice(2);
const targets = browserslistToTargets(browsers.split(","));

for (const filename of files) {
  const { code } = transform({ filename, code: readFileSync(filename), targets, minify: true });
  const sheet = postcss.parse(code.toString());
  // Lightning CSS leaves `content: "✓" / ""`, which Safari drops whole before 17.4.
  sheet.walkDecls("content", (content) => {
    const [, plain] = /^(.+?)\s*\/\s*"[^"]*"$/.exec(content.value) ?? [];
    if (plain) content.cloneBefore({ value: plain });
  });
  writeFileSync(filename, sheet.toString());
}
