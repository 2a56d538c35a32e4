import assert from "node:assert/strict";
import {
  becomes,
  button,
  downloaded,
  field,
  hasFocus,
  holds,
  openExample,
  pageTests,
  paste,
  saved,
  sees,
  verdictSays,
} from "./support/browser.js";

const test = pageTests();
const DATABASE = "Which database should hold our orders?";

const row = (page, name) => page.getByRole("row", { name, exact: true }).waitFor();
const listed = (page, name) => page.locator(".criteria > li", { has: button(page, `Settings of ${name}`) });
const weights = (page, name) => listed(page, name).locator(".share-figure").allInnerTexts();

async function type(page, name, text, ...keys) {
  await field(page, name).focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type(text);
  for (const key of keys) await page.keyboard.press(key);
}

test("a scorecard is built from an empty matrix, and says which unknown to settle first", async (page) => {
  await button(page, "decision matrix").click();
  for (const [at, name] of ["Queries", "Writes", "Cost"].entries()) await type(page, `Criterion ${at + 1} name`, name);
  for (const [at, name] of ["Oak", "Elm"].entries()) await type(page, `Option ${at + 1} name`, name);

  await button(page, "Settings of Queries").click();
  await field(page, "Kind of scale").selectOption("Poor < Fair < Good < Excellent");
  await field(page, "In category").selectOption("A new one…");
  await hasFocus(page, "Category name");
  await type(page, "Category name", "Cost", "Enter");
  await sees(page, 'is named "Cost" already');
  await type(page, "Category name", "Fit", "Enter");
  await field(page, "Weight").fill("3");
  await button(page, "Settings of Writes").click();
  await field(page, "In category").selectOption("Fit");
  await hasFocus(page, "In category");
  await becomes(() => weights(page, "Writes"), ["50%", "38%"]);
  assert.deepEqual(await page.locator("#matrix .group").allInnerTexts(), ["Fit", "Fit"]);

  await field(page, "Choose Oak, Queries").selectOption("Good");
  await hasFocus(page, "Oak, Queries");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Space");
  await hasFocus(page, "Choose Elm, Queries");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await holds(page, "Elm, Queries", "Poor");
  await type(page, "Elm, Queries", "Fair..Good", "ArrowUp");
  await type(page, "Oak, Writes", "20 // Steady for an hour // Load test");
  await holds(page, "Oak, Writes", "20 // Steady for an hour // Load test");
  await page.keyboard.press("Enter");
  await holds(page, "Oak, Writes", "20");
  await page.keyboard.type("10 to 40");
  await field(page, "Oak, Cost").focus();
  await paste(page, "$900\n?\n");
  await verdictSays(page, "there is no fixed scale for it to span");

  await button(field(page, "Verdict"), "Fix the scales").click();
  await holds(page, "Scale of Writes", "0..50");
  await field(page, "Scale of Cost").fill("900..900");
  await button(page, "Use these scales").click();
  await sees(page.getByRole("dialog"), "as both its worst and its best");
  await type(page, "Scale of Cost", "1500..500", "Enter");
  await verdictSays(page, /Oak leads Elm, 0.55 to 0.50.*Elm may yet come first. Find out Cost for Elm first./);
  await holds(page, "Cost is better when", "↓ lower");
  await page.getByRole("img", { name: "What a score for Writes is worth" }).waitFor();
  await sees(listed(page, "Fit"), "Oak 0.53 Elm 0.50");

  await type(page, "Oak, Writes", "30", "Shift+F2");
  await hasFocus(page, "Note for Oak, Writes");
  await holds(page, "Note for Oak, Writes", "Steady for an hour");
  await type(page, "Source for Oak, Writes", "Second load test", "Enter");
  await hasFocus(page, "Oak, Writes");
  await type(page, "Oak, Writes", "7 // a slip // nobody", "Escape");
  await holds(page, "Oak, Writes", "30");
  assert.equal(await page.locator("#matrix .note-marker").count(), 1);

  await button(page, "Settings of Queries").click();
  await field(page, "Must be at least").selectOption("Good");
  await sees(page, "Elm may yet fail the must-have on Queries.");
  await button(page, "Settings of Fit").click();
  await field(page, "Must score at least").fill("60%");
  await saved(page);
  await page.reload();
  await sees(page, "Oak, Writes, 30: Steady for an hour (Source: Second load test)");
  await sees(listed(page, "Fit"), "At least 60%");
});

