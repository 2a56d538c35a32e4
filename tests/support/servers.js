// Servers that a test starts on loopback, and clients bundled for the browser.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { createInterface } from "node:readline";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { buildSync } from "esbuild";
import { BINARY, newUser, ROOT } from "./project.js";

export const ABOUT = { name: "weighpoint-tests", version: "1" };

/** A function that calls a tool and gives its parsed result. */
export const caller = (client) => async (name, input) =>
  JSON.parse((await client.callTool({ name, arguments: input })).content[0].text);

/** `weighpoint mcp` under the official client. */
export async function startAgent(flags = [], env = newUser()) {
  const client = new Client(ABOUT);
  await client.connect(new StdioClientTransport({ command: BINARY, args: ["mcp", ...flags], env }));
  return { client, call: caller(client) };
}

/** The binary, once it has printed the address that it serves. */
export async function startServing(commandLine, stream, env = {}) {
  const child = spawn(BINARY, commandLine, { env: { ...newUser(), ...env } });
  const { value: line } = await createInterface(child[stream])[Symbol.asyncIterator]().next();
  if (!line) throw new Error(`weighpoint ${commandLine.join(" ")} ended without an address`);
  return { url: line.match(/http:\S+/)[0], pid: child.pid, stop: () => child.kill() };
}

/** Another site, which serves one page at every path. */
export async function startOtherSite(html) {
  const server = createServer((_, response) => response.writeHead(200, { "content-type": "text/html" }).end(html));
  await once(server.listen(0, "127.0.0.1"), "listening");
  server.unref();
  return `http://127.0.0.1:${server.address().port}`;
}

/** Unlike `fetch`, this can set Host and Origin. Resolves to the status, 101 included. */
export function statusOf(url, headers = {}, method = "GET") {
  return new Promise((resolve, reject) => {
    const done = (response) => resolve(response.destroy().statusCode);
    request(url, { method, headers }, done).on("upgrade", done).on("error", reject).end();
  });
}

/** A script that puts these exports on `window.bundled`. */
export function bundle(contents) {
  const options = { stdin: { contents, resolveDir: ROOT }, bundle: true, write: false, globalName: "bundled" };
  return `${buildSync(options).outputFiles[0].text}; window.bundled = bundled;`;
}
