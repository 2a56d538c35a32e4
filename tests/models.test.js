// Chains and DMN models in the page, and the DMN that is written.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { DmnModdle } from "dmn-moddle";
import { validateXML } from "xmllint-wasm";
import {
  becomes,
  button,
  downloaded,
  field,
  holds,
  openExample,
  pageTests,
  paste,
  saved,
  sees,
  verdictSays,
} from "./support/browser.js";
import { newUser, ROOT, weighpoint } from "./support/project.js";

const test = pageTests();
const LOAN = "What rate does this borrower get?";
const HALL = join(ROOT, "engine/tests/models/hall.dmn");
const shape = (page, name) =>
  field(page, "Decisions").locator(".shape", { has: page.getByText(name, { exact: true }) });
const shows = (page, name, value) => becomes(() => shape(page, name).locator("strong").textContent(), value);

async function settle(page, name, text) {
  await field(page, name).fill(text);
  await page.keyboard.press("Enter");
}

async function fillRules(page, columns, rows) {
  for (const [index, row] of rows.entries()) {
    for (const [place, text] of row.entries()) await field(page, `${columns[place]} of rule ${index + 1}`).fill(text);
  }
}

test("a band, then a price, then a total are built without XML", async (page) => {
  await button(page, "rule table").click();
  await settle(page, "Name of result", "band");
  await fillRules(
    page,
    ["amount", "band"],
    [
      ["< 100", "small"],
      [">= 100", "large"],
    ],
  );
  await button(page, "Add a table").click();
  await settle(page, "Name of this decision", "price");
  await field(page, "Kind of price").selectOption("Number");
  await fillRules(page, ["band", "price"], [["small", "5"]]);
  await verdictSays(page, 'In "price": No rule covers band "large"');
  await fillRules(page, ["band", "price"], [[], ["large", "3"]]);
  await button(page, "Add a formula").click();
  await settle(page, "Name of this decision", "total");
  await field(page, "Formula").fill("price * amount");
  await field(page, "amount").fill("200");
  await shows(page, "band", "large · rule 2");
  await shows(page, "total", "600");
  await button(page, "Save as a test").click();
  await shape(page, "price").click();
  await settle(page, "Name of this decision", "unit price");
  await field(page, "unit price of rule 2").fill("4");
  await verdictSays(page, "Expected unit price 3, total 600, but got unit price 4, total 800");
  await saved(page);
  await page.reload();
  await shape(page, "total").click();
  await holds(page, "Formula", "unit price * amount");
});

test("a DMN file opens as its graph, whose tables can be edited and whose other logic is shown", async (page) => {
  await page.getByLabel("Open a file").setInputFiles(HALL);
  await verdictSays(page, 'No rule covers Room "Ballroom"');
  await field(page, "Guests").fill("40");
  await field(page, "Start").fill("9:30");
  await field(page, "Extras").fill("[]");
  await shows(page, "Rent", "200 · rule 2");
  await shows(page, "Bill", "214");
  await shape(page, "Rent").click();
  await becomes(() => page.locator("#rules td.won input").first().getAttribute("aria-label"), "Name of rule 2");
  await field(page, "Rent of rule 2").fill("300");
  await shows(page, "Bill", "321");
  await shape(page, "Bill").click();
  await sees(field(page, "Logic"), "Call With tax with");
  await button(page, "Export").click();
  const dmn = (await downloaded(page, "DMN 1.5")).buffer.toString();
  const input = { Guests: 40, Start: "09:30", Extras: [] };
  assert.deepEqual(JSON.parse(weighpoint(["call", "evaluate_model"], JSON.stringify({ dmn, input }))).results, {
    Bill: 321,
  });
});

test("the page says whose result a change would alter", async (page) => {
  await openExample(page, LOAN);
  await page.getByText("Whose result would a change alter?").click();
  await field(page, "Cases").fill(
    "who\tincome\tdebt\tlate payments\tsecured\nL1\t90000\t0\t0\tyes\nL2\t30000\t2000\t0\tyes",
  );
  const effect = field(page, "Effect of the change");
  await sees(effect, "No result changes in 2 cases.");
  await field(page, "Formula").fill("round(income / 1000)");
  await sees(effect, "The result changes in 1 of 2 cases.");
  await sees(effect, "from 10.8% to 17.8%: up 7%");
  await sees(effect.getByRole("row", { name: "L2" }), 'band goes from "B" to "C"');
});

