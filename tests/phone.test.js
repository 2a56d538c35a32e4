import assert from "node:assert/strict";
import {
  becomes,
  button,
  field,
  holds,
  openExample,
  PHONE,
  pageTests,
  sees,
  settled,
  tap,
  verdictSays,
} from "./support/browser.js";
import { exampleIds } from "./support/project.js";

const test = pageTests();

/** What is cut off at the side, and what is too small to read. */
const misfits = (page) =>
  page.evaluate(() => {
    const isShown = (element) => element.checkVisibility();
    const wide = [...document.querySelectorAll("html, .pane, .grid, .picture, .tabs")].filter(
      (own) => isShown(own) && own.scrollWidth > own.clientWidth + 1,
    );
    const cut = [...document.querySelectorAll(".grid td:not(.name) input")].filter(
      (own) => isShown(own) && own.scrollWidth > own.clientWidth + 1,
    );
    const small = [...document.querySelectorAll("svg.chart")].filter(
      (own) => isShown(own) && own.getBoundingClientRect().width < 0.79 * own.viewBox.baseVal.width,
    );
    return [...wide, ...cut, ...small].map((own) => own.outerHTML.slice(0, 120));
  });

test(
  "on every tab of every example, no grid, tree or chart is cut off or shrunk too far",
  async (page, site) => {
    const found = [];
    for (const id of exampleIds()) {
      await page.goto(`${site.address}#example=${id}`);
      await page.reload();
      await settled(page);
      found.push(...(await misfits(page)).map((own) => `${id}: ${own}`));
      await tap(button(page, "Results"));
      for (const tab of await page.locator(".results .tabs button").allTextContents()) {
        if (tab === "How sure?") continue;
        await tap(button(page, tab));
        await settled(page);
        found.push(...(await misfits(page)).map((own) => `${id}, ${tab}: ${own}`));
      }
    }
    assert.deepEqual(found, []);
  },
  PHONE,
);

test(
  "a matrix shows one criterion at a time, under a verdict that folds to a line",
  async (page) => {
    await openExample(page, "Which CRM");
    const top = async (target) => (await target.boundingBox()).y;
    assert.ok((await top(page.getByRole("main"))) < 844 / 4);
    await sees(page, "Criterion 1 of 5");
    for (const _ of [2, 3]) await tap(button(page, "Next criterion"));
    await field(page, "Weight of Reporting").fill("40");
    await verdictSays(page, "Northdesk leads");
    await field(page, "Notes").scrollIntoViewIfNeeded();
    assert.equal(await top(field(page, "Verdict")), 0);
    await tap(button(page, "The whole verdict"));
    await button(page, "Record this decision").waitFor();
    await tap(button(page, "Add criterion"));
    await sees(page, "Criterion 6 of 6");
    await tap(button(page, "Show all"));
    await holds(page, "Weight of Reporting", "40");
  },
  PHONE,
);

test(
  "rules are shown one at a time, and a case turns to the one that decides it",
  async (page) => {
    await openExample(page, "What does this customer pay?");
    await page.getByText(/^Rule \d of \d/).waitFor();
    await page.locator("#rules td.won").first().waitFor();
    await tap(button(page, "Add rule"));
    await page.getByText(/^Rule (\d+) of \1$/).waitFor();
  },
  PHONE,
);

test(
  "a figure gets the digits, with a key for letters, and a name gets letters",
  async (page) => {
    await openExample(page, "Which CRM");
    const mode = (name) => field(page, name).getAttribute("inputmode");
    assert.equal(await mode("Option 1 name"), null);
    await tap(field(page, "Pipewise, Ease of use"));
    assert.equal(await mode("Pipewise, Ease of use"), "decimal");
    await tap(button(page, "Type letters and signs"));
    await becomes(() => mode("Pipewise, Ease of use"), "text");
    await page.keyboard.type(" to 5");
    await holds(page, "Pipewise, Ease of use", "4 to 5");
  },
  { ...PHONE, notInFirefox: "its driver has no touch screen" },
);
