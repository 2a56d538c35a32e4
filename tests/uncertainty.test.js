import assert from "node:assert/strict";
import {
  becomes,
  button,
  doubleClick,
  field,
  goHome,
  hasFocus,
  holds,
  openExample,
  pageTests,
  paste,
  saved,
  sees,
  settle,
  verdictSays,
} from "./support/browser.js";
import { weighpoint } from "./support/project.js";

const test = pageTests();
const LAWSUIT = "Should we settle";
const drawn = (page) => page.locator(".drawing [data-path]");

/** Types each text and presses the keys after it. */
async function typeAll(page, steps) {
  for (const [text, ...keys] of steps) {
    await page.keyboard.type(text);
    for (const key of keys) await page.keyboard.press(key);
  }
}

test("the oil wildcatter's question is answered from an empty page in under 25 entries", async (page) => {
  let entries = 0;
  const enter = async (pairs) => {
    for (const [name, text] of Object.entries(pairs)) {
      await field(page, name).fill(text);
      entries++;
    }
  };
  await button(page, "payoff table").click();
  await enter({ "State 1 name": "Dry", "State 2 name": "Wet", "State 3 name": "Soaking" });
  await enter({ "Probability of Dry": "50%", "Probability of Wet": "30%" });
  await enter({ "Option 1 name": "Drill", "Drill, Dry": "-70k", "Drill, Wet": "50k", "Drill, Soaking": "200k" });
  await enter({
    "Option 2 name": "Walk away",
    "Walk away, Dry": "0",
    "Walk away, Wet": "0",
    "Walk away, Soaking": "0",
  });
  await verdictSays(page, "Choose Drill.");
  await page.getByRole("img", { name: "Drill risks the least regret: 70,000" }).waitFor();
  await page.getByRole("row", { name: "Maximin Walk away -70,000 0" }).waitFor();

  await button(page, "Add a test").click();
  await button(page, "Add result").click();
  await enter({
    "Cost of the test": "10k",
    "Result 1 name": "No structure",
    "Result 2 name": "Open",
    "Result 3 name": "Closed",
  });
  await enter({ "No structure if Dry": "60%", "No structure if Wet": "30%", "No structure if Soaking": "10%" });
  await enter({ "Open if Dry": "30%", "Open if Wet": "40%", "Open if Soaking": "40%" });
  await verdictSays(page, "Test first. Walk away on No structure; otherwise drill.");
  await verdictSays(
    page,
    "Worth 22,500, against 20,000 for No test. Pay up to 12,500 for this test. The chance of a loss is 61%.",
  );
  await verdictSays(page, "No test can be worth more than 35,000.");
  await button(page, "Risk").click();
  await button(page, "Show the numbers").click();
  for (const row of ["-80,000 20%", "-10,000 41%", "40,000 21%", "190,000 18%"])
    await page.getByRole("row", { name: row }).waitFor();
  await button(page, "What if").click();
  await page.getByRole("img", { name: "The result is most sensitive to chance of Dry" }).waitFor();
  await page.getByRole("img", { name: "Test is the best first choice on" }).waitFor();

  await enter({ "Risk tolerance": "100k" });
  await verdictSays(page, "Choose No test, then walk away.");
  assert.ok(entries < 25, `${entries} entries`);
});

test("a table becomes a tree whose ranges can be set, and which is saved and shared", async (page, site) => {
  await openExample(page, "Is the seismic test");
  await button(page, "What if").click();
  await button(page, "edit it as a tree").click();
  await field(page, "test cost, high end").fill("20k");
  await button(page, "What if").click();
  await button(page, "Show the numbers").first().click();
  await page.getByRole("row", { name: "test cost $8,000 $20,000 $24,500 $20,000 $12,500" }).waitFor();
  await page.getByRole("row", { name: /^chance of Dry/ }).waitFor();
  await field(page, "Value of chance of Dry").fill("60%");
  await verdictSays(page, "Worth $1,700");
  await saved(page);
  await page.reload();
  await button(page, "Share").click();
  const link = await field(page, "Link").inputValue();
  assert.match(weighpoint(["solve", link]), /Worth \$1,700/);
  const colleague = await site.newProfile();
  await colleague.goto(link);
  await verdictSays(colleague, "Worth $1,700");
});