test("the database is chosen: unknowns, what it would take, and a report with the sources", async (page) => {
  await openExample(page, DATABASE);
  await verdictSays(page, "Tidewell or Marrowby may yet come first. Find out Failover for Marrowby first.");
  await row(page, "Failover for Marrowby ? 0.20 0.02");
  await sees(page, "A line under a bar runs from its worst case to its best.");
  await button(page, "Operations").click();
  await field(page, "Share of Failover").waitFor({ state: "hidden" });
  await button(page, "How sure?").click();
  await field(page, "Weights to try").selectOption("Only mine, as they are");
  await sees(page, "of draws at these weights");

  await button(page, "What if").click();
  await button(page, "Try it: Monthly cost at $1,000 instead of $1,200").click();
  await verdictSays(page, "Tidewell leads Quillstone");
  await holds(page, "Tidewell, Monthly cost", "$1,000");
  await button(page, "Put it back").click();
  await verdictSays(page, "Quillstone leads Tidewell");

  await type(page, "Marrowby, Failover", "excellent", "Enter");
  await verdictSays(page, /Marrowby leads Quillstone.*However the unknowns turn out, that holds./);
  await button(page, "Export").click();
  const report = (await downloaded(page, "Report")).buffer.toString();
  for (const words of ["(Source: Trial terms)", "Our peak is 5.", "What it would take for Quillstone to win"]) {
    assert.ok(report.includes(words), words);
  }
});

test("weights are set among siblings, by slider and by questions, and survive ungrouping", async (page) => {
  await openExample(page, DATABASE);
  await field(page, "Share of Writes").fill("75");
  await becomes(() => weights(page, "Writes"), ["75%", "34%"]);
  await button(page, "Help me set weights").click();
  await sees(page, "Fit (Queries and Writes) or Operations (Failover and Experience)?");
  await field(page, "Weights to set").selectOption("Within Fit");
  await button(page, "Queries matters somewhat more than Writes (3×)").click();
  await button(page, "Use these weights").click();
  await sees(page, "Failover (Poor to Excellent) or Experience (None to Deep)?");
  await button(page, "Close the questions").click();
  await becomes(() => weights(page, "Queries"), ["75%", "34%"]);
  await button(page, "Settings of Fit").click();
  await button(page, "Ungroup").click();
  await becomes(() => weights(page, "Queries"), ["34%", "34%"]);

  await button(page, "Settings of Writes").click();
  await type(page, "Criterion 2 name", "Throughput", "Alt+ArrowRight");
  await holds(page, "Criterion 4 name", "Throughput");
  await becomes(() => weights(page, "Queries"), ["34%", "34%"]);
  await holds(page, "Scale", "5..45");
});

test("a formula's column is worked out, a budget is offered no weight, and a price is asked for", async (page) => {
  await openExample(page, DATABASE);
  await button(page, "Add criterion").click();
  await type(page, "Criterion 6 name", "Yearly");
  await button(page, "Settings of Yearly").click();
  await field(page, "Formula").fill("Monthly cost * 12");
  await holds(page, "Tidewell, Yearly", "14,400");
  await type(page, "Tidewell, Yearly", "1");
  await holds(page, "Tidewell, Yearly", "14,400");
  await field(page, "Budget").fill("40k");
  await button(page, "Give it weight 0").click();
  await holds(page, "Weight of Yearly", "0");

  await button(page, "More methods").click();
  await field(page, "Rank by").selectOption("Price per quality point");
  await field(page, "The price is").selectOption("Monthly cost");
  await verdictSays(page, "No set can be chosen");
  await field(page, "Budget").fill("");
  await sees(page, "$19.20 at quality 62.5");
});

test("fixing the scales cures a stretched difference, and can be undone", async (page) => {
  await paste(page, "Criteria\tWeight\tOak\tElm\nSalary\t2\t£70,500\t£70,000\nHoliday\t1\t10 days\t30 days\n");
  await verdictSays(page, /Salary differs only.*Oak leads Elm/);
  await button(page, "Fix the scales").click();
  await holds(page, "Scale of Salary", "40000..80000");
  await button(page, "Use these scales").click();
  await verdictSays(page, "Recommended Elm leads Oak");
  await button(page, "Undo").click();
  await verdictSays(page, /Salary differs only.*Oak leads Elm/);
});

test("a plain matrix shows none of this until a criterion's settings are opened", async (page) => {
  await openExample(page, "Which CRM should we buy?");
  await field(page, "Clientry, Support").click();
  await sees(page, "Darker is better.");
  const labels = ["Scale", "Kind of scale", "In category", "Formula", "Budget", "Note for Clientry, Support"];
  const counts = () => Promise.all(labels.map((label) => field(page, label).count()));
  assert.deepEqual(await counts(), [0, 0, 0, 0, 0, 0]);
  assert.equal(await page.locator("#matrix select, .group, .folder, .subtotals, .column-names, .cure").count(), 0);
  assert.doesNotMatch(await page.locator("main").innerText(), /unknown|category|would it take/i);
  await button(page, "Settings of Support").click();
  await becomes(counts, [1, 1, 1, 1, 1, 1]);
});
