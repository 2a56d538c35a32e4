// One library for agents, the command line and the page.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach } from "node:test";
import {
  allowAgents,
  becomes,
  button,
  field,
  goHome,
  holds,
  inPage,
  nextDownload,
  openExample,
  pageTests,
  paste,
  saved,
  sees,
  verdictSays,
} from "./support/browser.js";
import { cases, newUser, ROOT, weighpoint } from "./support/project.js";
import { startAgent, startServing, statusOf } from "./support/servers.js";

const test = pageTests();
const WOOD = "Criterion,Weight,Oak,Elm\nStrength,3,4,2\nFinish,2,3,5";
const RULES = JSON.parse(cases().find(({ id }) => id === "gap").steps[0].arguments);
const finishWeighs = (value) => [{ op: "replace", path: "/model/criteria/Finish/weight", value }];
const listed = (page, name) => page.locator(".recent").getByRole("link", { name });

const stops = [];
afterEach(() => Promise.all(stops.splice(0).map((stop) => stop())));

/** `weighpoint open` for a new user, with that user's command line. */
async function opened(site) {
  const user = newUser();
  const folder = join(user.HOME, "decisions");
  user.WEIGHPOINT_DOCUMENTS = folder;
  const { url, stop } = await startServing(["open", "--port", "0", "--no-browser"], "stdout", user);
  stops.push(stop);
  site.places.push(url);
  const call = (tool, input) => JSON.parse(weighpoint(["call", tool], JSON.stringify(input), user));
  return { url, folder, call };
}

test("weighpoint open shows what agents save, follows the files, and saves to them", async (page, site) => {
  const { url, folder, call } = await opened(site);
  await page.goto(url);
  call("save_document", { name: "Which wood", document: WOOD });
  call("define_rules", RULES);
  writeFileSync(join(folder, "torn.weighpoint.json"), "{");
  await listed(page, /^t /).waitFor();
  await sees(page, "torn.weighpoint.json was skipped");
  await listed(page, "Which wood").click();
  await verdictSays(page, "Oak leads");

  call("save_document", { name: "Which wood", patch: finishWeighs(9) });
  await verdictSays(page, "Elm leads");
  await sees(page, "another program made the latest change");
  await field(page, "Weight of Strength").fill("30");
  await becomes(() => call("decide", { name: "Which wood" }).choice, ["Oak"]);
  await saved(page);

  const [file, renamed] = ["which-wood", "timber"].map((stem) => join(folder, `${stem}.weighpoint.json`));
  const byHand = readFileSync(file, "utf8").replace('"weight": "30"', '"weight":   1');
  writeFileSync(file, byHand);
  await holds(page, "Weight of Strength", "1");
  renameSync(file, renamed);
  await page.waitForURL(/timber/);
  assert.equal(readFileSync(renamed, "utf8"), byHand, "following a file must not rewrite it");
  await field(page, "Weight of Strength").fill("40");
  await becomes(() => call("decide", { name: "timber" }).choice, ["Oak"]);
  assert.equal(call("list_documents", {}).count, 2);

  await goHome(page);
  await page.getByRole("link", { name: "Journal" }).click();
  call("record-decision", { problem: "Which wood for the table?", chosen_solution: "Oak", name: "timber" });
  await sees(page, "Which wood for the table?");
});

test(
  "a person's change that meets an agent's becomes a copy, and a deleted file comes back",
  async (page, site) => {
    const { url, folder, call } = await opened(site);
    call("save_document", { name: "Which wood", document: WOOD });
    await page.route("**/storage", (route) =>
      route.request().postData().includes("follow") ? route.fulfill({ json: { answer: null } }) : route.continue(),
    );
    await page.goto(url);
    await listed(page, "Which wood").click();
    await verdictSays(page, "Oak leads");
    call("save_document", { name: "Which wood", patch: finishWeighs(9) });
    await field(page, "Weight of Strength").fill("30");
    await sees(page, "a separate copy");
    const verdicts = () => call("list_documents", {}).documents.map(({ verdict }) => verdict.slice(0, 3));
    assert.deepEqual(verdicts().toSorted(), ["Elm", "Oak"]);
    assert.deepEqual(call("decide", { name: "Which wood" }).choice, ["Elm"]);

    await goHome(page);
    await button(page, "Delete Which wood").first().click();
    await becomes(() => verdicts().length, 1);
    await button(page, "Undo").click();
    await becomes(() => verdicts().toSorted(), ["Elm", "Oak"]);
    assert.equal(readdirSync(folder).filter((name) => name.endsWith(".json")).length, 2);
  },
  { notInFirefox: "its driver does not give the body of an intercepted request" },
);

