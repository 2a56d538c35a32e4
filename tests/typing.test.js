import assert from "node:assert/strict";
import { button, field, holds, openExample, pageTests, saved, sees, verdictSays } from "./support/browser.js";
import { weighpoint } from "./support/project.js";

const test = pageTests();

/** Types into each field a key at a time, over what it holds. */
async function type(page, texts) {
  for (const [name, text] of Object.entries(texts)) {
    await field(page, name).selectText();
    await page.keyboard.type(text);
  }
}

async function buyOrRent(page, buy, rent) {
  await button(page, "decision tree").click();
  await type(page, { "Name of Option 1, level 1": "Buy", "Name of Option 2, level 1": "Rent" });
  await type(page, { "Payoff of Buy": buy, "Payoff of Rent": rent });
}

test("brackets are a loss, and a doubtful number says how it was read", async (page) => {
  await buyOrRent(page, "(300)", "-25.000");
  await verdictSays(page, "Worth -25, against -300 for Buy.");
  await holds(page, "Payoff of Buy", "(300)");
  for (const reading of ["Read as -300.", "Read as -25."]) await sees(page.locator(".outline"), reading);
});

test(
  "a German browser reads -25.000 as thousands",
  async (page) => {
    await buyOrRent(page, "-1.200,50 €", "-25.000");
    await verdictSays(page, "Worth -€1,201, against -€25,000 for Rent.");
    await sees(page.locator(".outline"), "Read as -25000.");
  },
  { locale: "de-DE" },
);

test("formulas take amounts, and the currency reaches the verdict and the drawing", async (page) => {
  await buyOrRent(page, "$30,000 - 2 * 4k", "$20k");
  await verdictSays(page, "Worth $22,000, against $20,000 for Rent.");
  await sees(page.locator(".drawing .chart"), "$22,000");
  await holds(page, "Unit", "$");
  await type(page, { "Payoff of Buy": "€25k" });
  await verdictSays(page, "is in €, but the model is in $.");
  await type(page, { Unit: "€" });
  await verdictSays(page, "Worth €25,000, against €20,000 for Rent.");
});

test("a range of -20% to +20% is around the variable's value", async (page) => {
  await openExample(page, "Should we settle");
  await type(page, { "award, low end": "-25%", "award, high end": "+25%" });
  await button(page, "What if").click();
  await button(page, "Show the numbers").first().click();
  await page.getByRole("row", { name: "award 300,000 500,000" }).waitFor();
});

test("3 among percentages is 3%, and says so", async (page) => {
  await openExample(page, "Is the seismic test");
  await type(page, { "Probability of Wet": "3" });
  await sees(page, "Read as 3%.");
  await page.getByRole("row", { name: "Expected value Drill $60,500" }).waitFor();
});

test("the blank branch that Enter adds does not count, here or in the link", async (page) => {
  await buyOrRent(page, "500", "700");
  await field(page, "Payoffs are").selectOption("minimize");
  await field(page, "Payoff of Rent").press("Enter");
  await field(page, "Name of Option 3, level 1").waitFor();
  await saved(page);
  await page.reload();
  await verdictSays(page, "Choose Buy.");
  await button(page, "Share").click();
  assert.match(weighpoint(["solve", await field(page, "Link").inputValue()]), /Choose Buy\.\nExpected cost 500/);
  await page.keyboard.press("Escape");
  await type(page, { "Name of Option 3, level 1": "Borrow" });
  await verdictSays(page, "Choose Borrow.");
});

test("a payoff table's untouched state takes nothing of the rest", async (page) => {
  await button(page, "payoff table").click();
  await type(page, { "State 1 name": "Sun", "State 2 name": "Rain", "Probability of Sun": "75%" });
  await type(page, { "Option 1 name": "Beach", "Beach, Sun": "100", "Beach, Rain": "-20" });
  await type(page, { "Option 2 name": "Museum", "Museum, Sun": "40", "Museum, Rain": "60" });
  await verdictSays(page, "Worth 70, against 45 for Museum.");
});
