import assert from "node:assert/strict";
import {
  becomes,
  button,
  downloaded,
  field,
  holds,
  openExample,
  pageTests,
  paste,
  saved,
  sees,
  verdictSays,
} from "./support/browser.js";
import { linkTo } from "./support/downloads.js";
import { table } from "./support/project.js";

const test = pageTests();
const WITH_WORKER = { serviceWorkers: "allow" };
const isKept = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);
const releaseOf = (page) => page.evaluate(() => document.querySelector("script").src.split("/").at(-2));
const kept = (page) => page.evaluate(async () => (await caches.keys()).map((name) => name.split(" ").at(-1)).sort());

test(
  "after one visit everything works with the server gone, and the page can be installed",
  async (page, site) => {
    await isKept(page);
    const { errors } = await (await page.context().newCDPSession(page)).send("Page.getAppManifest");
    assert.deepEqual(errors, []);
    site.host.isDown = true;
    await page.reload();
    await sees(page, "Worked examples");
    await paste(page, table("01-crm-criteria-rows.csv"));
    await saved(page);
    await page.reload();
    await verdictSays(page, "Pipewise leads Northdesk");
    await button(page, "Export").click();
    assert.match((await downloaded(page, "Excel workbook")).name, /xlsx$/);
  },
  WITH_WORKER,
);

test(
  "a new release leaves an open tab and its edit alone, and replaces the old one when that is gone",
  async (page, site) => {
    await isKept(page);
    const first = await releaseOf(page);
    site.host.rename = [first, "ffffffffffff"];
    const newer = await page.context().newPage();
    await newer.goto(site.address);
    assert.equal(await releaseOf(newer), "ffffffffffff");
    await becomes(() => kept(newer), [first, "ffffffffffff"], 300);

    // The server no longer has the parts that this needs.
    await openExample(page, "Which CRM");
    await field(page, "Weight of Reporting").fill("41");
    await button(page, "How sure?").click();
    await sees(page, "of nearby weightings and under");
    await saved(page);
    assert.equal(await releaseOf(page), first);

    await newer.close();
    await page.reload();
    await holds(page, "Weight of Reporting", "41");
    await becomes(() => kept(page), ["ffffffffffff"], 300);
  },
  WITH_WORKER,
);

test("a part that cannot be fetched says so, and the decision is not lost", async (page, site) => {
  site.host.isDown = true;
  await button(page, "decision tree").click();
  await sees(page, "A part of the page could not be loaded.");
  await page.goto(linkTo(site, "lawsuit"));
  await button(page, "Open it again").waitFor();
  site.host.isDown = false;
  await button(page, "Open it again").click();
  await field(page, "Verdict").waitFor();
  site.faults.length = 0;
});

test("a bug that stops the page offers the decision and a reload, which brings it back", async (page, site) => {
  await openExample(page, "Which CRM");
  await page.evaluate(() => {
    // Leptos panics when it cannot make an element, and nothing can be saved.
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
    const create = document.createElement.bind(document);
    document.createElement = (tag) => create(tag === "progress" ? "<" : tag);
  });
  await field(page, "Weight of Reporting").fill("41");
  await button(page, "How sure?").click();
  await page.getByRole("link", { name: "Save the decision as a file" }).waitFor();
  assert.match(site.faults.join(), /panicked/);
  page.on("dialog", (dialog) => dialog.accept());
  await button(page, "Reload").click();
  await button(page, "Open it again").click();
  await holds(page, "Weight of Reporting", "41");
  site.faults.length = 0;
});
