// Runs in the page. See bench/pages.py.

const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));

/** Milliseconds from `act` until `figure` has stopped being busy and the browser has painted. */
async function untilPainted(figure, act) {
  const start = performance.now();
  act();
  await null;
  while (figure.getAttribute("aria-busy") === "true") {
    await new Promise((changed) => {
      const observer = new MutationObserver(() => changed(observer.disconnect()));
      observer.observe(figure, { attributeFilter: ["aria-busy"] });
    });
  }
  await painted();
  return performance.now() - start;
}

/** Give the input each value in turn, timing each to its painted frame. */
window.timeInputs = async (input, values) => {
  const times = [];
  for (const value of values) {
    times.push(
      await untilPainted(input.closest("[data-figure]"), () => {
        input.value = value;
        input.dispatchEvent(new Event("input", { bubbles: true }));
      }),
    );
  }
  return times;
};

/** Step through a select's options, or click a group's radio buttons or buttons in turn. */
window.timeChoices = async (group, moves) => {
  const times = [];
  for (let n = 1; n <= moves; n++) {
    const act = () => {
      if (group.options) {
        group.selectedIndex = n % group.options.length;
        group.dispatchEvent(new Event("change", { bubbles: true }));
      } else {
        const choices = group.querySelectorAll("input, button");
        choices[n % choices.length].click();
      }
    };
    times.push(await untilPainted(group.closest("[data-figure]"), act));
  }
  return times;
};

/** Paste `text` over everything: the time to the result, and the longest wait for a frame. */
window.timePaste = async (box, text) => {
  let [last, longest, watching] = [performance.now(), 0, true];
  const watch = () => {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
    if (watching) requestAnimationFrame(watch);
  };
  watch();
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  box.select();
  const paste = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true });
  const total = await untilPainted(box.closest("[data-figure]"), () => box.dispatchEvent(paste));
  watching = false;
  return [total, longest];
};

/**
 * transformers' SynthID rule in JavaScript, with a choice of how to wrap at 64 bits. Each choice
 * is compiled from its own copy of the source, so that the engine tunes them separately.
 */
const WRAPS = {
  plain: "((h + x) * 6364136223846793005n + 1n) & 0xffffffffffffffffn",
  tuned: "BigInt.asIntN(64, (h + x) * 6364136223846793005n + 1n)",
};
const withWrap = (wrap) =>
  new Function(`const step = (h, x) => ${wrap}; return ${bigIntSynthID}`)();

function bigIntSynthID(ids, keys, table) {
  const met = new Set();
  let ones = 0;
  for (let at = 4; at < ids.length; at++) {
    let h = 1n;
    for (let i = at - 4; i < at; i++) h = step(h, BigInt(ids[i]));
    if (met.has(h)) continue;
    met.add(h);
    h = step(h, BigInt(ids[at]));
    for (const key of keys) ones += table[Number(step(h, key) & 0xffffn)];
  }
  return ones;
}

/** Median milliseconds to detect each list of ids, by each scheme in Pyodide and by the baseline. */
window.timeDetectors = async (passages, schemes) => {
  const home = new URL("python/", document.querySelector("script[type=module]").src).href;
  const pyodide = await (await import(`${home}pyodide.js`)).loadPyodide({
    indexURL: home,
    createPyodideModule: (await import(`${home}pyodide.asm.js`)).default,
  });
  pyodide.unpackArchive(await (await fetch(`${home}luckywords.zip`)).arrayBuffer(), "zip");
  const { Detector } = pyodide.pyimport("luckywords");
  const inPython = pyodide.toPy(passages);
  const statistic = pyodide.runPython("lambda d, passages, i: d.detect(passages[i]).statistic");
  const { layer_keys, table } = Detector("synthid", "bench").scheme;
  const [keys, bits] = [layer_keys.toJs().map(BigInt), table.toJs()];

  const rivals = {};
  for (const [name, wrap] of Object.entries(WRAPS)) {
    const count = withWrap(wrap);
    rivals[name] = (i) => count(passages[i], keys, bits);
  }
  for (const scheme of schemes) {
    const detector = Detector(scheme, "bench");
    rivals[scheme] = (i) => statistic(detector, inPython, i);
  }
  if (new Set([rivals.plain(0), rivals.tuned(0), rivals.synthid(0)]).size > 1) {
    throw new Error("a baseline follows another rule");
  }
  const times = Object.fromEntries(Object.keys(rivals).map((name) => [name, []]));
  for (const i of passages.keys()) {
    for (const [name, work] of Object.entries(rivals)) {
      const start = performance.now();
      for (let n = 0; n < 10; n++) work(i); // the page's clock ticks in tenths of a millisecond
      times[name].push((performance.now() - start) / 10);
    }
  }
  const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];
  return Object.fromEntries(Object.entries(times).map(([name, values]) => [name, median(values)]));
};
