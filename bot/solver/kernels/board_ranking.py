"""Rank guesses for several boards at once, by a quick estimate of the guesses they waste.

A guess is *wasted* if it solves no board. Every board takes one guess that is not, so the wasted
ones are all that good play can save.

The *entries* of a state are the candidates of its unsolved boards, board after board and heaviest
first. Each is its board's number times `BOARD`, plus its word's number in the table.
"""

from typing import NamedTuple

import numpy as np

from bot.solver.kernels import Bytes, Floats, Ints, inner, kernel

MOST_BOARDS = 8
BOARD = 1 << 12
WORD = BOARD - 1  # `entry & WORD` is the entry's word.
SPENT, BUDGET = 0, 1  # The cells of `Job.meter`.

# The guesses that a candidate wastes later on, by its rank as `shortlist` defines it. They grow as
# the eighth root. Both this and `_SHARED` were fitted to games on the classic list.
RANK_COSTS = 1.4 * np.sqrt(np.sqrt(np.sqrt(np.arange(BOARD))))
_QUICK_CANDIDATES = 24  # How many `quick_choice` looks at.
_SHARED = 0.4  # Each further board lessens those costs, as its guesses tell of the others too.


class BoardsJob(NamedTuple):
    table: Bytes  # Reply codes: a row for each guess, a column for each word. Word 3 is guess 3.
    weights: Ints  # Of each entry.
    grades: Bytes  # Of each guess.
    probes: Ints  # The guesses that may be played even if they cannot win, the useful ones first.
    rank_costs: Floats
    keys: Ints  # A random number for each entry; their sum names a state.
    memo: Floats  # Rows of a state's key, its mean guesses and its chance of a loss.
    meter: Ints  # Work spent, and work allowed.
    exact: int  # Every outcome is followed in a state with up to this many combinations of secrets.
    width: int  # The candidates that are tried in such a state, and the probes.
    reach: int  # How many of the probes are looked at, unless the game may be lost.


@kernel
def edges_of(entries: Ints) -> Ints:
    """Unsolved board `b` has `entries[edges[b]:edges[b + 1]]`."""
    edges, count = np.empty(MOST_BOARDS + 1, np.int64), 0
    for at in range(entries.size):
        if at == 0 or entries[at] // BOARD != entries[at - 1] // BOARD:
            edges[count] = at
            count += 1
    edges[count] = entries.size
    return edges[: count + 1]


@kernel
def favourites(job: BoardsJob, entries: Ints, edges: Ints, most: int) -> Ints:
    """Up to `most` of each board's `Position.favourites`, from the smallest board on."""
    found, count = np.empty(most, np.int64), 0
    done = 0  # A bit for each board.
    for _ in range(edges.size - 1):
        board, fewest = 0, entries.size + 1
        for b in range(edges.size - 1):
            if not done >> b & 1 and edges[b + 1] - edges[b] < fewest:
                board, fewest = b, edges[b + 1] - edges[b]
        done |= 1 << board
        worst = max(np.int64(job.grades[entries[edges[board]] & WORD]), 1)
        for at in range(edges[board], min(edges[board + 1], edges[board] + most - count)):
            if job.grades[entries[at] & WORD] <= worst:
                found[count] = entries[at] & WORD
                count += 1
    return found[:count]


@kernel
def estimates(job: BoardsJob, entries: Ints, edges: Ints, guesses: Ints) -> Floats:
    """For each guess, about how many are wasted from it on. Infinite if it tells nothing."""
    job.meter[SPENT] += 100 + guesses.size * (entries.size + 4 * edges.size)
    boards = edges.size - 1
    found, chances = np.empty(guesses.size), np.empty(entries.size)
    for b in range(boards):
        total = 0
        for at in range(edges[b], edges[b + 1]):
            total += job.weights[entries[at]]
        for at in range(edges[b], edges[b + 1]):
            chances[at] = job.weights[entries[at]] / total
    seen = np.zeros(256, np.uint16)
    for i in range(guesses.size):
        codes = job.table[guesses[i]]
        now, later, tells = 1.0, 0.0, False
        for b in range(boards):
            # Unsigned, so that the compiler need not allow for negative indices.
            first, end, rank = np.uint64(edges[b]), np.uint64(edges[b + 1]), np.uint16(0)
            for at in range(first, end):
                code = codes[np.uint64(entries[at] & WORD)]
                rank = seen[code]
                seen[code] = rank + 1
                later += chances[at] * job.rank_costs[rank]
                if code == 0:
                    now -= chances[at]
            tells |= rank < edges[b + 1] - edges[b] - 1  # Unless all gave the last one's reply.
            for at in range(first, end):
                seen[codes[np.uint64(entries[at] & WORD)]] = 0
        found[i] = now + later / (1 + _SHARED * (boards - 1)) if tells or now < 1 else np.inf
    return found


@inner
def lowest(scores: Floats) -> int:
    """The place of the first lowest score. It compiles far sooner than `argmin`."""
    best = 0
    for at in range(1, scores.size):
        if scores[at] < scores[best]:
            best = at
    return best


@inner
def quick_choice(job: BoardsJob, entries: Ints, edges: Ints, spare: int) -> int:
    """The guess with the best estimate, of a few candidates and the probes within reach."""
    # `int` keeps Numba from compiling a second copy for the constant.
    guesses = favourites(job, entries, edges, int(_QUICK_CANDIDATES))
    if job.meter[SPENT] > job.meter[BUDGET]:
        return int(guesses[0])
    scores = estimates(job, entries, edges, guesses)
    best = lowest(scores)
    if spare > 0 and scores[best] > 1 and job.probes.size:  # No probe scores under 1.
        probed = estimates(job, entries, edges, job.probes[: job.reach])
        if probed[lowest(probed)] < scores[best]:
            return int(job.probes[lowest(probed)])
    return int(guesses[best])
