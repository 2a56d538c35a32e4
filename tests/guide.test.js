import assert from "node:assert/strict";
import {
  allowAgents,
  becomes,
  button,
  field,
  goHome,
  HOME_BOX,
  hasFocus,
  holds,
  inPage,
  PHONE,
  pageTests,
  paste,
  saved,
  sees,
  spill,
  tap,
  verdictSays,
} from "./support/browser.js";
import { figure, goThrough, heading, QUESTION, word } from "./support/guide.js";

const test = pageTests();

async function ask(page, question, ...options) {
  await field(page, HOME_BOX).fill(question);
  await page.keyboard.press("Enter");
  await heading(page, "What are you choosing between?");
  for (const [at, name] of options.entries()) await page.getByRole("textbox").nth(at).fill(name);
  await button(page, "Next").click();
}

test(
  "on a phone, a question leads to a verdict on three offers and five criteria in under 45 taps",
  async (page) => {
    let taps = 0;
    const look = async () => {
      assert.equal(await spill(page), 0);
      const words = await page.locator(".guide form").allInnerTexts();
      assert.doesNotMatch(words.join(), /criteri|weight|matrix|normali[sz]|benefit|scale/i);
    };
    await goThrough(page, (target) => ++taps && tap(target), look);
    // By hand, with 137, 77, 47, 27 and 12 parts for the five differences, and words stretched to match.
    await verdictSays(page, "Tinker Labs leads Harbor Bank, 0.90 to 0.58");
    assert.ok(taps < 45, `${taps} taps`);

    await tap(button(page, "Full editor"));
    await holds(page, "Tinker Labs, Salary", "64,000");
    await tap(button(page, "JSON"));
    const { model, guide } = JSON.parse(await field(page, "Document as JSON").inputValue());
    assert.equal(guide, undefined);
    assert.ok(model.criteria.every(({ scale }) => scale.levels ?? "best" in scale));
  },
  PHONE,
);

test("nothing is lost on Back, Forward, a reload or a visit to the home screen", async (page) => {
  await goThrough(page);
  await saved(page);
  await page.reload();
  await verdictSays(page, "Tinker Labs leads");
  await page.goBack();
  await heading(page, "Which difference matters most?");
  await button(page, "Back").click();
  await becomes(() => figure(page, "Harbor Bank").inputValue(), "55");
  await page.goBack();
  await heading(page, "People");
  assert.ok(await word(page, "Harbor Bank", "Fair").isChecked());
  await word(page, "Harbor Bank", "Great").check();
  await saved(page);
  await goHome(page);
  await page.locator(".recent a", { hasText: QUESTION }).click();
  assert.ok(await word(page, "Harbor Bank", "Great").isChecked());
  for (const _ of ["People", "Growth", "The work", "Salary"]) await button(page, "Back").click();
  await field(page, "Salary").uncheck();
  await field(page, "Salary").check();
  await button(page, "Next").click();
  await becomes(() => figure(page, "Tinker Labs").inputValue(), "64,000");
  await button(page, "Rate it in words").click();
  await button(page, "Give the real figures").click();
  await becomes(() => figure(page, "Tinker Labs").inputValue(), "64,000");
});

test("Back from the full editor returns to the guide, unless that would undo an edit", async (page) => {
  await goThrough(page);
  await button(page, "Explore and change it").click();
  await page.goBack();
  await button(page, "Explore and change it").click();
  await field(page, "Weight of Salary").fill("90");
  await saved(page);
  await page.goBack();
  await page.locator(".recent a", { hasText: QUESTION }).click();
  await holds(page, "Weight of Salary", "90");
});

test("it is done by keyboard alone, with a point of one's own, and the verdict is announced", async (page) => {
  const keys = async (...steps) => {
    for (const step of steps)
      await (/^(Tab|Enter|Space|Arrow)/.test(step) ? page.keyboard.press(step) : page.keyboard.type(step));
  };
  await field(page, HOME_BOX).focus();
  await keys("Should we get a cat or a dog?", "Enter");
  await hasFocus(page, "What are you choosing between?");
  await keys("Tab", "Cat", "Enter", "Dog", "Enter", "Enter");
  await hasFocus(page, "What matters to you?");
  await field(page, "Add your own").focus();
  await keys("Comp");
  await saved(page);
  await page.reload();
  await field(page, "Add your own").press("End");
  await keys("any", "Enter", "Enter");
  await hasFocus(page, "Company");
  await keys("Tab", "ArrowRight", "Tab", "ArrowRight", "ArrowRight", "ArrowRight", "Enter");
  await hasFocus(page, "The verdict");
  await verdictSays(page, "Dog leads Cat");
  assert.equal(await field(page, "Verdict").getAttribute("aria-live"), "polite");
});

test("a step says what it lacks, and guesses nothing", async (page) => {
  await ask(page, "Which used car should we buy?", "Estate");
  await sees(page.getByRole("alert"), "Name at least two.");
  await page.getByRole("textbox").nth(2).fill("Hatchback");
  await button(page, "Next").click();
  await field(page, "Add your own").fill("Seats");
  await button(page, "Next").click();
  await button(page, "Give the real figures").click();
  await figure(page, "Estate").fill("many");
  await button(page, "See the verdict").click();
  await sees(page.getByRole("alert"), '"many" is not a figure');
  await figure(page, "Estate").fill("5-7k");
  await figure(page, "Hatchback").fill("4");
  await sees(page.getByRole("alert"), "Say whether more or less is better.");
  await field(page, "More is better").check();
  await sees(page.getByRole("alert"), "read as anything from 4 to 7,000");
  await button(page, "That is right").waitFor();
  await figure(page, "Estate").fill("5-7");
  await button(page, "See the verdict").click();
  await verdictSays(page, "Estate leads");
});

test("a pasted question starts it too, and a technical decision suggests predictions", async (page) => {
  await paste(page, "Postgres or MongoDB for the orders service?");
  await heading(page, "What are you choosing between?");
  for (const [at, name] of ["Postgres", "MongoDB"].entries()) await page.getByRole("textbox").nth(at).fill(name);
  await button(page, "Next").click();
  await holds(page, "Suggestions for", "database");
  await page.getByRole("checkbox").first().check();
  await button(page, "Next").click();
  await word(page, "Postgres", "Great").check();
  await word(page, "MongoDB", "Not sure").check();
  await button(page, "See the verdict").click();
  await button(page, "Record this decision").click();
  const suggestion = page.locator("form.record li button").first();
  await suggestion.click();
  await holds(page, "Prediction", await suggestion.innerText());
  await button(page, "Record").click();
  await sees(page, "Recorded in the journal");
});

test("what an agent makes of a guided decision is shown in the full editor, and not written over", async (page) => {
  await allowAgents(page, "Edit");
  await page.getByText("Begin from a template").click();
  await button(page, "A car").click();
  await heading(page, "What are you choosing between?");
  const { revision, document } = await inPage(page, "read_page", {});
  const model = {
    options: ["Van", "Bus"],
    criteria: [{ name: "Room", weight: 1 }],
    scores: { Van: { Room: 1 }, Bus: { Room: 4 } },
  };
  await inPage(page, "edit_page", { revision, document: JSON.stringify({ ...document, model }) });
  await verdictSays(page, "Bus leads");
});
