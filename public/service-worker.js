// Keeps the page working offline. A release's files have addresses of their own, so caches never mix two,
// and no open tab is ever reloaded. The build fills in the two constants.

const RELEASE = "@RELEASE@";
const FILES = "@FILES@".split(" ").map((name) => `${RELEASE}/${name}`);
const PATIENCE_MILLISECONDS = 3000;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const FAMILY = `weighpoint ${scope} `;
const OWN = FAMILY + RELEASE;

async function install() {
  const page = await fetch(scope, { cache: "reload" });
  if (!(await page.clone().text()).includes(RELEASE)) throw new Error("The page is of another release.");
  const cache = await caches.open(OWN);
  await cache.addAll([...FILES, "icon.svg", "manifest.webmanifest"]);
  await cache.put(scope, page);
}

/**
 * The newest page if the network has it, and else the one whose files are kept.
 * @param {Request} request
 */
async function openPage(request) {
  const kept = await caches.match(scope, { cacheName: OWN });
  if (!kept) return fetch(request);
  const fresh = fetch(request).then((response) =>
    response.ok || response.type === "opaqueredirect" ? response : kept,
  );
  /** @type {Promise<Response>} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS, kept));
  return Promise.race([fresh.catch(() => kept), late]);
}

/** Another tab may still run an earlier release and need a part of it, and taking over cuts off what it is loading. */
async function replaceEarlierReleases() {
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
  if (tabs.filter((tab) => tab.url.startsWith(scope)).length > 1) return;
  worker.skipWaiting();
  if (worker.registration.installing) return;
  const earlier = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== OWN);
  await Promise.all(earlier.map((name) => caches.delete(name)));
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) => {
  if (event.data === RELEASE) event.waitUntil(replaceEarlierReleases());
});
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.split(/[?#]/)[0];
  if (request.mode === "navigate" && [scope, `${scope}index.html`].includes(address)) {
    event.respondWith(openPage(request));
  } else if (request.method === "GET" && address.startsWith(scope)) {
    event.respondWith(caches.match(address).then((kept) => kept ?? fetch(request)));
  }
});
