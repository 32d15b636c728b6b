// Node, at build time: prints our stylesheet as a guest in anyone's page. Its rules reach only
// what is inside `.luckywords`, and the page's own rules reach nothing there.
import { readFileSync } from "node:fs";
import postcss, { AtRule, type Rule } from "postcss";

const SCOPE = ":where(.luckywords,.printout)";
/** Matches anything, and outweighs a selector with two ids. */
const WEIGHT = ":not(#_#_#_)";

// `revert-layer` spares an SVG's attributes. CodeMirror brings its own rules.
const RESET =
  `${SCOPE}${WEIGHT}{all:initial;display:block;visibility:inherit;container:luckywords/inline-size}` +
  `${["", "::before", "::after"].map((part) => `${SCOPE} :where(:not(.cm-editor,.cm-editor *))${WEIGHT}${part}`)}{all:revert-layer}`;

/** How a selector begins, if it tests the <html> element. */
const ON_ROOT = /^(:root|html|\[data-(still|theme))/;
const ONLY_OUR_PAGES = /^(\.embed|\.masthead|\.colophon|main|body\.printing|\[data-projector)/;

function scoped(selector: string): string {
  if (/^(:root)+$|^body$/.test(selector)) return SCOPE + WEIGHT;
  const [first = "", ...rest] = postcss.list.space(selector);
  return ON_ROOT.test(first)
    ? `${first} ${SCOPE}${WEIGHT} ${rest.join(" ")}`
    : `${SCOPE}${WEIGHT} ${selector}`;
}

function scopeRule(rule: Rule): void {
  const { parent } = rule;
  if (parent?.type === "rule" || (parent instanceof AtRule && parent.name === "keyframes")) return;
  const kept = rule.selectors.filter((selector) => !ONLY_OUR_PAGES.test(selector));
  if (kept.length) rule.selectors = kept.map(scoped);
  else rule.remove();
}

/** A figure is as wide as its column, and not as the screen. */
function measureColumn(media: AtRule): void {
  const tests = media.params.split(/\s*\band\b\s*/);
  const widths = tests.filter((test) => /^\([^,]*\bwidth\b[^,]*\)$/.test(test));
  if (!widths.length || media.params.includes(",")) return;
  const container = new AtRule({ name: "container", params: `luckywords ${widths.join(" and ")}` });
  container.append(media.nodes);
  media.params = tests.filter((test) => !widths.includes(test)).join(" and ") || "all";
  media.append(container);
}

/** A theme may set the size of a rem to anything. */
const inPixels = (css: string) => css.replace(/(\d*\.?\d+)rem\b/g, (_, rems) => `${rems * 16}px`);

const sheet = postcss.parse(inPixels(readFileSync(process.argv[2] ?? "", "utf8")));
sheet.walkRules(scopeRule);
sheet.walkAtRules("media", measureColumn);
sheet.walkAtRules("page", (page) => void page.remove());
// The tones also colour words in the page's own prose.
const tones: string[] = [];
sheet.walkDecls(/^--(model|key|evidence|edit)$/, ({ prop, value }) => {
  tones.push(`--luckywords-${prop.slice(2)}:${value}`);
});
process.stdout.write(`${RESET}${sheet}span[class*="tone-"]{${tones.join(";")}}`);
