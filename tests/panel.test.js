// A tender scored by five evaluators, each in a browser of their own, from the invitations to the debriefs.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  button,
  downloaded,
  field,
  openExample,
  pageTests,
  paste,
  saved,
  sees,
  verdictSays,
} from "./support/browser.js";
import { ROOT, weighpoint } from "./support/project.js";

const test = pageTests();
const { members, agreed, aggregation, ...TENDER } = JSON.parse(
  readFileSync(join(ROOT, "engine/assets/examples/tender.weighpoint.json"), "utf8"),
);
const VIEW = "Member's view";

async function invite(page, name) {
  await field(page, "Their name or role").fill(name);
  await button(page, "Copy their link").click();
  return field(page, "Link to their view").inputValue();
}

async function score(page, { name, scores }) {
  await sees(field(page, VIEW), `This is the view of ${name}.`);
  assert.equal(await page.locator(".invalid, [aria-invalid=true]").count(), 0);
  for (const [option, row] of Object.entries(scores)) {
    for (const [criterion, cell] of Object.entries(row)) {
      await field(page, `${option}, ${criterion}`).fill(cell.note ? `${cell.value} // ${cell.note}` : cell);
    }
  }
}

async function sendBack(page) {
  await button(page, "Copy a link to send back").click();
  return field(page, "Link to your view").inputValue();
}

async function exported(page, name, prepare = async () => {}) {
  await button(page, "Export").click();
  await prepare();
  const file = await downloaded(page, name);
  return { name: file.name, text: file.buffer.toString() };
}

test("five evaluators score a tender", async (page, site) => {
  await paste(page, JSON.stringify(TENDER));
  await saved(page);
  await button(page, "Have a group score it").click();
  await page.getByText("Fingerprint of the weights and scales").click();
  const published = await page
    .locator(".fingerprint code")
    .filter({ hasText: /^\w{64}$/ })
    .innerText();

  const [bySheet, byFile, byOpening, ...byLink] = members;
  const answers = new Map();
  for (const member of members) {
    const [invitation, theirs] = [await invite(page, member.name), await site.newProfile()];
    if (member === bySheet) {
      await theirs.goto(site.address);
      await theirs.getByLabel("Open a file").setInputFiles(await downloaded(page, "Save as a sheet"));
    } else {
      await theirs.goto(invitation);
    }
    await score(theirs, member);
    const file = (member === bySheet && "Save as a sheet") || (member === byFile && "Save as a file");
    answers.set(member, file ? await downloaded(theirs, file) : await sendBack(theirs));
    await theirs.context().close();
  }

  // A price is corrected while the views are out.
  await field(page, "Dunmere, Price").fill("$495,000");
  await page.getByLabel("Open their sheets or files").setInputFiles([answers.get(bySheet), answers.get(byFile)]);
  await verdictSays(page, "Agreement among the 2 raters");
  await button(page, "Group").click();
  const [first, second] = byLink.map((member) => answers.get(member));
  await field(page, "Collect the views").focus();
  await paste(page, `Here is mine: ${first}.\n<${second}> and again ${first}`);
  await verdictSays(page, "Agreement among the 4 raters");
  await saved(page);
  await page.goto(answers.get(byOpening));
  await sees(field(page, VIEW), "This is the view of Compliance. Entered so far: 12 scores.");
  await button(page, `Add it to "${TENDER.title}"`).click();
  await verdictSays(page, "Agreement among the 5 raters");
  await verdictSays(page, "2 scores are disputed");

  await button(page, "Group").click();
  await sees(page.locator(".members li", { has: field(page, "Influence of Finance") }), "8 scores");
  await button(page, "Alderway, Team: 7.8, disputed").click();
  const details = field(page, "Results").getByLabel("Ratings of Alderway, Team");
  await sees(details, "Two of the named staff are not yet vetted.");
  await field(details, "Agreed score").fill("8");
  await button(details, "Agree on it").click();
  await sees(details, "needs a score and a reason");
  await field(details, "Reason").fill(agreed.Alderway.Team.note);
  await page.keyboard.press("Enter");
  await button(page, "Alderway, Team: 8, agreed").waitFor();
  await verdictSays(page, "1 score is disputed");

  const file = await exported(page, "Weighpoint file");
  const kept = JSON.parse(file.text);
  const scoresByName = (all) => Object.fromEntries(all.map(({ name, scores }) => [name, scores]));
  assert.deepEqual(scoresByName(kept.members), scoresByName(members));
  assert.deepEqual([kept.aggregation, kept.agreed], [aggregation, agreed]);
  assert.ok(kept.members.every((member) => !member.weights && !member.remarks));
  const [winner] = JSON.parse(weighpoint(["call", "decide"], JSON.stringify({ document: kept }))).choice;
  await verdictSays(page, `${winner} leads`);

  const report = await exported(page, "Report", () => page.getByLabel("Leave the link").check());
  for (const fact of [
    published,
    `${winner} leads`,
    "$495,000",
    "Quality is 0.51",
    ...members.map(({ name }) => name),
  ]) {
    assert.ok(report.text.includes(fact), fact);
  }
  assert.match(report.text, /class="date">\d{4}-\d\d-\d\d</);
  assert.ok(!report.text.includes("#d="));

  const debrief = await exported(page, "Debrief", async () => {
    await page.getByText("Debrief a bidder").click();
    await field(page, "Bidder").selectOption("Corvane");
  });
  assert.equal(debrief.name, "debrief-corvane.html");
  assert.ok(debrief.text.includes("Corvane was ruled out") && debrief.text.includes(winner));
  const others = TENDER.model.options.filter((option) => ![winner, "Corvane"].includes(option));
  for (const secret of [...others, ...members.map(({ name }) => name), "495", "#d="]) {
    assert.ok(!debrief.text.replace(/\w{64}/, "").includes(secret), secret);
  }
});

