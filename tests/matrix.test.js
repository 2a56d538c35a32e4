import assert from "node:assert/strict";
import {
  becomes,
  button,
  field,
  hasFocus,
  holds,
  openExample,
  pageTests,
  paste,
  saved,
  sees,
  spill,
  verdictSays,
} from "./support/browser.js";
import { table } from "./support/project.js";

const test = pageTests();
const CRM = "Which CRM should we buy?";
const LEAD = "Pipewise leads Northdesk, 3.85 to 3.80";

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test("paste, read the verdict, drag a weight, undo, reload, and share", async (page, site) => {
  await paste(page, table("01-crm-criteria-rows.csv"));
  await verdictSays(page, LEAD);
  await verdictSays(page, "Northdesk wins if Reporting rises from 20% to 23%, the other weights unchanged");
  await sees(page, "Read 3 options in columns and 5 criteria in rows, with weights from column B.");
  await button(page, "What if").click();
  await sees(page.getByRole("row", { name: /^Reporting/ }), "23%: Northdesk");

  const slider = field(page, "Share of Reporting");
  await slider.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await slider.boundingBox();
  const along = (share) => x + 8 + (width - 16) * share;
  const tick = await page.getByTitle("Northdesk wins if Reporting").boundingBox();
  assert.ok(Math.abs(tick.x + tick.width / 2 - along(0.2195)) < 1.5);
  await page.mouse.move(along(0.2), y + height / 2);
  await page.mouse.down();
  await page.mouse.move(along(0.5), y + height / 2, { steps: 8 });
  await verdictSays(page, "Northdesk leads Pipewise");
  await page.mouse.up();
  await holds(page, "Weight of Reporting", "50%");

  await button(page, "Undo").click();
  await verdictSays(page, LEAD);
  assert.ok(await button(page, "Undo").isDisabled(), "a drag is one step");
  await saved(page);
  await page.reload();
  await verdictSays(page, LEAD);
  await holds(page, "Weight of Reporting", "20%");

  await button(page, "Share").click();
  await sees(page, "Link copied");
  await sees(page, "only opens where Weighpoint is running");
  const colleague = await site.newProfile();
  await colleague.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await verdictSays(colleague, LEAD);
  await sees(colleague, "This is a preview");
});

test("a matrix is built from nothing by keyboard, with numbers as people type them", async (page) => {
  await button(page, "decision matrix").click();
  await verdictSays(page, "6 scores are missing");
  await field(page, "Criterion 3 name").click();
  await button(page, "Remove criterion").click();
  await hasFocus(page, "Criterion 2 name");
  for (const [text, ...keys] of [
    ["Uptime", "Shift+Tab"],
    ["Price", "Enter"],
    ["1,5", "Enter", "Space", "ArrowDown"],
    ["$1,200", "ArrowRight"],
    ["41%", "ArrowDown"],
    ["99.5%", "ArrowLeft", "Shift+Tab"],
    ["1.3k"],
  ]) {
    await page.keyboard.type(text);
    await press(page, ...keys);
  }
  await verdictSays(page, "Option 1 leads Option 2, 0.60 to 0.40, thanks to Price.");
  await holds(page, "Option 2, Price", "1.3k");
  await button(page, "JSON").click();
  const { model } = JSON.parse(await field(page, "Document as JSON").inputValue());
  assert.deepEqual(model.scores, {
    "Option 1": { Price: "1200", Uptime: "41" },
    "Option 2": { Uptime: "99.5", Price: "1300" },
  });
});

test("a bad cell says what is wrong while the last good result stays, dimmed", async (page) => {
  await openExample(page, CRM);
  await field(page, "Clientry, Support").click();
  await page.keyboard.type("x");
  await sees(page.locator("#matrix"), '"x" is not a number');
  await verdictSays(page, `Out of date ${LEAD}`);
  assert.ok(
    (await page
      .locator(".section:has(figure)")
      .first()
      .evaluate((section) => getComputedStyle(section).opacity)) < 1,
  );
  await press(page, "Escape");
  await verdictSays(page, `Close ${LEAD}`);
  await page.keyboard.type("9");
  await verdictSays(page, "Clientry leads Pipewise, 4.45 to 3.85");
});

