import assert from "node:assert/strict";
import {
  becomes,
  button,
  field,
  hasFocus,
  holds,
  pageTests,
  paste,
  saved,
  sees,
  settled,
  verdictSays,
} from "./support/browser.js";
import * as heavy from "./support/heavy.js";
import { weighpoint } from "./support/project.js";

const test = pageTests();
const PATIENCE = 120_000;

/** The first sentence of what the binary says of a table or a document. */
function verdictOf(text) {
  const { explanation } = JSON.parse(weighpoint(["solve", "-", "--json"], text));
  return explanation.slice(0, explanation.indexOf(". "));
}

test("a long solve keeps the last verdict, and the next edit cancels it in the same worker", async (page) => {
  const document = JSON.parse(heavy.electre(700));
  document.model.method = "weighted_sum";
  await paste(page, JSON.stringify(document));
  await settled(page, PATIENCE);
  const first = verdictOf(JSON.stringify(document));
  await verdictSays(page, first);
  const workers = page.workers();

  await button(page, "More methods").click();
  await field(page, "Rank by").selectOption("electre_iii");
  const percent = () => field(page, "Updating the verdict").evaluate((bar) => bar.value);
  await becomes(async () => (await percent()) > 0, true);
  await verdictSays(page, `Updating ${first}`);
  assert.ok(await button(page, "Record this decision").isDisabled());

  // The worker finds that its job is cancelled when the job's address fails.
  const cancelled = page.waitForEvent("requestfailed", (request) => request.url().startsWith("blob:"));
  await field(page, "Rank by").selectOption("topsis");
  await cancelled;
  await settled(page, PATIENCE);
  document.model.method = "topsis";
  await verdictSays(page, verdictOf(JSON.stringify(document)));
  assert.ok(page.workers().every((worker, index) => worker === workers[index]));
});

test("a large matrix with a fault still answers about its last result, and is listed with its verdict", async (page) => {
  const table = heavy.table(600, 20);
  await paste(page, table);
  await settled(page, PATIENCE);
  await verdictSays(page, verdictOf(table));
  await field(page, "Option 2, C2").fill("lots");
  await verdictSays(page, /Out of date.*which is not a number/);
  await button(page, "Why").click();
  await page.locator(".results svg.chart").waitFor();
  await field(page, "With").selectOption("Option 7");
  await sees(page.locator(".results figure h2"), "Option 7");
  await button(page, "Undo").click();
  await settled(page, PATIENCE);
  await saved(page);
  await page.goBack();
  await sees(page, verdictOf(table));
});

test("a long document's JSON is drawn in part, and an edit far down changes only its place", async (page) => {
  await paste(page, heavy.table(600, 20));
  await settled(page, PATIENCE);
  await button(page, "JSON").click();
  const json = field(page, "Document as JSON");
  await becomes(async () => (await json.inputValue()).split("\n").length, 300);
  await page.locator(".long-text").evaluate((scroller) => scroller.scrollTo(0, scroller.scrollHeight));
  await becomes(async () => (await json.inputValue()).includes('"Option 600": {'), true);
  await json.evaluate((area) => {
    const start = area.value.indexOf('"C1": "', area.value.indexOf('"Option 600": {')) + '"C1": "'.length;
    area.focus({ preventScroll: true });
    area.setSelectionRange(start, area.value.indexOf('"', start));
  });
  await page.keyboard.type("77");
  await button(page, "Editor").click();
  await page.locator(".grid").evaluate((grid) => grid.scrollTo(0, grid.scrollHeight));
  await holds(page, "Option 600, C1", "77");
  await holds(page, "Option 600, C2", heavy.table(600, 20).split("\n").at(-1).split("\t")[2]);
});

test("a large tree and a large rule set are solved in the worker as the binary solves them", async (page) => {
  await paste(page, heavy.tree(3_000));
  await settled(page, PATIENCE);
  await verdictSays(page, verdictOf(heavy.tree(3_000)));
  await button(page, "Risk").click();
  await sees(page, "The best policy");

  await page.goBack();
  await sees(page, "Worked examples");
  await paste(page, heavy.rules(2_000));
  await field(page, "zone").fill("3");
  await field(page, "amount").fill("995");
  const fee = heavy.rules(2_000).split("\n").at(-18).split("\t")[2];
  await sees(field(page, "Result"), `Fee ${fee}`);
  await button(page, "Save as a test").click();
  await holds(page, "Name of test 1", "zone 3, amount 995");
});

test("in a long JSON view a fault is in sight, a paste stays, and selecting all takes the whole text", async (page) => {
  await paste(page, heavy.table(600, 20));
  await settled(page, PATIENCE);
  await button(page, "JSON").click();
  const json = field(page, "Document as JSON");
  await json.focus();
  await page.locator(".long-text").evaluate((scroller) => scroller.scrollTo(0, 50_000));
  await becomes(async () => (await json.inputValue()).includes('"weighpoint"'), false);
  await paste(page, "Option,Fit\nOak,1\nElm,2");

  await json.evaluate((area) => area.focus({ preventScroll: true }));
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.press("ControlOrMeta+C");
  const copied = JSON.parse(await page.evaluate(() => navigator.clipboard.readText()));
  assert.equal(copied.model.options.length, 600);
  await paste(page, JSON.stringify({ ...copied, title: "Replaced whole" }, null, 2));
  await holds(page, "Title", "Replaced whole");

  await json.evaluate((area) => {
    area.focus({ preventScroll: true });
    area.setSelectionRange(1, 1);
  });
  await page.keyboard.type("xx");
  const fault = await page.getByText("This is not valid JSON").boundingBox();
  assert.ok(fault.y + fault.height <= page.viewportSize().height);
});

test("a criterion added to a wide grid is ready for its name", async (page) => {
  await paste(page, heavy.table(5, 90));
  await button(page, "Add criterion").click();
  await hasFocus(page, "Criterion 91 name");
});

test("a decision that is left while it is being solved is not listed as unfinished", async (page) => {
  await paste(page, heavy.electre(1_000));
  await verdictSays(page, "Working it out");
  await page.goBack();
  await sees(page, "Open it to see its verdict.");
});
