// Asking the browser to keep this site's storage, and installing the page, after which most agree to.

/** @type {InstallOffer | undefined} */
let offer;
/** @type {Promise<boolean> | undefined} */
let asked;

window.addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  offer = /** @type {InstallOffer} */ (event);
});

// A page that is not on https has no `navigator.storage`.
export const askToKeep = async () => (await navigator.storage?.persist().catch(() => false)) ?? false;

export async function isPromised() {
  await asked;
  return (await navigator.storage?.persisted().catch(() => false)) ?? false;
}

/** Once there is something to keep. Firefox would put a question to the person, with nothing to explain it. */
export function askQuietlyToKeep() {
  if (!navigator.userAgent.includes("Firefox/")) asked ??= askToKeep();
}

export async function install() {
  const own = offer;
  offer = undefined;
  await own?.prompt().then(askToKeep, () => {});
  return own !== undefined;
}
