// Starts the service worker, once the first screen is up and no longer needs the network.

const WAIT_MILLISECONDS = 2000;

export async function keepForOffline() {
  await new Promise((wake) => setTimeout(wake, WAIT_MILLISECONDS));
  // Where this is refused, as in a private window, the page still works online.
  const registered = await navigator.serviceWorker?.register("service-worker.js").catch(() => undefined);
  const newest = registered?.installing ?? registered?.waiting ?? registered?.active;
  newest?.postMessage(import.meta.url.split("/").at(-2));
}
