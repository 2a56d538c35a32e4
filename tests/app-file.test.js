// The app file: made by the binary and by the page, and opened from disk with no network.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import {
  becomes,
  button,
  downloaded,
  field,
  holds,
  openExample,
  pageTests,
  paste,
  sees,
  settled,
  verdictSays,
} from "./support/browser.js";
import * as heavy from "./support/heavy.js";
import { BINARY, newUser, ROOT, weighpoint } from "./support/project.js";
import { startAgent } from "./support/servers.js";

const test = pageTests();
const PATIENCE = 120_000;
const EXAMPLES = join(ROOT, "engine/assets/examples");
const example = (name) => readFileSync(join(EXAMPLES, `${name}.weighpoint.json`), "utf8");
const newPath = () => join(newUser().HOME, "décision #1.app.html");
const banner = (page) => page.getByRole("region", { name: "This file" });

/** The path of the app file that the binary makes of a document. */
function made(text, { path = newPath(), flags = [] } = {}) {
  weighpoint(["export", "-", "-o", path, ...flags], text);
  return path;
}

function onDisk(buffer) {
  const path = newPath();
  writeFileSync(path, buffer);
  return path;
}

/** In `tab`, or else in a new profile with no network. */
async function open(site, path, tab) {
  const page = tab ?? (await site.newProfile({ offline: true }));
  site.places.push(pathToFileURL(path).href);
  await page.goto(pathToFileURL(path).href);
  return page;
}

async function exported(page, format = "Editable page") {
  await button(page, "Export").click();
  return downloaded(page, format);
}

/** Not `deepEqual`, which would print megabytes. */
const assertSame = ({ buffer }, path) => assert.ok(buffer.equals(readFileSync(path)), "The files differ.");

/** The first sentence of what the binary says of a table or a document. */
function verdictOf(text) {
  const { explanation } = JSON.parse(weighpoint(["solve", "-", "--json"], text));
  return explanation.slice(0, explanation.indexOf(". "));
}

/** The browser has the change once it has nothing more to ask about before the tab closes. */
const isKept = (page) =>
  becomes(() => page.evaluate(() => window.dispatchEvent(new Event("beforeunload", { cancelable: true }))), true);

test(
  "the binary, the page with its host gone, and the file itself all make the same file",
  async (page, site) => {
    const path = made(example("crm"));
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    site.host.isDown = true;
    await page.reload();
    await openExample(page, "Which CRM");
    const file = await exported(page);
    assert.equal(file.name, "which-crm-should-we-buy.app.html");
    assert.ok(file.buffer.length < 9_000_000, `${file.buffer.length} bytes`);
    assertSame(file, path);
    assertSame(await exported(await open(site, path)), path);
  },
  { serviceWorkers: "allow" },
);

test("a page that is served for an agent puts nothing of that into the file", async (page, site) => {
  const { client, call } = await startAgent();
  try {
    const { url } = await call("connect_page", { document: example("crm") });
    site.places.push(new URL(url).origin);
    await page.goto(url);
    assertSame(await exported(page), made(example("crm")));
  } finally {
    await page.close();
    await client.close();
  }
});

test("changes outlast the tab in one copy, are said not to be in the file, and go into a new one", async (_, site) => {
  const path = made(example("crm"));
  const first = await open(site, path);
  await verdictSays(first, "Pipewise leads Northdesk");
  await sees(banner(first), "This file works offline.");
  await field(first, "Weight of Reporting").fill("41");
  await verdictSays(first, "Northdesk leads Pipewise");
  await sees(banner(first), "Your changes are not in this file.");
  await isKept(first);
  await first.reload();
  await holds(first, "Weight of Reporting", "41");

  const page = await open(site, path, await first.context().newPage());
  await first.close();
  await sees(banner(page), "Your changes are not in this file.");
  await field(page, "Weight of Support").fill("16");
  const file = await downloaded(page, "Save a new file");
  await sees(banner(page), `Downloaded as ${file.name}.`);
  await page.getByRole("link", { name: "Weighpoint: home" }).click();
  await becomes(() => page.locator('main a[href="#file"], main a[href^="#doc="]').count(), 1);
  await page.getByRole("link", { name: "This file" }).click();
  await button(page, "Revert to the file").click();
  await verdictSays(page, "Pipewise leads Northdesk");
  await sees(banner(page), "This file works offline.");
  await button(page, "Undo").click();
  await holds(page, "Weight of Support", "16");

  const sent = onDisk(file.buffer);
  const colleague = await open(site, sent);
  await holds(colleague, "Weight of Reporting", "41");
  await holds(colleague, "Weight of Support", "16");
  assert.match(weighpoint(["solve", sent]), /Northdesk leads Pipewise/);
});

