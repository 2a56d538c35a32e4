// What each release left in a browser, and its back-up, open in this one.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { becomes, field, pageTests, sees, settled } from "./support/browser.js";
import { ROOT } from "./support/project.js";

const test = pageTests();
const RELEASES = join(ROOT, "engine/tests/releases");

for (const release of readdirSync(RELEASES)) {
  const path = (name) => join(RELEASES, release, name);
  const lines = (name) => readFileSync(path(name), "utf8").trim().split("\n").map(JSON.parse);

  async function everythingOpens(page) {
    const [decisions, expected, verdicts] = [page.locator(".recent li a"), lines("expected.jsonl"), []];
    const showAll = async () => {
      await decisions.first().waitFor();
      if (expected.length > 5) await page.getByRole("button", { name: /^Show all/ }).click();
    };
    await showAll();
    await becomes(() => decisions.count(), expected.length);
    for (const index of expected.keys()) {
      await decisions.nth(index).click();
      // With a group, the verdict is theirs, and that of the shared model is in the results.
      await page.locator(".results .blocks > *").first().waitFor();
      await settled(page);
      verdicts.push((await field(page, "Verdict").innerText()) + (await field(page, "Results").innerText()));
      await page.getByRole("link", { name: "home" }).click();
      await showAll();
    }
    await becomes(() => expected.filter(({ says }) => !verdicts.some((verdict) => verdict.includes(says[0]))), []);
    await page.getByRole("link", { name: "Journal" }).click();
    for (const record of lines("journal.jsonl")) {
      await sees(page, record.problem ?? record.predicted_value ?? record.actual_value ?? record.lesson);
    }
  }

  test(`the browser storage of ${release} opens`, async (_, site) => {
    const [indexedDB] = lines("browser-storage.json");
    const origins = [{ origin: new URL(site.address).origin, localStorage: [], indexedDB }];
    const page = await site.newProfile({ storageState: { cookies: [], origins } });
    await page.goto(site.address);
    await everythingOpens(page);
  });

  test(`a back-up of ${release} is restored`, async (page) => {
    await page.getByLabel("Restore a back-up").setInputFiles(path("backup.json"));
    await everythingOpens(page);
  });
}
