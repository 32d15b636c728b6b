// Runs in the page. See bench/figures.py.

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

let state = 2027;
function random(below) {
  state = (state * 48271) % 2147483647;
  return state % below;
}

/** The inputs, buttons and passages that a reader can use now, each with a name. */
function controls(root) {
  const usable = "input[name]:not([type=file]), select[name], textarea, button[name]";
  const found = [...root.querySelectorAll(usable)].filter(
    (c) => c.checkVisibility() && !c.disabled,
  );
  const words = [...root.querySelectorAll(".words")].map((list) => ["word", list]);
  return new Map([...found.map((control) => [control.name || "text", control]), ...words]);
}

/** Change a control as a reader might: to another stop, choice or word, or by one more letter. */
function change(control) {
  const other = (now, count) => (now + 1 + random(count - 1)) % count;
  if (control.type === "radio") {
    const group = [...control.form.elements].filter((each) => each.type === "radio");
    return group[
      other(
        group.findIndex((each) => each.checked),
        group.length,
      )
    ].click();
  }
  if (control.matches(".words")) {
    const words = control.querySelectorAll("[role=option]");
    return words[random(words.length)].click();
  }
  if (control.matches("button, [type=checkbox]")) return control.click();
  if (control.options) control.selectedIndex = other(control.selectedIndex, control.length);
  else if (control.type === "range") control.value = other(+control.value, +control.max + 1);
  else if (random(2) && control.value.length > 1) control.value = control.value.slice(0, -1);
  else control.value += "etaoin"[random(6)];
  control.dispatchEvent(new Event(control.options ? "change" : "input", { bubbles: true }));
}

/** Milliseconds to paint for `moves` changes to each control of `figure`, by name. */
window.timeEachControl = async (figure, moves) => {
  const times = {};
  // Sliders go first, while the figure still has them all.
  const sliders = [...controls(figure)].filter(([, each]) => each.type === "range");
  for (const [name, control] of new Map([...sliders, ...controls(figure)])) {
    const usual = control.value;
    times[name] = [];
    for (let n = 0; n < moves; n++)
      times[name].push(await untilPainted(figure, () => change(control)));
    if (control.type === "range") await window.timeInputs(control, [usual]);
  }
  return times;
};

/** Milliseconds to paint for each press of `button`, with `pause` to read each answer in. */
window.timePresses = async (button, presses, pause) => {
  const times = [];
  while (times.length < presses) {
    await new Promise((next) => setTimeout(next, pause));
    times.push(await untilPainted(button.closest("[data-figure]"), () => button.click()));
  }
  return times;
};

/** Milliseconds until the simulator has painted a new passage's start, at each other β. */
window.timeFirstWords = async () => {
  const figure = document.querySelector("#simulator");
  const [slider, text] = ["[name=beta]", ".marked .prose"].map((s) => figure.querySelector(s));
  const [times, opening] = [[], +slider.value];
  for (let stop = 0; stop <= slider.max; stop++) {
    if (stop === opening) continue;
    const [before, start] = [text.textContent, performance.now()];
    const whole = window.timeInputs(slider, [stop]);
    await null;
    while (text.textContent === before && figure.ariaBusy === "true") await new Promise(setTimeout);
    await painted();
    times.push(performance.now() - start);
    await whole;
  }
  return times;
};

/** Make many changes, all over the page. */
window.stir = async (changes) => {
  const figures = [...document.querySelectorAll("[data-figure]:not([data-figure=live])")];
  for (let n = 0; n < changes; n++) {
    const figure = figures[random(figures.length)];
    const all = [...controls(figure).values()];
    await untilPainted(figure, () => change(all[random(all.length)]));
  }
};

/** Milliseconds to paint after `text` is pasted over everything. */
window.timePaste = (box, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  box.select();
  const paste = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true });
  return untilPainted(box.closest("[data-figure]"), () => box.dispatchEvent(paste));
};
