// Starts the page. This is a file because the content security policy forbids inline scripts.

import { startPairing } from "./pairing.js";
import { listenForMessages } from "./post-message.js";
import { callForText, offerToTheBrowser } from "./tools.js";

/** @type {HTMLScriptElement | null} */
const script = document.querySelector("script[data-wasm]");
const [glue, binary] = [script?.dataset.js, script?.dataset.wasm].map((path) => new URL(path ?? "", document.baseURI));

/** @returns {Promise<Page>} */
async function start() {
  const page = await import(glue.href);
  await page.default({ module_or_path: binary });
  document.getElementById("loading")?.remove();
  return page;
}

const started = start();
started.catch((fault) => {
  const message = `Weighpoint could not start (${fault}). Reload the page; it needs a browser with WebAssembly.`;
  document.getElementById("loading-text")?.replaceChildren(message);
});

/**
 * Calls a tool as the MCP server would, and resolves to its result text.
 * @param {string} tool
 * @param {string | object} [input] JSON text. An object works too, but its numbers are already floats.
 */
const call = async (tool, input = "") => callForText(await started, "A script in this tab", tool, input);

Object.assign(window, { weighpoint: { call }, weighpointHost: startPairing(started) });
listenForMessages(started);
started.then(offerToTheBrowser).catch(console.error);
