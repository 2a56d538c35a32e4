// What `make dist` packs, installed offline and outside the checkout.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { createInterface } from "node:readline";
import { before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { getMcpConfigForManifest } from "@anthropic-ai/mcpb";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import Ajv from "ajv";
import addFormats from "ajv-formats";
import { BINARY, cases, newFolder, newUser, ROOT, table, tablePath, weighpoint } from "./support/project.js";
import { ABOUT, startAgent } from "./support/servers.js";

const TARGET = join(BINARY, "../..");
const ARCHIVES = join(TARGET, "archives");
const SITE = join(ROOT, "dist");
const MANIFEST = readFileSync(join(ROOT, "Cargo.toml"), "utf8");
const VERSION = MANIFEST.match(/^\[workspace.package\]\nversion = "(.*)"/m)[1];
const PLATFORM = `${process.platform}-${process.arch}`;
const TABLE = "01-crm-criteria-rows.csv";

const NPM = join(ARCHIVES, `weighpoint-${VERSION}.tgz`);
const NPM_BINARY = join(ARCHIVES, `weighpoint-${PLATFORM}-${VERSION}.tgz`);
const CRATE = join(ARCHIVES, `weighpoint-${VERSION}.crate`);

/** @type {(...path: string[]) => any} */
const json = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));
/** @type {(name: string) => string} */
const nodeTool = (name) => join(ROOT, "node_modules/.bin", name);
const user = () => ({ ...newUser(), PATH: process.env.PATH });

/** @type {(command: string, args: string[], options?: object) => string} */
const run = (command, args, options) =>
  execFileSync(command, args, { cwd: newFolder(), env: user(), encoding: "utf8", stdio: "pipe", ...options });

/** @type {(...tarballs: string[]) => string} A new project that depends on these. */
function npmProject(...tarballs) {
  const cwd = newFolder();
  writeFileSync(join(cwd, "package.json"), '{"type": "module"}');
  run("npm", ["install", "--offline", "--ignore-scripts", ...tarballs], { cwd });
  return cwd;
}

/** @type {(server: {command: string, args: string[]}) => Promise<void>} */
async function servesMcp({ command, args }) {
  const client = new Client(ABOUT);
  await client.connect(new StdioClientTransport({ command, args, env: user(), cwd: newFolder() }));
  try {
    assert.equal(client.getServerVersion().version, VERSION);
    assert.ok((await client.listTools()).tools.some(({ name }) => name === "decide"));
    const reply = await client.callTool({ name: "decide", arguments: { document: table(TABLE) } });
    assert.match(reply.content[0].text, /Pipewise leads Northdesk/);
  } finally {
    await client.close();
  }
}

