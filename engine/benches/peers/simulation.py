"""Times vectorised NumPy on a simulation. Reads a job as JSON, and prints milliseconds and the EVPI."""

import json
import statistics
import sys
import time

import numpy
from numpy.random import Generator
from numpy.typing import NDArray

Floats = NDArray[numpy.float64]
SHARES = numpy.array([0.05, 0.25, 0.5, 0.75, 0.95])
Z_95 = 1.6448536269514722


def contest(values: Floats) -> tuple[Floats, Floats]:
    """For a row of draws for each strategy: each one's chance of being best, and each draw's regret."""
    best = values.max(axis=0)
    return (values == best).mean(axis=1), best - values[values.mean(axis=1).argmax()]


def summarise(values: Floats, variables: Floats) -> float:
    """Works out what `simulation` reports, and gives the EVPI."""
    count = values.shape[1]
    reach = numpy.sqrt(SHARES * (1 - SHARES) / count)
    found = [
        values.std(axis=1, ddof=1),
        (values < 0).mean(axis=1),
        variables.mean(axis=1),
        variables.std(axis=1, ddof=1),
    ]
    found.append(numpy.quantile(values, numpy.concatenate([SHARES - reach, SHARES, SHARES + reach]), axis=1))
    found.append(numpy.quantile(variables, SHARES, axis=1))
    chances, regrets = contest(values)
    found += [chances, regrets.std(ddof=1)]

    groups = int(count ** (1 / 3) + 1e-9)
    edges = numpy.arange(groups + 1) * count // groups
    leads, draws = values - values[values.mean(axis=1).argmax()], numpy.arange(count)
    for variable in variables:
        ordered = leads.take(variable.argsort(), axis=1)
        choices = numpy.add.reduceat(ordered, edges[:-1], axis=1).argmax(axis=0)
        gains = ordered[numpy.repeat(choices, numpy.diff(edges)), draws]
        found += [gains.mean(), gains.std(ddof=1)]
    return float(regrets.mean())


def plant(random: Generator, count: int) -> float:
    demand = random.lognormal(numpy.log(15 * 90) / 2, numpy.log(90 / 15) / (2 * Z_95), count)
    price, unit_cost = random.normal(10, 1, count), random.triangular(4, 5, 8, count)
    overrun = 0.9 + 0.7 * random.beta(1 + 4 / 7, 1 + 24 / 7, count)
    growth = random.uniform(0, 0.04, count)
    margin = (price - unit_cost) * (1 - ((1 + growth) / 1.08) ** 10) / (0.08 - growth)
    large = numpy.minimum(demand, 60) * margin - 800 * overrun
    small = numpy.minimum(demand, 25) * margin - 330 * overrun
    values = numpy.stack([large, small, numpy.zeros(count)])
    return summarise(values, numpy.stack([demand, price, unit_cost, overrun, growth]))


def hiv(random: Generator, count: int) -> float:
    a = numpy.ascontiguousarray(random.dirichlet([1251, 350, 116, 17], count).T)
    b = numpy.ascontiguousarray(random.dirichlet([731, 512, 15], count).T)
    c, ratio = random.beta(437, 1312, count), random.lognormal(numpy.log(0.509), 0.173, count)
    care = numpy.stack([random.gamma(1, scale, count) for scale in (2756, 3052, 9007)])
    usual = (a[1], a[2], a[3], b[1], b[2], c)
    costs, effects = numpy.zeros((2, count)), numpy.zeros((2, count))
    for therapy in range(2):
        in_a, in_b, in_c = numpy.ones(count), numpy.zeros(count), numpy.zeros(count)
        for cycle in range(1, 21):
            is_treated = therapy == 1 and cycle <= 2
            a_b, a_c, a_d, b_c, b_d, c_d = [chance * ratio for chance in usual] if is_treated else usual
            in_c = in_a * a_c + in_b * b_c + in_c * (1 - c_d)
            in_b = in_a * a_b + in_b * (1 - b_c - b_d)
            in_a = in_a * (1 - a_b - a_c - a_d)
            alive, drugs = in_a + in_b + in_c, 2278 + (2086.5 if is_treated else 0)
            costs[therapy] += (in_a * care[0] + in_b * care[1] + in_c * care[2] + alive * drugs) / 1.06**cycle
            effects[therapy] += alive
    for price in (3000, 5000, 7000, 10000, 15000):
        contest(price * effects - costs)[1].mean()
    return summarise(7000 * effects - costs, numpy.vstack([a, b, c, ratio, care]))


def main() -> None:
    job = json.load(sys.stdin)
    model = {"estimate-plant": plant, "markov-hiv-evpi": hiv}[job["model"]]
    times = []
    for _ in range(job["runs"]):
        started = time.perf_counter()
        evpi = model(numpy.random.default_rng(0), job["iterations"])
        times.append(time.perf_counter() - started)
    json.dump([statistics.median(times) * 1e3, evpi], sys.stdout)


main()
