"""Times pymcdm's default calls and NumPy's sampling on one thread. Reads a job as JSON, and prints milliseconds."""

import json
import os
import statistics
import sys
import time
from collections.abc import Callable

for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
    os.environ[name] = "1"


def median_time(work: Callable[[], object], runs: int) -> float:
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return statistics.median(times) * 1e3


def main() -> None:
    # The thread counts are read when these load.
    import numpy
    from pymcdm import methods

    job = json.load(sys.stdin)
    scores, weights = numpy.array(job["scores"], dtype=float), numpy.array(job["weights"], dtype=float)
    weights, directions = weights / weights.sum(), numpy.array(job["directions"])
    if job["method"] == "sampling":
        scaled = (scores - scores.min(axis=0)) / numpy.ptp(scores, axis=0)
        generator, ones = numpy.random.default_rng(0), numpy.ones(len(weights))
        taken = median_time(lambda: (generator.dirichlet(ones, job["draws"]) @ scaled.T).argsort(axis=1), job["runs"])
    else:
        method = {
            "weighted_sum": methods.WSM(),
            "topsis": methods.TOPSIS(),
            "promethee_ii": methods.PROMETHEE_II("usual"),
        }[job["method"]]
        taken = median_time(lambda: method(scores, weights, directions), job["runs"])
    print(json.dumps([taken]))


main()
