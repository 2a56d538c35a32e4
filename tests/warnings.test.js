import assert from "node:assert/strict";
import { becomes, button, field, openExample, pageTests, paste, saved, sees, verdictSays } from "./support/browser.js";

const test = pageTests();

/** A document of the options Oak, Elm and Ash, with a row of scores for each that takes part. */
function decision(criteria, rows, beside = {}) {
  const options = rows.map((row, at) => ({
    name: ["Oak", "Elm", "Ash"][at],
    scores: Object.fromEntries(criteria.map(({ name }, column) => [name, row[column]])),
  }));
  return JSON.stringify({ weighpoint: 1, kind: "matrix", title: "Wood", model: { options, criteria }, ...beside });
}

const weighing = (weights) => Object.entries(weights).map(([name, weight]) => ({ name, weight }));
const DEAR = decision(weighing({ "Monthly cost": 3, Support: 1 }), [
  [900, 3],
  [200, 4],
]);
const STRETCHED = decision(weighing({ Salary: 2, Holiday: 1 }), [
  [70500, 10],
  [70000, 30],
]);
const REVERSIBLE = decision(weighing({ Range: 3, Comfort: 2 }), [
  [8, 9],
  [9, 5],
  [1, 5],
]);
const MISSPELT = decision([{ name: "Grade", weight: 3, directon: "cost" }], [[5], [2]]);
const MISREAD = decision([{ name: "Grade", weight: 3, direction: "cost" }], [[2], [5]], {
  sheet: { winners: ["Elm"] },
});

const warnings = (page) => field(page, "Warnings");
const isUnwarned = (page) => warnings(page).waitFor({ state: "detached" });

for (const [document, words, cure] of [
  [DEAR, "Lower is probably better for Monthly cost", "Lower is better"],
  [STRETCHED, "Salary differs only from 70,000 to 70,500", "Use ratio scaling"],
  [REVERSIBLE, "The result depends on Ash", "Remove Ash"],
  [MISSPELT, 'The key "directon" was ignored', 'Rename it to "direction"'],
  [MISREAD, "The sheet's own totals or ranks put Elm first", "Add up as the sheet does"],
]) {
  test(`a warning replaces Recommended until it is kept or cured by ${cure}`, async (page) => {
    await paste(page, document);
    await verdictSays(page, new RegExp(`${words}.*In doubt Oak leads Elm`));
    await button(page, cure).click();
    await verdictSays(page, "Recommended Elm leads Oak");
    await isUnwarned(page);
    await button(page, "Undo").click();
    await sees(warnings(page), words);
    await button(page, "Keep it").click();
    await verdictSays(page, "Recommended Oak leads Elm");
    await saved(page);
    await page.reload();
    await verdictSays(page, "Recommended Oak leads Elm");
    await isUnwarned(page);
  });
}

test("a warning survives a reload and a link, and leads the record and the library's summary", async (page, site) => {
  const words = "The result depends on Ash";
  await paste(page, REVERSIBLE);
  await saved(page);
  await page.reload();
  await sees(warnings(page), words);
  await button(page, "Share").click();
  await sees(page, "Link copied");
  const colleague = await site.newProfile();
  await colleague.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await sees(warnings(colleague), words);

  await page.keyboard.press("Escape");
  await button(page, "Record this decision").click();
  assert.ok((await field(page, "Why").inputValue()).startsWith(words));
  await sees(field(page, "Options"), "In doubt");
  assert.equal(await page.getByText("Recommended").count(), 0);
  await page.goto(site.address);
  await page.getByRole("heading", { name: "Recent decisions" }).waitFor();
  await sees(page, words);
});

test("doubts about a reading show with no verdict yet, and a double click settles only one", async (page) => {
  const doubts = [8, 9].map((row) => ({ message: `Row ${row} was left out.`, hint: "Check it." }));
  await paste(page, decision(weighing({ Range: 1 }), [[1], []], { sheet: { doubts } }));
  await verdictSays(page, "Row 8 was left out. Check it.");
  await button(page, "It is right").first().dblclick();
  await becomes(() => warnings(page).locator("p").allInnerTexts(), ["Row 9 was left out. Check it."]);
});

test("a price typed into the grid is assumed to be a cost, unless it is a rating or the person says", async (page) => {
  const direction = page.getByRole("button", { name: "Price is better when" });
  const shows = (text) => becomes(() => direction.innerText(), text);
  const enter = async (...scores) => {
    for (const [at, option] of ["Pipewise", "Northdesk", "Clientry"].entries()) {
      await field(page, `${option}, Price`).fill(scores[at]);
    }
  };
  await openExample(page, "Which CRM should we buy?");
  await button(page, "Add criterion").click();
  await field(page, "Criterion 6 name").fill("Price");
  await enter("900", "200", "500");
  await shows("↓ lower (assumed)");
  await verdictSays(page, "Northdesk leads Pipewise, 0.");
  await saved(page);
  await page.reload();
  await shows("↓ lower (assumed)");
  await enter("5", "2", "3");
  await shows("↑ higher");
  await verdictSays(page, "Pipewise leads Northdesk, 3.95");
  await enter("900", "200", "500");
  await direction.click();
  await enter("800", "200", "500");
  await shows("↑ higher");
  await verdictSays(page, "Price is not on the scale of");
  await button(page, "Keep it").click();
  await isUnwarned(page);
});

test("the percentage that a verdict states switches the winner when it is typed in", async (page) => {
  await paste(page, "Criteria\tWeight\tOak\tElm\nStrength\t65%\t5\t3\nFinish\t35%\t2\t4\n");
  await verdictSays(page, "Elm wins if Strength falls from 65% to 34%, the other weights unchanged.");
  await field(page, "Weight of Strength").fill("34%");
  await verdictSays(page, "Elm leads Oak");
});
