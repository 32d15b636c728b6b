// Runs before the page does. See bench/loading.py. Times are from the start of navigation.
window.loading = new Promise((done) => {
  const found = { shift: 0 };
  new PerformanceObserver((list) => {
    for (const entry of list.getEntries()) found.shift += entry.value;
  }).observe({ type: "layout-shift", buffered: true });

  const look = () => {
    const figure = document.querySelector("[data-figure]");
    const [contentful] = performance.getEntriesByName("first-contentful-paint");
    if (figure) found.parsed ??= performance.now();
    if (figure?.dataset.state !== "live" || !contentful) return requestAnimationFrame(look);
    done({
      ...found,
      paint: Math.max(contentful.startTime, found.parsed),
      live: performance.now(),
    });
  };
  look();
});

/** Move a slider to its far end as soon as it is on screen, and say when the answer is painted. */
window.firstAnswer = async (name) => {
  const frame = () => new Promise(requestAnimationFrame);
  const slider = () => document.querySelector(`#passage [name=${name}]`);
  const score = () => document.querySelector("#passage .verdict").dataset.log10P;
  while (!slider()) await frame();
  const opening = score();
  slider().value = slider().max;
  slider().dispatchEvent(new Event("input", { bubbles: true }));
  while (!score() || score() === opening) await frame();
  await new Promise(setTimeout);
  return performance.now();
};
