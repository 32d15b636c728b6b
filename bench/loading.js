// Runs before the page does. See bench/loading.py. Times are from the start of navigation.
window.loading = new Promise((done) => {
  const found = { shift: 0 };
  new PerformanceObserver((list) => {
    for (const entry of list.getEntries()) found.shift += entry.value;
  }).observe({ type: "layout-shift", buffered: true });

  const look = () => {
    const figure = document.querySelector("[data-figure]");
    const beta = document.querySelector("#passage [name=beta]");
    const [contentful] = performance.getEntriesByName("first-contentful-paint");
    if (beta && contentful)
      found.paint ??= Math.max(contentful.startTime, found.parsed ?? performance.now());
    if (beta) found.parsed ??= performance.now();
    if (beta && location.search === "?move") {
      // Move it until the figure follows.
      if (beta.getAttribute("aria-valuetext").startsWith("0.4")) {
        return done({ beta: performance.now() });
      }
      beta.value = 5;
      beta.dispatchEvent(new Event("input", { bubbles: true }));
    }
    if (figure?.dataset.state !== "live") return requestAnimationFrame(look);
    found.live = performance.now();
    const loaded = [
      ...performance.getEntriesByType("navigation"),
      ...performance.getEntriesByType("resource"),
    ];
    found.bytes = loaded
      .filter((e) => e.responseEnd <= found.paint)
      .reduce((sum, e) => sum + e.transferSize, 0);
    done(found);
  };
  look();
});
