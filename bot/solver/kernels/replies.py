"""Score many guesses against many secrets.

Words are arrays of letter numbers, one word a column. A table has a row for each secret and a
column for each guess. Every inner loop runs along the guesses without a branch, which is what
lets the compiler score 16 or 32 of them in one instruction.
"""

import numpy as np

from bot.solver.kernels import Bytes, Ints, Shorts, inner, kernel

# A pattern is the colours as a number in base 3, first letter first. A win is 0.
GREEN, YELLOW, GREY = 0, 1, 2
_LANES = 32  # Guesses counted at a time, so that the counters stay in the processor's cache.
_REMEMBERED = 512  # Results of `_colour_letter`. English words need about 300.


@inner
def _colour_letter(guesses: Shorts, letter: int, places: int, change: Shorts) -> None:
    """How far below all greys each guess's pattern falls through one letter of the secret.

    `places` has a bit for each place where the secret holds that letter.
    """
    length, width = guesses.shape
    spare = np.zeros(width, np.uint8)  # The secret's copies that have coloured no tile yet.
    change[:] = 0
    for p in range(length):
        if places >> p & 1:
            green = np.uint16((GREY - GREEN) * 3 ** (length - 1 - p))
            for g in range(width):
                hit = guesses[p, g] == letter
                change[g] += green if hit else np.uint16(0)
                spare[g] += not hit
    for p in range(length):
        if not places >> p & 1:
            yellow = np.uint16((GREY - YELLOW) * 3 ** (length - 1 - p))
            for g in range(width):
                hit = (guesses[p, g] == letter) & (spare[g] > 0)
                change[g] += yellow if hit else np.uint16(0)
                spare[g] -= hit


@kernel
def patterns(guesses: Shorts, secrets: Shorts) -> Shorts:
    """Each letter colours its own tiles, so secrets that hold it alike share that work."""
    length, width = guesses.shape
    table = np.full((secrets.shape[1], width), 3**length - 1, np.uint16)
    keys = np.zeros(_REMEMBERED, np.int64)
    changes = np.empty((_REMEMBERED, width), np.uint16)
    for s in range(secrets.shape[1]):
        row = table[s]
        for q in range(length):
            letter, places = secrets[q, s], 0
            for p in range(length):
                places |= (secrets[p, s] == letter) << p
            if places & ((1 << q) - 1):  # Done with its first copy.
                continue
            key = places << 16 | letter
            slot = (letter * length + q if places == 1 << q else key * 40503 >> 12) % _REMEMBERED
            change = changes[slot]
            if keys[slot] != key:
                keys[slot] = key
                _colour_letter(guesses, letter, places, change)
            for g in range(width):
                row[g] -= change[g]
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
    block = np.empty((height, _LANES), np.uint16)
    for start in range(0, width, _LANES):
        lanes = min(_LANES, width - start)
        for s in range(height):  # Copied first, so that the waits for memory overlap.
            codes = table[s, start:]
            for g in range(lanes):
                block[s, g] = codes[g]
        for s in range(height):
            weight = np.uint32(weights[s])
            for g in range(lanes):
                groups[g, block[s, g]] += weight
        for g in range(lanes):
            most, total = 0, 0
            # Visit every code or every secret's code, whichever is the shorter walk.
            for i in range(min(height, kinds)):
                code = np.uint16(i) if kinds <= height else block[i, g]
                most = max(most, groups[g, code])
                total += x_log_x[groups[g, code]]
                groups[g, code] = 0
            heaviest[start + g], crowding[start + g] = most, total
    return heaviest, crowding
