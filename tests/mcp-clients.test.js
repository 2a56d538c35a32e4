import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as FirstClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as FirstTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import Ajv from "ajv";
import { BINARY, cases, newUser, ROOT, table, timeless, weighpoint } from "./support/project.js";

const ABOUT = { name: "weighpoint-tests", version: "1" };
const ADDRESS = ["--app-url", "https://example.org/"];
const server = () => ({ command: BINARY, args: ["mcp", ...ADDRESS], env: newUser() });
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
    // The first use of each rule tool must be of one rule set.
    const examples = cases().flatMap(({ id, steps }) => (id === "rules-in-bulk" ? [] : steps));
    const imported = await client.callTool({
      name: "import_document",
      arguments: { text: table("01-crm-criteria-rows.csv") },
    });
    const { document } = imported.structuredContent;
    const [decision_id, prediction_id] = ["DEC", "PRD"].map((prefix) => `${prefix}-${new Date().getFullYear()}-0001`);
    const own = {
      export_document: { document, format: "csv" },
      share_link: { document },
      render_chart: { document, format: "svg" },
      "record-decision": { problem: "Slow search", chosen_solution: "An index", document },
      "record-prediction": { decision_id, prediction_type: "LATENCY", predicted_value: "< 1 s" },
      "record-outcome": { prediction_id, actual_value: "300 ms", measurement_source: "LOGS" },
      "update-decision": { decision_id, lesson: "Measure first" },
    };
    // The cases store a thing before they use it, and those above go in the order of the list.
    const firstUse = (tool) => (own[tool.name] ? -1 : examples.findIndex((step) => step.tool === tool.name));
    const user = newUser();
    // Those for the page have tests of their own.
    for (const tool of tools
      .filter(({ name }) => !name.endsWith("_page"))
      .toSorted((a, b) => firstUse(a) - firstUse(b))) {
      const input = own[tool.name] ?? JSON.parse(examples[firstUse(tool)].arguments);
      const result = await client.callTool({ name: tool.name, arguments: input });
      assert.equal(result.isError, false, result.content[0].text);
      const { text } = result.content[0];
      // Only a server that stays up can keep a page connected, and health_check lists what is on offer.
      const common = text.replace('"connect_page","read_page","edit_page",', "");
      const alone = weighpoint(["call", tool.name, ...ADDRESS], JSON.stringify(input), user);
      assert.equal(...[`${common}\n`, alone].map((reply) => timeless(reply).replace(/home-\w+/g, "home")));
      // Long numbers are repeated there as text.
      delete result.structuredContent?.exact_numbers;
      assert.deepEqual(result.structuredContent, tool.name === "explain_result" ? undefined : JSON.parse(text));
    }
    const decided = await client.callTool({ name: "create_decision", arguments: document.model });
    assert.equal(decided.structuredContent.winner.score, 3.85);
    assert.equal((await client.callTool({ name: "create_decision", arguments: {} })).isError, true);
    await assert.rejects(client.callTool({ name: "no_such_tool", arguments: {} }), { code: -32602 });
  });
}

test("prompts, worked examples and pictures are offered", async (context) => {
  const client = await connect(context, CLIENTS["client, revision 2026-07-28"]);
  const names = (await client.listTools()).tools.map((tool) => tool.name);
  const { prompts } = await client.listPrompts();
  const texts = [client.getInstructions()];
  for (const { name } of prompts) {
    const { messages } = await client.getPrompt({ name, arguments: { about: "Which flat?" } });
    assert.match(messages[0].content.text, /Which flat\?$/);
    texts.push(messages[0].content.text);
  }
  const mentioned = texts.join(" ").match(/\b[a-z]+[_-][a-z]+\b/g);
  assert.deepEqual(
    new Set(mentioned.filter((word) => !names.includes(word))),
    new Set(["must-haves", "risk_profile", "dry_run"]),
  );
  assert.ok(prompts.length === 6 && texts[0].length < 2048);
  const { resources } = await client.listResources();
  const template = await client.readResource({ uri: resources.find(({ name }) => name === "template-job").uri });
  assert.equal(JSON.parse(template.contents[0].text).criteria[0].name, "Salary");
  const { contents } = await client.readResource({ uri: resources[0].uri });
  const drawn = await client.callTool({ name: "render_chart", arguments: { document: contents[0].text } });
  assert.deepEqual([drawn.content[1].mimeType, drawn.structuredContent], ["image/png", undefined]);
  assert.match(JSON.parse(drawn.content[0].text).finding, /Pipewise/);
});

test("the inspector's strict check of the schemas has no findings", () => {
  const commandLine = [
    "--cli",
    BINARY,
    "mcp",
    "--method",
    "tools/list",
    "--strict",
    "--protocol-era",
    "modern",
    "--format",
    "json",
  ];
  const env = { ...newUser(), PATH: process.env.PATH, MCP_INSPECTOR_SECRET_STORE: "memory" };
  const { status, stdout, stderr } = spawnSync(`${ROOT}/node_modules/.bin/mcp-inspector`, commandLine, {
    env,
    encoding: "utf8",
  });
  assert.equal(status, 0, stderr);
  assert.deepEqual([JSON.parse(stdout).schemaFindings, stdout.includes("edit_page")], [undefined, true]);
});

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
