import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { becomes, button, field, holds, openExample, pageTests, paste, sees, verdictSays } from "./support/browser.js";
import { ROOT, weighpoint } from "./support/project.js";

const test = pageTests();
const PROJECTS = "Which building projects should we fund?";
const WORKS = JSON.stringify({
  options: ["Roof", "Solar", "Boiler", "Alarm"],
  criteria: [
    { name: "Value", weight: 1 },
    { name: "Cost", weight: 0, direction: "cost", budget: 10 },
  ],
  scores: {
    Roof: { Value: 9, Cost: 7 },
    Solar: { Value: 6, Cost: 5 },
    Boiler: { Value: 5, Cost: 5 },
    Alarm: { Value: 1, Cost: 3 },
  },
  method_options: { normalization: "none" },
});

const region = (page, name) => page.getByRole("region", { name, exact: true });
const chosen = async (page) => (await region(page, "Chosen").getByRole("rowheader").allTextContents()).sort();
const slider = (page) => page.getByRole("slider", { name: "Walk the frontier" });
const frontierIsReady = (page) => page.locator(".frontier > div:not(.outdated) svg").waitFor({ timeout: 120_000 });

async function addRule(page, option, rule, other) {
  await field(region(page, "Rules"), "Option").selectOption(option);
  await field(page, "Rule").selectOption(rule);
  if (other) await field(page, "Other option").selectOption(other);
  await button(page, "Add the rule").click();
}

test("200 projects are chosen under three budgets, and the frontier is walked", async (page) => {
  const document = readFileSync(`${ROOT}/engine/assets/examples/projects.weighpoint.json`, "utf8");
  const call = JSON.stringify({ document, frontier: true });
  const { selected, frontier, budgets } = JSON.parse(weighpoint(["call", "select_portfolio"], call));
  await openExample(page, PROJECTS);
  await verdictSays(page, `Choose ${selected.length} of the 200 options`);
  await becomes(() => chosen(page), selected.toSorted());
  assert.equal(await field(page, "Budgets").getByRole("listitem").count(), 3);

  await frontierIsReady(page);
  await sees(region(page, "Frontier"), "This is the present set.");
  await slider(page).focus();
  const next = frontier.find(({ cost }) => cost > budgets[0].used);
  await page.keyboard.press("ArrowRight");
  const cost = `Capital of $${next.cost.toLocaleString("en")} buys ${next.selected.length} options`;
  await sees(page.locator(".frontier .heading-row"), cost);
  const adds = next.selected.filter((name) => !selected.includes(name));
  await sees(page, `Adds ${adds.length}: ${adds.join(", ")}`);

  const cheap = frontier[2];
  await page.locator('.frontier [data-path="2"]').click();
  await sees(page, `Drops ${selected.filter((name) => !cheap.selected.includes(name)).length}: `);
  await button(page, "Make this the budget").click();
  await verdictSays(page, `Choose ${cheap.selected.length} of the 200 options`);
  await holds(page, "Budget for Capital", String(cheap.cost));
  await button(page, "Undo").click();
  await becomes(() => chosen(page), selected.toSorted());
});

test("budgets and rules are edited in the tab, also where they leave no set", async (page) => {
  await paste(page, WORKS);
  await verdictSays(page, "Choose Solar and Boiler");
  await addRule(page, "Solar", "requires", "Roof");
  await verdictSays(page, "Choose Roof and Alarm");
  await sees(region(page, "Left out"), "It needs 5 more Cost");

  await field(page, "Budget for Cost").fill("");
  await page.keyboard.type("12");
  await verdictSays(page, "Choose Roof and Solar");
  await addRule(page, "Solar", "must be chosen");
  await addRule(page, "Roof", "cannot go with", "Solar");
  await verdictSays(page, "No set can be chosen.");
  await button(page, "Remove the rule: Solar requires Roof").click();
  await becomes(() => chosen(page), ["Boiler", "Solar"]);

  await button(page, "Record this decision").click();
  await holds(page, "Choice", "Solar, Boiler");
  await holds(page, "Rejected, one a line", "Roof\nAlarm");
});

test("a matrix with no budget has no Portfolio tab", async (page) => {
  await openExample(page, "Which CRM should we buy?");
  await button(page, "What if").waitFor();
  assert.equal(await button(page, "Portfolio").count(), 0);
});
