import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import {
  becomes,
  button,
  downloaded,
  field,
  goHome,
  holds,
  openExample,
  pageTests,
  paste,
  saved,
  sees,
  verdictSays,
} from "./support/browser.js";
import { newUser, ROOT, table, weighpoint } from "./support/project.js";

const test = pageTests();
const workbook = (name) => `${ROOT}/engine/tests/workbooks/${name}`;
const open = (page, file) => page.getByLabel("Open a file").setInputFiles(file);
const titles = (page, expected) => becomes(() => page.locator(".recent strong").allTextContents(), expected);

async function exported(page, format) {
  await button(page, "Export").click();
  return downloaded(page, format);
}

async function keep(page, ...names) {
  for (const name of names) {
    await paste(page, table("01-crm-criteria-rows.csv"));
    await field(page, "Title").fill(name);
    await saved(page);
    await goHome(page);
    await page.getByRole("link", { name: new RegExp(`^${name}`) }).waitFor();
  }
}

test("a workbook goes in with one click for its sheet, and a report comes out", async (page, site) => {
  assert.equal(page.workers().length, 0);
  await open(page, workbook("two-tables.xlsx"));
  await button(page, 'Use "Hosts"').click();
  await verdictSays(page, "Édgeline leads Nimbus");
  await holds(page, "Nimbus, Uptime", "99.95%");

  const [report, own] = [await exported(page, "Report"), await exported(page, "Weighpoint file")];
  assert.equal(report.name, "which-host.html");
  for (const [format, ending] of [
    ["Report", "html"],
    ["Report in Markdown", "md"],
    ["CSV", "csv"],
    ["Excel workbook", "xlsx"],
  ]) {
    const out = `${newUser().HOME}/out.${ending}`;
    weighpoint(["export", "-", "-o", out, "--app-url", site.address], own.buffer);
    assert.deepEqual((await exported(page, format)).buffer, await readFile(out), format);
  }
  const reader = await page.context().newPage();
  await reader.setContent(report.buffer.toString());
  for (const heading of ["The result", "Head to head", "What would change it", "Method and assumptions"]) {
    await reader.getByRole("heading", { name: heading }).waitFor();
  }
  await reader.goto(await reader.getByRole("link").getAttribute("href"));
  await verdictSays(reader, "Édgeline leads Nimbus");
});

test("ods, UTF-16 and our own workbook open too, dropped or picked", async (page) => {
  await open(page, workbook("hosts.ods"));
  await verdictSays(page, "Édgeline leads Nimbus");
  const own = await exported(page, "Excel workbook");
  const bytes = [...Buffer.from("\ufeffOption\tGoût\r\nThé\t2\r\nCafé\t1\r\n", "utf16le")];
  await page.evaluate((content) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(content)], "drinks.txt"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, bytes);
  await verdictSays(page, "Thé leads Café");
  await goHome(page);
  await open(page, own);
  await verdictSays(page, "Édgeline leads Nimbus");
});

test("a chart is saved as SVG, PNG and CSV", async (page) => {
  await openExample(page, "Which CRM");
  const chart = page.getByRole("figure").first();
  for (const [format, start] of [
    ["SVG", "<svg"],
    ["PNG", "\x89PNG"],
    ["CSV", "\xef\xbb\xbfOption,Rank,Score"],
  ]) {
    assert.ok((await downloaded(page, `Save as ${format}`, chart)).buffer.toString("latin1").startsWith(start), format);
  }
});

test("the library searches, renames, duplicates, and deletes with undo", async (page) => {
  await keep(page, "Alpha", "Beta");
  await field(page, "Search your decisions").fill("pipewise ALP");
  await titles(page, ["Alpha"]);
  await field(page, "Search your decisions").fill("");
  await button(page, "Rename Alpha").click();
  await field(page, "New name").fill("Gamma");
  await page.keyboard.press("Enter");
  await button(page, "Duplicate Gamma").click();
  await titles(page, ["Gamma (copy)", "Beta", "Gamma"]);
  await button(page, "Delete Beta").click();
  await titles(page, ["Gamma (copy)", "Gamma"]);
  await button(page, "Undo").click();
  await titles(page, ["Gamma (copy)", "Beta", "Gamma"]);
  await page.getByRole("link", { name: "Gamma (copy)" }).click();
  await holds(page, "Title", "Gamma (copy)");
});

test("a back-up moves decisions and the journal to another browser, and only ever adds", async (page, site) => {
  await keep(page, "Alpha", "Beta");
  await open(page, `${ROOT}/engine/tests/journal/open-predictions.jsonl`);
  await page.getByRole("article").first().waitFor();
  const journal = await downloaded(page, "Export");
  await goHome(page);
  const backup = await downloaded(page, "Back up everything");

  const other = await site.newProfile();
  await other.goto(site.address);
  await sees(other, "Worked examples");
  await keep(other, "Own");
  await other.getByLabel("Restore a back-up").setInputFiles(backup);
  await sees(other, "Restored 2 decisions.");
  await open(other, backup);
  await sees(other, "Restored 0 decisions; 2 were here already.");
  await titles(other, ["Own", "Beta", "Alpha"]);
  await other.getByRole("link", { name: "Journal" }).click();
  await other.getByRole("article").first().waitFor();
  assert.deepEqual((await downloaded(other, "Export")).buffer, journal.buffer);
});

test("with storage blocked, the page says so and still decides and exports", async (page) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("blocked", "SecurityError");
    };
  });
  await page.reload();
  await sees(page.getByRole("alert"), "storage is not working");
  await paste(page, table("01-crm-criteria-rows.csv"));
  await sees(page.getByRole("alert"), "Your changes are not saved.");
  assert.match((await exported(page, "Report")).buffer.toString(), /Pipewise leads Northdesk/);
});

test("a table whose document is over 16 MiB is saved, and opens again", async (page) => {
  const headings = ["a", "b"].map((letter) => letter.repeat(9_000));
  const rows = Array.from({ length: 1_000 }, (_, row) => `Supplier ${row},${row % 5},${row % 7}`);
  await paste(page, [`Option,${headings}`, ...rows].join("\n"));
  await verdictSays(page, "Supplier 34");
  await saved(page);
  await page.reload();
  await verdictSays(page, "Supplier 34");
});
