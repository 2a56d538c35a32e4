// Starts the page. This is a file because the content security policy forbids inline scripts.

import { showCrash, takeRescued } from "./crash.js";
import * as keeping from "./keeping.js";
import { offerLetters } from "./keyboards.js";
import * as linkedFiles from "./linked-file.js";
import { keepForOffline } from "./offline.js";
import { startPairing } from "./pairing.js";
import { listenForMessages } from "./post-message.js";
import { ignoreSecondPresses, keepPressesOnWhatMoved, keepSelectionOnFirstClick } from "./presses.js";
import { showReport } from "./report-preview.js";
import { callForText, offerToTheBrowser, pngInBase64 } from "./tools.js";

/** @param {string} file */
const addressOf = (file) => new URL(file, import.meta.url).href;

/** @returns {Promise<Page>} */
async function start() {
  const page = await import(addressOf("page.js"));
  await page.default({ module_or_path: addressOf("page_bg.wasm") });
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

const isAppFile = document.getElementById("weighpoint-release") !== null;
const pairing = startPairing(started);
if (isAppFile) {
  const refusal = "This file reaches nothing outside itself, so it cannot pair. Open the agent's link instead.";
  pairing.pair = async () => (await started).report_pairing(refusal);
}
const png = (/** @type {string} */ picture) => pngInBase64(JSON.parse(picture));
const weighpointHost = { ...pairing, ...keeping, ...linkedFiles, addressOf, png, showCrash, showReport, takeRescued };
Object.assign(window, { weighpoint: { call }, weighpointHost });
ignoreSecondPresses();
keepPressesOnWhatMoved();
keepSelectionOnFirstClick();
offerLetters();
// A page that the binary serves cannot save without it.
if (!pairing.isServed() && !isAppFile) started.then(keepForOffline, () => {});
if (!isAppFile) listenForMessages(started);
started.then(offerToTheBrowser).catch(console.error);
