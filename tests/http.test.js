// `weighpoint mcp --http`.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { test } from "node:test";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { becomes } from "./support/browser.js";
import { BINARY, newUser, ROOT } from "./support/project.js";
import { ABOUT, caller, startServing, statusOf } from "./support/servers.js";

const SCENARIOS = {
  "2025-11-25": [
    "server-initialize",
    "ping",
    "tools-list",
    "resources-list",
    "prompts-list",
    "dns-rebinding-protection",
  ],
  "2026-07-28": [
    "tools-list",
    "resources-list",
    "prompts-list",
    "caching",
    "sep-2164-resource-not-found",
    "dns-rebinding-protection",
    "server-stateless",
  ],
};

async function serve(context, flags = [], env = {}) {
  const { url, stop } = await startServing(["mcp", "--http", "127.0.0.1:0", ...flags], "stderr", env);
  context.after(stop);
  return url;
}

async function connect(context, url, headers = {}, mode = "legacy") {
  const client = new Client(ABOUT, { versionNegotiation: { mode } });
  context.after(() => client.close());
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }));
  return client;
}

test("the official conformance scenarios that need no fixtures pass", async (context) => {
  const url = await serve(context);
  for (const [revision, scenarios] of Object.entries(SCENARIOS)) {
    for (const scenario of scenarios) {
      const flags = [
        "--url",
        url,
        "--scenario",
        scenario,
        "--spec-version",
        revision,
        "--expected-failures",
        `${ROOT}/tests/support/conformance.yml`,
      ];
      const { status, stdout } = spawnSync(`${ROOT}/node_modules/.bin/conformance`, ["server", ...flags], {
        cwd: newUser().HOME,
        encoding: "utf8",
      });
      assert.ok(status === 0 && /Passed: [1-9]/.test(stdout), `${scenario}: ${stdout}`);
    }
  }
});

test("by default only the tools that store nothing are offered", async (context) => {
  const names = async (client) => (await client.listTools()).tools.map((tool) => tool.name);
  const usual = await connect(context, await serve(context), {}, { pin: "2026-07-28" });
  const offered = await names(usual);
  assert.ok(offered.includes("analyze_tree") && !/_page|-|define_rules|list_decisions|Framework/.test(offered.join()));
  await assert.rejects(usual.callTool({ name: "query-decisions", arguments: {} }), { code: -32602 });
  const url = await serve(context, ["--tools", "journal"]);
  await caller(await connect(context, url))("record-decision", { problem: "p", chosen_solution: "c" });
  assert.equal((await caller(await connect(context, url))("query-decisions", {})).results.length, 1);
});

test("origins, hosts and sizes are checked, and listed origins get CORS", async (context) => {
  const url = await serve(context, ["--allow-origin", "https://app.example.org/"]);
  const attempts = [{ origin: "https://example.org" }, { origin: "null" }, { host: "example.org" }];
  assert.deepEqual(await Promise.all(attempts.map((headers) => statusOf(url, headers, "POST"))), [403, 403, 403]);
  const asking = {
    origin: "https://app.example.org",
    "access-control-request-method": "POST",
    "access-control-request-headers": "x-api-key",
  };
  const { headers } = await fetch(url, { method: "OPTIONS", headers: asking });
  assert.deepEqual(
    ["origin", "headers"].map((name) => headers.get(`access-control-allow-${name}`)),
    [asking.origin, "x-api-key"],
  );
  const json = { "content-type": "application/json", accept: "application/json, text/event-stream" };
  assert.equal((await fetch(url, { method: "POST", headers: json, body: " ".repeat(2 ** 24 + 1) })).status, 413);
  // The refusal comes before anything listens.
  const open = spawnSync(BINARY, ["mcp", "--http", "0.0.0.0:0"], { env: newUser(), encoding: "utf8", timeout: 5000 });
  assert.ok(open.status === 1 && open.stderr.includes("no API keys"), open.stderr);
});

test("keys come from a file or the environment, and each has its own quota", async (context) => {
  const file = `${newUser().HOME}/keys`;
  writeFileSync(file, "\ufeff# Two calls a day\r\nlimited:2\r\n");
  const url = await serve(context, ["--api-keys", file], { WEIGHPOINT_API_KEYS: "free" });
  const at = (path) => new URL(path, url);
  const statuses = [
    statusOf(url, {}, "POST"),
    statusOf(url, { "x-api-key": "limite" }, "POST"),
    statusOf(at("/metrics")),
    statusOf(at("/health")),
  ];
  assert.deepEqual(await Promise.all(statuses), [401, 401, 401, 200]);
  for (const [headers, third] of [
    [{ authorization: "Bearer limited" }, "quota_exceeded"],
    [{ "x-api-key": "free" }, undefined],
  ]) {
    const [call, errors] = [caller(await connect(context, url, headers)), []];
    for (let count = 0; count < 3; count++) errors.push((await call("list_methods", {})).error?.type);
    assert.deepEqual(errors, [undefined, undefined, third]);
  }
  const metrics = await (await fetch(at("/metrics"), { headers: { "x-api-key": "free" } })).text();
  assert.match(metrics, /calls_total\{tool="list_methods"\} 6\n[\s\S]*errors_total\{tool="list_methods"\} 1\n/);
});

// A call that waits for the journal's lock holds its thread as a heavy one does, but for as long as the test wants.
test("light calls are answered while slow ones run", async (context) => {
  const journal = `${newUser().HOME}/journal.jsonl`;
  const holder = spawn("flock", [journal, "sh", "-c", "echo locked; cat"]);
  context.after(() => holder.stdin.end());
  await once(holder.stdout, "data");
  const url = await serve(context, ["--tools", "matrix,journal", "--journal", journal]);
  const [slow, light] = [caller(await connect(context, url)), caller(await connect(context, url))];

  let finished = 0;
  const moreThanTheCores = { length: availableParallelism() + 2 };
  const queries = Array.from(moreThanTheCores, () => slow("query-decisions", {}).finally(() => finished++));
  const waitsForTheLock = new RegExp(`-> FLOCK .*:${statSync(journal).ino} `);
  await becomes(() => waitsForTheLock.test(readFileSync("/proc/locks", "utf8")), true);
  for (let count = 0; count < 20; count++) assert.equal((await light("list_methods", {})).status, "success");
  assert.equal(finished, 0);

  holder.stdin.end();
  for (const reply of await Promise.all(queries)) assert.deepEqual(reply.results, []);
});