test("blocks are pasted, and options added, moved and removed, each as one step", async (page) => {
  await openExample(page, CRM);
  const names = () =>
    page.locator("#matrix tbody td.name input").evaluateAll((inputs) => inputs.map((input) => input.value));
  await field(page, "Option 3 name").click();
  await paste(page, "Clientry\t1\t1\t1\t1\t1\r\nLeadwell\t5\t5\t5\t5\t4\r\n");
  await verdictSays(page, "Leadwell leads Pipewise, 4.90 to 3.85");
  await press(page, "Alt+ArrowUp");
  await hasFocus(page, "Option 2 name");
  await button(page, "Move option up").click();
  await becomes(names, ["Clientry", "Pipewise", "Northdesk", "Leadwell"]);
  await hasFocus(page, "Option 1 name");
  await button(page, "Remove option").click();
  await button(page, "Add option").click();
  await hasFocus(page, "Option 4 name");
  await becomes(names, ["Pipewise", "Northdesk", "Leadwell", ""]);
  await press(page, ...Array(5).fill("ControlOrMeta+z"));
  await verdictSays(page, LEAD);
  await press(page, "ControlOrMeta+Shift+z");
  await verdictSays(page, "Leadwell leads");
  await field(page, "Weight of Integrations").click();
  await button(page, "Move criterion left").click();
  await holds(page, "Criterion 1 name", "Integrations");
});

test("rows pasted into a prepared grid fill it, and a whole table pasted into an empty one is imported", async (page) => {
  await button(page, "decision matrix").click();
  await field(page, "Criterion 1 name").fill("Seats");
  await field(page, "Option 1 name").click();
  await paste(page, "Acme\t1.2k\tYes\t$5\nBolt\t900\tNo\t$4\n");
  await verdictSays(page, "Acme leads Bolt");
  await holds(page, "Acme, Seats", "1.2k");
  await page.getByRole("link", { name: "home" }).click();
  await button(page, "decision matrix").click();
  await field(page, "Criterion 1 name").click();
  await paste(page, table("01-crm-criteria-rows.csv"));
  await verdictSays(page, LEAD);

  await field(page, "Weight of Reporting").fill("0.2");
  await sees(page.locator("#matrix"), "may be a fraction or a percentage");
  assert.ok(await button(page, "Swap options and criteria").isDisabled(), "swapping would undo the change");
  await button(page, "Undo").click();
  await button(page, "Support is better when: ↑ higher").click();
  await button(page, "Support is better when: ↓ lower").click();
  await verdictSays(page, LEAD);
});

test("must-haves, directions and methods change the verdict", async (page) => {
  await openExample(page, CRM);
  await button(page, "Settings of Mobile app").click();
  await field(page, "Must be at least").fill("3");
  await verdictSays(page, "Northdesk leads Clientry");
  await field(page, "Option 1 name").click();
  await sees(page.locator("#matrix"), "Ruled out: Mobile app is 2, under the minimum of 3.");
  await button(page, "Reporting is better when: ↑ higher").click();
  await sees(page, "now rescaled from worst to best");
  await verdictSays(page, "Clientry leads Northdesk, 0.60 to 0.40");
  await field(page, "Rank by").selectOption("TOPSIS");
  await sees(page, "TOPSIS scores are not sums");
});

test("every chart has its numbers, and any two options can meet", async (page) => {
  await openExample(page, CRM);
  await button(page, "Show the numbers").first().click();
  await page.getByRole("row", { name: "Pipewise 1 3.85 1.20 1.25 0.60 0.60 0.20" }).waitFor();
  await page.getByRole("img", { name: "Pipewise has the best score on 2 of 5 criteria" }).waitFor();
  await button(page, "Why").click();
  await field(page, "Compare").selectOption("Clientry");
  await field(page, "With").selectOption("Northdesk");
  await page.getByRole("heading", { name: "Northdesk leads Clientry, 3.80 to 3.55" }).waitFor();
});

