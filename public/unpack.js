// Starts the page inside an app file. The build puts this script into app-file.html, and the engine's
// export/app_file.rs packs the release's files beside it. Each becomes a blob, so nothing is fetched.

/** @type {Record<string, string>} */
const MEDIA_TYPES = { css: "text/css", js: "text/javascript", wasm: "application/wasm" };

/** @param {string} name */
const endingOf = (name) => name.slice(name.lastIndexOf(".") + 1);

/** @param {string} base64 */
function inflate(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
}

/**
 * No address is relative to a blob's, so modules find their neighbours by name, in the import map.
 * @param {string} module
 */
const byName = (module) =>
  module
    .replace(/(from |new URL\()"\.\//g, '$1"')
    .replace(/new URL\(([^,()]+), import\.meta\.url\)/g, "new URL(import.meta.resolve($1))");

/**
 * The files by name, in the order in which they are packed.
 * @returns {Promise<Record<string, Blob>>}
 */
async function unpack() {
  const release = /** @type {HTMLElement} */ (document.getElementById("weighpoint-release"));
  const [names, packed] = [String(release.dataset.files).split(" "), release.textContent.trim().split(/\s+/)];
  const entries = names.map(async (name, index) => {
    const file = inflate(packed[index]);
    const content = endingOf(name) === "js" ? byName(await file.text()) : await file.arrayBuffer();
    return [name, new Blob([content], { type: MEDIA_TYPES[endingOf(name)] })];
  });
  return Object.fromEntries(await Promise.all(entries));
}

/**
 * @param {string} tag
 * @param {object} properties
 */
const addToHead = (tag, properties) =>
  document.head.appendChild(Object.assign(document.createElement(tag), properties));

/** @param {string} href */
const addStyles = (href) =>
  new Promise((onload, onerror) => addToHead("link", { rel: "stylesheet", href, onload, onerror }));

async function startFromFile() {
  const files = await unpack();
  const imports = Object.fromEntries(Object.entries(files).map(([name, file]) => [name, URL.createObjectURL(file)]));
  addToHead("script", { type: "importmap", textContent: JSON.stringify({ imports }) });
  // That map differs each time, so no hash could allow it. It is the last inline script that may run.
  addToHead("meta", { httpEquiv: "Content-Security-Policy", content: "script-src 'wasm-unsafe-eval' blob:" });
  const sheets = Object.keys(imports).filter((name) => endingOf(name) === "css");
  await Promise.all(sheets.map((name) => addStyles(imports[name])));
  (await import(imports["disk-worker.js"])).provideWorkers(files);
  // A bare "#" is the home screen.
  if (!location.href.includes("#")) history.replaceState(null, "", "#file");
  await import(imports["boot.js"]);
}

document.addEventListener("DOMContentLoaded", () =>
  startFromFile().catch((fault) => {
    const cure = "If it was cut off or changed, ask for it again. Otherwise open it in a newer browser.";
    document.getElementById("loading-text")?.replaceChildren(`This file could not be opened. ${cure} (${fault})`);
  }),
);
