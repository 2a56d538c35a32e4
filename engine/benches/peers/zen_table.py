"""Times zen-engine on a decision table. Reads the rows and the input as JSON, and prints milliseconds."""

import json
import statistics
import sys
import time

import zen


def main() -> None:
    job = json.load(sys.stdin)
    table = {
        "hitPolicy": "first",
        "inputs": [{"id": name, "name": name, "field": name} for name in job["input"]],
        "outputs": [{"id": "price", "name": "price", "field": "price"}],
        "rules": [{"_id": rule["id"], **rule["when"], "price": str(rule["emit"]["price"])} for rule in job["rules"]],
    }
    graph = {
        "nodes": [
            {"id": "in", "name": "in", "type": "inputNode"},
            {"id": "table", "name": "table", "type": "decisionTableNode", "content": table},
            {"id": "out", "name": "out", "type": "outputNode"},
        ],
        "edges": [
            {"id": "1", "sourceId": "in", "targetId": "table"},
            {"id": "2", "sourceId": "table", "targetId": "out"},
        ],
    }
    # Compiled content is its fastest form.
    decision = zen.ZenEngine().create_decision(zen.ZenDecisionContent(json.dumps(graph)))
    if decision.evaluate(job["input"])["result"] != job["rules"][-1]["emit"]:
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