test("an unclear table is asked about, and a wrong guess turns round in one click", async (page) => {
  await paste(page, table("11-ambiguous-two-weight-columns.csv"));
  await page.getByRole("button", { name: "Weight (Ben)" }).click();
  await holds(page, "Weight of Jobs", "5");
  await page.getByRole("link", { name: "home" }).click();
  await field(page, "Ask a question, or paste a table or link").fill(",Oak,Birch\nStrength,5,2\nLooks,3,4");
  await button(page, "Get the verdict").click();
  await verdictSays(page, "Strength");
  await button(page, "Swap options and criteria").click();
  await verdictSays(page, "Oak leads Birch, 4.00 to 3.00");
});

test("a long grid keeps few rows, and its last can be reached and changed", async (page) => {
  const rows = Array.from({ length: 1000 }, (_, index) => `Site ${index + 1}\t${index}\t${index % 7}`);
  await paste(page, ["Option\tReach\tFit", ...rows].join("\n"));
  await verdictSays(page, "Site 994 leads");
  assert.ok((await page.locator("#matrix tr").count()) < 50);
  await page.locator("#matrix").evaluate((grid) => grid.scrollTo(0, 1e6));
  await field(page, "Site 1000, Fit").fill("7");
  await verdictSays(page, "Site 1000 leads");
});

test(
  "on a phone the verdict stays above the model and the results, and nothing spills sideways",
  async (page) => {
    await openExample(page, CRM);
    for (const [side, content] of [
      ["Results", page.getByRole("img", { name: "Pipewise comes first" })],
      ["Model", field(page, "Weight of Ease of use")],
    ]) {
      await button(page, side).click();
      await content.waitFor();
      assert.ok((await field(page, "Verdict").boundingBox()).y < 100);
      assert.equal(await spill(page), 0);
    }
  },
  { viewport: { width: 390, height: 844 }, colorScheme: "dark" },
);

test("typed units are taken up, and percentages still add to 100 after a slider moves", async (page) => {
  await paste(page, "Criteria,Weight,A,B\nFit,50%,4,2\nCare,30%,1,5\nLooks,20%,3,3\n");
  await field(page, "Share of Fit").fill("75");
  await holds(page, "Weight of Fit", "75%");
  await holds(page, "Weight of Care", "15%");
  await button(page, "Undo").click();
  await holds(page, "Weight of Care", "30%");
  await button(page, "Add criterion").click();
  await field(page, "A, Criterion 4").pressSequentially("55 min");
  await field(page, "B, Criterion 4").fill("20");
  await sees(page.locator("svg.chart").last().locator("text"), "20 min");
});

test("an option with a line break in its name can be picked", async (page) => {
  const scores = { Oak: { Fit: 3 }, Elm: { Fit: 2 }, "Silver\nbirch": { Fit: 1 } };
  await paste(page, JSON.stringify({ options: Object.keys(scores), criteria: [{ name: "Fit", weight: 1 }], scores }));
  await button(page, "Why").click();
  await field(page, "With").selectOption({ index: 2 });
  await sees(page.locator(".results figure h2"), "birch");
});

test("an untouched column does not block the verdict, and keys add a criterion or an option", async (page) => {
  await button(page, "decision matrix").click();
  const cells = {
    "Criterion 1 name": "Looks",
    "Option 1 name": "Oak",
    "Option 2 name": "Elm",
    "Oak, Looks": "4",
    "Elm, Looks": "2",
  };
  for (const [name, text] of Object.entries(cells)) await field(page, name).fill(text);
  await verdictSays(page, "Oak leads");
  const count = (noun) => page.getByLabel(new RegExp(`^${noun} \\d name`)).count();
  const [criteria, options] = [await count("Criterion"), await count("Option")];
  await page.keyboard.press("Control+Shift+Enter");
  await hasFocus(page, `Criterion ${criteria + 1} name`);
  await page.keyboard.press("Control+Enter");
  await hasFocus(page, `Option ${options + 1} name`);
});