test("a tree is typed as an outline, and a subtree copied, by keyboard alone", async (page) => {
  await button(page, "decision tree").click();
  await field(page, "Name of Option 1, level 1").focus();
  await typeAll(page, [
    ["Launch", "Tab"],
    ["Hit", "ArrowRight"],
    ["25%", "ArrowRight"],
    ["$1,000", "Enter"],
    ["Flop", "ArrowRight", "ArrowRight"],
    ["-200", "ArrowDown", "ArrowLeft"],
    ["License", "ArrowRight"],
    ["80"],
  ]);
  await holds(page, "Probability of Flop", "rest");
  await verdictSays(page, "Worth $100, against $80 for License.");
  await field(page, "Name of Launch, level 1").focus();
  await page.keyboard.press("ControlOrMeta+c");
  await field(page, "Name of License, level 1").focus();
  await page.keyboard.press("ControlOrMeta+v");
  await verdictSays(page, "Worth $180, against $100 for Launch.");

  await typeAll(page, [["", "Enter"]]);
  await hasFocus(page, "Name of Option 3, level 1");
  await typeAll(page, [["", "Tab"]]);
  await hasFocus(page, "Name of Outcome 3, level 2");
  await typeAll(page, [["", "Backspace"]]);
  await hasFocus(page, "Name of Flop, level 2");
  await typeAll(page, [["", "Escape"]]);
  assert.equal(await page.evaluate(() => document.activeElement.textContent), "Add variable");
});

test("the drawing is edited by pointer, folded, zoomed and cut to the best policy", async (page) => {
  await openExample(page, LAWSUIT);
  await becomes(() => drawn(page).count(), 8);
  await page.locator('[data-path="/tree/branches/1"]').click();
  const inspector = field(page, "Selected branch");
  await field(inspector, "Payoff").fill("200k");
  await verdictSays(page, "Choose Settle.");
  await button(inspector, "Then a chance").click();
  await hasFocus(page, "Branch name");
  await page.keyboard.type("Paid");
  await becomes(() => drawn(page).count(), 9);
  await doubleClick(page.locator('[data-path="/tree/branches/0"]'));
  await becomes(() => drawn(page).count(), 3);
  await page.getByLabel("Best policy only").check();
  await becomes(() => drawn(page).count(), 2);
  const width = async () => (await page.locator(".drawing .chart").boundingBox()).width;
  const fitted = await width();
  await button(page, "Zoom in").click();
  await becomes(async () => (await width()) > fitted * 1.2, true);
  await button(page, "Fit").click();
  await becomes(width, fitted);
});

test("a fault shows at its branch, and renaming a variable keeps the formulas whole", async (page) => {
  await openExample(page, LAWSUIT);
  await field(page, "Probability of Lose").fill("65%");
  await sees(page.locator(".outline"), "add to 125%");
  await verdictSays(page, "Out of date Go to trial first.");
  await button(page, "Undo").click();
  await settle(page, "Name of fees", "legal bill");
  await holds(page, "Payoff of Appeal", "-legal bill / 2");
  await verdictSays(page, "Recommended Go to trial first.");
});

