// The line under the header, which every view shows. The build adds it to index.html, and site.css styles it.

const NOTICE_MS = 5000;

/** Resolves when the page's elements exist. This module may run before that, so that the engine starts early. */
export const parsed = new Promise((resolve) => {
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", resolve);
  else resolve(null);
});

let loads = 0;
let notice = "";

async function draw() {
  await parsed;
  const line = document.getElementById("site-status");
  const text = loads > 0 ? "Loading the engine…" : notice;
  if (line && line.textContent !== text) line.textContent = text;
}

/**
 * Says that the engine is loading, until that is over.
 * @param {Promise<void>} loading
 */
export function showLoading(loading) {
  loads++;
  draw();
  return loading.finally(() => {
    loads--;
    draw();
  });
}

/** @param {string} text which goes away by itself */
export function showNotice(text) {
  notice = text;
  draw();
  setTimeout(() => {
    notice = "";
    draw();
  }, NOTICE_MS);
}
