// An agent on stdio, paired with a real tab.

import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { afterEach } from "node:test";
import {
  allowAgents,
  button,
  field,
  holds,
  openExample,
  pageTests,
  saved,
  sees,
  startSite,
  verdictSays,
} from "./support/browser.js";
import { newUser, ROOT } from "./support/project.js";
import { startAgent, startServing, statusOf } from "./support/servers.js";

const test = pageTests();
const running = [];
afterEach(() => Promise.all(running.splice(0).map((client) => client.close())));

const MATRIX = {
  options: ["Oak", "Birch"],
  criteria: [
    { name: "Strength", weight: 2 },
    { name: "Price", weight: 1, direction: "cost" },
  ],
  scores: { Oak: { Strength: 6, Price: 48.5 }, Birch: { Strength: 4, Price: 29.9 } },
};
const UPGRADE = {
  connection: "upgrade",
  upgrade: "websocket",
  "sec-websocket-version": "13",
  "sec-websocket-key": "AAAAAAAAAAAAAAAAAAAAAA==",
};

async function agentFor(site, env, flags = []) {
  const { client, call } = await startAgent(["--app-url", site.address, ...flags], env);
  running.push(client);
  const invite = async (input = {}) => {
    const invitation = await call("connect_page", input);
    site.places.push(new URL(invitation.url).origin);
    return invitation;
  };
  return { client, call, invite };
}

async function pasteCode(page, code) {
  await button(page, "Agents").click();
  await field(page, "Code").fill(code);
  await button(page, "Connect").click();
}

test("an agent builds a matrix in a tab, sees the person's edit, and meets a conflict", async (page, site) => {
  const user = newUser();
  const { client, call, invite } = await agentFor(site, user);
  assert.match((await call("read_page", {})).error.hint, /connect_page/);
  const { url, page_id } = await invite();
  assert.match((await call("read_page", { page_id })).error.message, /not been opened/);
  await page.goto(url);
  await sees(field(page, "Connected"), "The paired agent");
  assert.ok(!page.url().includes("pair"));
  assert.equal((await call("read_page", {})).error.type, "not_allowed");
  await allowAgents(page, "Edit");

  const empty = await call("read_page", {});
  const document = { weighpoint: 1, kind: "matrix", title: "Which wood?", model: MATRIX };
  const built = await call("edit_page", { revision: empty.revision, document });
  await verdictSays(page, "Oak leads Birch");
  await sees(page, "The paired agent made the latest change.");
  assert.equal((await call("read_page", {})).revision, built.revision);
  await field(page, "Weight of Price").fill("5");
  const patch = [{ op: "replace", path: "/title", value: "Which timber?" }];
  const { error } = await call("edit_page", { revision: built.revision, patch });
  const seen = await call("read_page", { page_id });
  assert.deepEqual(
    [error.type, error.revision, seen.document.model.criteria[1].weight],
    ["conflict", seen.revision, "5"],
  );
  assert.match(seen.verdict, /^Birch leads/);
  await call("edit_page", { revision: seen.revision, patch });
  await saved(page);

  await page.reload();
  const again = await call("read_page", {});
  assert.ok(again.document.title === "Which timber?" && again.revision > seen.revision);
  await button(page, "Record this decision").click();
  await button(page, "Record").click();
  await sees(page, "Recorded in the journal");
  assert.equal((await call("query-decisions", {})).results[0].chosen_solution, "Birch");
  const stored = () => Promise.all([indexedDB.databases(), navigator.serviceWorker.getRegistrations()]);
  assert.deepEqual(await page.evaluate(stored), [[], []]);
  await page.close();
  assert.match((await call("read_page", {})).error.message, /closed/);

  await client.close();
  const next = await site.newProfile();
  await next.goto((await (await agentFor(site, user)).invite()).url);
  await button(next, "Close").click();
  await next.getByRole("link", { name: "Which timber?" }).click();
  await holds(next, "Weight of Price", "5");
});

test("an open tab pairs by code, and a wrong or used code does not", async (page, site) => {
  const { call, invite } = await agentFor(site);
  const { code, url } = await invite();
  await openExample(page, "Which CRM should we buy?");
  await pasteCode(
    page,
    code.replace(/.$/, (last) => (last === "0" ? "1" : "0")),
  );
  await sees(page, "wrong, used or expired");
  await field(page, "Code").fill(` ${code} `);
  await button(page, "Connect").click();
  await sees(field(page, "Connected"), "The paired agent");
  await page.getByRole("radio", { name: "Read" }).check();
  assert.equal((await call("read_page", {})).document.title, "Which CRM should we buy?");

  const late = await site.newProfile();
  await late.goto(url);
  await sees(late, "wrong, used or expired");
  await button(page, "Disconnect").click();
  await page.reload();
  assert.match((await call("read_page", {})).error.message, /closed or disconnected/);
});

