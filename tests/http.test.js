// `weighpoint mcp --http`.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect as openSocket } from "node:net";
import { availableParallelism } from "node:os";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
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

/** A call that waits for the journal's lock holds its thread as a heavy one does, until the holder's input ends. */
async function serveLocked(context) {
  const journal = `${newUser().HOME}/journal.jsonl`;
  const holder = spawn("flock", [journal, "sh", "-c", "echo locked; cat"]);
  context.after(() => holder.stdin.end());
  await once(holder.stdout, "data");
  return { journal, holder, url: await serve(context, ["--tools", "matrix,journal", "--journal", journal]) };
}

const JSON_HEADERS = { "content-type": "application/json", accept: "application/json, text/event-stream" };
const toolCall = (name, input, id = 1) => ({
  jsonrpc: "2.0",
  id,
  method: "tools/call",
  params: { name, arguments: input },
});
const post = (url, message, { headers, signal } = {}) =>
  fetch(url, { method: "POST", headers: { ...JSON_HEADERS, ...headers }, body: JSON.stringify(message), signal });
const errorOf = async (response) => {
  const answer = await response.json();
  return (answer.result?.structuredContent ?? answer).error?.type;
};

test("light calls are answered while slow ones run", async (context) => {
  const { holder, url } = await serveLocked(context);
  const [slow, light] = [caller(await connect(context, url)), caller(await connect(context, url))];

  let finished = 0;
  const queries = Array.from({ length: 3 }, () => slow("query-decisions", {}).finally(() => finished++));
  await sleep(200);
  for (let count = 0; count < 20; count++) assert.equal((await light("list_methods", {})).status, "success");
  assert.equal(finished, 0);

  holder.stdin.end();
  for (const reply of await Promise.all(queries)) assert.deepEqual(reply.results, []);
});

test("past its share of heavy work the server says that it is busy, and then recovers", async (context) => {
  const { holder, url } = await serveLocked(context);
  const large = Array.from({ length: 3 }, () =>
    post(url, toolCall("query-decisions", { keyword: "x".repeat(200_000) })),
  );
  const refused = await Promise.race(large);
  assert.deepEqual([refused.status, refused.headers.get("retry-after"), await errorOf(refused)], [503, "2", "busy"]);
  const small = Array.from({ length: Math.max(4, availableParallelism()) }, () =>
    post(url, toolCall("query-decisions", {})),
  );
  assert.equal(await errorOf(await Promise.race(small)), "busy");
  holder.stdin.end();
  await Promise.all([...large, ...small]);
  assert.equal(
    await errorOf(await post(url, toolCall("query-decisions", { keyword: "x".repeat(200_000) }))),
    undefined,
  );
});

test("of calls that do not fit in memory together, some are answered and the rest are told to retry", async (context) => {
  const url = await serve(context);
  const names = Array.from({ length: 25 }, (_, index) => `v${index}`);
  const call = toolCall("analyze_tree", {
    options: [
      { name: "Build", payoff: names.join(" + ") },
      { name: "Buy", payoff: 70 },
    ],
    variables: Object.fromEntries(names.map((name) => [name, "1 to 5"])),
    iterations: 900_000,
  });
  for (const count of [4, 12]) {
    const errors = await Promise.all(Array.from({ length: count }, async () => errorOf(await post(url, call))));
    assert.ok(errors.includes(undefined), `${errors}`);
    assert.deepEqual(
      errors.filter((error) => error && error !== "busy"),
      [],
    );
  }
});

test("a call whose client has gone writes nothing", async (context) => {
  const { journal, holder, url } = await serveLocked(context);
  const record = (problem) => toolCall("record-decision", { problem, chosen_solution: "c" });
  await assert.rejects(post(url, record("Abandoned"), { signal: AbortSignal.timeout(300) }));
  await sleep(300);
  holder.stdin.end();
  assert.equal(await errorOf(await post(url, record("Kept"))), undefined);
  assert.deepEqual(readFileSync(journal, "utf8").match(/Abandoned|Kept/g), ["Kept"]);
});

test("a connection that stalls is closed, whether in its headers or in its body", async (context) => {
  const { host, port } = new URL(await serve(context));
  const stall = async (text) => {
    const socket = openSocket(Number(port), "127.0.0.1").on("error", () => {});
    socket.write(text);
    return Buffer.concat(await socket.toArray({ signal: AbortSignal.timeout(60_000) })).toString();
  };
  const start = `POST /mcp HTTP/1.1\r\nHost: ${host}\r\n`;
  const [, , body] = await Promise.all(["", start, `${start}Content-Length: 9\r\n\r\n{`].map(stall));
  assert.match(body, /^HTTP\/1.1 408/);
});

test("a batch is answered under the revision that has them, and refused under later ones", async (context) => {
  const url = await serve(context);
  const batch = [
    toolCall("list_methods", {}, "a"),
    { jsonrpc: "2.0", method: "notifications/initialized" },
    { jsonrpc: "2.0", id: 2, method: "ping" },
  ];
  const [first, second, ...rest] = await (await post(url, batch)).json();
  assert.deepEqual([first.id, first.result.structuredContent.status, second.id, rest], ["a", "success", 2, []]);
  const later = await post(url, batch, { headers: { "mcp-protocol-version": "2025-11-25" } });
  assert.deepEqual([later.status, Object.keys(await later.json())], [400, ["jsonrpc", "error"]]);
});

test("callers with no key have a quota, beside those with one", async (context) => {
  const url = await serve(context, ["--anonymous-quota", "2"], { WEIGHPOINT_API_KEYS: "free" });
  const errors = [];
  for (const headers of [{}, {}, {}, { "x-api-key": "free" }, { "x-api-key": "wrong" }]) {
    errors.push(await errorOf(await post(url, toolCall("list_methods", {}), { headers })));
  }
  assert.deepEqual(errors, [undefined, undefined, "quota_exceeded", undefined, "not_allowed"]);
  assert.equal(await statusOf(new URL("/metrics", url)), 401);
  assert.equal(await statusOf(url, { host: "example.org" }, "POST"), 403);
});

test("a large call takes at most twice the memory that it takes over stdio", {
  skip: process.platform !== "linux",
}, async (context) => {
  const names = (stem, length) => Array.from({ length }, (_, at) => stem + at);
  const [options, criteria] = [names("o", 1000), names("c", 300)];
  const row = (seed) => Object.fromEntries(criteria.map((name, at) => [name, (seed * (at + 7)) % 97]));
  const input = {
    options,
    criteria: criteria.map((name) => ({ name, weight: 1 })),
    scores: Object.fromEntries(options.map((name, at) => [name, row(at)])),
  };
  const peak = (pid) => Number(readFileSync(`/proc/${pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1]);

  const overHttp = await startServing(["mcp", "--http", "127.0.0.1:0"], "stderr");
  context.after(overHttp.stop);
  assert.equal(await errorOf(await post(overHttp.url, toolCall("create_decision", input))), undefined);
  const overStdio = spawn(BINARY, ["mcp"], { env: newUser() });
  context.after(() => overStdio.kill());
  const hello = {
    jsonrpc: "2.0",
    id: 0,
    method: "initialize",
    params: { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: ABOUT },
  };
  overStdio.stdin.write(`${JSON.stringify(hello)}\n${JSON.stringify(toolCall("create_decision", input))}\n`);
  for await (const line of createInterface(overStdio.stdout)) if (line.includes('"ranking"')) break;
  const [http, stdio] = [peak(overHttp.pid), peak(overStdio.pid)];
  assert.ok(http < 2 * stdio, `${http} KB against ${stdio} KB`);
});
