// An agent's whole job, with the lean set alone, under the official client.

import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { countTokens } from "gpt-tokenizer";
import { field, holds, pageTests, verdictSays } from "./support/browser.js";
import { newUser } from "./support/project.js";
import { startAgent } from "./support/servers.js";

const test = pageTests();
const name = "Which database";
const TABLE = `# Which database for orders?

| Criterion | Weight | PostgreSQL | MongoDB | SQLite |
|---|---|---|---|---|
| Transactions | 5 | 9 | 6 | 7 |
| Scaling out | 2 | 6 | 9 | 2 |
| Team knowledge | 3 | 8 | 5 | 7 |
| Ease of running | 2 | 6 | 6 | 10 |
`;
const weighs = (criterion, value) => [{ op: "replace", path: `/model/criteria/${criterion}/weight`, value }];

test("an agent decides, keeps, changes, records and hands over, in under 6,000 tokens", async (_, site) => {
  const user = newUser();
  let [agent, tokens] = [await startAgent(["--tools", "lean"], user), 0];
  const call = async (tool, input) => {
    const { content, isError } = await agent.client.callTool({ name: tool, arguments: input });
    assert.equal(isError, false, content[0].text);
    tokens += countTokens(content[0].text);
    return JSON.parse(content[0].text);
  };
  let app;
  try {
    assert.deepEqual((await call("decide", { document: TABLE })).choice, ["PostgreSQL"]);
    await call("save_document", { name, document: TABLE });
    const whatIf = await call("decide", { name, patch: weighs("Scaling out", 20) });
    assert.deepEqual([whatIf.before, whatIf.choice], [["PostgreSQL"], ["MongoDB"]]);

    await agent.client.close();
    agent = await startAgent(["--tools", "lean"], user);
    const [{ revision }] = (await call("list_documents", { query: "orders database" })).documents;
    const changed = await call("save_document", { name, revision, patch: weighs("Ease of running", 9) });
    assert.deepEqual([changed.choice, changed.ranking[0].score], [["SQLite"], 7.894737]);
    const predictions = [{ prediction_type: "LATENCY", predicted_value: "p99 < 50 ms", confidence: 0.8 }];
    await call("record-decision", { problem: "Where to keep orders", chosen_solution: "SQLite", name, predictions });

    const record = await call("export_document", { name, format: "adr" });
    assert.equal(readFileSync(record.path, "utf8"), record.text);
    for (const part of [/^---\n/, /## Decision Outcome/, /Ease of running/, /SQLite leads/, /p99 .{1,4} 50 ms/]) {
      assert.match(record.text, part);
    }
    app = (await call("export_document", { name, format: "app" })).path;
  } finally {
    await agent.client.close();
  }
  assert.ok(tokens < 6000, `${tokens} tokens`);

  const elsewhere = join(newUser().HOME, "handed over.html");
  copyFileSync(app, elsewhere);
  const page = await site.newProfile({ offline: true });
  site.places.push(pathToFileURL(elsewhere).href);
  await page.goto(pathToFileURL(elsewhere).href);
  await verdictSays(page, "SQLite leads");
  await holds(page, "Weight of Ease of running", "9");
  await field(page, "Weight of Transactions").fill("20");
  await verdictSays(page, "PostgreSQL leads");
});
