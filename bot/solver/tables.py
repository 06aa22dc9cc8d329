"""Tables of the reply that each secret gives to each guess.

They are made when needed, a few hundred guesses (a strip) at a time, so no large one is kept.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.solver.kernels import Bytes, Ints, Shorts, replies
from bot.solver.rules import Rules, every_colouring
from bot.solver.words import WordList


class Codes(NamedTuple):
    """A rule set's replies for one word length, numbered with the win as 0."""

    replies: tuple[str, ...]
    of_reply: dict[str, int]
    of_pattern: Shorts


@cache
def codes(rules: Rules, length: int) -> Codes:
    told = [rules.tell(tiles) for tiles in every_colouring(length)]
    of_reply = {reply: code for code, reply in enumerate(dict.fromkeys(told))}
    return Codes(tuple(of_reply), of_reply, np.array([of_reply[r] for r in told], np.uint16))


def _strips(words: WordList, rules: Rules, guesses: Ints, secrets: Ints) -> Iterator[Shorts]:
    hidden = words.letters.take(secrets, axis=1)
    width = 2048 if secrets.size <= 256 else 320
    for start in range(0, guesses.size, width):
        strip = replies.patterns(words.letters.take(guesses[start : start + width], axis=1), hidden)
        if not rules.coloured:
            replies.translate(strip, codes(rules, words.length).of_pattern)
        yield strip


def column(words: WordList, rules: Rules, guess: str, secrets: Ints) -> Shorts:
    """The code of each secret's reply to one guess."""
    (strip,) = _strips(words, rules, np.array([words.numbers[guess]], np.int64), secrets)
    return strip[:, 0]


def gives(
    words: WordList, rules: Rules, guesses: Ints, secrets: Ints, reply: str
) -> NDArray[np.bool_]:
    """For each secret and guess, whether that secret gives `reply` to that guess."""
    code = codes(rules, words.length).of_reply[reply]
    return np.hstack([strip == code for strip in _strips(words, rules, guesses, secrets)])


def table(words: WordList, rules: Rules, guesses: Ints, secrets: Ints) -> Bytes:
    """A byte for each secret and guess. Within a column, equal bytes mean equal replies."""
    kinds = len(codes(rules, words.length).replies)
    whole = np.empty((secrets.size, guesses.size), np.uint8)
    start = 0
    for strip in _strips(words, rules, guesses, secrets):
        end = start + strip.shape[1]
        whole[:, start:end] = strip if kinds <= 256 else replies.renumber(strip, kinds)
        start = end
    return whole


class Spread(NamedTuple):
    """How each guess divides the secrets. Lower is better in both."""

    heaviest: Ints  # The weight of its largest group.
    crowding: Ints  # Falls as entropy rises. Whole numbers, so ties are the same everywhere.


@cache
def _x_log_x(bits: int) -> Ints:
    x = np.arange(1 << bits)
    scaled: Ints = np.rint(4096 * x * np.log(np.maximum(x, 1))).astype(np.int64)
    return scaled


def spread(words: WordList, rules: Rules, guesses: Ints, secrets: Ints, weights: Ints) -> Spread:
    kinds = len(codes(rules, words.length).replies)
    x_log_x = _x_log_x(int(weights.sum()).bit_length())
    strips = _strips(words, rules, guesses, secrets)
    parts = [replies.spread(strip, weights, kinds, x_log_x) for strip in strips]
    return Spread(*(np.concatenate(side) for side in zip(*parts, strict=True)))


def affordable(words: WordList, secrets: Ints, guesses: int, cells: int) -> Ints:
    """All of `secrets`, or an even sample of them that costs about `cells` five-letter replies."""
    most = cells * 25 // (guesses * max(words.length, 5) ** 2)
    if secrets.size <= most:
        return secrets
    return secrets[np.arange(most) * secrets.size // most]
