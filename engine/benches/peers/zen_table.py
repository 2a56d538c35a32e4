"""Times zen-engine on decision tables in a row. Reads their rows and the input as JSON, and prints milliseconds."""

import json
import statistics
import sys
import time
from itertools import pairwise
from typing import Any

import zen


def table(rules: list[dict[str, Any]], *, is_last: bool) -> dict[str, Any]:
    def columns(side: str) -> list[dict[str, str]]:
        return [{"id": name, "name": name, "field": name} for name in rules[0][side]]

    rows = [{"_id": rule["id"], **rule["when"], **{k: str(v) for k, v in rule["emit"].items()}} for rule in rules]
    return {
        "hitPolicy": "first",
        "passThrough": not is_last,
        "inputs": columns("when"),
        "outputs": columns("emit"),
        "rules": rows,
    }


def main() -> None:
    job = json.load(sys.stdin)
    tables = [table(rules, is_last=rules is job["tables"][-1]) for rules in job["tables"]]
    nodes: list[dict[str, Any]] = [
        {"id": "in", "name": "in", "type": "inputNode"},
        *({"id": str(at), "name": str(at), "type": "decisionTableNode", "content": it} for at, it in enumerate(tables)),
        {"id": "out", "name": "out", "type": "outputNode"},
    ]
    edges = [{"id": f"to {b['id']}", "sourceId": a["id"], "targetId": b["id"]} for a, b in pairwise(nodes)]
    graph = {"nodes": nodes, "edges": edges}
    # Compiled content is its fastest form.
    decision = zen.ZenEngine().create_decision(zen.ZenDecisionContent(json.dumps(graph)))
    if decision.evaluate(job["input"])["result"] != job["tables"][-1][-1]["emit"]:
        sys.exit("zen-engine did not match the last row")
    medians = []
    for is_traced in (False, True):
        times = []
        for _ in range(job["runs"]):
            started = time.perf_counter()
            decision.evaluate(job["input"], {"trace": is_traced})
            times.append(time.perf_counter() - started)
        medians.append(statistics.median(times) * 1e3)
    print(json.dumps(medians))


main()
