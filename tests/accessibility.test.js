import assert from "node:assert/strict";
import axe from "axe-core";
import {
  button,
  downloaded,
  field,
  goHome,
  hasFocus,
  openExample,
  PHONE,
  pageTests,
  paste,
  saved,
  sees,
  settled,
} from "./support/browser.js";
import { goThrough } from "./support/guide.js";
import { ROOT, table } from "./support/project.js";

const test = pageTests();

async function violations(page) {
  await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
  if (!(await page.evaluate(() => window.axe?.version))) await page.evaluate(axe.source);
  const found = await page.evaluate(async () => (await window.axe.run({ preload: false, iframes: false })).violations);
  const serious = found.filter(({ impact }) => ["serious", "critical"].includes(impact));
  return serious.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 140)}`);
}

async function everyScreen(page, site) {
  const found = new Set();
  const check = async () => {
    for (const violation of await violations(page)) found.add(violation);
  };
  const press = async (...names) => {
    for (const name of names) {
      await button(page, name).click();
      await check();
    }
  };
  await paste(page, table("11-ambiguous-two-weight-columns.csv"));
  await page.getByRole("alert").waitFor();
  await check();
  await paste(page, table("01-crm-criteria-rows.csv"));
  await saved(page);
  await press("Help me set weights", "Group");
  await field(page, "Their name or role").fill("Sales");
  await press("Copy their link");
  await field(page, "Collect the views").fill(await field(page, "Link to their view").inputValue());
  await page.getByRole("table", { name: "Pooled scores" }).getByRole("button").first().click();
  await check();
  await button(page, "How sure?").click();
  await sees(page, "Each option's rank.");
  await press("Export", "Close", "Share", "Close", "Result", "Record this decision", "JSON", "Editor", "Agents");
  await page.keyboard.press("Escape");
  await field(page, "Weight of Reporting").fill("heavy");
  await check();
  for (const example of [
    "laptop",
    "database",
    "oil",
    "lawsuit",
    "build-or-buy",
    "treatments",
    "pump",
    "pricing",
    "loan",
  ]) {
    await page.goto(`${site.address}#example=${example}`);
    await page.reload();
    await settled(page);
    await check();
    for (const tab of await page.locator(".results .tabs button").allTextContents()) {
      if (tab === "How sure?") continue;
      await button(page, tab).click();
      await settled(page);
      await check();
    }
  }
  await page.getByRole("link", { name: "home" }).click();
  await page.locator(".recent li").waitFor();
  await check();
  await page.getByLabel("Open a file").setInputFiles(`${ROOT}/engine/tests/journal/log.jsonl`);
  await page.getByRole("article").first().waitFor();
  await press("Record a decision");
  assert.deepEqual([...found], []);
}

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds no serious violation on any ${colorScheme} screen`, everyScreen, { colorScheme });
}

async function onAPhone(page, site) {
  const found = new Set();
  const check = async () => {
    for (const violation of await violations(page)) found.add(violation);
  };
  await page.getByText("Begin from a template").click();
  await goThrough(page, undefined, check);
  for (const name of [
    /^Saved in this browser/,
    "Close",
    "Full editor",
    "The whole verdict",
    "Results",
    "Export",
    "Preview",
  ]) {
    await button(page, name).click();
    if (name === "Preview") await page.locator("iframe.ready").waitFor();
    await check();
  }
  await page.keyboard.press("Escape");
  for (const example of ["tender", "projects", "lawsuit", "pump", "pricing"]) {
    await page.goto(`${site.address}#example=${example}`);
    await page.reload();
    for (const side of ["Model", "Results"]) {
      await button(page, side).click();
      await settled(page);
      await check();
    }
  }
  await button(page, "Save a copy").click();
  await saved(page);
  await goHome(page);
  await page
    .getByRole("button", { name: /^Delete/ })
    .first()
    .click();
  for (const text of ["Bin (1)", "kept only until", "More examples"]) await page.getByText(text).click();
  await check();
  assert.deepEqual([...found], []);
}

for (const colorScheme of ["light", "dark"]) {
  test(`nor in the guide, the bin or the editors on a ${colorScheme} phone`, onAPhone, { ...PHONE, colorScheme });
}

test("nor in a report, which is made by keyboard alone; and it does find a fault that is there", async (page) => {
  await paste(page, table("01-crm-criteria-rows.csv"));
  await button(page, "Export").focus();
  for (const key of ["Enter", "Tab", "Tab"]) await page.keyboard.press(key);
  await hasFocus(page, "Report");
  const { buffer } = await downloaded(page, "Report");
  await hasFocus(page, "Export");
  const reader = await page.context().newPage();
  await reader.setContent(buffer.toString());
  assert.deepEqual(await violations(reader), []);
  await reader.evaluate(() => document.body.append(document.createElement("button")));
  assert.match((await violations(reader)).join(), /button-name/);
});

test("Escape closes settings and questions, and the focus goes back to what opened them", async (page) => {
  await paste(page, table("01-crm-criteria-rows.csv"));
  await button(page, "Settings of Reporting").click();
  await field(page, "Unit").press("Escape");
  await field(page, "Unit").waitFor({ state: "detached" });
  await hasFocus(page, "Settings of Reporting");
  await page.locator("#help-with-weights").click();
  await page.locator(".interview h3:focus").waitFor();
  await page.keyboard.press("Escape");
  await page.locator("#help-with-weights:focus").waitFor();
});

test("the focus stays near a variable or an input that is removed", async (page) => {
  for (const [example, lines, next] of [
    ["Should we settle", ".variables .line", "Add variable"],
    ["What does this customer pay?", ".declared.input .declaration", "Add input"],
  ]) {
    await openExample(page, example);
    await page
      .locator(lines)
      .last()
      .getByRole("button", { name: /^Remove/ })
      .press("Enter");
    await hasFocus(page, next);
    await goHome(page);
  }
});
