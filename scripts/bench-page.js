// Times the built page in Chromium: from a key to the painted result, the frames while the grid scrolls,
// and the longest task on the main thread while heavy models are opened and edited.

import assert from "node:assert/strict";
import { button, field, paste, saved, settled, startSite } from "../tests/support/browser.js";
import { firstScreenBytes, linkBytes } from "../tests/support/downloads.js";
import * as heavy from "../tests/support/heavy.js";

const KEYS = 60;
const CRITERIA = 20;
/** A quick typist. */
const KEY_MILLISECONDS = 120;
/** Each with its text, a field to type in, and the tabs of its result. */
const HEAVY = [
  ["ELECTRE III, 1,000 x 20", heavy.electre(1_000), "Option 2, C2", ["Why", "What if"]],
  ["5,000 x 30", heavy.table(5_000, 30), "Option 2, C2", ["Why", "What if"]],
  ["A tree of 2,000 branches", heavy.tree(2_000), "Payoff of Plan 1", ["Risk", "What if"]],
  ["2,000 rules", heavy.rules(2_000), "fee of rule 2", []],
];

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

/** Runs in the page. Chromium reports each task of 50 ms or more. */
function watchTasks() {
  window.tasks = [];
  const note = (list) => window.tasks.push(...list.getEntries().map((task) => task.duration));
  new PerformanceObserver(note).observe({ type: "longtask" });
}

/** @type {(page: import("playwright-core").Page, step: () => Promise<unknown>) => Promise<string>} */
async function longestTask(page, step) {
  await step();
  await settled(page, 300_000);
  await saved(page);
  await page.waitForTimeout(500);
  const longest = Math.max(0, ...(await page.evaluate(() => window.tasks.splice(0))));
  return longest ? `${Math.round(longest)} ms` : "under 50 ms";
}

const site = await startSite();
const kilobytes = (/** @type {number} */ bytes) => `${Math.round(bytes / 1e3)} KB gzipped`;
console.log(`The first screen: ${kilobytes(await firstScreenBytes(site))}`);
for (const example of ["crm", "lawsuit", "pricing"]) {
  const [verdict, editor] = (await linkBytes(site, example)).map(kilobytes);
  console.log(`A link to the example ${example}: ${verdict} until its verdict, ${editor} until its editor`);
}
for (const options of [50, 1_000]) {
  const page = await site.newProfile();
  await page.goto(site.address, { waitUntil: "networkidle" });
  await paste(page, heavy.table(options, CRITERIA));
  await page.locator(".picture svg").first().waitFor();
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
for (const [name, text, cell, tabs] of HEAVY) {
  const page = await site.newProfile();
  await page.goto(site.address, { waitUntil: "networkidle" });
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.evaluate(watchTasks);
  const steps = {
    opening: async () => {
      await page.keyboard.press("ControlOrMeta+V");
      await field(page, "Verdict").waitFor({ timeout: 60_000 });
    },
    typing: async () => {
      await field(page, cell).click();
      await page.keyboard.type("42", { delay: 1_000 });
    },
    undo: () => page.keyboard.press("ControlOrMeta+Z"),
    ...Object.fromEntries([...tabs, "JSON", "Editor"].map((tab) => [tab, () => button(page, tab).click()])),
    reopening: async () => {
      await page.goBack();
      await page.getByRole("heading", { name: "Worked examples" }).waitFor();
      await page.goForward();
      await field(page, "Verdict").waitFor();
    },
  };
  const found = [];
  for (const [action, step] of Object.entries(steps)) found.push(`${action} ${await longestTask(page, step)}`);
  console.log(`${name}, the longest task: ${found.join(", ")}`);
  await page.close();
}
await site.stop();
assert.deepEqual(site.faults, []);