test("a file that is replaced shows what it now holds, and the earlier changes stay listed", async (_, site) => {
  const path = made(example("crm"));
  const page = await open(site, path);
  await field(page, "Title").fill("My own");
  await isKept(page);
  made(example("crm").replace("Which CRM", "What CRM"), { path });
  await page.reload();
  await holds(page, "Title", "What CRM should we buy?");
  await page.getByRole("link", { name: "Weighpoint: home" }).click();
  await page.getByRole("link", { name: "My own" }).click();
  await sees(banner(page), "This decision is not in this file.");
});

test("with no storage it opens, says that changes would be lost, and saves them on Ctrl+S", async (_, site) => {
  const page = await site.newProfile({ offline: true });
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("blocked", "SecurityError");
    };
  });
  await open(site, made(example("crm")), page);
  await field(page, "Weight of Reporting").fill("41");
  await sees(banner(page), "Save a new one before you close the tab.");
  const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("ControlOrMeta+S")]);
  assert.match(weighpoint(["solve", await download.path()]), /Northdesk leads Pipewise/);
});

test("each kind of decision opens, with all of its result tabs, and so does the journal", async (_, site) => {
  const [page, kinds] = [await site.newProfile({ offline: true }), new Set()];
  for (const name of readdirSync(EXAMPLES)) {
    const text = readFileSync(join(EXAMPLES, name), "utf8");
    const { kind, title } = JSON.parse(text);
    if (kinds.has(kind)) continue;
    kinds.add(kind);
    await open(site, made(text), page);
    await holds(page, "Title", title);
    await sees(banner(page), "This file works offline.");
    await settled(page, PATIENCE);
    const tabs = await field(page, "Result view").getByRole("button").all();
    if (kind === "rules") await page.getByRole("heading", { name: "Try it" }).waitFor();
    else assert.ok(tabs.length > 1, name);
    for (const tab of tabs) {
      await tab.click();
      await settled(page, PATIENCE);
      assert.equal(await page.locator(".results .callout.invalid").count(), 0, `${name}: ${await tab.innerText()}`);
    }
  }
  assert.equal(kinds.size, 4);
  await page.getByRole("link", { name: "Weighpoint: home" }).click();
  await page.getByRole("link", { name: "Journal" }).click();
  await page.getByRole("heading", { name: "Journal", exact: true }).waitFor();
});

