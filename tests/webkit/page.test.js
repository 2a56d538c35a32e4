// The page's main path in WebKit, the engine of Safari.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, before, beforeEach, test } from "node:test";
import { serveSite } from "../support/browser.js";
import { ROOT, table, weighpoint } from "../support/project.js";
import { eventually, startWebKit } from "./driver.js";

const VERDICT = '[aria-label="Verdict"]';
const CELL = '[aria-label="Birch, Looks"]';

let site;
let tab;
before(async () => {
  site = await serveSite();
  tab = await startWebKit();
});
after(async () => {
  site.server.close();
  await tab?.stop();
});
beforeEach(async () => {
  await tab.goto(site.address);
  await says("main", /Worked examples/);
});
afterEach(async () => assert.deepEqual(await tab.faults(), []));

const read = (selector, property) => tab.evaluate((css, key) => document.querySelector(css)?.[key], selector, property);
const says = (selector, pattern) => eventually(async () => assert.match(await read(selector, "innerText"), pattern));

test("a typed table gets its verdict, and a changed cell is there after a reload", async () => {
  await tab.type(".paste-box textarea", "Criterion,Weight,Oak,Birch\nStrength,1,5,2\nLooks,1,3,4");
  await tab.click(".paste-box .primary");
  await says(VERDICT, /Oak leads Birch, 4\.00 to 3\.00/);
  await tab.click(CELL);
  await tab.type(CELL, "9");
  await says(VERDICT, /Birch leads Oak, 5\.50 to 4\.00/);
  await says("body", /Saved (on this device|in this browser)/);
  await tab.reload();
  await says(VERDICT, /Birch leads Oak, 5\.50 to 4\.00/);
  assert.equal(await read(CELL, "value"), "9");
});

test("a question leads to a verdict, and Back to the answers", async () => {
  const next = () => tab.click(".guide footer .primary");
  await tab.type(".paste-box textarea", "Which job offer should I take?");
  await tab.click(".paste-box .primary");
  await tab.type("#option-0", "Bank");
  await tab.type("#option-1", "Lab");
  await next();
  await tab.click(".picks input");
  await next();
  await tab.type("#figure-0", "50000");
  await tab.type("#figure-1", "60k");
  await next();
  await says(VERDICT, /Lab leads Bank/);
  await tab.evaluate(() => history.back());
  await eventually(async () => assert.equal(await read("#figure-1", "value"), "60k"));
});

test("the first click on a field selects its text", async () => {
  const payoff = '[aria-label="Payoff of Appeal"]';
  await tab.goto(`${site.address}#example=lawsuit`);
  await tab.click(payoff);
  await tab.type(payoff, "7");
  assert.equal(await read(payoff, "value"), "7");
});

test("every worked example opens to its verdict", async () => {
  const links = await tab.evaluate(() => [...document.querySelectorAll('a[href^="#example="]')].map((it) => it.href));
  assert.ok(links.length >= 15);
  for (const link of links) {
    await tab.goto(link);
    await says(VERDICT, /\w/);
    await eventually(async () => assert.equal(await read("progress, .outdated", "outerHTML"), null));
    await tab.click('a[aria-label*="home"]');
    await says("main", /Worked examples/);
  }
});

test("tools give the same bytes as the binary", async () => {
  const example = (id) => readFileSync(`${ROOT}/engine/assets/examples/${id}.weighpoint.json`, "utf8");
  for (const [tool, input] of [
    ...["crm", "oil", "loan", "pricing", "projects"].map((id) => ["decide", { document: example(id) }]),
    ["import_document", { text: table("03-flats-semicolon-euro.csv") }],
    ["render_chart", { document: example("crm"), chart: "rank_acceptability", format: "svg" }],
  ]) {
    const text = JSON.stringify(input);
    const answer = await tab.evaluate((name, given) => window.weighpoint.call(name, given), tool, text);
    assert.equal(JSON.parse(answer).status, "success");
    assert.equal(`${answer}\n`, weighpoint(["call", tool], text));
  }
});
