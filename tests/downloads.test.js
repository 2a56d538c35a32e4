import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { button, field, PHONE, pageTests, sees, verdictSays } from "./support/browser.js";
import { firstScreenBytes, linkBytes, linkTo } from "./support/downloads.js";
import { ROOT, weighpoint } from "./support/project.js";

const test = pageTests();

/** A new visitor, to whom the workspace's code does not come until `release` is called. */
async function onASlowLine(site, link) {
  const [page, { promise, resolve: release }] = [await site.newProfile(), Promise.withResolvers()];
  await page.route("**/split_workspace.wasm", (route) => promise.then(() => route.continue()));
  const asked = page.waitForRequest("**/split_workspace.wasm");
  await page.goto(link);
  await asked;
  return { page, release };
}

test("the first screen and a link's verdict download no more than they need", async (_, site) => {
  const [first, [verdict, editor]] = [await firstScreenBytes(site), await linkBytes(site, "crm")];
  assert.ok(first > 100_000 && first < 400_000, `${first} bytes`);
  assert.ok(verdict > first && editor < 1_950_000, `${verdict} and ${editor} bytes`);
  assert.ok(verdict < 900_000, `${verdict} bytes`);
});

test("a link's verdict is shown while its editor is on the way, and the editor says the same", async (_, site) => {
  for (const example of ["crm", "lawsuit", "pricing"]) {
    const { page, release } = await onASlowLine(site, linkTo(site, example));
    await sees(page, "Opening the details…");
    const early = await page.locator(".choice").textContent();
    release();
    await verdictSays(page, early);
    assert.equal(await page.locator(".early").count(), 0);
    await page.close();
  }
});

test("a member's view shows no verdict meanwhile", async (_, site) => {
  const view = { ...JSON.parse(readFileSync(`${ROOT}/engine/assets/examples/crm.weighpoint.json`)), view_of: "Sales" };
  const link = weighpoint(["link", "-", "--app-url", site.address], JSON.stringify(view));
  const { page, release } = await onASlowLine(site, link.trim());
  await sees(page, "Opening the decision…");
  assert.equal(await page.locator(".choice").count(), 0);
  release();
  await sees(page, "This view came as a link.");
  assert.equal(await field(page, "Verdict").count(), 0);
});

test("on a phone, a link opens with its whole verdict", async (_, site) => {
  const page = await site.newProfile(PHONE);
  await page.goto(linkTo(site, "crm"));
  await button(page, "Record this decision").waitFor();
  assert.equal(await button(page, "The whole verdict").getAttribute("aria-expanded"), "true");
});
