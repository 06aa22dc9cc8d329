"""The history: the answers that the New York Times has used, and what they say of the next."""

import math
from collections.abc import Iterable
from datetime import date
from functools import cache
from typing import TypeAlias

from bot.solver.errors import SolverError
from bot.solver.text import normalise, quote
from bot.solver.vocabulary import looks_inflected, read

History: TypeAlias = frozenset[str]

SHIPPED_UNTIL = date(2025, 9, 29)  # The day of the last answer in data/past.txt.

# How likely one word of each kind is to be the next answer. They are the same for any history,
# so each kind's share follows from how many words it has left. docs/figures.md has the figures.
OTHER_LIKELY, UNLIKELY = 3, 1
# The editor has used common words sooner. So an unused classic answer weighs the most if it is
# among the commonest 750 allowed words, and so on; a rare word or a past tense weighs the least.
UNUSED_CLASSIC, RARE_UNUSED_CLASSIC = {750: 64, 4000: 36, 6000: 20}, 8


@cache
def shipped() -> History:
    return frozenset(read("past"))


def is_answer(word: str) -> bool:
    """Whether `word` has the form of an answer. It need not be on any list."""
    return len(word) == 5 and word.isascii() and word.isalpha() and word.islower()


def check_history(answers: Iterable[str]) -> History:
    if isinstance(answers, str):
        raise SolverError('The history must be a list of words, like ["cigar", "rebut"].')
    history = frozenset(filter(None, map(normalise, answers)))
    if wrong := [word for word in history if not is_answer(word)]:
        raise SolverError(f"{quote(min(wrong))} in the history is not five letters from A to Z.")
    return history


@cache
def _weights_if_unused() -> dict[str, int]:
    likely, classic = set(read("likely")), set(read("classic"))
    ranks = {word: rank for rank, word in enumerate(read("common"))}
    weights = dict.fromkeys(sorted(likely | classic), UNLIKELY)
    # The few classic answers that are not likely ones have been withdrawn, so they stay unlikely.
    for word in likely:
        if word in classic:
            rank = math.inf if looks_inflected(word) else ranks.get(word, math.inf)
            bands = (weight for within, weight in UNUSED_CLASSIC.items() if rank < within)
            weights[word] = next(bands, RARE_UNUSED_CLASSIC)
        elif not looks_inflected(word):
            weights[word] = OTHER_LIKELY
    return weights


def nyt_weights(history: History) -> dict[str, int]:
    """Every word that the next answer may be. A past answer is one, as a few come again."""
    weights = _weights_if_unused() | dict.fromkeys(history, UNLIKELY)
    return {word: weights[word] for word in sorted(weights)}
