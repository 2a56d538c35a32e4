import assert from "node:assert/strict";
import { pageTests } from "./support/browser.js";
import { cases, table, weighpoint } from "./support/project.js";

const test = pageTests();
const inPage = (page, tool, text) =>
  page.evaluate(([name, input]) => window.weighpoint.call(name, input), [tool, text]);

test("every case that needs no state gives the same bytes in the page and the binary", async (page) => {
  const calls = cases().filter(({ steps }) => steps.length === 1 && steps[0].tool !== "health_check");
  assert.ok(calls.length > 100 && calls.some(({ steps }) => steps[0].arguments.includes("9007199254740993")));
  for (const { id, steps } of calls) {
    const [{ tool, arguments: text }] = steps;
    assert.equal(`${await inPage(page, tool, text)}\n`, weighpoint(["call", tool], text), id);
  }
});

test("links and refusals are the same too", async (page, site) => {
  const text = JSON.stringify({ text: table("03-flats-semicolon-euro.csv") });
  const { document } = JSON.parse(weighpoint(["call", "import_document"], text));
  for (const [tool, input] of [
    ["share_link", JSON.stringify({ document })],
    ["create_decision", "{broken"],
    ["create_decision", "[".repeat(500)],
    ["no_such_tool", "{}"],
  ]) {
    assert.equal(`${await inPage(page, tool, input)}\n`, weighpoint(["call", tool, "--app-url", site.address], input));
  }
});

test("the tools load on first use, and calls made together each get their own answer", async (page) => {
  assert.equal(page.workers().length, 0);
  const answers = await page.evaluate(() =>
    Promise.all(["health_check", "list_methods"].map((tool) => window.weighpoint.call(tool))),
  );
  assert.deepEqual(
    answers.map((text) => JSON.parse(text).status),
    ["ok", "success"],
  );
  assert.equal(page.workers().length, 1);
});
