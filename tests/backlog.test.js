import assert from "node:assert/strict";
import { becomes, button, field, pageTests, paste, verdictSays } from "./support/browser.js";
import { table } from "./support/project.js";

const test = pageTests();
const SHEET = table("backlog-rice.tsv");
const CAPACITY = 30;

const figure = (text) => Number(text.replace(/[,%]/g, ""));
const ITEMS = SHEET.replace(/\n$/, "")
  .split("\n")
  .slice(1)
  .map((line) => line.split("\t"))
  .map(([, name, , , , , effort, rice, requires]) => ({
    name,
    effort: figure(effort),
    rice: figure(rice),
    requires: requires.split(/; ?/).filter(Boolean),
  }));

test("a pasted backlog is ordered by its own figures, and then fitted to the capacity", async (page) => {
  const ordered = ITEMS.toSorted((a, b) => b.rice - a.rice);
  assert.equal(ordered.length, 40);
  await paste(page, SHEET);
  await verdictSays(page, `In order of RICE: 1. ${ordered[0].name}`);
  for (const { name, rice } of ITEMS.slice(0, 5)) {
    await becomes(async () => Math.round(figure(await field(page, `${name}, RICE`).inputValue())), rice);
  }

  await button(page, "Settings of Effort").click();
  await field(page, "Budget").fill(String(CAPACITY));
  await verdictSays(page, /Choose \d+ of the 40 options/);
  await button(page, "Portfolio").click();
  const chosen = page.getByRole("region", { name: "Chosen", exact: true }).getByRole("rowheader");
  await chosen.first().waitFor();
  const names = await chosen.allTextContents();
  const items = ITEMS.filter(({ name }) => names.includes(name));
  const total = (some, key) => some.reduce((sum, item) => sum + item[key], 0);
  const needs = items.flatMap(({ requires }) => requires);
  assert.ok(total(items, "effort") <= CAPACITY);
  assert.ok(needs.length > 0 && needs.every((name) => names.includes(name)), needs.join());

  const fromTheTop = [];
  for (const item of ordered.filter(({ requires }) => requires.length === 0)) {
    if (total([...fromTheTop, item], "effort") <= CAPACITY) fromTheTop.push(item);
  }
  assert.ok(total(items, "rice") >= total(fromTheTop, "rice"));
});
