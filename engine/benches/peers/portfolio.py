"""Times HiGHS, through SciPy, on a portfolio. Reads a job as JSON, and prints milliseconds and the optimum."""

import json
import os
import statistics
import sys
import time

import numpy
from scipy.optimize import Bounds, LinearConstraint, milp


def main() -> None:
    job = json.load(sys.stdin)
    model = job["model"]
    options, rules = model["options"], model["portfolio"]
    value_of = {row["option"]: float(row["score_exact"]) for row in job["ranking"]}
    rows: list[tuple[dict[str, float], float]] = [
        ({option: model["scores"][option][criterion["name"]] for option in options}, criterion["budget"])
        for criterion in model["criteria"]
        if "budget" in criterion
    ]
    rows += [({option: 1, needed: -1}, 0) for option, needs in rules["requires"].items() for needed in needs]
    rows += [(dict.fromkeys(rivals, 1), 1) for rivals in rules["excludes"]]
    terms = numpy.array([[row.get(option, 0) for option in options] for row, _ in rows])
    limits = LinearConstraint(terms, ub=[most for _, most in rows])
    bounds = Bounds([float(option in rules["must"]) for option in options], 1)
    losses = numpy.array([-value_of[option] for option in options])

    # HiGHS may print lines of its own.
    with os.fdopen(os.dup(1), "w") as output:
        os.dup2(2, 1)
        times = []
        for _ in range(job["runs"]):
            started = time.perf_counter()
            found = milp(losses, constraints=limits, integrality=1, bounds=bounds, options={"mip_rel_gap": 0})
            times.append(time.perf_counter() - started)
            assert found.status == 0, found.message
        json.dump([statistics.median(times) * 1e3, -found.fun], output)


main()