test("it exports and imports, and its links never name the file", async (_, site) => {
  const page = await open(site, made(example("crm")));
  assert.equal((await downloaded(page, "Save as PNG", page.getByRole("figure").first())).buffer[1], "P".charCodeAt(0));
  assert.match((await exported(page, "Report")).buffer.toString(), /href="http:\/\/127.0.0.1:8417\/#d=1\./);
  const workbook = await exported(page, "Excel workbook");
  await button(page, "Share").click();
  await sees(page, "the link only opens where Weighpoint is running");
  assert.match((await downloaded(page, "Save the file")).name, /\.app\.html$/);

  const address = "https://example.org/a&b/";
  const other = made(example("laptop"), { flags: ["--app-url", address] });
  for (const [file, title] of [
    [workbook, "Which CRM should we buy?"],
    [other, JSON.parse(example("laptop")).title],
  ]) {
    await page.getByRole("link", { name: "Weighpoint: home" }).click();
    await page.getByLabel("Open a file").setInputFiles(file);
    await holds(page, "Title", title);
  }
  await isKept(page);
  await open(site, other, page);
  await button(page, "Share").click();
  assert.ok((await field(page, "Link").inputValue()).startsWith(`${address}#d=1.`));
});

test("any text stays whole and runs nothing, and the file reaches nothing", async (_, site) => {
  const words =
    "</script><script>window.ran = 1</script><!-- <script> \u2028\u2029 @PACKED@ @DECISION@ $& &lt; \\u003c 🙂";
  const digits = "0.1234567890123456789012345678";
  const document = JSON.parse(example("crm").replaceAll("Pipewise", "<img src=x onerror=window.ran=1>"));
  const text = JSON.stringify({ ...document, title: words, notes: `${words}\n\0`, own: "№" }).replace('"№"', digits);
  const path = made(text);
  const page = await open(site, path);
  await verdictSays(page, "<img src=x onerror=window.ran=1> leads");
  const kept = (await exported(page, "Weighpoint file")).buffer.toString();
  assert.deepEqual([JSON.parse(kept).title, JSON.parse(kept).notes], [words, `${words}\n\0`]);
  assert.ok(kept.includes(digits));
  assertSame(await exported(page), path);
  await button(page, "Agents").click();
  await field(page, "Code").fill(`${new URL(site.address).port}-${"0".repeat(32)}`);
  await button(page, "Connect").click();
  await sees(page, "so it cannot pair");
  assert.deepEqual(site.faults, []);

  await page.context().setOffline(false);
  const isRefused = await page.evaluate((address) => {
    document.head.append(Object.assign(document.createElement("script"), { textContent: "window.ran = 1" }));
    return fetch(address, { mode: "no-cors" }).then(
      () => false,
      () => true,
    );
  }, site.address);
  assert.deepEqual([isRefused, await page.evaluate(() => window.ran)], [true, undefined]);
  await becomes(() => ["script-src", "connect-src"].every((rule) => site.faults.join().includes(rule)), true);
  site.faults.length = 0;
});

test("a large model is solved in the worker, and its last result outlasts a cancelled job", async (_, site) => {
  const document = JSON.parse(heavy.electre(1_000));
  document.model.method = "weighted_sum";
  // With thresholds, ELECTRE III is slow enough to be cancelled.
  for (const criterion of document.model.criteria) Object.assign(criterion, { q: 2, p: 30, veto: 95 });
  const page = await open(site, made(JSON.stringify(document)));
  await settled(page, PATIENCE);
  await verdictSays(page, verdictOf(JSON.stringify(document)));

  await button(page, "More methods").click();
  await field(page, "Rank by").selectOption("electre_iii");
  await becomes(async () => (await field(page, "Updating the verdict").evaluate((bar) => bar.value)) > 0, true);
  const replaced = page.waitForEvent("worker");
  await field(page, "Option 2, C2").fill("lots");
  await replaced;
  await verdictSays(page, /Out of date.*which is not a number/);
  await button(page, "Why").click();
  await field(page, "With").selectOption("Option 7");
  await sees(page.locator(".results figure h2"), "Option 7");
});

test("a file that is cut off, and a page that cannot be read, say what to do", async (page, site) => {
  const cut = await open(site, onDisk(readFileSync(made(example("crm"))).subarray(0, 1_000_000)));
  await sees(cut, "If it was cut off or changed, ask for it again.");

  const old = newUser().HOME;
  writeFileSync(join(old, "index.html"), "<p>Another page");
  const options = { input: example("crm"), env: newUser(), encoding: "utf8" };
  const { status, stderr } = spawnSync(BINARY, ["export", "-", "-o", newPath(), "--site", old], options);
  assert.equal(status, 1);
  assert.match(stderr, /app-file.txt could not be read.*pass the dist folder of this release/s);

  await paste(page, example("crm"));
  await exported(page, "CSV");
  site.host.isDown = true;
  await button(page, "Export").click();
  await button(page, "Editable page").click();
  await sees(page, /Nothing was exported.*check the connection/);
  site.faults.length = 0;
});
