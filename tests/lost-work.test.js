// Work is never lost unseen: not to a double click, a switch, a reload or the browser's storage.

import assert from "node:assert/strict";
import {
  becomes,
  button,
  doubleClick,
  downloaded,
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
  settled,
  verdictSays,
} from "./support/browser.js";
import { table } from "./support/project.js";

const test = pageTests();
const LAWSUIT = "Should we settle";
const titles = (page, expected) => becomes(() => page.locator(".recent strong").allInnerTexts(), expected);

async function keep(page, ...names) {
  for (const name of names) {
    await openExample(page, "Which CRM");
    await field(page, "Title").fill(name);
    await saved(page);
    await goHome(page);
  }
}

async function saveTests(page, ...seats) {
  await paste(page, table("rules-seats.csv"));
  await field(page, "Region").fill("US");
  for (const count of seats) {
    await field(page, "Seats").fill(count);
    await doubleClick(button(page, "Save as a test"));
  }
}

test("a double click on Delete removes one decision, which waits in the bin", async (page) => {
  await keep(page, "Alpha", "Beta", "Gamma");
  await doubleClick(button(page, "Delete Gamma"));
  await titles(page, ["Beta", "Alpha"]);
  await button(page, "Undo").waitFor();
  await doubleClick(button(page, "Delete Alpha"));
  await titles(page, ["Beta"]);
  await page.reload();
  await page.getByText("Bin (2)").click();
  await button(page, "Bring back Gamma").click();
  await titles(page, ["Gamma", "Beta"]);
  await doubleClick(button(page, "Empty the bin"));
  await sees(page, "Bin (1)");
  await button(page, "Yes, delete them for good").click();
  await page.getByText("Bin (").waitFor({ state: "detached" });
  await titles(page, ["Gamma", "Beta"]);
});

test("a double click saves one test, accepts one change and answers one question", async (page) => {
  await saveTests(page, "60", "70");
  await becomes(() => field(page, "Saved tests").getByRole("listitem").count(), 2);
  await field(page, "Discount of rule 4").fill("17%");
  const accept = page.getByRole("button", { name: /^Accept/ });
  await becomes(() => accept.count(), 2);
  await doubleClick(accept.first());
  await settled(page);
  assert.equal(await accept.count(), 1);

  await goHome(page);
  await openExample(page, "Which CRM");
  await button(page, "Help me set weights").click();
  await doubleClick(page.locator(".answers button").first());
  await sees(page, "2 of 10");
  await button(page, "Put them in order instead").click();
  await button(page, "Compare pairs instead").click();
  await sees(page, "2 of 10");
});

test("a press counts when its button moves away before it ends, and not when the pointer does", async (page) => {
  await openExample(page, "Which CRM");
  const settings = page.getByRole("button", { name: /^Settings of/ }).first();
  async function press(meanwhile) {
    await settings.hover();
    await page.mouse.down();
    await meanwhile();
    await page.mouse.up();
    return settings.getAttribute("aria-expanded");
  }
  assert.equal(await press(() => page.mouse.move(5, 5)), "false");
  const growTheVerdict = () => field(page, "Verdict").evaluate((bar) => (bar.style.paddingBottom = "80px"));
  assert.equal(await press(growTheVerdict), "true");
});

test("a switch gives back what it set aside", async (page) => {
  await openExample(page, LAWSUIT);
  const chances = () => page.locator(".outline .probability input").evaluateAll((all) => all.map((own) => own.value));
  const before = await chances();
  await page
    .getByRole("button", { name: /make it a decision/ })
    .first()
    .click();
  await button(
    page,
    await page.getByRole("button", { name: /follows Go to.*make it a chance/ }).getAttribute("aria-label"),
  ).click();
  await becomes(chances, before);

  await goHome(page);
  await paste(page, table("rules-seats.csv"));
  await settle(page, "Allowed values of Region", "EU, UK, US");
  for (const label of ["Number", "Text"]) await page.getByLabel(/^Kind of Region/).selectOption({ label });
  await holds(page, "Allowed values of Region", "EU, UK, US");
});

test(
  "a name that is being typed is not called saved, survives a reload, and has its own undo and Escape",
  async (page) => {
    await openExample(page, LAWSUIT);
    await field(page, "Title").fill("Ours");
    await saved(page);
    await field(page, "Name of fees").focus();
    await page.keyboard.type("x");
    await sees(page, "Not saved yet");
    await page.keyboard.press("ControlOrMeta+Z");
    await holds(page, "Name of fees", "fees");
    await holds(page, "Title", "Ours");
    await page.keyboard.type("oops");
    await page.keyboard.press("Escape");
    await holds(page, "Name of fees", "fees");
    await saved(page);

    await field(page, "Name of fees").fill("costs");
    const asked = page.waitForEvent("dialog").then((dialog) => dialog.dismiss());
    await page.evaluate(() => void setTimeout(() => location.reload()));
    await asked;
    await saved(page);
    await page.reload();
    await holds(page, "Name of costs", "costs");

    await goHome(page);
    await button(page, "Rename Ours").click();
    await field(page, "New name").fill("Theirs");
    await page.keyboard.press("Escape");
    await titles(page, ["Ours"]);
  },
  { notInFirefox: "its driver answers the question before leaving by itself" },
);

