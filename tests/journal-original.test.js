// Our binary and mcp-server-decisions, which `scripts/setup test` installs, on one log.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { BINARY, newUser } from "./support/project.js";

async function connect(context, command, args, env) {
  const client = new Client({ name: "weighpoint-tests", version: "1" });
  context.after(() => client.close());
  await client.connect(new StdioClientTransport({ command, args, env, stderr: "ignore" }));
  return async (name, input) => JSON.parse((await client.callTool({ name, arguments: input })).content[0].text);
}

test("each server reads and continues what the other wrote, at the default path", async (context) => {
  const user = newUser();
  const ours = await connect(context, BINARY, ["mcp"], user);
  const theirs = await connect(context, "mcp-server-decisions", [], user);
  const decision = (problem) => ({
    problem,
    chosen_solution: "Café 📚",
    rejected_alternatives: ["Wait"],
    technologies: ["Redis"],
    domain: "backend",
    predictions: [{ prediction_type: "LATENCY", predicted_value: "p99 < 200 ms" }],
  });
  const first = await theirs("record-decision", decision("First"));
  const document = { weighpoint: 1, kind: "matrix", model: {} };
  const second = await ours("record-decision", { ...decision("Second"), rationale: "Cheap", document });
  await ours("update-decision", { decision_id: first.decision_id, lesson: "Warm the cache" });
  const third = await theirs("record-decision", decision("Third"));
  assert.deepEqual(
    [first, second, third].map((it) => [it.decision_id.slice(-4), it.prediction_ids[0].slice(-4)]),
    ["0001", "0002", "0003"].map((number) => [number, number]),
  );

  const outcome = (it) => ({ prediction_id: it.prediction_ids[0], actual_value: "180 ms", measurement_source: "LOGS" });
  assert.equal((await ours("record-outcome", outcome(first))).accuracy_score, 100);
  assert.equal(
    (await theirs("record-outcome", { ...outcome(second), accuracy_score: 40 })).validation_status,
    "FAILED",
  );

  const query = { keyword: "CAFÉ", technology: "redis", domain: "back" };
  const [found, foundByThem] = [await ours("query-decisions", query), await theirs("query-decisions", query)];
  assert.deepEqual(found.results, foundByThem.results);
  assert.deepEqual(
    found.results.map((it) => it.problem),
    ["Third", "Second", "First"],
  );
  assert.deepEqual(foundByThem.OUTCOME_GATE.match(/PRD-\d+-\d+/g).at(-1), third.prediction_ids[0]);
  assert.ok(!foundByThem.OUTCOME_GATE.includes(first.prediction_ids[0]));
  const { technologies, damaged_lines } = await ours("journal-report", {});
  assert.deepEqual([technologies[0].successful_projects, technologies[0].failed_projects, damaged_lines], [1, 1, []]);
  assert.match(readFileSync(join(user.HOME, ".local/share/mcp-decisions/decisions_log.json"), "latin1"), /^[ -~\n]+$/);
});

test("the original reads past proposals, deciders, other types, dates and yes or no", async (context) => {
  const user = newUser();
  const ours = await connect(context, BINARY, ["mcp"], user);
  const theirs = await connect(context, "mcp-server-decisions", [], user);
  const decision = { problem: "Renewal", chosen_solution: "Discount", technologies: ["CRM"], domain: "sales" };
  const proposal = await ours("record-decision", {
    ...decision,
    status: "PROPOSED",
    deciders: ["Zoë"],
    consequences: ["Less margin"],
    predictions: [
      { prediction_type: "retention", predicted_value: true },
      { prediction_type: "OTHER", predicted_value: "Signed by 2999-03-01" },
    ],
  });
  const measure = (at, actual_value) => ({
    prediction_id: proposal.prediction_ids[at],
    actual_value,
    measurement_source: "LOGS",
  });
  assert.equal((await ours("record-outcome", measure(0, "yes"))).accuracy_score, 100);
  assert.equal((await ours("record-outcome", measure(1, "2999-02-01"))).accuracy_score, 100);

  const { results } = await theirs("query-decisions", { keyword: "discount", domain: "sales" });
  assert.deepEqual(
    results.map((it) => [it.status, it.deciders, it.consequences]),
    [["PROPOSED", ["Zoë"], ["Less margin"]]],
  );
  const corrected = await theirs("record-outcome", { ...measure(0, "no"), accuracy_score: 0 });
  assert.equal(corrected.validation_status, "FAILED");
  const predictions = [{ prediction_type: "COST", predicted_value: "$5" }];
  const next = await theirs("record-decision", { ...decision, rejected_alternatives: [], predictions });
  assert.deepEqual([next.decision_id.slice(-4), next.prediction_ids[0].slice(-4)], ["0002", "0003"]);
  const { technologies, damaged_lines } = await ours("journal-report", {});
  assert.deepEqual([technologies[0].average_accuracy, damaged_lines], [50, []]);
});