test("three servers start side by side, each with its own tab", async (_, site) => {
  const agents = await Promise.all([0, 1, 2].map(() => agentFor(site)));
  for (const [index, { invite }] of agents.entries()) {
    const tab = await site.newProfile();
    await tab.goto(
      (await invite({ document: { weighpoint: 1, kind: "matrix", title: `No. ${index}`, model: MATRIX } })).url,
    );
    await holds(tab, "Title", `No. ${index}`);
    await allowAgents(tab, "Read");
  }
  const pages = await Promise.all(agents.map(({ call }) => call("read_page", {})));
  assert.deepEqual(
    pages.map(({ document }) => document.title),
    ["No. 0", "No. 1", "No. 2"],
  );
  assert.equal(
    new Set(pages.map(({ revision }) => revision)).size,
    3,
    "a revision of one tab must be stale in the others",
  );
});

test("the socket refuses other hosts, origins and versions, and whoever is slow or long-winded", async (_, site) => {
  const { call, invite } = await agentFor(site);
  const { url, code } = await invite();
  const { origin, host } = new URL(url);
  const upgrade = (headers, path = "/pair") => statusOf(origin + path, { ...UPGRADE, ...headers });
  assert.deepEqual(
    await Promise.all([upgrade({ origin }), upgrade({ origin: new URL(site.address).origin })]),
    [101, 101],
  );
  const refused = [
    upgrade({}),
    upgrade({ origin: "null" }),
    upgrade({ origin: "https://example.org" }),
    upgrade({ origin, host: host.replace("127.0.0.1", "localhost") }),
    upgrade({ origin }, `/calls/${code.slice(-32)}`),
    statusOf(origin, { host: "example.org" }),
    statusOf(`${origin}/storage`, { origin, "x-storage-key": code.slice(-32) }, "POST"),
  ];
  assert.deepEqual(new Set(await Promise.all(refused)), new Set([403]));

  const open = async () => {
    const socket = new WebSocket(`ws://${host}/pair`, { headers: { origin } });
    return [socket, JSON.parse((await once(socket, "message"))[0].data).nonce, once(socket, "close")];
  };
  const [[, , silenced], [long, , cutOff], [old, nonce]] = await Promise.all([open(), open(), open()]);
  const started = Date.now();
  long.send(JSON.stringify({ proof: "0".repeat(10_000) }));
  await cutOff;
  assert.ok(Date.now() - started < 4000);
  old.send(
    JSON.stringify({
      version: "0.0.1",
      nonce: "1",
      proof: createHmac("sha256", code.slice(-32)).update(`page ${nonce}`).digest("hex"),
    }),
  );
  assert.match(JSON.parse((await once(old, "message"))[0].data).refusal, /version "0.0.1"/);
  assert.match((await call("read_page", {})).error.message, /version "0.0.1"/);
  await silenced;
});

test("a public site that may not reach this computer says so, and offers the link", async () => {
  const site = await startSite((port) => [
    `--ip-address-space-overrides=127.0.0.1:${port}=public`,
    `--host-resolver-rules=MAP hosted.localhost 127.0.0.1`,
  ]);
  try {
    site.address = site.address.replace("127.0.0.1", "hosted.localhost");
    const [page, { code, url }] = [await site.newProfile(), await (await agentFor(site)).invite()];
    await page.goto(site.address);
    await pasteCode(page, code);
    await sees(page, "Allow local network access");
    assert.equal(await page.getByRole("link", { name: "own page instead" }).getAttribute("href"), url);
    await page.context().grantPermissions(["local-network-access"]);
    await field(page, "Code").fill(code);
    await button(page, "Connect").click();
    await sees(field(page, "Connected"), "The paired agent");
  } finally {
    await site.stop();
  }
});

test("the binary serves the page by itself, or says how to get it", async (page, site) => {
  const example = `${ROOT}/engine/assets/examples/crm.weighpoint.json`;
  for (const flags of [[], ["--site", `${ROOT}/dist`]]) {
    const { url, stop } = await startServing(["open", example, "--port", "0", "--no-browser", ...flags], "stdout");
    try {
      site.places.push(new URL(url).origin);
      await page.goto(url);
      await holds(page, "Title", JSON.parse(readFileSync(example)).title);
      assert.equal(await statusOf(`${new URL(url).origin}/..%2fCargo.toml`), 404);
    } finally {
      await page.goto("about:blank");
      stop();
    }
  }
  const { call } = await agentFor(site, undefined, ["--site", `${ROOT}/docs`]);
  assert.match((await call("connect_page", {})).error.hint, /make build/);
});
