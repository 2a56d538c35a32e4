// The browser that the tests drive: Chromium, or Firefox with TEST_BROWSER=firefox.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { newFolder } from "./project.js";

export const FIREFOX_DOWNLOADS = newFolder();

function onPath(...names) {
  const folders = process.env.PATH.split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** What Playwright's own preferences leave on. */
const NO_BACKGROUND_TRAFFIC = {
  "app.normandy.enabled": false,
  "browser.region.network.url": "",
  "browser.region.update.enabled": false,
  "dom.push.connection.enabled": false,
  "extensions.blocklist.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "network.captive-portal-service.enabled": false,
  // The site is served at an address, so no name needs looking up.
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
  "toolkit.telemetry.unified": false,
};

const BROWSERS = {
  chromium: {
    permissions: ["clipboard-read", "clipboard-write"],
    async launch(flags) {
      const { chromium } = await import("playwright-core");
      const executablePath = process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome");
      return chromium.launch({ executablePath, args: ["--disable-quic", ...flags] });
    },
  },
  firefox: {
    // Firefox has no permission for the clipboard; a preference opens it.
    permissions: [],
    // Stock Firefox is driven through WebDriver BiDi. From 1.65, Playwright starts each profile with
    // `emulation.setMediaFeaturesOverride`, which Firefox lacks as of 157, hence an older release for it.
    async launch() {
      const { firefox } = await import("playwright-for-firefox");
      return firefox.launch({
        channel: "moz-firefox",
        executablePath: process.env.FIREFOX ?? onPath("firefox-esr", "firefox"),
        downloadsPath: FIREFOX_DOWNLOADS,
        firefoxUserPrefs: { ...NO_BACKGROUND_TRAFFIC, "dom.events.testing.asyncClipboard": true },
      });
    },
  },
};

const name = process.env.TEST_BROWSER ?? "chromium";
if (!Object.hasOwn(BROWSERS, name)) throw new Error(`TEST_BROWSER is "${name}". Set it to chromium or firefox.`);

export const isFirefox = name === "firefox";
export const { launch, permissions } = BROWSERS[name];
