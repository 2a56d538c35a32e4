import assert from "node:assert/strict";
import {
  allowAgents,
  becomes,
  button,
  downloaded,
  field,
  hasFocus,
  holds,
  inPage,
  openExample,
  pageTests,
  paste,
  saved,
  sees,
  settled,
  verdictSays,
} from "./support/browser.js";

const test = pageTests();
const picture = (page, name) => page.getByRole("img", { name }).first().waitFor();

/** Fills each field, and gives how many there were. */
async function enter(page, entries) {
  for (const [name, text] of Object.entries(entries)) await field(page, name).fill(text);
  return Object.keys(entries).length;
}

test("build, buy or wait is answered from an empty estimate in under 25 actions", async (page) => {
  await button(page, "estimate").click();
  await hasFocus(page, "Name of Option 1");
  await field(page, "Payoffs are").selectOption("Costs: lower is better");
  let actions = 2;
  actions += await enter(page, { "Name of Option 1": "Build", "Payoff of Build": "months * $14k + 3 * upkeep" });
  actions += await enter(page, { "Name of Option 2": "Buy", "Payoff of Buy": "licence fee + setup" });
  actions += await enter(page, { "Name of Option 3": "Wait", "Payoff of Wait": "120k to 225k" });
  await button(page, "Add months, upkeep, licence fee and setup").click();
  actions++;
  await hasFocus(page, "Value of months");
  actions += await enter(page, {
    "Value of months": "6 to 9",
    "Value of upkeep": "8k to 20k",
    "Value of licence fee": "60k to 160k",
    "Value of setup": "10k to 35k",
  });
  assert.ok(actions < 25);
  await verdictSays(page, /Buy is best in \d\d% of cases\..*Finding out licence fee is worth up to \$[\d,]+\./);
  await picture(page, /^Buy is best in \d\d% of cases$/);
  await page.getByRole("row", { name: /^Wait \$167,\d00 \$1[12]\d,\d00 \$22\d,000/ }).waitFor();
  assert.equal(await page.locator(".drawing").count(), 0);

  // The guess that was typed as a payoff is a variable, with a histogram like the others.
  await holds(page, "Payoff of Wait", "120k to 225k");
  await holds(page, "Value of the payoff of Wait", "120k to 225k");
  await becomes(() => page.getByRole("img", { name: /^Average .* 9 draws in 10/ }).count(), 5);
  await button(page, "To find out").click();
  await picture(page, /^Finding out licence fee/);

  await button(page, "Give them labels").click();
  await field(page, "Label of licence fee").fill("what the vendor asks");
  await verdictSays(page, "Finding out what the vendor asks is worth");
  await saved(page);
  const verdict = await field(page, "Verdict").textContent();
  await page.reload();
  await becomes(() => field(page, "Verdict").textContent(), verdict);
  await holds(page, "Payoff of Wait", "120k to 225k");
});

test("guesses typed key by key need no names and no variables", async (page) => {
  await button(page, "estimate").click();
  await hasFocus(page, "Name of Option 1");
  for (const [text, key] of [
    ["Stay", "Tab"],
    ["10 to 50", "Enter"],
    ["Move", "Tab"],
  ]) {
    await page.keyboard.type(text);
    await page.keyboard.press(key);
  }
  await verdictSays(page, "has no payoff yet");
  await page.keyboard.type("20 to 25");
  await verdictSays(page, /Finding out the payoff of Stay is worth up to [\d.]+\. /);
  await holds(page, "Unit", "");
});

test("the page says of the worked estimate what the tool says", async (page) => {
  await openExample(page, "Should we build, buy or wait?");
  await settled(page);
  await allowAgents(page, "Read");
  const { document } = await inPage(page, "read_page", { include_document: true });
  const { explanation } = await inPage(page, "analyze_tree", document.model);
  const shown = await page.locator(".verdict :is(.choice, .caveat)").allTextContents();
  assert.equal(shown.join(" "), `Recommended ${explanation}`);
  await button(page, "Export").click();
  const report = await downloaded(page, "Report");
  assert.match(report.buffer.toString(), /What is worth finding out[\s\S]*<svg/);
});

test("a chance node of the lawsuit says what knowing it is worth, perfectly or from an expert", async (page) => {
  await openExample(page, "Should we settle");
  const circle = page.locator('.drawing [data-path="/tree/branches/0"]');
  const { width, height } = await circle.boundingBox();
  await circle.click({ position: { x: width - 12, y: height / 2 } });
  await button(page, "What is knowing this worth?").click();
  await sees(page, "Verdict: Knowing it for sure, before you choose, is worth up to 84,000.");
  await holds(page, "Or from an expert who is right", "4 in 5");
  await sees(page, "That advice is worth up to 45,600.");
  await page.getByRole("row", { name: "Lose 44% Settle" }).waitFor();
  await field(page, "Or from an expert who is right").fill("50%");
  await sees(page, "That advice is worth nothing.");

  await field(page, "Or from an expert who is right").fill("80%");
  await button(page, "Put both in the verdict and the report").click();
  await verdictSays(page, 'Imperfect news of "Verdict" is worth up to 45,600.');
  await field(page, "Question after Go to trial").fill("Jury");
  await button(page, "To find out").click();
  await picture(page, 'Knowing "Jury" is worth up to 84,000');
});