test("what the browser held at that address stays in reach", async (_, site) => {
  const { url, call } = await opened(site);
  const indexedDB = JSON.parse(readFileSync(`${ROOT}/engine/tests/releases/0.1.0/browser-storage.json`, "utf8"));
  const origins = [{ origin: new URL(url).origin, localStorage: [], indexedDB }];
  const page = await site.newProfile({ storageState: { cookies: [], origins } });
  await page.goto(url);
  await listed(page, "Only in this browser").first().click();
  await field(page, "Title").fill("Still mine");
  await saved(page);
  await goHome(page);
  await listed(page, /Still mine.*Only in this browser/).waitFor();
  await page.getByRole("link", { name: "Journal" }).click();
  assert.equal(call("query-decisions", {}).results.length, 0);
  await button(page, "Add them to the journal").click();
  await button(page, "Add them to the journal").waitFor({ state: "detached" });
  assert.ok(call("query-decisions", {}).results.length > 0);
});

test("the files are only for the page's own origin, under a loopback name", async (_, site) => {
  const { url } = await opened(site);
  const { origin, host } = new URL(url);
  const post = (headers) => statusOf(`${url}storage`, headers, "POST");
  const local = host.replace("127.0.0.1", "localhost");
  assert.deepEqual(await Promise.all([post({ origin }), post({ origin: `http://${local}`, host: local })]), [200, 200]);
  const refused = [
    post({}),
    post({ origin: "null" }),
    post({ origin: new URL(site.address).origin }),
    post({ origin: "http://example.org", host: "example.org" }),
    post({ origin: "http://localhost.example.org", host: "localhost.example.org" }),
  ];
  assert.deepEqual(new Set(await Promise.all(refused)), new Set([403]));
});

test("with no address given, the server serves the page behind its links", async (page, site) => {
  const { client, call } = await startAgent(["--tools", "lean"]);
  stops.push(() => client.close());
  await call("save_document", { name: "Which wood", document: WOOD });
  const { url, saved_url, explanation } = await call("share_link", { name: "Which wood" });
  assert.match(explanation, /as long as the server runs/);
  site.places.push(new URL(url).origin);
  await page.goto(url);
  await sees(page, "preview of a shared decision");
  await verdictSays(page, "Oak leads");
  await page.goto(saved_url);
  await saved(page);
  await field(page, "Weight of Finish").fill("9");
  await becomes(async () => (await call("decide", { name: "Which wood" })).choice, ["Elm"]);
  assert.equal(new URL((await call("share_link", { document: WOOD })).url).origin, new URL(url).origin);
});

test("in the browser's library, all that an agent replaces or removes can be brought back", async (page) => {
  await paste(page, WOOD);
  await field(page, "Title").fill("My wood");
  await saved(page);
  await allowAgents(page, "Edit");
  const { revision } = await inPage(page, "read_page", {});
  const other = readFileSync(`${ROOT}/engine/assets/examples/oil.weighpoint.json`, "utf8");
  await inPage(page, "edit_page", { revision, document: other });
  await goHome(page);

  for (const id of ["alpha", "omega"]) {
    await inPage(page, "define_rules", { decision: { ...RULES.decision, id } });
    await listed(page, id).waitFor();
    await inPage(page, "define_rules", { remove: id });
    await listed(page, id).waitFor({ state: "detached" });
  }
  await page.reload();
  await page.getByText("Bin (3)").click();
  for (const title of ["alpha", "My wood"]) {
    await button(page, `Bring back ${title}`).click();
    await listed(page, title).waitFor();
  }
  assert.equal((await inPage(page, "list_decisions", {})).decisions[0].id, "alpha");
  assert.deepEqual((await inPage(page, "decide", { name: "My wood" })).choice, ["Oak"]);

  await listed(page, "My wood").click();
  await verdictSays(page, "Oak leads");
  const changed = await inPage(page, "save_document", { name: "My wood", patch: finishWeighs(9) });
  await verdictSays(page, "Elm leads");
  await inPage(page, "save_document", { name: "My wood", restore: changed.replaced_revision });
  await verdictSays(page, "Oak leads");
  const [download, { path }] = await Promise.all([
    nextDownload(page),
    inPage(page, "export_document", { name: "My wood", format: "csv" }),
  ]);
  assert.deepEqual([download.suggestedFilename(), path], ["my-wood.csv", "my-wood.csv"]);
});

test("tools register under navigator.modelContext too, and a cancelled edit is not made", async (page) => {
  await page.addInitScript(() => {
    window.registered = {};
    navigator.modelContext = { registerTool: (tool) => Object.assign(window.registered, { [tool.name]: tool }) };
  });
  await page.reload();
  await openExample(page, "Which CRM should we buy?");
  await allowAgents(page, "Edit");
  await page.waitForFunction(() => window.registered.health_check);
  const edit = async (isCancelled) => {
    const { revision } = await inPage(page, "read_page", {});
    const input = { revision, patch: [{ op: "replace", path: "/title", value: "Changed" }] };
    return page.evaluate(
      async ([given, aborts]) => {
        const request = new AbortController();
        const result = window.registered.edit_page.execute(given, { signal: request.signal });
        if (aborts) request.abort();
        return (await result).isError;
      },
      [input, isCancelled],
    );
  };
  assert.equal(await edit(true), true);
  await holds(page, "Title", "Which CRM should we buy?");
  assert.equal(await edit(false), false);
  await holds(page, "Title", "Changed");
});
