// Times the built page in Chromium: from a key to the painted result, and the frames while the grid scrolls.

import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { field, paste, saved, sees, startSite } from "../tests/support/browser.js";

const KEYS = 60;
const CRITERIA = 20;
/** A quick typist. */
const KEY_MILLISECONDS = 120;

/** @param {number} options */
function table(options) {
  let state = 1;
  const score = () => {
    state = (state * 48_271) % 2_147_483_647;
    return (100 + (state % 9_900)) / 100;
  };
  /** @type {(name: string, cell: (column: number) => string | number) => string} */
  const row = (name, cell) => [name, ...Array.from({ length: CRITERIA }, (_, at) => cell(at))].join("\t");
  const rows = Array.from({ length: options }, (_, at) => row(`Option ${at + 1}`, score));
  return [row("Option", (at) => `C${at + 1}`), row("Weight", (at) => 1 + ((at * 7) % 9)), ...rows].join("\n");
}

/** @param {number[]} times */
function summary(times) {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (/** @type {number} */ share) => sorted[Math.floor(share * sorted.length)].toFixed(1);
  return `${at(0.5)} ms, 90% within ${at(0.9)} ms`;
}

/** Runs in the page. A task queued from a frame's callback starts once that frame is painted. */
function watchKeys() {
  window.keys = [];
  addEventListener("keydown", ({ timeStamp }) =>
    requestAnimationFrame(() => {
      const picture = document.querySelector(".picture").firstElementChild;
      const isRedrawn = picture !== window.picture;
      window.picture = picture;
      const painted = () => window.keys.push({ taken: performance.now() - timeStamp, isRedrawn });
      scheduler.postTask(painted, { priority: "user-blocking" });
    }),
  );
}

/** Runs in the page. */
async function scrollGrid() {
  const [grid, times] = [document.querySelector(".grid"), []];
  for (let last = await new Promise(requestAnimationFrame); times.length < 200; ) {
    grid.scrollTop += 36;
    const now = await new Promise(requestAnimationFrame);
    times.push(now - last);
    last = now;
  }
  return times;
}

const site = await startSite();
for (const options of [50, 1_000]) {
  const [page, bodies] = [await site.newProfile(), []];
  page.on("response", (response) => bodies.push(response.body()));
  await page.goto(site.address, { waitUntil: "networkidle" });
  await sees(page, "Worked examples");
  const bytes = (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body).length, 0);
  if (options === 50) console.log(`The first screen: ${Math.round(bytes / 1e3)} KB gzipped`);

  await paste(page, table(options));
  await saved(page);
  await field(page, "Weight of C2").click();
  await page.keyboard.press("End");
  await page.evaluate(watchKeys);
  for (let key = 0; key < KEYS; key++) {
    await page.keyboard.press(key % 2 ? "Backspace" : String(key % 9));
    await page.waitForTimeout(KEY_MILLISECONDS);
  }
  const keys = await page.evaluate(() => window.keys);
  const live = keys.filter((key) => key.isRedrawn).length;
  console.log(`${options} x ${CRITERIA}, key to paint: ${summary(keys.map((key) => key.taken))}`);
  console.log(`  ${live} of ${keys.length} of those frames had the new result`);
  if (options > 50) console.log(`  a frame, scrolling a row in each: ${summary(await page.evaluate(scrollGrid))}`);
  await page.close();
}
await site.stop();
assert.deepEqual(site.faults, []);
