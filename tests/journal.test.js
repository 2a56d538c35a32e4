import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  button,
  field,
  holds,
  nextDownload,
  openExample,
  pageTests,
  paste,
  sees,
  verdictSays,
} from "./support/browser.js";
import { ROOT, weighpoint } from "./support/project.js";

const test = pageTests();
const LOG = `${ROOT}/engine/tests/journal/log.jsonl`;
const openJournal = (page) => page.getByRole("link", { name: "Journal" }).click();

async function download(page, name) {
  const [file] = await Promise.all([nextDownload(page), button(page, name).first().click()]);
  return file.path();
}

async function fillIn(page, problem) {
  await button(page, "Record a decision").click();
  await field(page, "Problem").fill(problem);
  await field(page, "Choice").fill("Yes");
  await field(page, "Prediction").fill("happier users");
}

test(
  "a decision is recorded against its model, falls due, is scored, corrected and exported",
  async (page) => {
    await openExample(page, "Which CRM should we buy?");
    await button(page, "Record this decision").click();
    await holds(page, "Choice", "Pipewise");
    await page.getByRole("radio", { name: "Northdesk" }).check();
    await holds(page, "Rejected, one a line", "Pipewise\nClientry");
    assert.match(await field(page, "Why").inputValue(), /^Overrules the model, which said: Pipewise leads/);
    await sees(page, 'The model chooses "Pipewise", not "Northdesk".');
    await field(page, "Technologies").fill("Northdesk, SSO");
    await button(page, "Add another prediction").click();
    await field(page, "Prediction 2").fill("p99 under 200 ms");
    await field(page, "Confidence 2").fill("180%");
    await field(page, "Known by 2").fill("2020-03-01");
    await button(page, "Record").click();
    await sees(page, "The confidence is 1.8.");
    await field(page, "Confidence 2").fill("80%");
    await button(page, "Record").dblclick();
    await sees(page, /Recorded in the journal as DEC-\d{4}-0001/);
    await field(page, "Weight of Reporting").fill("90%");
    await verdictSays(page, "Northdesk leads");

    await page.getByRole("link", { name: "home" }).click();
    await page.reload();
    await field(page, "Predictions due").getByRole("button", { name: "Enter the outcome" }).click();
    await field(page, "What happened").fill("180");
    await sees(page, "not in units that convert");
    await field(page, "What happened").fill("180 ms");
    await sees(page, "180 ms meets under 200 ms: it scores 100.");
    assert.equal(await field(page, "Accuracy, 0 to 100").count(), 0);
    await button(page, "Record the outcome").click();
    await field(page, "Predictions due").waitFor({ state: "hidden" });

    await openJournal(page);
    await sees(field(page, "Calibration"), /Brier score is 0\.040.*too few outcomes to judge/);
    await page.getByRole("row", { name: "northdesk 1 0 0 100.0 Low" }).waitFor();
    await button(page, "Correct it: p99 under 200 ms").click();
    await field(page, "What happened").fill("0.25 s");
    await page.keyboard.press("Enter");
    await sees(page, "corrected since");
    await sees(field(page, "Calibration"), "0 of 1 prediction came true");
    await button(page, "Add a lesson or change the status").click();
    await field(page, "Lesson").fill("Measure at <b>peak</b>");
    await field(page, "Status").selectOption("Deprecated");
    await button(page, "Add").click();
    await sees(page, "Measure at <b>peak</b>");

    assert.match(
      readFileSync(await download(page, "Save as Markdown"), "utf8"),
      /^---\nstatus: deprecated\n.*Chosen option: "Northdesk".*Partial success, 75.*### What would change it/s,
    );
    const exported = await download(page, "Export");
    const { results } = JSON.parse(weighpoint(["call", "query-decisions", "--journal", exported], "{}"));
    assert.deepEqual([results.length, results[0].chosen_solution], [1, "Northdesk"]);
    assert.ok(
      /-0[23]:30$/.test(results[0].ts) && Math.abs(Date.parse(results[0].ts) - Date.now()) < 600_000,
      results[0].ts,
    );

    await button(page, "Open the model as it was").click();
    await verdictSays(page, "Pipewise leads Northdesk, 3.85 to 3.80");
    await sees(page, "as it was when the decision was recorded");
  },
  { timezoneId: "America/St_Johns" },
);

test("a log is imported once, beside records with the same ids, and can be searched", async (page) => {
  await page.clock.setFixedTime("2026-06-01T12:00:00Z");
  await openJournal(page);
  await fillIn(page, "Ours");
  await button(page, "Record").click();
  await sees(page, "DEC-2026-0001.");
  await page.getByLabel("Import").setInputFiles(LOG);
  await sees(
    page,
    "Added 61 records. Where an id was taken, both records were kept: DEC-2026-0001 is now DEC-2026-0016",
  );
  const once = readFileSync(await download(page, "Export"), "utf8");
  await page.getByLabel("Import").setInputFiles(LOG);
  await sees(page, "Added 0 records. 61 were here already.");
  assert.equal(readFileSync(await download(page, "Export"), "utf8"), once);

  await sees(field(page, "DEC-2026-0001"), "Ours");
  await sees(field(page, "DEC-2026-0016"), "p95 = 240 ms");
  await field(page, "Search").fill("p95 dec-2026-0016");
  await sees(page, /^1 decision$/);
  await field(page, "Search").fill("REDIS");
  await sees(page, /^4 decisions$/);
  await field(page, "Technology").selectOption("redis");
  await field(page, "Showing").selectOption("Superseded");
  await sees(page, /^1 decision$/);
  await sees(page, "Sessions vanish on deploy");
});

