import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { allowAgents, pageTests } from "./support/browser.js";
import { cases, newUser, ROOT, table, timeless, weighpoint } from "./support/project.js";

const test = pageTests();
const inPage = (page, tool, text) =>
  page.evaluate(([name, input]) => window.weighpoint.call(name, input), [tool, text]);

test("every case that needs no state gives the same bytes in the page and the binary", async (page) => {
  const calls = cases().filter(
    ({ journal, steps }) => !journal && steps.length === 1 && steps[0].tool !== "health_check",
  );
  await allowAgents(page, "Edit");
  assert.ok(calls.length > 100 && calls.some(({ steps }) => steps[0].arguments.includes("9007199254740993")));
  for (const { id, steps } of calls) {
    const [{ tool, arguments: text }] = steps;
    assert.equal(`${await inPage(page, tool, text)}\n`, weighpoint(["call", tool], text), id);
  }
});

test("so do the cases that build a decision up over several calls", async (page) => {
  const staged = cases()
    .filter(({ steps }) => steps.length > 1 && steps[0].tool === "decisionFramework")
    .flatMap(({ steps }) => steps);
  const hello = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } };
  const request = (id, method, params) => `{"jsonrpc":"2.0","id":${id},"method":"${method}","params":${params}}\n`;
  const calls = staged.map((step, index) =>
    request(index + 1, "tools/call", `{"name":"${step.tool}","arguments":${step.arguments}}`),
  );
  const replies = weighpoint(["mcp"], request(0, "initialize", JSON.stringify(hello)) + calls.join("")).split("\n");
  assert.ok(staged.length > 2);
  for (const [index, step] of staged.entries()) {
    assert.equal(await inPage(page, step.tool, step.arguments), JSON.parse(replies[index + 1]).result.content[0].text);
  }
});

test("so do rule sets and saved decisions, but for the time of evaluation", async (_, site) => {
  const defining = cases().filter(
    ({ steps }) => steps.length > 1 && ["define_rules", "save_document"].includes(steps[0].tool),
  );
  assert.ok(defining.length > 5 && defining.some(({ id }) => id === "save-ask-edit"));
  for (const { id, steps } of defining) {
    const [user, page] = [newUser(), await site.newProfile()];
    await page.goto(site.address);
    await allowAgents(page, "Edit");
    for (const { tool, arguments: text } of steps) {
      assert.equal(
        timeless(`${await inPage(page, tool, text)}\n`),
        timeless(weighpoint(["call", tool], text, user)),
        id,
      );
    }
  }
});

test("so does every chart", async (page) => {
  const charts = {
    crm: "ranking heat_map head_to_head weights rank_acceptability method_agreement",
    oil: "regret tree risk_profile tornado map",
  };
  for (const [example, names] of Object.entries(charts)) {
    for (const chart of names.split(" ")) {
      const document = readFileSync(`${ROOT}/engine/assets/examples/${example}.weighpoint.json`, "utf8");
      const input = JSON.stringify({ document, chart, format: "svg" });
      const text = await inPage(page, "render_chart", input);
      assert.equal(`${text}\n`, weighpoint(["call", "render_chart"], input));
      assert.equal(`${JSON.parse(text).svg}\n`, weighpoint(["chart", "-", chart], document));
      const asPng = JSON.stringify({ document, chart });
      const pictures = [await inPage(page, "render_chart", asPng), weighpoint(["call", "render_chart"], asPng)];
      // A PNG's first 24 bytes are its signature and its size.
      assert.equal(...pictures.map((it) => JSON.parse(it).png.slice(0, 32)));
    }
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
