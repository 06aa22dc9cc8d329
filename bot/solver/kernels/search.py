"""Branch and bound over partitions.

A *cost* is the sum over the candidates of weight × guesses, plus `LOSS` × the weight of those
not won in time. `LOSS` dwarfs the rest, so one comparison puts safety first and speed second.

The kernels work on one table of replies, with a row for each candidate and a column for each
guess. So here `rows` is a set of candidates, and `pool` a set of guesses. Candidates are listed
heaviest first, and are also the first guesses: candidate 3 is row 3 and column 3.
"""

from typing import NamedTuple

import numpy as np

from bot.solver.kernels import Bytes, Ints, Shorts, inner, kernel
from bot.solver.kernels.parts import legal, split
from bot.solver.kernels.shortlist import UNIT, shortlist, worst_grade

LOSS = 1 << 28
UNBOUNDED = 1 << 56
NONE = -1  # In place of a guess.
SPENT, BUDGET, WIDTH = 0, 1, 2  # The cells of `Job.meter`.
MARGIN = 2  # A guess is searched if its estimate is within this many `UNIT`s of the best mean.
SMALL = 24  # Up to here, a candidate is often provably best, which spares ranking all guesses.


class Job(NamedTuple):
    table: Bytes  # Reply codes: a row for each candidate, a column for each guess.
    weights: Ints
    keys: Ints  # A random number for each candidate; their sum names a set.
    letters: Shorts
    grades: Bytes  # Of each guess. Among the candidates, those that are held back come last.
    memo: Ints  # Rows of key, cost and guess. With no guess, the cost is only a lower bound.
    meter: Ints  # Work spent, work allowed, and the guesses to try in each position.
    hard: bool


@inner
def _floor(total: int, heaviest: int, left: int) -> int:
    """The least that a set of candidates can cost.

    At best the heaviest is guessed at once, and every other one with the guess after that.
    """
    return total + (total - heaviest) * (1 + LOSS if left == 1 else 1)


@kernel
def among_candidates(
    table: Bytes, rows: Ints, weights: Ints, grades: Bytes, extra_cost: int
) -> tuple[int, int]:
    """Try only the candidates as guesses: a lower bound, and a candidate that attains it.

    The bound is the one of `shortlist`. If a candidate attains it, no other word can do better.
    """
    least, exact, choice = 0, UNBOUNDED, NONE
    seen = np.zeros(256, np.uint8)
    for i in range(rows.size):
        if -weights[i] >= exact:
            break
        if grades[rows[i]] > worst_grade(grades, rows):
            continue
        bound, largest = -weights[i], 0
        for j in range(rows.size):
            code = table[rows[j], rows[i]]
            bound += weights[j] * extra_cost if seen[code] else 0
            seen[code] += 1
            largest = max(largest, seen[code])
        for j in range(rows.size):
            seen[table[rows[j], rows[i]]] = 0
        least = min(least, bound)
        if largest <= 2 and bound < exact:
            exact, choice = bound, rows[i]
    return least, choice if exact == least else NONE


@inner
def _key(job: Job, rows: Ints, pool: Ints, left: int) -> int:
    """A hash of everything that a position's result depends on, to find it in the memo."""
    key = left + (int(job.meter[WIDTH]) << 8)
    for row in rows:
        key += job.keys[row]
    if job.hard:
        key ^= (int(pool.sum()) << 20) + (pool.size << 48)
    return key


@kernel
def solve(
    job: Job, rows: Ints, pool: Ints, last: int, left: int, limit: int, only: int
) -> tuple[int, int]:
    """The least cost found for `rows` with `left` guesses, and the guess that gives it.

    If nothing under `limit` is found, the cost is at least `limit` and means nothing more.
    `pool` holds the guesses that were allowed before `last` was played. `only` forces the guess.
    Once the budget is spent each position tries one guess, so the cost is always of a real plan.
    """
    weights = job.weights[rows]
    total = int(weights.sum())
    best, choice, key, slot = limit, NONE, 0, 0
    if only != NONE:
        picks = np.full(1, only, np.int64)
        bounds = estimates = np.full(1, -total, np.int64)
    else:
        if rows.size <= 2 or left == 1:
            return _floor(total, weights[0], left), rows[0]
        # A candidate that needs a third guess costs one more, and with two left is also lost.
        extra_cost = 1 + LOSS if left == 2 else 1
        if rows.size <= SMALL:
            least, guess = among_candidates(job.table, rows, weights, job.grades, extra_cost)
            if guess != NONE or 2 * total + least >= limit:
                return 2 * total + least, guess
        if job.hard:
            job.meter[SPENT] += pool.size
            pool = legal(job.letters, pool, last, rows[0])
        key = _key(job, rows, pool, left)
        slot = (key ^ (key >> 29)) & (job.memo.shape[0] - 1)
        if job.memo[slot, 0] == key and (job.memo[slot, 2] != NONE or job.memo[slot, 1] >= limit):
            return job.memo[slot, 1], job.memo[slot, 2]
        most = 1 if left == 2 else job.meter[WIDTH]
        picks, bounds, estimates, work = shortlist(
            job.table, rows, weights, pool, job.grades, extra_cost, limit - 2 * total, most
        )
        job.meter[SPENT] += work
        if left == 2 and picks.size:  # With two guesses left the bound is the cost.
            return 2 * total + bounds[0], picks[0]

    for i in range(picks.size):
        hopeless = estimates[i] - MARGIN * total > (best - 2 * total) * UNIT
        if i and (hopeless or job.meter[SPENT] > job.meter[BUDGET]):
            break
        if 2 * total + bounds[i] >= best:
            continue
        job.meter[SPENT] += 400 + 30 * rows.size
        members, edges = split(job.table, rows, picks[i])
        floors = np.empty(edges.size - 1, np.int64)
        for p in range(floors.size):
            weight = 0
            for m in range(edges[p], edges[p + 1]):
                weight += job.weights[members[m]]
            floors[p] = _floor(weight, job.weights[members[edges[p]]], left - 1)
        # Small parts are cheap and come first, so the large ones meet the tightest limit.
        cost = total + int(floors.sum())
        for p in range(floors.size):
            if cost < best and edges[p + 1] - edges[p] > 2:
                part = members[edges[p] : edges[p + 1]]
                cost -= floors[p]
                # `int` keeps Numba from compiling a second copy for the constant.
                cost += solve(job, part, pool, picks[i], left - 1, best - cost, int(NONE))[0]
        if cost < best:
            best, choice = cost, picks[i]

    if only == NONE:
        job.memo[slot, 0], job.memo[slot, 1], job.memo[slot, 2] = key, best, choice
    return best, choice
