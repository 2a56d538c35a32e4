import assert from "node:assert/strict";
import { test } from "node:test";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as FirstClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as FirstTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import Ajv from "ajv";
import { BINARY, cases, newUser, table, timeless, weighpoint } from "./support/project.js";

const ABOUT = { name: "weighpoint-tests", version: "1" };
const server = () => ({ command: BINARY, args: ["mcp"], env: newUser() });
const CLIENTS = {
  "sdk 1.x": () => [new FirstClient(ABOUT), new FirstTransport(server())],
  "client, revision 2026-07-28": () => [
    new Client(ABOUT, { versionNegotiation: { mode: { pin: "2026-07-28" } } }),
    new StdioClientTransport(server()),
  ],
};

async function connect(context, make) {
  const [client, transport] = make();
  context.after(() => client.close());
  await client.connect(transport);
  return client;
}

for (const [name, make] of Object.entries(CLIENTS)) {
  test(`${name} lists and calls every tool`, async (context) => {
    const client = await connect(context, make);
    const { tools } = await client.listTools();
    const examples = cases().flatMap(({ steps }) => steps);
    const imported = await client.callTool({
      name: "import_document",
      arguments: { text: table("01-crm-criteria-rows.csv") },
    });
    const { document } = imported.structuredContent;
    const [decision_id, prediction_id] = ["DEC", "PRD"].map((prefix) => `${prefix}-${new Date().getFullYear()}-0001`);
    const own = {
      share_link: { document },
      "record-decision": { problem: "Slow search", chosen_solution: "An index", document },
      "record-prediction": { decision_id, prediction_type: "LATENCY", predicted_value: "< 1 s" },
      "record-outcome": { prediction_id, actual_value: "300 ms", measurement_source: "LOGS" },
      "update-decision": { decision_id, lesson: "Measure first" },
    };
    // The cases store a thing before they use it, and those above go in the order of the list.
    const firstUse = (tool) => (own[tool.name] ? -1 : examples.findIndex((step) => step.tool === tool.name));
    const user = newUser();
    for (const tool of tools.toSorted((a, b) => firstUse(a) - firstUse(b))) {
      const input = own[tool.name] ?? JSON.parse(examples[firstUse(tool)].arguments);
      const result = await client.callTool({ name: tool.name, arguments: input });
      assert.equal(result.isError, false, result.content[0].text);
      const { text } = result.content[0];
      assert.equal(timeless(`${text}\n`), timeless(weighpoint(["call", tool.name], JSON.stringify(input), user)));
      assert.deepEqual(result.structuredContent, tool.name === "explain_result" ? undefined : JSON.parse(text));
    }
    const decided = await client.callTool({ name: "create_decision", arguments: document.model });
    assert.equal(decided.structuredContent.winner.score, 3.85);
    assert.equal((await client.callTool({ name: "create_decision", arguments: {} })).isError, true);
    await assert.rejects(client.callTool({ name: "no_such_tool", arguments: {} }), { code: -32602 });
  });
}

test("schemas keep within what clients take, and accept what the tools accept", async (context) => {
  const { tools } = await (await connect(context, CLIENTS["sdk 1.x"])).listTools();
  const accepted = cases().flatMap(({ steps }) =>
    steps.filter((step) => !step.is_error && step.expect?.status !== "error" && step.expect?.status !== "failed"),
  );
  for (const { name, description, annotations, inputSchema } of tools) {
    const text = JSON.stringify(inputSchema);
    assert.ok(text.length < 4000 && description.length < 2048, name);
    assert.doesNotMatch(text, /"\$ref"|"format":"|"const"|"type":\[|"type":"null"|:true/, name);
    assert.equal(Object.keys(annotations).filter((key) => key.endsWith("Hint")).length, 4, name);
    const validate = new Ajv().compile(inputSchema);
    for (const step of accepted.filter((it) => it.tool === name)) {
      // A null means the same as leaving the key out, and some clients refuse schemas that mention it.
      const input = JSON.parse(step.arguments, (_, value) => value ?? undefined);
      assert.ok(validate(input), `${name}: ${JSON.stringify(validate.errors)}`);
    }
  }
});
