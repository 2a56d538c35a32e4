// WebKitGTK's MiniBrowser, through classic WebDriver. It needs a display, which xvfb-run gives.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { newUser } from "../support/project.js";

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";
const ENTER = "\uE007";
const PATIENCE = 20_000;

/** Tries `attempt` until it does not throw. */
export async function eventually(attempt) {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(50);
    }
  }
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Runs in the page once it has loaded: classic WebDriver has neither a console nor scripts that run first. */
function watchForFaults() {
  if (window.faults) return;
  window.faults = [];
  addEventListener("error", (event) => window.faults.push(event.message));
  addEventListener("unhandledrejection", (event) => window.faults.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => window.faults.push(`blocked ${event.blockedURI}`));
}

/** One tab in a new profile. `faults` gives the errors and policy violations since it was last called. */
export async function startWebKit() {
  const port = await freePort();
  // Whatever the machine's locale, this one makes the language en-US.
  const env = { ...process.env, ...newUser(), LC_ALL: "C" };
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { env, stdio: ["ignore", "pipe", "pipe"] });
  await once(driver, "spawn");
  let output = "";
  for (const stream of [driver.stdout, driver.stderr]) stream.on("data", (text) => (output += text));

  async function send(method, path, body) {
    const request = { method, body: JSON.stringify(body), signal: AbortSignal.timeout(3 * PATIENCE) };
    const response = await fetch(`http://127.0.0.1:${port}${path}`, request);
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path} ${request.body}: ${value.error}. ${value.message}`);
    return value;
  }

  let session;
  try {
    await eventually(() => send("GET", "/status"));
    const alwaysMatch = { timeouts: { implicit: PATIENCE } };
    session = `/session/${(await send("POST", "/session", { capabilities: { alwaysMatch } })).sessionId}`;
  } catch (cause) {
    driver.kill();
    throw new Error(`WebKit did not start.\n${output}`, { cause });
  }
  const post = (path, body = {}) => send("POST", session + path, body);
  const find = async (value) => `/element/${(await post("/element", { using: "css selector", value }))[ELEMENT]}`;
  const evaluate = (body, ...args) => post("/execute/sync", { script: `return (${body})(...arguments)`, args });

  const faults = [];
  const collect = async () => faults.push(...(await evaluate(() => window.faults?.splice(0) ?? [])));
  async function navigate(path, body) {
    await collect();
    await post(path, body);
    await evaluate(watchForFaults);
  }

  return {
    faults: () => collect().then(() => faults.splice(0)),
    goto: (url) => navigate("/url", { url }),
    reload: () => navigate("/refresh"),
    click: async (selector) => post(`${await find(selector)}/click`),
    // The driver does not take a line break for Enter.
    type: async (selector, text) => post(`${await find(selector)}/value`, { text: text.replaceAll("\n", ENTER) }),
    evaluate,
    stop: () => send("DELETE", session).finally(() => driver.kill()),
  };
}