test("two tabs record at once, and each sees both", async (page, site) => {
  const tabs = [page, await page.context().newPage()];
  for (const [index, tab] of tabs.entries()) {
    await tab.goto(`${site.address}#journal`);
    await fillIn(tab, `From tab ${index}`);
  }
  await Promise.all(tabs.map((tab) => tab.locator("form.record").evaluate((form) => form.requestSubmit())));
  for (const tab of tabs) await sees(tab, /^2 decisions$/);
  const ids = await page.getByRole("article").evaluateAll((cards) => cards.map((it) => it.ariaLabel.slice(-4)));
  assert.deepEqual(ids.toSorted(), ["0001", "0002"]);

  await button(page, "Enter the outcome: happier users").first().click();
  await field(page, "What happened").fill("they are");
  await field(page, "Accuracy, 0 to 100").fill("95");
  await button(page, "Record the outcome").click();
  await sees(tabs[1], "Success, 95");
});

test("a record that cannot be stored says so, and stays in its form", async (page) => {
  await openJournal(page);
  await fillIn(page, "Kept");
  await page.evaluate(() => {
    IDBObjectStore.prototype.add = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  });
  await button(page, "Record").click();
  await sees(page.getByRole("alert"), "storage is not working");
  await holds(page, "Problem", "Kept");
  await sees(page, "Nothing is recorded yet");
});

async function predict(page, prediction) {
  await openJournal(page);
  await fillIn(page, "Ours");
  await field(page, "Prediction").fill(prediction);
  await button(page, "Record").click();
  await button(page, `Enter the outcome: ${prediction}`).click();
}

test("opposite words are asked about, and a computed score can be overruled", async (page) => {
  await predict(page, "Sales up 10%");
  await field(page, "What happened").fill("Sales down 10%");
  await sees(page, "changes in different directions");
  await field(page, "Accuracy, 0 to 100").waitFor();
  await field(page, "What happened").fill("Sales up 9%");
  await sees(page, "it scores 90.");
  await button(page, "Score it yourself").click();
  await field(page, "Accuracy, 0 to 100").fill("60");
  await button(page, "Record the outcome").click();
  await sees(page, "Partial success, 60");
});

test("a proposal keeps its deciders and consequences, and a yes or no is scored", async (page) => {
  await openJournal(page);
  await fillIn(page, "Ours");
  await field(page, "Decided by").fill("Ana, Ben");
  await field(page, "Consequences, one a line").fill("Stale reads");
  await field(page, "Stage").selectOption("Proposed");
  await button(page, "Record").click();
  const card = page.getByRole("article");
  for (const text of ["Proposed", "Ana, Ben", "Stale reads"]) await sees(card, text);
  assert.ok(!(await card.textContent()).includes("Latency"));

  await button(page, "Enter the outcome: happier users").click();
  await button(page, "It did not come true").click();
  await sees(page, "it scores 0.");
  await button(page, "Record the outcome").click();
  await sees(card, "Failed, 0");

  await field(page, "Search").fill("stale nobody");
  await sees(page, /^0 decisions$/);
  await field(page, "Search").fill("stale happier ben");
  await field(page, "Showing").selectOption("Proposed");
  await sees(page, /^1 decision$/);
});

test("a date is scored against how far ahead it was", async (page) => {
  await page.clock.setFixedTime("2026-03-01T12:00:00Z");
  await predict(page, "Live by 9 June 2026");
  await field(page, "What happened").fill("2026-07-09");
  await sees(page, /30 days after 2026-06-09, which was \d+ days ahead: it scores 70/);
  await button(page, "Record the outcome").click();
  await sees(page, "Partial success, 70");
});

test("choosing an option that the model rules out, or lacks, draws a remark", async (page) => {
  await openExample(page, "Which laptop is best within budget?");
  await button(page, "Record this decision").click();
  await page.locator("form.record").getByRole("radio").last().check();
  await sees(page, "The model rules out");
  await field(page, "Choice").fill("A typewriter");
  await sees(page, "is not among the model's options");
});

test(
  "a German browser reads 2.000 € as two thousand",
  async (page) => {
    await predict(page, "under 2.000 €");
    await field(page, "What happened").fill("950 €");
    await button(page, "Record the outcome").click();
    await sees(page, "Success, 100");
  },
  { locale: "de-DE" },
);

test("an English browser asks what 2.000 € is", async (page) => {
  await predict(page, "under 2.000 €");
  await field(page, "What happened").fill("950 €");
  await sees(page, "could mean 2 or 2000");
  await field(page, "Accuracy, 0 to 100").waitFor();
});

test("the record form follows the model, and keeps what the person wrote", async (page) => {
  await paste(page, "Criterion,Weight,Oak,Elm\nStrength,3,4,2\nFinish,2,3,5");
  await button(page, "Record this decision").click();
  await holds(page, "Choice", "Oak");
  await field(page, "Problem").fill("Which wood?");
  await field(page, "Why").fill("It lasts.");
  await field(page, "Weight of Finish").fill("9");
  await holds(page, "Choice", "Elm");
  await holds(page, "Why", "It lasts.");
  await button(page, "Record").click();
  await sees(page, "Recorded in the journal");
  await page.getByRole("link", { name: "home" }).click();
  await page.getByRole("link", { name: "Journal" }).click();
  await page.getByRole("button", { name: /open the model/i }).click();
  await holds(page, "Weight of Finish", "9");
});