test("no two labels of a 200-node tree with long names overlap", async (page) => {
  const grow = (depth, path) => ({
    type: depth % 2 ? "chance" : "decision",
    name: `What about the question numbered ${path}?`,
    branches: Array.from({ length: [4, 3, 4, 3][depth] }, (_, index) => ({
      name: `${["Wait", "WWW MMM expand into the northern market", "拡大する", "Commission a much longer study of it"][index]} ${path}`,
      probability: depth % 2 ? "rest" : undefined,
      payoff: ((Number(path) * 7919 + index * 104729) % 2000003) - 900000,
      // biome-ignore lint/suspicious/noThenProperty: the format of a tree names this key
      then: depth < 3 ? grow(depth + 1, `${path}${index}`) : undefined,
    })),
  });
  await paste(page, JSON.stringify({ tree: grow(0, "1") }));
  await becomes(() => drawn(page).count(), 208);
  const overlaps = await page.locator(".drawing .chart").evaluate((chart) => {
    // A text's box is taller than its letters.
    const boxes = [...chart.querySelectorAll("text")].map((text) => [text.getBBox(), text.textContent]);
    const meet = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && Math.abs(a.y - b.y) < 13;
    return boxes.flatMap(([a, text], index) =>
      boxes
        .slice(0, index)
        .filter(([b]) => meet(a, b))
        .map(([, other]) => [text, other]),
    );
  });
  assert.deepEqual(overlaps, []);
});

test("a decision that an agent built in stages opens with its background", async (page) => {
  const outcome = (optionId, value) => ({
    optionId,
    description: "Steady",
    probability: 1,
    value,
    confidenceInEstimate: 1,
  });
  const call = {
    ...{ decisionStatement: "Rent or buy?", decisionId: "office", analysisType: "expected-utility", stage: "analysis" },
    ...{
      stakeholders: ["Finance"],
      constraints: ["No new debt"],
      timeHorizon: "Five years",
      riskTolerance: "risk-neutral",
    },
    ...{ iteration: 1, nextStageNeeded: false, possibleOutcomes: [outcome("option-1", 5), outcome("option-2", 3)] },
    options: ["Rent", "Buy"].map((name) => ({ name, description: "The office" })),
  };
  const { document } = JSON.parse(weighpoint(["call", "decisionFramework"], JSON.stringify(call)));
  await paste(page, JSON.stringify(document));
  await verdictSays(page, "Choose Rent.");
  for (const text of ["Finance", "No new debt", "Five years"]) await sees(page.locator(".background"), text);
});

test("a figure after a name and Tab is its amount, and Enter keeps a branch that has only a chance", async (page) => {
  await button(page, "decision tree").click();
  await page.locator(".outline .branch input[data-field*='branches']").first().focus();
  await typeAll(page, [
    ["Stay", "Tab"],
    ["500", "Enter"],
    ["Go", "Tab"],
    ["Win", "Tab"],
    ["30%", "Tab"],
    ["9000", "Enter"],
  ]);
  await holds(page, "Payoff of Stay", "500");
  await holds(page, "Probability of Win", "30%");
  await holds(page, "Payoff of Win", "9000");
  await typeAll(page, [
    ["", "ArrowRight"],
    ["70%", "Enter"],
  ]);
  const chances = () => page.locator(".outline .probability input").evaluateAll((all) => all.map((own) => own.value));
  await becomes(chances, ["30%", "70%", "rest"]);

  // Safari's Enter that confirms an input method's text.
  await page.keyboard.type("Draw");
  await page
    .locator(":focus")
    .evaluate((own) => own.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", keyCode: 229, bubbles: true })));
  assert.equal((await chances()).length, 3);
});

test(
  "at 1280 px no figure of a tree is cut off, a test can be removed, and its tree shows figures",
  async (page) => {
    await openExample(page, LAWSUIT);
    await drawn(page).first().waitFor();
    assert.ok(await page.locator(".drawing .picture").evaluate((own) => own.scrollWidth <= own.clientWidth));
    await goHome(page);
    await openExample(page, "seismic");
    assert.equal(await page.locator(".results h2").first().innerText(), "What each rule picks");
    await button(page, "Remove the test").click();
    await verdictSays(page, "Choose Drill.");
    await button(page, "Undo").click();
    await button(page, "Tree").click();
    await button(page, "edit it as a tree").click();
    await sees(page.locator(".outline"), "= -$70,000");
  },
  { viewport: { width: 1280, height: 800 } },
);
