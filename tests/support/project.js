// The binary and the fixtures.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BINARY = join(resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target"), "release/weighpoint");
const FIXTURES = join(ROOT, "engine/tests");

export const tablePath = (name) => join(FIXTURES, "tables", name);
export const filePath = (name) => join(FIXTURES, "files", name);
export const table = (name) => readFileSync(tablePath(name), "utf8");

const SCRATCH = mkdtempSync(join(tmpdir(), "weighpoint-"));
process.on("exit", () => rmSync(SCRATCH, { recursive: true, force: true }));

export const newFolder = () => mkdtempSync(join(SCRATCH, "folder-"));

/** The environment of a user who has stored nothing. */
export const newUser = () => ({ HOME: mkdtempSync(join(SCRATCH, "home-")) });

export function weighpoint(commandLine, input = "", env = newUser()) {
  return spawnSync(BINARY, commandLine, { input, env, encoding: "utf8", maxBuffer: 1 << 28 }).stdout;
}

// `JSON.parse` would round long numbers, so they travel as marked strings and are written back as they were.
const STRING_OR_NUMBER = /"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g;
const markNumbers = (text) => text.replace(STRING_OR_NUMBER, (token) => (token[0] === '"' ? token : `"№${token}"`));
const withDigits = (value) => JSON.stringify(value).replace(/"№([^"]+)"/g, "$1");

/** Times come from the host, so they are the one thing that may differ between two. */
export const timeless = (text) => text.replace(/\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)/g, "<time>");

function fileCases() {
  return JSON.parse(readFileSync(filePath("expected.json"), "utf8")).map(({ file }) => {
    const base64 = readFileSync(filePath(file), "base64");
    return { id: file, steps: [{ tool: "import_document", arguments: JSON.stringify({ base64 }) }] };
  });
}

/** Every conformance case and sample file, with each step's arguments as JSON text. New ones join by being there. */
export function cases() {
  const files = readdirSync(join(FIXTURES, "cases")).filter((name) => name.endsWith(".jsonl"));
  const lines = files.flatMap((name) =>
    readFileSync(join(FIXTURES, "cases", name), "utf8")
      .trim()
      .split("\n"),
  );
  const listed = lines.map((line) => {
    const found = JSON.parse(markNumbers(line));
    const steps = (found.steps ?? [found]).map((step) => ({ ...step, arguments: withDigits(step.arguments) }));
    return { id: found.id, journal: found.journal, steps };
  });
  return [...listed, ...fileCases()];
}

export const exampleIds = () => readdirSync(join(ROOT, "engine/assets/examples")).map((name) => name.split(".")[0]);