/** @type {(command: string) => Promise<void>} */
async function servesThePage(command) {
  const options = { env: user(), cwd: newFolder(), stdio: ["ignore", "pipe", "inherit"] };
  const child = spawn(command, ["open", "--no-browser", "--port", "0"], options);
  const closed = once(child, "close");
  try {
    const { value: line } = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
    const address = line.match(/http:\S+/)[0];
    assert.match(await (await fetch(address)).text(), /<title>Weighpoint/);
    const files = readdirSync(SITE, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    for (const { parentPath, name } of files.filter(({ name }) => name !== "index.html")) {
      const served = await fetch(new URL(relative(SITE, join(parentPath, name)), address));
      assert.ok(readFileSync(join(parentPath, name)).equals(await served.bytes()), name);
    }
  } finally {
    child.kill();
  }
  // The output closes only once the binary has ended, so a launcher must have passed the signal on.
  await closed;
}

/** @type {(command: string) => Promise<void>} */
async function works(command) {
  assert.match(run(command, ["solve", tablePath(TABLE)]), /^Pipewise leads Northdesk, 3.85 to 3.80/);
  assert.equal(spawnSync(command, ["no-such-command"], { env: user() }).status, 2);
  await servesMcp({ command, args: ["mcp"] });
  await servesThePage(command);
}

test("the archive holds a binary that works", async () => {
  const cwd = newFolder();
  const name = readdirSync(ARCHIVES).find((name) => name.endsWith(".tar.gz") && !name.includes("-site"));
  run("tar", ["-xzf", join(ARCHIVES, name), "--strip-components=1"], { cwd });
  await works(join(cwd, "weighpoint"));
});

test("the wheel installs with pip, and runs with uvx", async () => {
  const [wheel] = readdirSync(ARCHIVES).filter((name) => name.endsWith(".whl"));
  const folder = newFolder();
  run("pip", ["install", "--no-index", "--target", folder, join(ARCHIVES, wheel)]);
  await works(join(folder, "bin/weighpoint"));
  await servesMcp({ command: "uvx", args: ["--offline", "--from", join(ARCHIVES, wheel), "weighpoint", "mcp"] });
});

test("the npm packages install with no script", async () => {
  const project = npmProject(NPM, NPM_BINARY);
  await works(join(project, "node_modules/.bin/weighpoint"));
  const { optionalDependencies } = json(project, "node_modules/weighpoint/package.json");
  assert.equal(optionalDependencies[`weighpoint-${PLATFORM}`], VERSION);
  const built = readFileSync(join(ROOT, ".github/workflows/release.yml"), "utf8").matchAll(/name: (\S+), runner/g);
  assert.deepEqual(Object.keys(optionalDependencies), [...built].map(([, name]) => `weighpoint-${name}`).sort());
});

test("the MCPB bundle starts though its host strips the execute bit", async () => {
  const extensionPath = join(newFolder(), "Application Support");
  run(nodeTool("mcpb"), ["unpack", join(ARCHIVES, `weighpoint-${VERSION}-${PLATFORM}.mcpb`), extensionPath]);
  const manifest = json(extensionPath, "manifest.json");
  const binary = join(extensionPath, manifest.server.entry_point);
  chmodSync(binary, 0o600);
  await servesMcp(await getMcpConfigForManifest({ manifest, extensionPath, systemDirs: {}, pathSeparator: "/" }));
  await works(binary);
});

test("the crate is small enough for crates.io", () => {
  assert.ok(statSync(CRATE).size < 10_000_000, `${statSync(CRATE).size} bytes`);
});

test("cargo installs the crate with its page", async () => {
  const [cwd, root] = [newFolder(), newFolder()];
  // With the old times that a crate gives its files, cargo would take an earlier run's build for this one's.
  run("tar", ["-xzmf", CRATE, "--strip-components=1"], { cwd });
  // The workspace's profiles and target folder, so that the dependencies are not compiled again.
  const profiles = join(root, "profiles.toml");
  writeFileSync(profiles, MANIFEST.slice(MANIFEST.indexOf("[profile.")));
  const env = { ...process.env, CARGO_TARGET_DIR: TARGET, WEIGHPOINT_SITE_DIR: "" };
  const flags = ["--debug", "--offline", "--locked", "--config", profiles];
  run("cargo", ["install", ...flags, "--path", ".", "--root", root], { cwd, env });
  await works(join(root, "bin/weighpoint"));
});

describe("the main npm package alone", () => {
  let project;
  let Session;
  let globals;
  before(async () => {
    project = npmProject(NPM);
    writeFileSync(join(project, "index.js"), 'export * from "weighpoint";');
    globals = Reflect.ownKeys(globalThis);
    ({ Session } = await import(pathToFileURL(join(project, "index.js"))));
  });

  test("gives the binary's bytes in process, and sets no global", () => {
    const calls = cases().filter(
      ({ journal, steps }) => !journal && steps.length === 1 && steps[0].tool !== "health_check",
    );
    assert.ok(calls.length > 100 && calls.some(({ id }) => id === "model-time-zones"));
    for (const { id, steps } of calls) {
      const [{ tool, arguments: text }] = steps;
      assert.equal(`${new Session().call(tool, text).text}\n`, weighpoint(["call", tool], text), id);
    }
    assert.deepEqual(Reflect.ownKeys(globalThis), globals);
  });

  test("takes objects, marks refusals, and keeps each session's state apart", () => {
    const [one, other] = [new Session({ appUrl: "https://example.com/app/" }), new Session()];
    const { document } = JSON.parse(one.call("import_document", { text: table(TABLE) }).text);
    assert.match(one.call("share_link", { document }).text, /"https:\/\/example.com\/app\/#/);
    assert.equal(one.call("save_document", { document, name: "crm" }).isError, false);
    assert.match(one.call("list_documents").text, /crm/);
    assert.doesNotMatch(other.call("list_documents").text, /crm/);
    assert.equal(one.call("create_decision", "{broken").isError, true);
    assert.equal(one.call("no_such_tool").isError, true);
    assert.throws(() => one.call({ document }), TypeError);
  });

  test("lists the server's tools, but for those that need a page", async (t) => {
    const [all, page] = [await startAgent(), await startAgent(["--tools", "page"])];
    t.after(() => Promise.all([all.client.close(), page.client.close()]));
    const names = async ({ client }) => (await client.listTools()).tools.map(({ name }) => name);
    const inProcess = new Session().tools().map(({ name }) => name);
    assert.deepEqual(new Set([...inProcess, ...(await names(page))]), new Set(await names(all)));
  });

  test("runs the manual's example", () => {
    const [example] = readFileSync(join(ROOT, "docs/install.md"), "utf8").match(/^import [^`]*/m);
    writeFileSync(join(project, "example.js"), `${example}console.log(isError, text);`);
    assert.match(run("node", ["example.js"], { cwd: project }), /^false .*Oak leads Elm/);
  });

  test("has types", () => {
    const consumer = `
      import { type Reply, Session, type Tool } from "weighpoint";
      const session = new Session({ appUrl: "https://example.com/" });
      const tools: Tool[] = session.tools();
      const reply: Reply = session.call(tools[0].name, { text: "" });
      export const text: string = reply.isError ? reply.text : session.call("decide", "{}").text;
      // @ts-expect-error
      session.call("decide", 1);
      // @ts-expect-error
      reply.txet;`;
    writeFileSync(join(project, "consumer.ts"), consumer);
    run(nodeTool("tsc"), ["--strict", "--noEmit", "--module", "nodenext", "consumer.ts"], { cwd: project });
  });

  test("says which package holds the binary", () => {
    const { status, stderr } = spawnSync(join(project, "node_modules/.bin/weighpoint"), { encoding: "utf8" });
    assert.equal(status, 1);
    assert.match(stderr, new RegExp(`weighpoint-${PLATFORM}, which holds the binary, is not installed`));
  });

  test("is the server that server.json names, which fits the registry's schema", () => {
    const server = json(ARCHIVES, "server.json");
    const library = run("python3", ["-c", "import sysconfig; print(sysconfig.get_path('purelib'))"]).trim();
    const schema = json(library, "skillsaw/schemas/mcp_registry/v2025_12_11/server.schema.json");
    assert.equal(server.$schema, schema.$id);
    const ajv = addFormats(new Ajv({ strict: false }));
    assert.ok(ajv.validate(schema, server), ajv.errorsText());
    assert.equal(json(project, "node_modules/weighpoint/package.json").mcpName, server.name);
    for (const { version } of [server, ...server.packages]) assert.equal(version, VERSION);
  });
});
