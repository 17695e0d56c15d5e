// Keeps a copy of the site, so that it works with the network off.
//
// All of a version's files but index.html lie in a folder that is named by their hash, so no page
// can get a file of another version. A copy is used only when it is whole.

/** @type {{ folder: string, digests: Record<string, string> }} The build fills this in. */
const SITE = JSON.parse("{}");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Sites under other paths of this host have caches too. */
const PREFIX = `taquin ${worker.registration.scope} `;
const CACHE = PREFIX + SITE.folder;

/**
 * Takes the file from the browser's own cache if that has it right. It may hold a host's page for a missing file.
 * @type {(cache: Cache, name: string, integrity: string) => Promise<void>}
 */
function copyFile(cache, name, integrity) {
  const add = (/** @type {RequestCache} */ mode) => cache.add(new Request(name, { integrity, cache: mode }));
  return add("default").catch(() => add("reload"));
}

/** Another site of this host may have cleared the caches, or some of their files. */
async function isWhole() {
  const names = ["./", ...Object.keys(SITE.digests)];
  const kept = await Promise.all(names.map((name) => caches.match(name, { cacheName: CACHE, ignoreVary: true })));
  return kept.every(Boolean);
}

async function copySite() {
  // Hosts may add to a page, so it has no digest. It need only be of this version.
  const page = await fetch("index.html", { cache: "no-cache" });
  const text = await page.text();
  if (!page.ok || !text.includes(SITE.folder)) throw new Error("index.html is of another version");
  const cache = await caches.open(CACHE);
  await Promise.all(Object.entries(SITE.digests).map(([name, digest]) => copyFile(cache, name, digest)));
  await cache.put("./", new Response(text, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
}

async function install() {
  try {
    await copySite();
  } catch (error) {
    await caches.delete(CACHE);
    throw error;
  }
  await worker.skipWaiting();
}

/** @type {Promise<void> | null} The repair that is under way. */
let repair = null;

/**
 * Tells a page whether the copy is whole. If it is not, makes it again, and tells the page once more.
 * @param {ExtendableMessageEvent["source"]} page
 */
async function report(page) {
  if (!(await isWhole())) {
    page?.postMessage({ whole: false });
    repair ??= copySite().finally(() => {
      repair = null;
    });
    await repair;
  }
  page?.postMessage({ whole: await isWhole() });
}

/** Keeps the version before this one too, since open pages may still be running it. */
async function dropOldCopies() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const { origin, pathname } = new URL(request.url);
  const isPage = origin + pathname.replace(/index\.html$/, "") === worker.registration.scope;
  const kept = isPage ? caches.match("./", { cacheName: CACHE }) : caches.match(request, { ignoreVary: true });
  return (await kept.catch(() => null)) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOldCopies()));
worker.addEventListener("message", (event) => event.waitUntil(report(event.source)));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