test("the record form lasts until it is recorded or cancelled, and never rejects its choice", async (page) => {
  await openExample(page, "Which CRM");
  await button(page, "Record this decision").click();
  await holds(page, "About", "OTHER");
  await field(page, "Choice").fill("northdesk");
  await holds(page, "Rejected, one a line", "Pipewise\nClientry");
  await field(page, "Choice").fill("None of them");
  await holds(page, "Rejected, one a line", "Pipewise\nNorthdesk\nClientry");
  await field(page, "Rejected, one a line").fill("Pipewise\nNorthdesk\nWaiting");
  await field(page, "Choice").fill("Northdesk");
  await holds(page, "Rejected, one a line", "Pipewise\nWaiting");
  await field(page, "Prediction").fill("Live by March");
  await button(page, "Record this decision").click();
  await button(page, "Save a copy").click();
  await saved(page);
  await goHome(page);
  await page.locator(".recent a").click();
  await holds(page, "Prediction", "Live by March");
  await page.reload();
  await holds(page, "Choice", "Northdesk");
  await button(page, "Cancel").click();
  await button(page, "Record this decision").click();
  await holds(page, "Prediction", "");
});

test("a table pasted into an empty matrix takes its place, title and notes", async (page) => {
  await button(page, "decision matrix").click();
  await field(page, "Title").fill("Our CRM");
  await field(page, "Notes").fill("Asked sales.");
  await field(page, "Option 1 name").focus();
  await saved(page);
  await paste(page, table("01-crm-criteria-rows.csv"));
  await verdictSays(page, "Pipewise leads");
  await holds(page, "Notes", "Asked sales.");
  await saved(page);
  await goHome(page);
  await titles(page, ["Our CRM"]);
});

test("an input added later fails no saved test, whose inputs can be changed", async (page) => {
  await saveTests(page, "60");
  await button(page, "Add input").click();
  await verdictSays(page, "The saved test passes");
  await field(page, "Saved tests")
    .getByRole("button", { name: /^Show it/ })
    .click();
  await field(page, "Seats").fill("5");
  await page.getByRole("button", { name: /^Update the test/ }).click();
  await field(page, "Seats").fill("61");
  await field(page, "Saved tests")
    .getByRole("button", { name: /^Show it/ })
    .click();
  await holds(page, "Seats", "5");
});

test("the page says when the browser has not promised to keep its storage, and what to do", async (page) => {
  await page.addInitScript(() => {
    const isKept = async () => localStorage.getItem("promise") === "given";
    Object.assign(navigator.storage, { persisted: isKept, persist: isKept });
  });
  await page.reload();
  await keep(page, "Alpha");
  await page.getByText("kept only until the browser clears them").click();
  assert.match((await downloaded(page, "Save a back-up")).buffer.toString(), /Alpha/);
  await page.locator(".recent a").click();
  await button(page, "Saved in this browser, for now").click();
  await sees(page, "Safari does after seven days");
  await button(page, "Install the page").click();
  await sees(page, "Add to Home Screen");
  await button(page, "Ask it to keep them").click();
  await sees(page, "The browser said no.");
  await page.evaluate(() => localStorage.setItem("promise", "given"));
  await button(page, "Ask it to keep them").click();
  await button(page, "Saved on this device").waitFor();
  await page.keyboard.press("Escape");
});

test("only a browser that puts no question to the person is asked for its promise unbidden", async (page) => {
  await page.evaluate(() => {
    navigator.storage.persist = async () => sessionStorage.setItem("asked", "yes");
  });
  await keep(page, "Alpha");
  const [asked, agent] = await page.evaluate(() => [sessionStorage.getItem("asked"), navigator.userAgent]);
  assert.equal(asked, agent.includes("Firefox/") ? null : "yes");
});

test(
  "a linked file follows each change, and another's change to it is never written over unasked",
  async (page) => {
    // A file of the site's own stands in for the one that a person would pick.
    await page.addInitScript(() => {
      window.showSaveFilePicker = async () =>
        (await navigator.storage.getDirectory()).getFileHandle("crm.json", { create: true });
    });
    const read = () => page.evaluate(async () => (await (await showSaveFilePicker()).getFile()).text());
    const titleOnDisk = async () => JSON.parse((await read()) || "{}").title;
    const retitleOnDisk = async (title) =>
      page.evaluate(
        async (text) => {
          const stream = await (await showSaveFilePicker()).createWritable();
          await stream.write(text);
          await stream.close();
        },
        JSON.stringify({ ...JSON.parse(await read()), title }),
      );
    await page.reload();
    await openExample(page, "Which CRM");
    await button(page, "Export").click();
    await button(page, "Save to a linked file").click();
    await sees(page, "Saved to crm.json");
    await page.reload();
    await field(page, "Title").fill("Mine");
    await becomes(titleOnDisk, "Mine");
    await sees(page, "Saved to crm.json");

    await retitleOnDisk("Theirs");
    await field(page, "Title").fill("Mine again");
    await sees(page, "Something else has changed it.");
    assert.equal(await titleOnDisk(), "Theirs");
    await button(page, "Use the file's version").click();
    await holds(page, "Title", "Theirs");
    await button(page, "Undo").click();
    await becomes(titleOnDisk, "Mine again");
    await button(page, "Saved to crm.json").click();
    await button(page, "Unlink the file").click();
    await page.keyboard.press("Escape");
    await hasFocus(page, "Saved in this browser, for now");
  },
  { notInFirefox: "it cannot link files" },
);
