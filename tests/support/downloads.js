// What a new visitor downloads before they see something, in gzipped bytes.

import { gzipSync } from "node:zlib";
import { ROOT, weighpoint } from "./project.js";

/** Runs in the page. Notes when each selector first matches. */
function watchFor(selectors) {
  window.shownAt = {};
  performance.setResourceTimingBufferSize(1_000);
  new MutationObserver(() => {
    for (const selector of selectors.filter((own) => document.querySelector(own))) {
      window.shownAt[selector] ??= performance.now();
    }
  }).observe(document, { childList: true, subtree: true });
}

async function bytesUntil(site, address, selectors) {
  const page = await site.newProfile();
  await page.addInitScript(watchFor, selectors);
  await page.goto(address);
  await page.locator(selectors.at(-1)).first().waitFor();
  const shownAt = await page.evaluate(() => window.shownAt);
  const entries = await page.evaluate(() => performance.getEntries().map((entry) => entry.toJSON()));
  await page.close();
  const files = entries.filter(({ name }) => name.startsWith(site.address));
  const sizeOf = async (url) => gzipSync(await (await fetch(url)).arrayBuffer()).length;
  const sizes = await Promise.all(files.map(async ({ name, responseEnd }) => [responseEnd, await sizeOf(name)]));
  const until = (time) => sizes.reduce((sum, [ended, size]) => (ended <= time ? sum + size : sum), 0);
  return selectors.map((selector) => until(shownAt[selector]));
}

export const firstScreenBytes = async (site) => (await bytesUntil(site, site.address, [".cards"]))[0];

export const linkTo = (site, example) =>
  weighpoint(["link", `${ROOT}/engine/assets/examples/${example}.weighpoint.json`, "--app-url", site.address]).trim();

/** Until its verdict, and until its editor. */
export const linkBytes = (site, example) => bytesUntil(site, linkTo(site, example), [".choice .tag", ".panes"]);
