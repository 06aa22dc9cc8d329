"""Play several boards to the end: over every outcome if they are few, or else for drawn secrets.

A *result* is the mean number of guesses still needed, and the chance of a loss. `spare` is how
many guesses may still be wasted without one. Floats are only added, multiplied and divided, in a
fixed order, so every machine finds the same results.
"""

import numpy as np

from bot.solver.kernels import Ints, inner, kernel
from bot.solver.kernels.board_ranking import (
    BOARD,
    BUDGET,
    MOST_BOARDS,
    SPENT,
    WORD,
    BoardsJob,
    edges_of,
    estimates,
    favourites,
    lowest,
    quick_choice,
)

LOSS = 1e9  # What a loss costs, in guesses.
NONE = -1  # In place of a guess.
_GIVE_UP = -8  # A game that is lost by this many guesses is followed no further.
_MOST_TRIED = 12  # Candidates, and probes, that are tried in a state where the game may be lost.
_MOST_RANKED = 32  # Candidates from which those are picked.
_WEIGHT = MOST_BOARDS  # The last cell of an outcome.


@inner
def _after(
    job: BoardsJob, entries: Ints, edges: Ints, guess: int, secrets: Ints
) -> tuple[Ints, int]:
    """The entries left if each board has its word of `secrets`, and 1 if the guess was wasted."""
    job.meter[SPENT] += 100 + entries.size // 2
    codes, kept, count, wasted = job.table[guess], np.empty(entries.size, np.int64), 0, 1
    for b in range(edges.size - 1):
        reply = codes[secrets[entries[edges[b]] // BOARD]]
        if reply == 0:
            wasted = 0
            continue
        for at in range(np.uint64(edges[b]), np.uint64(edges[b + 1])):
            kept[np.uint64(count)] = entries[at]
            count += codes[np.uint64(entries[at] & WORD)] == reply
    return kept[:count], wasted


@inner
def _outcomes(job: BoardsJob, entries: Ints, edges: Ints, guess: int) -> Ints:
    """A row for each way that the boards could reply: a secret for each, then the row's weight."""
    codes, boards = job.table[guess], edges.size - 1
    groups = np.zeros((entries.size, 3), np.int64)  # Of one reply: first entry, size and weight.
    starts, count, ways = np.zeros(boards + 1, np.int64), 0, 1
    for b in range(boards):
        for at in range(edges[b], edges[b + 1]):
            group = starts[b]
            while group < count and codes[groups[group, 0] & WORD] != codes[entries[at] & WORD]:
                group += 1
            if group == count:
                groups[group, 0] = entries[at]
                count += 1
            groups[group, 1] += 1
            groups[group, 2] += job.weights[entries[at]]
        starts[b + 1] = count
        ways *= count - starts[b]
    found = np.zeros((ways, MOST_BOARDS + 1), np.int64)
    for way in range(ways):
        rest, weight = way, 1
        for b in range(boards):
            group = starts[b] + rest % (starts[b + 1] - starts[b])
            rest //= starts[b + 1] - starts[b]
            first, size, taken = groups[group, 0], groups[group, 1], 0
            for earlier in range(b):  # Boards with the same candidates have different secrets.
                taken += found[way, entries[edges[earlier]] // BOARD] == first & WORD
            weight *= groups[group, 2] * max(size - taken, 0) // size
            found[way, first // BOARD] = first & WORD
        found[way, _WEIGHT] = weight
    return found


@kernel
def _result(
    job: BoardsJob, entries: Ints, spare: int, only: int, secrets: Ints
) -> tuple[float, float]:
    """The result of the best guess found, or of `only`.

    While the state is too large to follow every outcome, it plays quickly against `secrets`.
    """
    edges = edges_of(entries)
    boards = edges.size - 1
    if only == NONE and (entries.size == boards or spare <= _GIVE_UP):
        return float(boards), 1.0 if spare < 0 else 0.0
    combinations = 1.0
    for b in range(boards):
        combinations *= edges[b + 1] - edges[b]
        if only == NONE and edges[b + 1] - edges[b] == 1:
            only = entries[edges[b]] & WORD  # It must be played, and helps more the sooner it is.
    if combinations > job.exact:
        guess = only if only != NONE else quick_choice(job, entries, edges, spare)
        left, wasted = _after(job, entries, edges, guess, secrets)
        # `int` keeps Numba from compiling a second copy for the constant.
        mean, lost = _result(job, left, spare - wasted, int(NONE), secrets)
        return 1 + mean, lost

    key = spare + (only << 8)
    for entry in entries:
        key += job.keys[entry]
    key &= (1 << 52) - 1  # What a float can hold.
    slot = (key ^ (key >> 29)) & (job.memo.shape[0] - 1)
    if job.memo[slot, 0] == key:
        return job.memo[slot, 1], job.memo[slot, 2]

    best_mean, best_lost = np.inf, 1.0
    for probing in range(2):  # First the candidates, then the probes if one could do better.
        if only != NONE:
            guesses, scores = np.full(1 - probing, only), np.zeros(1)
        else:
            guesses = _worth_trying(job, entries, edges, spare, probing, best_mean, best_lost)
            scores = estimates(job, entries, edges, guesses)
        for tried in range(min(guesses.size, _MOST_TRIED)):
            at = lowest(scores)
            enough = tried >= job.width and (not best_lost or spare < 0)
            if scores[at] == np.inf or enough or (tried and job.meter[SPENT] > job.meter[BUDGET]):
                break
            scores[at] = np.inf
            mean, lost, total = 0.0, 0.0, 0.0
            outcomes = _outcomes(job, entries, edges, guesses[at])
            for way in range(outcomes.shape[0]):
                weight = outcomes[way, _WEIGHT]
                if weight:
                    left, wasted = _after(job, entries, edges, guesses[at], outcomes[way])
                    more, risk = _result(job, left, spare - wasted, int(NONE), secrets)
                    mean, lost, total = mean + weight * more, lost + weight * risk, total + weight
            # No outcome is possible if more boards share some candidates than there are of them.
            mean, lost = (1 + mean / total, lost / total) if total else (float(boards), 0.0)
            if (lost - best_lost) * LOSS + mean < best_mean:
                best_mean, best_lost = mean, lost
    job.memo[slot, 0], job.memo[slot, 1], job.memo[slot, 2] = key, best_mean, best_lost
    return best_mean, best_lost


@inner
def _worth_trying(
    job: BoardsJob, entries: Ints, edges: Ints, spare: int, probing: int, mean: float, lost: float
) -> Ints:
    """The candidates, or else the probes that might improve on the candidates' result."""
    if not probing:
        return favourites(job, entries, edges, int(_MOST_RANKED))
    if spare <= 0 or job.meter[SPENT] > job.meter[BUDGET]:
        return job.probes[:0]
    if lost:
        return job.probes
    least = edges.size  # The probe itself, and a guess for each board.
    return job.probes[: job.reach if mean > least + 0.05 else 0]


@kernel
def results(
    job: BoardsJob, entries: Ints, spare: int, guess: int, draws: Ints
) -> tuple[float, float]:
    """The sum of the results of `guess`, over each row of secrets in `draws`."""
    mean, lost = 0.0, 0.0
    for at in range(draws.shape[0]):
        more, risk = _result(job, entries, spare, guess, draws[at])
        mean, lost = mean + more, lost + risk
    return mean, lost
