// Takes the README's picture from the built site.

import { join } from "node:path";
import { openExample, saved, settled, startSite } from "../tests/support/browser.js";
import { ROOT } from "../tests/support/project.js";

const site = await startSite();
const page = await site.newProfile({ viewport: { width: 1440, height: 720 } });
await page.goto(site.address);
await openExample(page, "Which CRM");
await page.getByRole("button", { name: "Save a copy" }).click();
await saved(page);
await settled(page);
await page.screenshot({ path: join(ROOT, "docs/screenshot.png") });
await site.stop();
