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
import { table, tablePath, weighpoint } from "./support/project.js";

const test = pageTests();
const CRM = "01-crm-criteria-rows.csv";
const linkTo = (site, name) => weighpoint(["link", tablePath(name), "--app-url", site.address]).trim();

async function recentTitles(page, expected) {
  await page.getByRole("link", { name: "home" }).click();
  await becomes(() => page.locator(".recent strong").allTextContents(), expected);
}

test("a link is a preview that leaves saved work alone, until it is changed", async (page, site) => {
  await paste(page, table(CRM));
  await field(page, "Title").fill("Mine");
  await saved(page);
  await page.goto(linkTo(site, "05-queue-markdown.md"));
  await verdictSays(page, "Postgres table leads");
  await recentTitles(page, ["Mine"]);
  await page.goBack();
  await field(page, "Weight of Team familiarity").fill("1");
  await saved(page);
  await recentTitles(page, ["Which job queue?", "Mine"]);
  await page.getByRole("link", { name: "Mine" }).click();
  await verdictSays(page, "3.85 to 3.80");
});

test("a cut-off, newer or unknown address says so", async (page, site) => {
  const link = linkTo(site, CRM);
  for (const [address, message] of [
    [link.slice(0, -20), "cut off or damaged"],
    [link.replace("#d=1.", "#d=2."), "format version 2"],
    [`${site.address}#doc=0000`, "not saved on this device"],
  ]) {
    await page.goto(address);
    await sees(page.getByRole("alert"), message);
  }
  await paste(page, link.replace(site.address, "https://example.org/"));
  await sees(page, "This is a preview");
});

test("a file is saved and opened again whole, unknown keys and unfinished cells included", async (page) => {
  await openExample(page, "Which laptop");
  await button(page, "JSON").click();
  const json = field(page, "Document as JSON");
  await json.fill(JSON.stringify({ ...JSON.parse(await json.inputValue()), later: { kept: true } }));
  await button(page, "Editor").click();
  await field(page, "Slate 14, Mass").fill("ask");
  await button(page, "Export").click();
  const file = await downloaded(page, "Weighpoint file");
  assert.equal(file.name, "which-laptop-is-best-within-budget.weighpoint.json");
  assert.deepEqual(JSON.parse(file.buffer).later, { kept: true });

  await page.getByRole("link", { name: "home" }).click();
  await page.getByLabel("Open a file").setInputFiles(file);
  await holds(page, "Slate 14, Mass", "ask");
  await holds(page, "Aero 13, Price", "$1,200");
});

test("two tabs on one decision keep both versions", async (page) => {
  await paste(page, table(CRM));
  await saved(page);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await field(other, "Title").fill("Second tab");
  await saved(other);
  await field(page, "Title").fill("First tab");
  await sees(page, "Another tab changed this decision");
  await recentTitles(page, ["First tab", "Second tab"]);
});

test("a failed save is shown, and the page keeps working", async (page) => {
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await paste(page, table(CRM));
  await sees(page.getByRole("alert"), "Your changes are not saved.");
  await field(page, "Weight of Reporting").fill("40");
  await verdictSays(page, "Northdesk leads");
  await page.getByRole("link", { name: "home" }).click();
  await button(page, "Open it again").click();
  await holds(page, "Weight of Reporting", "40");
});

test("names are shown as text", async (page) => {
  await paste(page, "Option,<b>Fit</b>\n<img src=x>,2\nB,1");
  await verdictSays(page, "<img src=x> leads B");
  await page.getByRole("img", { name: "<img src=x> comes first" }).waitFor();
  assert.equal(await page.locator("main img, main b").count(), 0);
});
