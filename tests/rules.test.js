import assert from "node:assert/strict";
import {
  becomes,
  button,
  field,
  goHome,
  holds,
  openExample,
  pageTests,
  paste,
  saved,
  sees,
  settle,
  verdictSays,
} from "./support/browser.js";
import { ROOT, table, weighpoint } from "./support/project.js";

const test = pageTests();
const PRICING = "What does this customer pay?";
const marked = (page, mark) =>
  page.locator(`#rules td.${mark} input`).evaluateAll((cells) => cells.map((it) => it.ariaLabel));

test("a pasted pricing table is tried, checked, mended, tested and handed to an agent", async (page) => {
  await paste(page, table("rules-seats.csv"));
  await sees(page, "Outputs: Plan (text) and Discount (number)");
  await holds(page, "Region of rule 3", "EU, UK");

  await field(page, "Seats").fill("60");
  await field(page, "Region").fill("US");
  await sees(field(page, "Result"), 'Plan "Business", Discount 15%');
  assert.equal((await marked(page, "won"))[0], "Name of rule 4");
  assert.deepEqual(await marked(page, "failed"), ["Seats of rule 1", "Seats of rule 2", "Region of rule 3"]);
  await button(page, "Save as a test").click();
  await field(page, "Name of test 1").fill("Acme");

  await sees(field(page, "Checks"), 'Rule "5" can never fire: rule "4" catches it first.');
  await button(page, 'Show it: No rule covers Seats 50, with Region "EU" or "UK".').click();
  await holds(page, "Seats", "50");
  await sees(field(page, "Result"), "No match");

  await field(page, "When several rules match").selectOption("Only one rule may match");
  await page.getByRole("button", { name: 'Show it: Rules "4" and "5" both match' }).click();
  await sees(field(page, "Result"), "and only one may");
  await field(page, "When several rules match").selectOption("All matches");
  await sees(field(page, "Result"), 'Discount 15%; Plan "Enterprise"');
  await field(page, "When several rules match").selectOption("The first match wins");

  await field(page, "Seats of rule 3").fill(">== 50");
  await verdictSays(page, 'The test of "Seats" in rule "3" has an unexpected "="');
  await field(page, "Seats of rule 3").fill("50+");
  await field(page, "Seats of rule 5").click();
  await button(page, "Move rule up").click();
  await settle(page, "Allowed values of Region", "EU, UK, US");
  await verdictSays(page, "Every input is covered, and every rule can fire.");

  await field(page, "Discount of rule 5").fill("17.5%");
  await sees(field(page, "Saved tests"), "Expected Discount 15%, but got Discount 17.5%.");
  await button(page, "Accept: Acme").click();
  await verdictSays(page, "The saved test passes.");

  await saved(page);
  await page.reload();
  await holds(page, "Discount of rule 5", "17.5%");
  await button(page, "Share").click();
  const report = JSON.parse(weighpoint(["solve", await field(page, "Link").inputValue(), "--json"]));
  assert.deepEqual([report.findings, report.tests[0].actual], [[], { Plan: "Business", Discount: 0.175 }]);
});

test("a table is built from nothing with forms, a profile and a default", async (page) => {
  await button(page, "rule table").click();
  await button(page, "Add setting").click();
  await field(page, "Value of setting").fill("$50");
  await field(page, "amount of rule 1").fill(">= profile.setting");
  await field(page, "result of rule 1").fill("Free");
  await field(page, "result of rule 2").fill('="Add " + string(profile.setting - amount)');
  await settle(page, "Name of setting", "free from");
  await settle(page, "Name of amount", "order total");
  await holds(page, "result of rule 2", '"Add " + string(profile.free from - order total)');
  await button(page, "Add input").click();
  await settle(page, "Name of input", "result");
  await settle(page, "Name of order total", "result");
  await sees(page, 'The name "result" is taken.');
  await holds(page, "Name of order total", "order total");
  await button(page, "Undo").click();
  await field(page, "Kind of input").selectOption("Yes or no");
  await field(page, "input of rule 2").fill("yes");
  await field(page, "Otherwise, result").fill("Ask us");
  await field(page, "order total").fill("49.90");
  await sees(field(page, "Result"), "Fill in input too.");
  await field(page, "input").selectOption("yes");
  await sees(field(page, "Result"), '"Add 0.1"');
  await field(page, "input").selectOption("no");
  await sees(field(page, "Result"), '"Ask us"');

  await button(page, "Add a column for other conditions").click();
  await field(page, "And also of rule 1").fill("1 / (order total - 60) > 0");
  await field(page, "order total").fill("60");
  await sees(field(page, "Result"), 'The condition in rule "1" divides by zero');
  await becomes(async () => (await marked(page, "broken"))[0], "Name of rule 1");
});

