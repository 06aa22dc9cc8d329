"""Rank every guess for a set of candidates, and keep the few worth searching.

Take the candidates heaviest first, and call a candidate's *rank* the number of earlier ones
that give the same reply to a guess. After that guess, a candidate of rank 0 needs at least one
more guess and any other at least two: that is the lower bound. High ranks mean large groups,
which tend to need more: that *crowding*, added to the bound, is the estimate that orders guesses.
"""

import numpy as np
from numpy.typing import NDArray

from bot.solver.kernels import Bytes, Ints, inner, kernel

Sums = NDArray[np.int32]

UNIT = 32  # Estimates count in 32nds of a guess.
MAX_WEIGHT = 64  # With `_FEW`, keeps the sums of `_compare_pairs` within 16 bits.
_FEW = 64  # Up to here, comparing all pairs with vector instructions beats counting groups.
_STRIP = 2048  # Guesses compared at a time, so that the rows stay in the processor's cache.
_LANES = 32  # Guesses counted at a time, for the same reason.


@inner
def _crowding(rank: int) -> int:
    """What a candidate of this rank adds to its group's cost beyond two guesses, in `UNIT`s.

    Straight pieces fitted to the optimal costs of groups of classic answers.
    """
    return min(2 * rank, 7 + (rank >> 2), 20 + (rank >> 4))


@inner
def _compare_pairs(
    table: Bytes, rows: Ints, weights: Ints, start: int, shared: Sums, crowding: Sums
) -> None:
    width = shared.size
    rank = np.empty(width, np.uint8)
    sums = np.zeros((2, width), np.uint16)
    for i in range(1, rows.size):
        mine = table[rows[i], start:]
        a = table[rows[0], start:]
        for g in range(width):
            rank[g] = mine[g] == a[g]
        j = 1
        while j + 4 <= i:
            a, b = table[rows[j], start:], table[rows[j + 1], start:]
            c, d = table[rows[j + 2], start:], table[rows[j + 3], start:]
            for g in range(width):
                reply = mine[g]
                rank[g] += (reply == a[g]) + (reply == b[g]) + (reply == c[g]) + (reply == d[g])
            j += 4
        for k in range(j, i):
            a = table[rows[k], start:]
            for g in range(width):
                rank[g] += mine[g] == a[g]
        weight = np.uint16(weights[i])
        for g in range(width):
            r = rank[g]
            sums[0, g] += weight if r else np.uint16(0)
            # `_crowding`, in bytes; its third piece starts beyond `_FEW`.
            sums[1, g] += weight * min(np.uint8(r + r), np.uint8(7 + (r >> 2)))
    for g in range(width):
        shared[g], crowding[g] = sums[0, g], sums[1, g]


@inner
def _count_groups(
    table: Bytes, rows: Ints, weights: Ints, start: int, shared: Sums, crowding: Sums
) -> None:
    # One addition keeps both sums: the shared weight in the high half, crowding in the low.
    step = np.zeros(rows.size, np.int64)
    for rank in range(1, rows.size):
        step[rank] = (1 << 32) + _crowding(rank)
    sums = np.empty(_LANES, np.int64)
    seen = np.empty((_LANES, 258), np.uint16)  # Not 256, which would share cache lines badly.
    block = np.empty((rows.size, _LANES), np.uint8)
    for first in range(0, shared.size, _LANES):
        width = min(_LANES, shared.size - first)
        for i in range(rows.size):  # Copied first, so that the waits for memory overlap.
            replies = table[rows[i], start + first :]
            for g in range(width):
                block[i, g] = replies[g]
        seen[:] = 0
        sums[:] = 0
        for i in range(rows.size):
            weight = weights[i]
            for g in range(width):
                reply = block[i, g]
                r = seen[g, reply]
                seen[g, reply] = r + 1
                sums[g] += weight * step[r]
        for g in range(width):
            shared[first + g], crowding[first + g] = sums[g] >> 32, sums[g] & 0xFFFFFFFF


