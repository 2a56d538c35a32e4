import assert from "node:assert/strict";
import { button, field, holds, pageTests, paste, saved, sees, verdictSays } from "./support/browser.js";
import { filePath } from "./support/project.js";

const test = pageTests();
const T = `Which vendor?
Criteria\tWeight\tAcme\tBorealis\tCobalt
Features\t30%\t8\t9\t6
Support\t20%\t7\t6\t9
Security\t15%\t9\t8\t7
Price\t35%\t$12,000\t$18,500\t$9,000`;
const MINUTES = "Minutes of the meeting,,,,,\n,,Oak,,Elm,\nStrength,3,4,17,2,23\nFinish,2,3,41,5,8\n";

const cell = (page, address) => page.locator(`[data-at="${address}"]`);
const choose = (page, part) => page.getByRole("radio", { name: part }).check();
const previews = (page, text) => sees(field(page, "Preview"), text);

test("a pasted price counts against the dearest vendor", async (page) => {
  await paste(page, T);
  await verdictSays(page, "Acme leads Cobalt, 0.66 to 0.55");
  await saved(page);
  await page.reload();
  await verdictSays(page, "Acme leads Cobalt, 0.66 to 0.55");
  await sees(page.getByRole("button", { name: "Price is better when" }), "assumed");
});

test("an unreadable sheet is mended by pointing", async (page) => {
  await paste(page, MINUTES);
  // Our best guess has the table the wrong way round.
  await holds(page, "Cells of the options", "A3:A4");
  await cell(page, "C2").dragTo(cell(page, "F2"));
  await holds(page, "Cells of the options", "C2,E2");
  await choose(page, "Criteria");
  await cell(page, "A3").dragTo(cell(page, "A4"));
  await holds(page, "Cells of the scores", "C3:C4,E3:E4");
  await previews(page, "It is a tie");
  await choose(page, "Weights");
  await cell(page, "B3").click();
  await previews(page, "1 cell, for 2 criteria");
  assert(await button(page, "Use this reading").isDisabled());
  await cell(page, "B4").click();
  await previews(page, "Oak leads Elm, 3.60 to 3.20");
  await button(page, "Use this reading").click();
  await verdictSays(page, "Oak leads Elm, 3.60 to 3.20");
});

test("pointing can be left, taken up again and done by keyboard", async (page) => {
  await paste(page, MINUTES);
  await holds(page, "Cells of the options", "A3:A4");
  await page.keyboard.press("Escape");
  await holds(page, "Ask a question, or paste a table or link", MINUTES);
  await button(page, "Point at the table").click();
  await field(page, "Cells of the options").clear();
  await previews(page, "Now the options.");
  await field(page, "Cells of the criteria").clear();
  await field(page, "Cells of the options").pressSequentially("C2,E2");
  await field(page, "Cells of the criteria").pressSequentially("A3:A4");
  await field(page, "Cells of the weights").pressSequentially("B3:B4");
  await previews(page, "Oak leads Elm, 3.60 to 3.20");
});

test("a workbook that was read can be corrected, and the correction undone", async (page) => {
  await page.locator("input[type=file]").first().setInputFiles(filePath("pairs-unlabelled.xlsx"));
  await verdictSays(page, "Kayak leads");
  await button(page, "Point at the table").click();
  await holds(page, "Cells of the scores", "C2:C4,E2:E4,G2:G4");
  assert.equal(await cell(page, "B2").getAttribute("class"), "weights");
  await choose(page, "Criteria");
  await cell(page, "A3").click();
  await previews(page, "Raft leads");
  await button(page, "Use this reading").click();
  await verdictSays(page, "Raft leads");
  await button(page, "Undo").click();
  await verdictSays(page, "Kayak leads");
});

test("pointing says so before it replaces edits", async (page) => {
  await paste(page, T);
  await page.getByRole("button", { name: "Features is better when" }).click();
  await button(page, "Point at the table").click();
  await sees(page.getByRole("dialog"), "replaces your edits");
});
