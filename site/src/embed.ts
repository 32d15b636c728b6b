// The optional script for a host page: fits each of this site's iframes to its figure.
const site = new URL(".", (document.currentScript as HTMLScriptElement).src);

addEventListener("message", ({ source, data }) => {
  if (data?.subject !== "lti.frameResize" || !Number.isFinite(data.height)) return;
  for (const frame of document.querySelectorAll("iframe")) {
    if (frame.contentWindow === source && frame.src.startsWith(site.href))
      frame.style.height = `${data.height}px`;
  }
});
// Any that loaded first are asked again.
for (const frame of document.querySelectorAll("iframe")) {
  if (frame.src.startsWith(site.href))
    frame.contentWindow?.postMessage("luckywords.measure", site.origin);
}