@inner
def _tally(table: Bytes, rows: Ints, weights: Ints) -> tuple[Sums, Sums]:
    """For each column: the weight of the candidates above rank 0, and their crowding."""
    shared, crowding = np.empty(table.shape[1], np.int32), np.empty(table.shape[1], np.int32)
    for start in range(0, shared.size, _STRIP):
        end = start + _STRIP
        if rows.size > _FEW:
            _count_groups(table, rows, weights, start, shared[start:end], crowding[start:end])
        else:
            _compare_pairs(table, rows, weights, start, shared[start:end], crowding[start:end])
    return shared, crowding


@inner
def _gather(table: Bytes, rows: Ints, columns: Ints) -> Bytes:
    small = np.empty((rows.size, columns.size), np.uint8)
    for i in range(rows.size):
        replies = table[rows[i]]
        for g in range(columns.size):
            small[i, g] = replies[np.uint32(columns[g])]
    return small


@inner
def _next_at_most(shared: Sums, start: int, ceiling: int) -> int:
    """The first place from `start` whose shared weight is at most `ceiling`, or the end."""
    # Unsigned, so that the compiler need not allow for negative indices.
    for at in range(np.uint64(start), np.uint64(shared.size)):
        if shared[at] <= ceiling:
            return np.int64(at)  # type: ignore[return-value]
    return shared.size


@inner
def worst_grade(grades: Bytes, rows: Ints) -> int:
    """The worst grade of a candidate that may be guessed. It is `Position.favourites`' rule."""
    return max(np.int64(grades[rows[0]]), 1)  # type: ignore[return-value]


@kernel
def shortlist(
    table: Bytes,
    rows: Ints,
    weights: Ints,
    pool: Ints,
    grades: Bytes,
    extra_cost: int,
    slack: int,
    most: int,
) -> tuple[Ints, Ints, Ints, int]:
    """The `most` best guesses of `pool`, their bounds and estimates, and the work it took.

    Both figures are relative to two guesses for every candidate. A candidate that shares its
    reply with a heavier one needs a third, which adds `extra_cost` for each unit of its weight.
    Guesses whose bound is not below `slack`, or that tell nothing, are left out. So are those
    whose grade is too poor: above 0, or for a candidate above `worst_grade`.
    `pool` and `rows` are ascending, and a candidate's row is also its column.
    """
    work = 1000 + pool.size * (1 + rows.size * min(rows.size + 14, 2 * _FEW) // 100)
    if 4 * pool.size > table.shape[1]:
        work = work * table.shape[1] // pool.size
        shared, crowding = _tally(table, rows, weights)
        if pool.size < shared.size:
            shared, crowding = shared[pool], crowding[pool]
    else:
        work += pool.size * rows.size // 2
        shared, crowding = _tally(_gather(table, rows, pool), np.arange(rows.size), weights)

    found = np.empty((3, most), np.int64)
    picks, bounds, estimates = found[0], found[1], found[2]
    useless = weights.sum() - weights[0]
    count, worst, candidate, at = 0, 1 << 62, 0, 0
    ceiling = min(useless - 1, (slack - 1) // extra_cost)
    while at < pool.size:
        while candidate < rows.size and rows[candidate] < pool[at]:
            candidate += 1
        if candidate == rows.size:  # The rest cannot win at once, so skip to one that may do.
            at = _next_at_most(shared, at, ceiling)
            if at == pool.size:
                break
        bound, grade = shared[at] * extra_cost, 0
        if candidate < rows.size and pool[at] == rows[candidate]:
            bound -= weights[candidate]
            grade = worst_grade(grades, rows)
            candidate += 1
        estimate = bound * UNIT + crowding[at]
        if (
            bound < slack
            and estimate < worst
            and shared[at] < useless
            and grades[pool[at]] <= grade
        ):
            place = min(count, most - 1)
            while place and estimates[place - 1] > estimate:
                picks[place], bounds[place] = picks[place - 1], bounds[place - 1]
                estimates[place] = estimates[place - 1]
                place -= 1
            picks[place], bounds[place], estimates[place] = pool[at], bound, estimate
            count = min(count + 1, most)
            if count == most:
                worst = estimates[most - 1]
                ceiling = min(ceiling, worst // (extra_cost * UNIT))
        at += 1
    return picks[:count], bounds[:count], estimates[:count], work
