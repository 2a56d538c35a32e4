// Agents in the browser: WebMCP, postMessage and the switch.

import assert from "node:assert/strict";
import {
  allowAgents,
  becomes,
  button,
  field,
  holds,
  inPage,
  openExample,
  pageTests,
  saved,
  sees,
  verdictSays,
} from "./support/browser.js";
import { cases } from "./support/project.js";
import { bundle, startAgent, startOtherSite } from "./support/servers.js";

const test = pageTests(() => ["--enable-features=WebMCP"]);
const CRM = "Which CRM should we buy?";
const WOOD = "Criterion,Weight,Oak,Elm\nStrength,3,4,2\nFinish,2,3,5";
const REWEIGH = [{ op: "replace", path: "/model/criteria/2/weight", value: "60" }];
// Zod would otherwise try `eval`, which the page's policy forbids.
const CLIENT = `globalThis.__zod_globalConfig = { jitless: true };${bundle('export { Client } from "@modelcontextprotocol/client"; export * from "@mcp-b/transports";')}`;
const viaClient = (page, name, input) =>
  page.evaluate(async (call) => (await window.client.callTool(call)).structuredContent, { name, arguments: input });

test("the browser's own WebMCP lists the tools and edits the open decision", async (page) => {
  await openExample(page, CRM);
  await allowAgents(page, "Edit");
  const listed = () => page.evaluate(async () => (await document.modelContext.getTools()).map((tool) => tool.name));
  await becomes(async () => (await listed()).includes("health_check"), true);
  assert.ok((await listed()).includes("edit_page") && !(await listed()).includes("connect_page"));
  const call = async (name, input) => JSON.parse((await page.webmcp.callTool(name, input)).content[0].text);
  const { revision } = await call("read_page", {});
  assert.match((await call("edit_page", { revision, patch: REWEIGH })).verdict, /^Northdesk leads/);
  await verdictSays(page, "Northdesk leads");
  await sees(page, "This browser's agent made the latest change.");
  await button(page, "Undo it").click();
  await verdictSays(page, "Pipewise leads");
  await button(page, "Agents").click();
  await sees(field(page, "Connected"), "This browser's agent");
  await sees(field(page, "Calls"), "edit_page");
});

test("each position of the switch allows what it says", async (page) => {
  await openExample(page, CRM);
  const rules = cases().find(({ id }) => id === "gap").steps[0].arguments;
  const attempts = async () => {
    const { revision = 0 } = await inPage(page, "read_page", {});
    const calls = [
      ["list_methods", {}],
      ["define_rules", { ...JSON.parse(rules), dry_run: true }],
      ["decide", { document: WOOD }],
      ["read_page", {}],
      ["list_decisions", {}],
      ["query-decisions", {}],
      ["list_documents", {}],
      ["decide", { name: "Any" }],
      ["save_document", { name: "Wood", document: WOOD, replace: true }],
      ["edit_page", { revision, patch: REWEIGH }],
      ["define_rules", rules],
      ["record-decision", { problem: "By an agent", chosen_solution: "Yes" }],
    ];
    const needs = [];
    for (const [tool, input] of calls)
      needs.push(JSON.stringify(await inPage(page, tool, input)).match(/turn the switch to (\w+)/)?.[1] ?? "ok");
    return needs.join(" ");
  };
  assert.equal(await attempts(), "ok ok ok read read read read read edit edit edit edit");
  await allowAgents(page, "Read");
  assert.equal(await attempts(), "ok ok ok ok ok ok ok ok edit edit edit edit");
  await verdictSays(page, "Pipewise leads");
  await allowAgents(page, "Edit");
  assert.equal(await attempts(), "ok ok ok ok ok ok ok ok ok ok ok ok");

  await page.getByRole("link", { name: "home" }).click();
  await page.reload();
  await page.getByRole("link", { name: /^t / }).click();
  await field(page, "x of rule 2").fill(">= 50");
  await saved(page);
  assert.deepEqual((await inPage(page, "evaluate_decision", { decisionId: "t", input: { x: 50 } })).data, { y: 0.2 });
  await inPage(page, "define_rules", { ...JSON.parse(rules), replace: true });
  await holds(page, "x of rule 2", "> 50");
  await saved(page);
  await inPage(page, "define_rules", { remove: "t" });
  assert.deepEqual((await inPage(page, "list_decisions", {})).decisions, []);
  await button(page, "Bring it back").click();
  await holds(page, "x of rule 2", "> 50");
  await button(page, "Close").click();
  await page.getByRole("link", { name: "home" }).click();
  await page.getByRole("link", { name: "Journal" }).click();
  await sees(page, "By an agent");
  await allowAgents(page, "Off");
  assert.equal(await attempts(), "ok ok ok read read read read read edit edit edit edit");
});

