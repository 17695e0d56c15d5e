// The page's part in the offline copy, which service-worker.js keeps: asks for it until it is whole, and tells the player.

import { parsed, showNotice } from "./status.js";

/** The wait before asking again. It doubles each time, since a host may alter the files, and then no copy ever succeeds. */
const FIRST_WAIT_MS = 2000;

/** Browsers have none on plain HTTP, and in some private windows. The game is then played without a copy. */
const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);
const note = Object.assign(document.createElement("p"), { id: "offline" });
/** A page that came through the service worker had a copy, so finding it whole is no news. */
let wasWhole = Boolean(workers?.controller);
let retry = 0;

/** Has the copy made, checked or repaired. */
export function keepOfflineCopy(wait = FIRST_WAIT_MS) {
  if (!workers) return;
  clearTimeout(retry);
  retry = window.setTimeout(keepOfflineCopy, wait, 2 * wait);
  workers.register("service-worker.js").catch(() => {}); // the retry sees to a failure
  workers.ready.then(({ active }) => active?.postMessage("report"));
}

/** @param {boolean} whole */
function describe(whole) {
  note.textContent = whole
    ? "This browser has a copy of the game, which works offline."
    : "This browser has no copy of the game yet, so it needs the network to open.";
}

describe(false);
parsed.then(() => document.querySelector("#help .on-site")?.after(note));

if (workers) {
  workers.onmessage = ({ data: { whole } }) => {
    if (whole) clearTimeout(retry);
    if (whole && !wasWhole) showNotice("Ready to play offline");
    wasWhole = whole;
    describe(whole);
  };
  // While the player was away, another site of this host may have cleared the caches.
  const askAgain = () => retry !== 0 && !document.hidden && keepOfflineCopy();
  addEventListener("online", askAgain);
  document.addEventListener("visibilitychange", askAgain);
}
