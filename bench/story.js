// Runs before the page does. See bench/story.py.

/** Bytes as they travelled: all that has arrived, or only what the first paint waits for. */
window.bytesFetched = (blockingOnly) =>
  [
    ...performance.getEntriesByType("navigation"),
    ...performance
      .getEntriesByType("resource")
      .filter((entry) => !blockingOnly || entry.renderBlockingStatus === "blocking"),
  ].reduce((sum, entry) => sum + entry.encodedBodySize, 0);

// Cumulative layout shift: the worst burst, which ends after a second's pause or five seconds.
window.layoutShift = 0;
let burst = { first: -Infinity };
new PerformanceObserver((list) => {
  for (const { startTime, value, hadRecentInput } of list.getEntries()) {
    if (hadRecentInput) continue;
    if (startTime - burst.first > 5000 || startTime - burst.last > 1000)
      burst = { first: startTime, sum: 0 };
    burst.last = startTime;
    burst.sum += value;
    window.layoutShift = Math.max(window.layoutShift, burst.sum);
  }
}).observe({ type: "layout-shift", buffered: true });

/** Milliseconds from each frame to the next, for as long as `goOn(elapsed)` is true. */
window.timeFrames = async (goOn) => {
  const frame = () => new Promise(requestAnimationFrame);
  const times = [];
  const start = await frame();
  for (let last = start; goOn(last - start); ) {
    const now = await frame();
    times.push(Math.round(now - last));
    last = now;
  }
  return times;
};

/** From the top of the page to the end of the story, at a steady pace. */
window.scrollStory = (pixelsPerSecond) => {
  const end = scrollY + document.getElementById("story").getBoundingClientRect().bottom;
  return window.timeFrames((elapsed) => {
    const top = (pixelsPerSecond * elapsed) / 1000;
    scrollTo(0, Math.min(top, end - innerHeight));
    return top < end - innerHeight;
  });
};

/** The machine starts as it comes into view, and plays on to its verdict. */
window.playMachine = () => {
  const button = document.querySelector("#machine .transport .primary");
  button.closest(".machine-body").scrollIntoView({ block: "center" });
  return window.timeFrames((elapsed) => {
    if (elapsed > 300_000) throw new Error("the machine never reached its verdict");
    return button.textContent !== "Replay";
  });
};