test("an agent's edit neither redirects the person's typing nor wipes their draft", async (page) => {
  await openExample(page, CRM);
  await allowAgents(page, "Edit");
  const edit = async (patch) =>
    inPage(page, "edit_page", { revision: (await inPage(page, "read_page", {})).revision, patch });
  const focused = () => page.evaluate(() => document.activeElement.ariaLabel);
  await field(page, "Pipewise, Support").click();
  await edit(REWEIGH);
  await holds(page, "Weight of Reporting", "60");
  assert.equal(await focused(), "Pipewise, Support");
  await edit([{ op: "move", from: "/model/options/0", path: "/model/options/2" }]);
  await becomes(focused, null);

  await button(page, "JSON").click();
  await page.locator("textarea.json").fill('{"notes": "a long draft');
  assert.equal((await edit(REWEIGH)).error.type, "conflict");
  assert.equal(await page.locator("textarea.json").inputValue(), '{"notes": "a long draft');
  await button(page, "Editor").click();
  assert.equal((await edit(REWEIGH)).status, "success");
});

for (const mode of ["legacy", { pin: "2026-07-28" }]) {
  test(`the official client works over postMessage in the tab, ${JSON.stringify(mode)}`, async (page) => {
    await openExample(page, CRM);
    await allowAgents(page, "Edit");
    await page.evaluate(CLIENT);
    const names = await page.evaluate(async (mode) => {
      window.client = new window.bundled.Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
      await window.client.connect(new window.bundled.TabClientTransport({ targetOrigin: location.origin }));
      return (await window.client.listTools()).tools.map((tool) => tool.name);
    }, mode);
    assert.ok(names.includes("create_decision"));
    const { revision } = await viaClient(page, "read_page", {});
    const half = [...REWEIGH, { op: "remove", path: "/model/critera" }];
    assert.equal((await viaClient(page, "edit_page", { revision, patch: half })).error.path, "/patch/1/path");
    await holds(page, "Weight of Reporting", "20");
    await viaClient(page, "edit_page", { revision, patch: REWEIGH });
    await holds(page, "Weight of Reporting", "60");
  });
}

test("a parent frame is answered only once approved, and never sees saved work", async (page, site) => {
  for (const answer of ["Refuse", "Allow"]) {
    const parent = await startOtherSite(
      `<link rel="icon" href="data:,"><iframe width="1200" height="800" src="${site.address}#example=crm"></iframe>`,
    );
    site.places.push(parent);
    await page.goto(parent);
    await page.evaluate(CLIENT);
    await page.evaluate((targetOrigin) => {
      window.heard = 0;
      window.addEventListener("message", () => window.heard++);
      window.client = new window.bundled.Client({ name: "test", version: "1" });
      const transport = new window.bundled.IframeParentTransport({
        iframe: document.querySelector("iframe"),
        targetOrigin,
      });
      window.connected = window.client.connect(transport);
    }, new URL(site.address).origin);
    const frame = page.frames()[1];
    await sees(frame, `${parent} has this page in a frame`);
    await frame.getByRole("radio", { name: "Read" }).check();
    assert.equal(await page.evaluate(() => window.heard), 0);
    await button(frame, answer).click();
    if (answer === "Refuse") {
      await page.waitForTimeout(700);
      assert.equal(await page.evaluate(() => window.heard), 0);
    }
  }
  await page.evaluate(() => window.connected);
  assert.equal((await viaClient(page, "read_page", {})).document.title, CRM);
  assert.equal((await viaClient(page, "query-decisions", {})).type, "not_allowed");
  assert.equal((await viaClient(page, "decide", { name: CRM })).error.type, "not_allowed");
  const tree = { type: "decision", branches: [{ name: "Sell", payoff: "x" }] };
  const long = await viaClient(page, "analyze_tree", { tree, variables: { x: "12345678901234567.89" } });
  assert.equal(long.exact_numbers["/sensitivity/0/value"], "12345678901234567.89");
});

test("the MCP Apps view shows a chart under the official host bridge", async (page, site) => {
  const { client } = await startAgent();
  try {
    const { _meta } = (await client.listTools()).tools.find((tool) => tool.name === "render_chart");
    const [view, example] = await Promise.all(
      [_meta.ui.resourceUri, "weighpoint://examples/oil"].map((uri) => client.readResource({ uri })),
    );
    const result = await client.callTool({
      name: "render_chart",
      arguments: { document: example.contents[0].text, chart: "tree" },
    });
    const host = await startOtherSite(
      '<link rel="icon" href="data:,"><iframe sandbox="allow-scripts" width="900"></iframe>',
    );
    site.places.push(host);
    await page.goto(host);
    await page.evaluate(bundle('export * from "@modelcontextprotocol/ext-apps/app-bridge";'));
    await page.evaluate(
      async ([html, toolResult]) => {
        const frame = document.querySelector("iframe");
        const bridge = new window.bundled.AppBridge(null, { name: "test", version: "1" }, {});
        bridge.oninitialized = () => bridge.sendToolResult(toolResult);
        bridge.onsizechange = ({ height }) => Object.assign(frame, { height });
        await bridge.connect(new window.bundled.PostMessageTransport(frame.contentWindow, frame.contentWindow));
        frame.srcdoc = html;
      },
      [view.contents[0].text, result],
    );
    const picture = page.frameLocator("iframe").getByRole("img", { name: "The best policy begins" });
    await becomes(() => picture.evaluate((image) => image.naturalWidth > 400), true);
    await becomes(() => page.locator("iframe").evaluate((frame) => frame.height > 300), true);
  } finally {
    await client.close();
  }
});
