"""What one guess does to a position: the parts it leaves, and what hard mode then allows."""

import numpy as np

from bot.solver.kernels import Bytes, Ints, Shorts, inner, kernel


@inner
def split(table: Bytes, rows: Ints, guess: int) -> tuple[Ints, Ints]:
    """Group `rows` by their reply to `guess`, smallest part first, leaving out the win.

    Part `p` is `members[edges[p]:edges[p + 1]]`, in the order of `rows`.
    """
    sizes = np.zeros(256, np.int64)
    codes = np.empty(min(rows.size, 256), np.int64)
    count = 0
    for row in rows:
        code = table[row, guess]
        if code:
            if not sizes[code]:
                codes[count] = code
                count += 1
            sizes[code] += 1
    for i in range(1, count):
        moved, j = codes[i], i
        while j and sizes[codes[j - 1]] > sizes[moved]:
            codes[j] = codes[j - 1]
            j -= 1
        codes[j] = moved
    edges = np.zeros(count + 1, np.int64)
    cursor = sizes
    for i in range(count):
        edges[i + 1] = edges[i] + sizes[codes[i]]
        cursor[codes[i]] = edges[i]
    members = np.empty(edges[count], np.int64)
    for row in rows:
        code = table[row, guess]
        if code:
            members[cursor[code]] = row
            cursor[code] += 1
    return members, edges


@kernel
def legal(letters: Shorts, pool: Ints, guess: int, secret: int) -> Ints:
    """The words of `pool` that hard mode allows once `guess` has been played against `secret`."""
    length = letters.shape[0]
    kept = pool.copy()
    size = kept.size
    for p in range(length):
        letter = letters[p, guess]
        if letter == letters[p, secret]:
            count = 0
            for at in range(size):
                kept[count] = kept[at]
                count += letters[p, np.uint32(kept[at])] == letter
            size = count
    for p in range(length):
        letter = letters[p, guess]
        played, present, green, first = 0, 0, 0, True
        for q in range(length):
            played += letters[q, guess] == letter
            present += letters[q, secret] == letter
            green += letters[q, guess] == letter and letters[q, secret] == letter
            first &= q >= p or letters[q, guess] != letter
        revealed = min(played, present)
        if first and revealed > green:
            count = 0
            for at in range(size):
                word, found = np.uint32(kept[at]), 0
                for q in range(length):
                    found += letters[q, word] == letter
                kept[count] = word
                count += found >= revealed
            size = count
    return kept[:size]
