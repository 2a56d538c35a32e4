// The built site in a real browser, served under a sub-path.

import assert from "node:assert/strict";
import { readdir, readFile, rename, stat } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, before, test } from "node:test";
import { FIREFOX_DOWNLOADS, isFirefox, launch, permissions } from "./launch.js";
import { newFolder, ROOT } from "./project.js";

const SUB_PATH = "/team/weighpoint/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
};

export async function serveSite() {
  /** A test may take the host down, or have it serve the release under another name, as after a deployment. */
  const host = {};
  const server = createServer(async (request, response) => {
    if (host.isDown) return request.socket.destroy();
    const { pathname } = new URL(request.url, "http://localhost");
    const name = pathname.startsWith(SUB_PATH) ? pathname.slice(SUB_PATH.length) || "index.html" : "outside";
    const [built, served] = host.rename ?? [];
    const file = built ? name.replace(built, "gone").replace(served, built) : name;
    let body = await readFile(join(ROOT, "dist", file)).catch(() => undefined);
    if (built && !name.includes("/")) body = body?.toString().replaceAll(built, served);
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "text/plain" }).end(body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  return { address: `http://127.0.0.1:${server.address().port}${SUB_PATH}`, host, server };
}

/** `flags` gives more of Chromium's flags, given the site's port. */
export async function startSite(flags = () => []) {
  const { address, host, server } = await serveSite();
  const browser = await launch(flags(server.address().port));
  const faults = [];
  const places = [address, "blob:", "data:"];

  /** A tab in a new profile. Any error, policy violation or request to another place goes into `faults`. */
  async function newProfile(options = {}) {
    const usual = { viewport: { width: 1440, height: 900 }, permissions, serviceWorkers: "block" };
    const profile = await browser.newContext({ ...usual, ...options });
    profile.setDefaultTimeout(15_000);
    profile.on("weberror", (fault) => faults.push(String(fault.error())));
    profile.on("console", (message) => {
      const isFault =
        ["error", "warning"].includes(message.type()) && !message.text().includes("blocked by Playwright");
      if (isFault) faults.push(message.text());
    });
    profile.on("request", (request) => {
      if (!places.some((start) => request.url().startsWith(start))) faults.push(request.url());
    });
    return profile.newPage();
  }

  async function stop() {
    await browser.close();
    server.close();
  }
  return { address, browser, faults, host, places, newProfile, stop };
}

/**
 * Starts the site for one test file, and returns a `test` that gives each test a tab on the home screen.
 * A test's options are its profile's, and `notInFirefox`: the reason to skip it there.
 */
export function pageTests(flags) {
  let site;
  before(async () => {
    site = await startSite(flags);
  });
  after(() => site.stop());
  return (name, body, { notInFirefox, ...options } = {}) =>
    test(name, { skip: isFirefox && notInFirefox }, async () => {
      try {
        const page = await site.newProfile(options);
        await page.goto(site.address);
        await page.getByRole("heading", { name: "Worked examples" }).waitFor();
        await body(page, site);
        assert.deepEqual(site.faults, []);
      } finally {
        site.faults.length = 0;
        Object.assign(site.host, { isDown: false, rename: undefined });
        await Promise.all(site.browser.contexts().map((profile) => profile.close()));
      }
    });
}

/** Pastes through the real clipboard, into whatever has the focus. */
export async function paste(page, text) {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press("ControlOrMeta+V");
}

/** Taps. Firefox's driver would do nothing and report nothing, so there it clicks. */
export const tap = (target, options) => (isFirefox ? target.click(options) : target.tap(options));

/** Firefox's driver counts two clicks as two first clicks, so there the second is dispatched. */
export async function doubleClick(target) {
  if (!isFirefox) return target.dblclick({ delay: 120 });
  await target.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await target.boundingBox();
  await target.click();
  await target.page().evaluate(
    (place) => {
      document
        .elementFromPoint(...place)
        .dispatchEvent(new MouseEvent("click", { detail: 2, bubbles: true, cancelable: true }));
    },
    [x + width / 2, y + height / 2],
  );
}

/** Types over a field and presses Enter. In Firefox `fill` sets the value by script, so no `change` would follow. */
export async function settle(page, name, text) {
  await field(page, name).selectText();
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const field = (page, name) => page.getByLabel(name, { exact: true });
export const sees = (scope, text) => scope.getByText(text).first().waitFor();
export const verdictSays = (page, text) => field(page, "Verdict").filter({ hasText: text }).waitFor();
export const saved = (page) => sees(page, /^Saved (on this device|in this browser)/);

/** Waits until the verdict and every section on the screen are of the model as it is. */
export async function settled(page, timeout) {
  await field(page, "Verdict").waitFor();
  await page.waitForFunction(() => !document.querySelector("progress, .outdated"), undefined, {
    timeout,
    polling: 100,
  });
}

/** Playwright drops Firefox's download events, which have no id, so the file is taken from the folder. */
async function firefoxDownload() {
  let name;
  async function isWhole() {
    const names = await readdir(FIREFOX_DOWNLOADS);
    [name] = names;
    // Firefox holds the name with an empty file while it writes a partial one.
    return names.length === 1 && !name.endsWith(".part") && (await stat(join(FIREFOX_DOWNLOADS, name))).size > 0;
  }
  await becomes(isWhole, true, 300);
  const path = join(newFolder(), name);
  await rename(join(FIREFOX_DOWNLOADS, name), path);
  return { suggestedFilename: () => name, path: async () => path };
}

export const nextDownload = (page) => (isFirefox ? firefoxDownload() : page.waitForEvent("download"));

/** Presses a button, and gives the file that it saves, in the form that `setInputFiles` takes. */
export async function downloaded(page, name, scope = page) {
  const [download] = await Promise.all([nextDownload(page), button(scope, name).click()]);
  const buffer = await readFile(await download.path());
  return { name: download.suggestedFilename(), mimeType: "application/octet-stream", buffer };
}

/** Waits until `read` gives `expected`. */
export async function becomes(read, expected, mostTries = 100) {
  for (let tries = 0; tries < mostTries; tries++) {
    if (JSON.stringify(await read()) === JSON.stringify(expected)) return;
    await new Promise((wake) => setTimeout(wake, 50));
  }
  assert.deepEqual(await read(), expected);
}

export const holds = (page, name, text) => becomes(() => field(page, name).inputValue(), text);
export const hasFocus = (page, name) =>
  becomes(() => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent), name);

/** Calls a tool as a script in the tab would, and gives its parsed result. */
export const inPage = async (page, tool, input) =>
  JSON.parse(await page.evaluate(([name, given]) => window.weighpoint.call(name, given), [tool, input]));

/** Turns the Agents switch to Off, Read or Edit. */
export async function allowAgents(page, level) {
  if (!(await field(page, "Agents panel").isVisible())) await button(page, "Agents").click();
  await page.getByRole("radio", { name: level, exact: true }).check();
  await page.keyboard.press("Escape");
}

export async function openExample(page, title) {
  const link = page.locator(".cards a", { hasText: title });
  await link.waitFor({ state: "attached" });
  if (!(await link.isVisible())) await page.getByText("More examples").click();
  await link.click();
  await field(page, "Verdict").waitFor();
}

export const HOME_BOX = "Ask a question, or paste a table or link";
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
/** How far the page runs past the screen's side. A scroll bar may take some of its width. */
export const spill = (page) =>
  page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);

export const goHome = (page) => page.getByRole("link", { name: "home" }).click();
