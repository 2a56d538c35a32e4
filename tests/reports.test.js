import assert from "node:assert/strict";
import { getDocumentProxy } from "unpdf";
import { button, downloaded, field, hasFocus, openExample, PHONE, pageTests } from "./support/browser.js";
import { exampleIds } from "./support/project.js";

const test = pageTests();
const MARGIN = 46;

/** The text of each printed page, and how much of the page lies above its last line. */
async function printed(reader, format) {
  const pdf = await getDocumentProxy(new Uint8Array(await reader.pdf({ format })));
  const read = async (_, index) => {
    const page = await pdf.getPage(index + 1);
    const [{ items }, height] = [await page.getTextContent(), page.view[3]];
    const lowest = Math.min(height, ...items.map(({ transform }) => transform[5]).filter((y) => y > MARGIN));
    return { text: items.map(({ str }) => str).join(""), filled: (height - MARGIN - lowest) / (height - 2 * MARGIN) };
  };
  return Promise.all(Array.from({ length: pdf.numPages }, read));
}

test("every example prints with a summary page, dates, page numbers and no nearly empty page, and fits a phone", async (page, site) => {
  const reader = await page.context().newPage();
  await reader.setViewportSize(PHONE.viewport);
  for (const id of exampleIds()) {
    await page.goto(`${site.address}#example=${id}`);
    await page.reload();
    await button(page, "Export").click();
    await reader.setContent((await downloaded(page, "Report")).buffer.toString());
    const widths = await reader
      .locator("html, svg")
      .evaluateAll((all) => all.map((own) => own.getBoundingClientRect().right));
    assert.ok(Math.max(...widths) <= 390, `${id}: ${widths}`);
    for (const format of ["A4", "Letter"]) {
      const pages = await printed(reader, format);
      for (const [index, { text, filled }] of pages.entries()) {
        assert.match(text, / · \d{4}-\d\d-\d\d/, id);
        assert.ok(text.includes(`${index + 1} of ${pages.length}`), id);
        assert.ok(filled > 0.2, `${id}, ${format}, page ${index + 1}: ${filled}`);
      }
      if (["pricing", "loan"].includes(id)) continue;
      assert.match(pages[0].text, /How it was worked out/, id);
      assert.match(pages[1].text, /In detail/, id);
    }
  }
});

test("the preview is the report, with its styles, and a title stays text in it", async (page) => {
  const title = '</style><b>"A" \\ B';
  await openExample(page, "Which CRM");
  await field(page, "Title").fill(title);
  await button(page, "Export").click();
  await button(page, "Preview").click();
  const report = page.frameLocator("iframe.ready");
  assert.equal(await report.getByRole("heading", { level: 1 }).innerText(), title);
  assert.equal(await report.locator("h1").evaluate((own) => getComputedStyle(own).fontSize), "26px");
  await report.getByText("Northdesk wins if Reporting rises").first().waitFor();
  await page.evaluate(() => {
    frames[0].print = () => document.body.classList.add("printed");
  });
  await button(page, "Print").click();
  await page.locator("body.printed").waitFor();
  await page.keyboard.press("Escape");
  await hasFocus(page, "Export");
});
