"""Score many guesses against many secrets.

Words are arrays of letter numbers, one word a column. A table has a row for each secret and a
column for each guess. Every inner loop runs along the guesses without a branch, which is what
lets the compiler score 16 or 32 of them in one instruction.
"""

import numpy as np

from bot.solver.kernels import Bytes, Ints, Shorts, kernel

# A pattern is the colours as a number in base 3, first letter first. A win is 0.
GREEN, YELLOW, GREY = 0, 1, 2
_LANES = 16  # Guesses counted at a time, so that the counters stay in the processor's cache.


@kernel
def patterns(guesses: Shorts, secrets: Shorts) -> Shorts:
    length, width = guesses.shape
    table = np.zeros((secrets.shape[1], width), np.uint16)
    marks = np.empty((length, width), np.uint8)
    spare = np.empty(width, np.uint8)
    for s in range(secrets.shape[1]):
        for p in range(length):
            letter = secrets[p, s]
            for g in range(width):
                marks[p, g] = GREEN if guesses[p, g] == letter else GREY
        # Each letter of the secret that is not green turns its first grey twin yellow.
        for q in range(length):
            letter = secrets[q, s]
            for g in range(width):
                spare[g] = marks[q, g] != GREEN
            for p in range(length):
                if p != q:
                    for g in range(width):
                        hit = spare[g] & (marks[p, g] >> 1) & np.uint8(guesses[p, g] == letter)
                        marks[p, g] -= hit
                        spare[g] -= hit
        for p in range(length):
            for g in range(width):
                table[s, g] = 3 * table[s, g] + marks[p, g]
    return table


@kernel
def translate(table: Shorts, codes: Shorts) -> None:
    """Turn patterns into reply codes, in place."""
    for s in range(table.shape[0]):
        for g in range(table.shape[1]):
            table[s, g] = codes[table[s, g]]


@kernel
def renumber(table: Shorts, kinds: int) -> Bytes:
    """Fit each column's codes in a byte, keeping 0 for the win.

    Only words of six letters or more need it. Past 255 different replies to one guess some
    share a number, which can only make that guess look a little worse than it is.
    """
    small = np.empty(table.shape, np.uint8)
    number = np.zeros(kinds, np.uint8)
    for g in range(table.shape[1]):
        used = 0
        for s in range(table.shape[0]):
            code = table[s, g]
            if code != 0 and number[code] == 0:
                number[code] = used % 255 + 1
                used += 1
            small[s, g] = number[code]
        for s in range(table.shape[0]):
            number[table[s, g]] = 0
    return small


@kernel
def spread(table: Shorts, weights: Ints, kinds: int, x_log_x: Ints) -> tuple[Ints, Ints]:
    """For each guess, group the secrets by reply: the heaviest group, and the sum of w·ln w."""
    height, width = table.shape
    heaviest, crowding = np.zeros(width, np.int64), np.zeros(width, np.int64)
    groups = np.zeros((_LANES, kinds), np.uint32)
    for start in range(0, width, _LANES):
        lanes = min(_LANES, width - start)
        for s in range(height):
            codes, weight = table[s, start:], weights[s]
            for g in range(lanes):
                groups[g, codes[g]] += weight
        for g in range(lanes):
            most, total = 0, 0
            # Visit every code or every secret's code, whichever is the shorter walk.
            for i in range(min(height, kinds)):
                code = i if kinds <= height else np.int64(table[i, start + g])
                most = max(most, groups[g, code])
                total += x_log_x[groups[g, code]]
                groups[g, code] = 0
            heaviest[start + g], crowding[start + g] = most, total
    return heaviest, crowding
