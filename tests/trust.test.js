import assert from "node:assert/strict";
import {
  becomes,
  button,
  field,
  holds,
  openExample,
  pageTests,
  paste,
  saved,
  sees,
  verdictSays,
} from "./support/browser.js";
import { weighpoint } from "./support/project.js";

const test = pageTests();
const CRM = "Which CRM should we buy?";
const OFFERS = `Criteria,Direction,Harbor,Tinker,Council
Salary,max,"£72,000","£64,500","£51,250"
Commute,min,55 min,0 min,20 min
Holiday,max,28,25,33
Culture,max,1,1,1`;

async function answer(page, ...words) {
  for (const start of words) await page.getByRole("button", { name: start }).click();
}

async function documentOf(page) {
  await button(page, "JSON").click();
  const text = await field(page, "Document as JSON").inputValue();
  await button(page, "Editor").click();
  return JSON.parse(text);
}

test("job offers are weighed one question at a time, and a slip is pointed out but not changed", async (page) => {
  await paste(page, OFFERS);
  await button(page, "Settings of Culture").click();
  await answer(page, "Score it by comparing the options");
  await sees(page, "Which is better on Culture: Harbor or Tinker?");
  await answer(
    page,
    "Tinker is somewhat better",
    "Harbor and Council are equally",
    "Tinker is somewhat better",
    "Use these scores",
  );
  await holds(page, "Tinker, Culture", "60");

  await button(page, "Help me set weights").click();
  await sees(page, "Which difference matters more: Salary (£51,250 to £72,000) or Commute (0 min to 55 min)?");
  await answer(page, "Commute matters vastly more");
  await sees(page, "2 of 6");
  await button(page, "Back").click();
  await page.getByRole("button", { name: "Commute matters vastly more", pressed: true }).waitFor();
  await answer(page, "Salary matters slightly more", "Salary matters much more", "Culture matters much more");
  await saved(page);
  await page.reload();
  await button(page, "Help me set weights").click();
  await sees(page, "4 of 6");
  await answer(
    page,
    "Commute matters slightly more",
    "Commute matters slightly more",
    "Holiday and Culture matter equally",
  );

  await sees(
    page,
    "You said “Culture matters much more than Salary (5×)”. Your other answers suggest “Salary matters somewhat more than Culture (4×)”.",
  );
  await holds(page, "Weight of Salary", "1");
  await answer(page, "Take the suggestion", "Use these weights");
  const { elicitation, model } = await documentOf(page);
  const { weights } = JSON.parse(weighpoint(["call", "derive_weights"], JSON.stringify(elicitation.weights)));
  for (const { name, weight } of model.criteria) assert.ok(Math.abs(weight - weights[name] * 100) <= 0.05, name);
  await verdictSays(page, "Tinker leads");
  await button(page, "See the answers behind these weights").click();
  await sees(page, "Your answers agree with each other");
});

test("criteria can be put in order instead", async (page) => {
  await paste(page, OFFERS);
  await answer(
    page,
    "Help me set weights",
    "Put them in order instead",
    /^Holiday \(/,
    /^Salary \(/,
    /^Culture \(/,
    "Use these weights",
  );
  await holds(page, "Weight of Holiday", "52.1");
  await holds(page, "Weight of Commute", "6.25");
});

test("how sure it is comes from a worker, agrees with the binary, and follows an edit", async (page) => {
  await openExample(page, CRM);
  await button(page, "How sure?").click();
  for (const weight of ["20%", "40%"]) {
    await field(page, "Weight of Reporting").fill(weight);
    const { model } = await documentOf(page);
    const { explanation } = JSON.parse(weighpoint(["call", "analyze_robustness"], JSON.stringify(model)));
    assert.match(explanation, /comes first in \d+% of nearby weightings and under \d+ of 19 methods/);
    await sees(page, explanation.slice(0, explanation.indexOf(". ")));
  }
  assert.equal(await page.locator(".results svg.chart").count(), 2);
  assert.equal(page.workers().length, 1);
});

test("a long test shows its progress, leaves the page free, and can be cancelled", async (page) => {
  const row = (option) => [`o${option}`, ...Array.from({ length: 20 }, (_, at) => 1 + ((option * (at + 3) ** 2) % 97))];
  const headings = ["Option", ...Array.from({ length: 20 }, (_, at) => `c${at}`)];
  await paste(page, [headings, ...Array.from({ length: 60 }, (_, option) => row(option))].join("\n"));
  await button(page, "How sure?").click();
  await field(page, "How many").selectOption("1000000");
  await page.waitForFunction(() => document.querySelector("progress")?.value > 0);
  const [worker] = page.workers();
  await button(page, "Cancel").click();
  await sees(page, "Cancelled.");
  await field(page, "How many").selectOption("10000");
  await sees(page, "of nearby weightings and under");
  assert.ok(page.workers().length === 1 && page.workers()[0] === worker);
});

test("three methods are up front, and the others bring their own settings", async (page) => {
  await openExample(page, "Which job offer should I take?");
  const methods = () => field(page, "Rank by").locator("option").count();
  assert.equal(await methods(), 3);
  await button(page, "More methods").click();
  await becomes(methods, 20);
  await field(page, "Rank by").selectOption("electre_i");
  await field(page, "Largest shortfall, as a share of the range").fill("1");
  await field(page, "Share of the weight that must agree").fill("0.55");
  await verdictSays(page, "Tinker Labs is alone on the shortlist");
  await sees(page, "An arrow runs from an option to each that it outranks.");
  await field(page, "Rank by").selectOption("promethee_ii");
  const salary = page.getByRole("group", { name: "Salary" });
  await field(salary, "Preference").selectOption("u_shape");
  await verdictSays(page, 'The u_shape preference of "Salary" needs q.');
  await field(salary, "Ignore gaps up to").fill("£30k");
  await verdictSays(page, "Tinker Labs leads City Council");
});