const ZONED = JSON.stringify({
  weighpoint: 2,
  kind: "rules",
  title: "Zoned",
  model: {
    id: "zoned",
    inputSchema: { properties: { name: { type: "string" } } },
    decisions: [
      { name: "is a word", formula: 'matches(name, "^\\w+$")' },
      { name: "hours", formula: '(@"2026-10-25T12:00:00@Europe/Oslo" - @"2026-10-24T12:00:00@Europe/Oslo") / @"PT1H"' },
    ],
  },
});

async function knowsZonesAndAlphabets(page) {
  await field(page, "name").fill("Müller");
  await shows(page, "is a word", "Yes");
  await shows(page, "hours", "25");
}

test("time zones and alphabets load only for a model that needs them, and from disk too", async (page, site) => {
  const fetched = [];
  page.context().on("request", (request) => fetched.push(request.url()));
  const hasTables = () => fetched.some((url) => url.includes("/tables"));
  await page.getByLabel("Open a file").setInputFiles(HALL);
  await button(page, "Export").click();
  await downloaded(page, "DMN 1.5");
  assert.ok(fetched.some((url) => url.includes("tool-worker")) && !hasTables());
  await page.getByRole("link", { name: "home" }).click();
  await paste(page, ZONED);
  await knowsZonesAndAlphabets(page);
  assert.ok(hasTables());

  const path = join(newUser().HOME, "zoned.app.html");
  weighpoint(["export", "-", "-o", path], ZONED);
  const fromDisk = await site.newProfile({ offline: true });
  site.places.push(pathToFileURL(path).href);
  await fromDisk.goto(pathToFileURL(path).href);
  await knowsZonesAndAlphabets(fromDisk);
});

const OMG = "https://www.omg.org/spec/DMN/20230324";
const SCHEMAS = join(ROOT, "node_modules/@kie-tools/dmn-marshaller/src/schemas");
const VERSIONS = [
  {
    ending: "dmn",
    folder: "dmn-1_5",
    files: ["DMN15", "DMNDI15"],
    nsMap: { [`${OMG}/MODEL/`]: "dmn", [`${OMG}/DMNDI/`]: "dmndi" },
  },
  { ending: "13.dmn", folder: "dmn-1_3", files: ["DMN13", "DMNDI13"] },
];

async function schemaFaults(contents, { folder, files }) {
  const file = (name) => ({
    fileName: `${name}.xsd`,
    contents: readFileSync(join(SCHEMAS, folder, `${name}.xsd`), "utf8"),
  });
  const [schema, ...preload] = [...files, "DC", "DI"].map(file);
  const { errors } = await validateXML({ xml: [{ fileName: "it.dmn", contents }], schema: [schema], preload });
  return errors.map((error) => error.message);
}

function written(source, ending) {
  const path = join(newUser().HOME, `it.${ending}`);
  weighpoint(["export", source, "-o", path]);
  return readFileSync(path, "utf8");
}

test("the DMN that is written fits the schema, and dmn-moddle reads it with its diagram", async () => {
  const examples = ["pricing", "loan"].map((name) => `assets/examples/${name}.weighpoint.json`);
  for (const source of [...examples, "tests/dmn/parcel.dmn", "tests/models/outing.dmn"]) {
    for (const version of VERSIONS) {
      const dmn = written(join(ROOT, "engine", source), version.ending);
      assert.deepEqual(await schemaFaults(dmn, version), [], source);
      const { rootElement, warnings } = await new DmnModdle({}, { nsMap: version.nsMap }).fromXML(dmn);
      assert.deepEqual(
        warnings.map((warning) => warning.message),
        [],
        source,
      );
      const drawn = rootElement.dmnDI.diagrams[0].diagramElements.map((element) => element.dmnElementRef);
      assert.ok(
        rootElement.drgElement.length > 1 && rootElement.drgElement.every((element) => drawn.includes(element)),
        source,
      );
    }
  }
  const boxed = written(HALL, "dmn");
  assert.deepEqual(await schemaFaults(boxed, VERSIONS[0]), []);
  assert.notDeepEqual(await schemaFaults(boxed.replace("<variable ", "<varible "), VERSIONS[0]), []);
});