test("the worked example has a hole to find, and a DMN file opens", async (page) => {
  await openExample(page, PRICING);
  await verdictSays(page, "seats 50");
  await field(page, "seats of rule 5").fill(">= 50");
  await verdictSays(page, "Every input is covered");
  await page.getByRole("link", { name: "home" }).click();
  await page.getByLabel("Open a file").setInputFiles(`${ROOT}/engine/tests/dmn/parcel.dmn`);
  await field(page, "Parcel.Net Weight").fill("3");
  await field(page, "Parcel.Zone").selectOption("Abroad");
  await sees(field(page, "Result"), "Fee 12.3");
});

test("in a long table the winning row scrolls into view", async (page) => {
  const rows = Array.from({ length: 1000 }, (_, row) => `${row * 10}..${row * 10 + 9}\t${row}`);
  await paste(page, ["Seats\tPrice", ...rows].join("\n"));
  await field(page, "Seats").fill("7775");
  await becomes(() => marked(page, "won").then((cells) => cells[0]), "Name of rule 778");
});

const tabbed = (text) => text.replaceAll(" / ", "\n").replaceAll("|", "\t");

test("each pasted, copied or new rule table has an id of its own", async (page) => {
  const id = "discount-by-customer-type-region";
  for (const expected of [id, `${id}-2`]) {
    await paste(page, tabbed("Customer type|Region|Discount / Gold|EU|15% / Gold|US|12%"));
    await holds(page, "Id", expected);
    await saved(page);
    await goHome(page);
  }
  for (const expected of ["rules", "rules-2"]) {
    await button(page, "rule table").click();
    await holds(page, "Id", expected);
    await field(page, "result of rule 1").fill("Yes");
    await saved(page);
    await goHome(page);
  }
  await page
    .getByRole("button", { name: /^Duplicate/ })
    .first()
    .click();
  await page.getByRole("link", { name: "(copy)" }).click();
  await holds(page, "Id", "rules-2-2");
});

test("Checks tells of ranges that run into each other, and says what it did not look for", async (page) => {
  await paste(page, tabbed("Total|Discount / $0-$99.99|0% / $100-$500|5% / $400+|8%"));
  await sees(field(page, "Checks"), 'Rules "2" and "3" both match Total from $400 to $500.');
  await field(page, "Total of rule 3").fill("$600+");
  await sees(field(page, "Checks"), "No rule covers Total above $500 and below $600.");
  await field(page, "Total of rule 3").fill("$500.01+");
  await sees(page, "No gaps, unreachable rules or ranges that run into each other were found.");
  await field(page, "When several rules match").selectOption("All matches");
  await sees(page, "Gaps and overlaps were not looked for");
  await field(page, "Total of rule 3").fill(">== 5");
  await sees(page, "Mend the fault to have the rules checked.");
});

test("a bare number among percentages is a percentage, in a cell and in a case", async (page) => {
  await paste(page, tabbed("Margin|Member|then Discount|Fee / < 5%|Yes|0%|$4.90 / >= 5%|Yes|8%|$0 / any|No|0%|$9"));
  await field(page, "Discount of rule 1").fill("3");
  await sees(page, "Read as 3%");
  await field(page, "Margin").fill("4");
  await sees(page, "Read as 4%");
  await field(page, "Member").selectOption("yes");
  await sees(field(page, "Result"), "Discount 3%, Fee $4.90");
  await sees(field(page, "Result"), "Margin is 4% (< 5%) and Member is Yes");
  await button(page, "Save as a test").click();
  await holds(page, "Name of test 1", "Margin 4%, Member Yes");
  await sees(field(page, "Saved tests"), "Discount 3%, Fee $4.90.");
});

test("a percentage among bare numbers is a question, and a blank row does not count", async (page) => {
  await paste(page, tabbed("Seats|Discount / 1-9 units|3 / 10+ units|4"));
  await field(page, "Discount of rule 2").fill("8%");
  await sees(field(page, "Checks"), "3 is 300%. Did you mean 3%?");
  await field(page, "Discount of rule 1").fill("3%");
  await field(page, "Seats of rule 2").fill("10-19 units");
  await button(page, "Add rule").click();
  await sees(page, 'Rule "3" is blank, so it does not count.');
  await verdictSays(page, "No rule covers Seats 20 units or more.");
  await field(page, "Seats").fill("25 units");
  await sees(field(page, "Result"), "No match");
});