test("an agreed score is withdrawn, and a view made later holds none of the group's", async (page) => {
  await openExample(page, TENDER.title);
  const inTheGrid = field(page, "Brightmoor, Transition").and(page.locator(".disputed > [placeholder='6.5']"));
  await inTheGrid.click();
  await sees(field(page, "Model").getByLabel("Ratings of Brightmoor, Transition"), "handed over by mail");
  await button(page, "Group").click();
  await button(page, "Alderway, Team: 8, agreed").click();
  await button(field(page, "Results"), "Withdraw it").click();
  await button(page, "Alderway, Team: 7.8, disputed").waitFor();
  await saved(page);
  await field(page, "Their name or role").fill("Legal");
  await page.getByLabel("Leave out the shared scores").check();
  await button(page, "Score it here").click();
  await sees(field(page, VIEW), "This is the view of Legal. Entered so far: 0 scores.");
  assert.doesNotMatch((await downloaded(page, "Save as a file")).buffer.toString(), /Finance|vetted|452/);
});

test("somebody who was sent the decision itself sends back only what they changed", async (page, site) => {
  await openExample(page, "Which CRM should we buy?");
  await button(page, "Share").click();
  const theirs = await site.newProfile();
  await theirs.goto(await field(page, "Link").inputValue());
  await page.keyboard.press("Escape");
  await field(theirs, "Weight of Reporting").fill("90%");
  await button(theirs, "Group").click();
  await field(theirs, "Your name").fill("Finance");
  const answer = await sendBack(theirs);

  await field(page, "Pipewise, Reporting").fill("2");
  await button(page, "Group").click();
  await field(page, "Collect the views").fill(answer);
  await sees(page.locator(".members"), "0 scores and 1 weight");
  await field(page, "Combine by").selectOption("mean");
  await verdictSays(page, "The group puts Northdesk ahead of");
  await button(page, "Result").click();
  await sees(page, "The group puts Northdesk first");
});