test("two treatments get an ICER table, a frontier and an acceptability curve", async (page) => {
  await openExample(page, "Is the new treatment worth its cost?");
  await verdictSays(page, /New drug is best in \d\d% of cases\..*for each QALY gained, and you would pay £30,000/);
  await holds(page, "Cost of New drug", "7800");
  await button(page, "Cost and effect").click();
  await page.getByRole("row", { name: /^New drug £9,\d+ 7\.\d+ £2\d,\d+/ }).waitFor();
  await picture(page, "At £30,000 for each QALY, choose New drug");
  await picture(page, /^At £30,000 for each QALY, New drug is best in/);
  await field(page, "Willingness to pay").fill("10k");
  await picture(page, "At £10,000 for each QALY, choose Usual drug");
});

test("costs and effects are typed into an empty tree", async (page) => {
  await button(page, "decision tree").click();
  await field(page, "Payoffs are").selectOption("Costs and effects");
  await verdictSays(page, "The willingness to pay is empty");
  await enter(page, {
    "Willingness to pay": "$50k",
    "Name of Option 1, level 1": "Old",
    "Name of Option 2, level 1": "New",
  });
  await enter(page, { "Cost of Old": "1000", "Effect of Old": "2", "Cost of New": "9000", "Effect of New": "2.25" });
  await verdictSays(page, "Over Old, New costs $32,000 for each unit of effect gained, and you would pay $50,000.");
});

test("repair or replace is typed as a grid of transitions, and its trace is drawn", async (page) => {
  await button(page, "decision tree").click();
  await field(page, "Payoffs are").selectOption("Costs: lower is better");
  await enter(page, { "Name of Option 2, level 1": "Replace", "Payoff of Replace": "20000" });
  await enter(page, { "Name of Option 1, level 1": "Repair" });
  await button(page, "Then a cohort").click();
  await hasFocus(page, "State 1 name");
  await paste(page, "Running\t1\t1000\trest\t10%\nBroken\t\t5000\t50%\trest");
  await holds(page, "Chance of going from Broken to Running", "50%");
  // A sixth of the pumps are broken in the long run, and the gap to that shrinks to 0.4 of itself each year.
  await verdictSays(page, "Expected cost 15,889, against 20,000 for Replace.");
  await button(page, "Trace").click();
  await picture(page, "Repair: after cycle 10, 83% is in Running");

  await field(page, "Chance of going from Running to Broken").fill("12% * cycle");
  await verdictSays(page, "in cycle 9 is 1.08");
  await field(page, "Cycles").fill("8");
  await verdictSays(page, "Choose Replace.");
  await button(page, "Add state").click();
  await enter(page, { "State 3 name": "Scrapped", "Chance of going from Broken to Scrapped": "50%" });
  await page.getByRole("row", { name: /^Scrapped 0\.0% [1-9]/ }).waitFor();
});

test("the worked cohorts each open their own grid", async (page) => {
  await openExample(page, "Should we repair the pump");
  await holds(page, "Chance of going from Good to Worn", "20% + 2% * cycle");
  await button(page, "A cohort follows Replace: go to its transitions").click();
  await holds(page, "Chance of going from Good to Worn", "2% * cycle");
  await button(page, "Trace").click();
  await picture(page, /^Replace: after cycle 10/);

  // A block with headings goes by its names, wherever it is pasted.
  await field(page, "State 2 name").focus();
  await paste(page, "\tWorn\tTo Good\tSold\nGood\t0.25\t0.7\t0.04\nSold\t\t\t1");
  await holds(page, "Chance of going from Good to Worn", "0.25");
  await holds(page, "Chance of going from Good to Sold", "0.04");
  await holds(page, "Payoff of Good", "1200");
  await page.getByRole("row", { name: /^Sold 0\.0% [1-9]/ }).waitFor();
});

test("the base case follows each key, the draws show progress, and the next edit cancels them", async (page, site) => {
  await openExample(page, "Should we build, buy or wait?");
  await settled(page);
  // Each draw of these two takes a search, so a million would take the worker far longer than this test may.
  await enter(page, { "Value of months": "gamma(250000, 0.00003)", "Value of upkeep": "gamma(250000, 0.05)" });
  await page.getByText("How the guesses are drawn").click();
  await field(page, "Draws").fill("150000");
  await button(page, "Add two that move together").click();
  await field(page, "Correlation").fill("0.5");
  await verdictSays(page, /Drawing Choose Buy\..*That is with every guess at its average\./);
  const progress = page.getByRole("progressbar", { name: "Updating the verdict" });
  await page.waitForFunction((bar) => bar.value > 0 && bar.value < 50, await progress.elementHandle());

  await field(page, "Draws").fill("100");
  await verdictSays(page, /Buy is best in \d+% of cases/);
  await settled(page);
  // The browser logs the worker's look at the address of the job that was cancelled.
  assert.ok(site.faults.splice(0).every((fault) => fault.includes("ERR_FILE_NOT_FOUND")));
});

test("a draw that fails is shown at its field, and the editor goes on working", async (page) => {
  await openExample(page, "Is the new treatment worth its cost?");
  await field(page, "Value of risk").fill("0 to 0.5");
  await verdictSays(page, /In draw \d+, where risk is -/);
  assert.equal(await field(page, "Probability of Relapse").first().getAttribute("aria-invalid"), "true");
  await field(page, "Value of risk").fill("pert(0.2, 0.3, 0.5)");
  await verdictSays(page, "New drug is best in");
});
