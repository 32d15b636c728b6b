import { served } from "./site";

/** The footer's button. Nothing is stored until the reader asks. */
export async function offerOffline(holder: HTMLElement): Promise<void> {
  const [button, note] = [holder.querySelector("button"), holder.querySelector("span")];
  // Browsers keep this from plain HTTP, and reading it throws where storage is blocked.
  const workers = await Promise.resolve()
    .then(() => navigator.serviceWorker)
    .catch(() => null);
  if (!workers || !button || !note) return;

  const show = (registration?: ServiceWorkerRegistration) => {
    const { active, waiting, installing } = registration ?? {};
    button.hidden = Boolean(active || waiting || installing);
    if (active && waiting)
      note.textContent = "A newer version is saved, and takes over once you close the site’s tabs.";
    else if (active?.state === "activated")
      note.textContent = "Saved: the whole site now works with the network off.";
    else note.textContent = button.hidden ? "Saving…" : "";
    for (const worker of [active, waiting, installing]) {
      if (!worker) continue;
      worker.onstatechange = () => {
        show(registration);
        if (!button.hidden)
          note.textContent =
            "Saving failed. Check the connection and the disk space, and try again.";
      };
    }
    if (registration) registration.onupdatefound = () => show(registration);
  };
  button.onclick = () =>
    workers.register(new URL("offline.js", served())).then(show, (error) => {
      note.textContent = `This browser would not save the site: ${error.message}`;
    });
  const existing = await workers.getRegistration(served()).catch(() => undefined);
  show(existing?.scope === served().href ? existing : undefined);
  holder.hidden = false;
}
