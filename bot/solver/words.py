"""Word lists: which words may be guessed, which may be the secret, and how likely each is."""

import copy
import difflib
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import groupby, repeat
from typing import Self

import numpy as np

from bot.solver import vocabulary
from bot.solver.errors import SolverError
from bot.solver.history import History, nyt_weights, shipped
from bot.solver.kernels import Bytes, Ints, Shorts
from bot.solver.kernels.shortlist import MAX_WEIGHT
from bot.solver.packed import Numbers, PackedWords, Words
from bot.solver.text import (
    compose,
    count,
    is_letter,
    is_turkish,
    normalise,
    quote,
    turkish_lower,
    upper,
    without_accents,
    without_greek_marks,
)
from bot.solver.vocabulary import DATA as DATA
from bot.solver.vocabulary import Grade
from bot.solver.vocabulary import read as read

LISTS = {
    "nyt": "today's New York Times puzzle",
    "classic": "the archive and most clones",
    "all": "clones that pick any word",
}
OWN = "own"  # The name of any list that a user brings.
MIN_LENGTH, MAX_LENGTH, MAX_WORDS = 3, 10, 20_000
# What follows the 1 in 1️⃣. Unicode counts these marks among the accents.
_EMOJI_MARKS = re.compile("[\ufe0e\ufe0f\u20e3]")


class WordList:
    """`guesses` starts with the secrets, heaviest first, so a secret's number is also a guess's.

    Among equally good guesses the search takes the earliest, so familiar words come first.
    """

    text = ""  # Of an own list: its secrets on one line, and any further guesses on a second.

    def __init__(self, name: str, secrets: Mapping[str, int], others: Iterable[str] = ()) -> None:
        self.name = name
        graded, ungraded = _grading(name)

        def order(word: str) -> tuple[int, int, int]:
            grade = graded.get(word, ungraded)  # The first two grades share a place.
            return grade or 1, -secrets[word], grade

        is_plain = len(set(secrets.values())) == 1 and graded.keys().isdisjoint(secrets)
        self.secrets: Words = tuple(secrets if is_plain else sorted(secrets, key=order))
        self.weights = _bounded(list(map(secrets.__getitem__, self.secrets)))
        self.guesses: Words = tuple(dict.fromkeys([*self.secrets, *others]))
        grades = np.frombuffer(bytes(map(graded.get, self.guesses, repeat(ungraded))), np.uint8)
        rest = self.guesses[len(secrets) :]
        if name == OWN and rest and "".join(rest).isascii():
            # Its owner knows its secrets, but its further guesses may be all of Wordle's.
            wordles = bytes(map(vocabulary.grades().get, rest, grades[len(secrets) :].tolist()))
            grades = np.concatenate([grades[: len(secrets)], np.frombuffer(wordles, np.uint8)])
        # Each guess's grade, with `familiar` on and off.
        self.grades: dict[bool, Bytes] = {True: grades, False: grades * (grades == Grade.OFFENSIVE)}
        self.length = len(self.guesses[0])
        joined = "".join(self.guesses)
        points = np.frombuffer(joined.encode("utf-32-le"), "<u4")
        used = np.bincount(points) > 0
        letters = used.cumsum()[points] - 1  # Numbered from 0, with no gaps.
        if letters.max() >= 1 << 16:
            raise SolverError("The list uses more than 65,536 different letters.")
        self.letters: Shorts = letters.reshape(-1, self.length).T.astype(np.uint16, order="C")
        self.alphabet = "".join(map(chr, np.flatnonzero(used).tolist()))  # In Unicode's order.
        self.is_turkish = not joined.isascii() and is_turkish(self.guesses)
        self.numbers: Mapping[str, int]
        if name == OWN:
            self.text = f"{' '.join(self.secrets)}\n{' '.join(rest)}".rstrip()
            self.secrets = PackedWords(self.text, len(self.secrets), self.length)
            self.guesses = PackedWords(self.text, len(self.guesses), self.length)
            self.numbers = Numbers(self.guesses)
        else:
            self.numbers = dict(zip(self.guesses, range(len(self.guesses)), strict=True))

    def reweighted(self, secrets: Mapping[str, int]) -> Self:
        """The same words with other weights. It takes a fifth of the time of making a list."""
        size, new = len(self.secrets), copy.copy(self)
        weights = np.array([secrets[word] for word in self.secrets])
        moved = np.lexsort((-weights, np.maximum(self.grades[True][:size], Grade.LIKELY)))
        order = np.concatenate([moved, np.arange(size, len(self.guesses))])
        new.secrets = tuple(map(self.secrets.__getitem__, moved.tolist()))
        new.weights = _bounded(weights[moved].tolist())
        new.guesses = (*new.secrets, *self.guesses[size:])
        new.numbers = {**self.numbers, **dict(zip(new.secrets, range(size), strict=True))}
        new.grades = {familiar: grades[order] for familiar, grades in self.grades.items()}
        new.letters = self.letters.take(order, axis=1)
        return new

    def __contains__(self, word: str) -> bool:
        return word in self.numbers

    @property
    def clean_secrets(self) -> Sequence[str]:
        """The secrets that are not offensive, which are all that a round may have."""
        clean = self.grades[True][: len(self.secrets)] != Grade.OFFENSIVE
        return self.secrets[: int(clean.sum())]  # The offensive ones come last.

    def capitals(self, word: str) -> str:
        """Letter for letter, as the list's language writes them."""
        return upper(word.replace("i", "İ") if self.is_turkish else word)

    def read(self, typed: str) -> str:
        """One typed word as the list would spell it, without whatever is not a letter."""
        return self._spelling("".join(filter(is_letter, compose(_EMOJI_MARKS.sub("", typed)))))

    def lower(self, text: str) -> str:
        """`normalise` for text that holds this list's words, among other things."""
        if self.alphabet.isascii() and (text.isascii() or self.name != OWN):
            return normalise(text)
        runs = groupby(compose(text).strip(), is_letter)
        return "".join((self._spelling if letters else str)("".join(run)) for letters, run in runs)

    def _spelling(self, typed: str) -> str:
        """A word may come from another keyboard, or have an accent that the list leaves out."""
        word = normalise(typed)
        if self.name != OWN:
            return word
        spellings = [turkish_lower(typed)] if self.is_turkish else []
        spellings += [word, without_greek_marks(word)]
        if "ı" in self.alphabet:  # Whatever the list's language, KIRIK and kirik find kırık.
            spellings += [turkish_lower(typed), word.replace("i", "ı")]
        spellings.append("".join(c if c in self.alphabet else without_accents(c) for c in word))
        listed = (spelling for spelling in spellings if spelling in self)
        possible = (spelling for spelling in spellings if set(spelling) <= set(self.alphabet))
        return next(listed, None) or next(possible, word)

    def fault(self, word: str) -> str | None:
        """Why `word` cannot be guessed, with what may have been meant, or None if it can."""
        if word in self:
            return None
        quoted = quote(word, self.capitals)
        if len(word) != self.length:
            return f"{quoted} has {count(len(word), 'letter')}, not {self.length}."
        where = "in the word list" if self.name == OWN else "an allowed word"
        near = " or ".join(map(self.capitals, self._near(word)))
        return f"{quoted} is not {where}." + (f" Did you mean {near}?" if near else "")

    def _near(self, word: str) -> list[str]:
        lacking = np.zeros(len(self.guesses), np.uint8)  # How many of the word's letters.
        for letter in set(word):
            lacking += (self.letters != self.alphabet.find(letter)).all(axis=0)
        similar = [self.guesses[number] for number in np.flatnonzero(lacking <= 1)[:300].tolist()]
        swaps = [word[:i] + word[i + 1] + word[i] + word[i + 2 :] for i in range(len(word) - 1)]
        swapped = self._inoffensive([swap for swap in swaps if swap in self])[:2]
        return swapped or difflib.get_close_matches(word, self._inoffensive(similar), 2, 0.65)

    def _inoffensive(self, words: list[str]) -> list[str]:
        return [word for word in words if not vocabulary.is_offensive(word)]


def _grading(name: str) -> tuple[Mapping[str, Grade], Grade]:
    """The grades for a list, and that of any other word. Users know their own lists' words."""
    if name in LISTS:
        return vocabulary.grades(), Grade.COMMON
    return vocabulary.offensive(), Grade.EVERYDAY


def _bounded(weights: list[int]) -> Ints:
    """Weights as the search needs them: from 1 to `MAX_WEIGHT`, and none above an earlier one."""
    scaled = np.array(weights, np.int64) * MAX_WEIGHT // max(MAX_WEIGHT, *weights)
    bounded: Ints = np.minimum.accumulate(np.maximum(scaled, 1))
    return bounded


@cache
def built_in(name: str) -> WordList:
    """A list of `LISTS`, with the shipped history."""
    if name not in LISTS:
        raise SolverError(f"There is no list called {quote(name)}. Choose {', '.join(LISTS)}.")
    allowed = vocabulary.best_first()
    if name == "nyt":
        weights = nyt_weights(shipped())
        return _unweighted_nyt(tuple(weights)).reweighted(weights)
    secrets = read("classic") if name == "classic" else allowed
    return WordList(name, dict.fromkeys(secrets, 1), allowed)


@lru_cache(maxsize=2)
def _unweighted_nyt(secrets: tuple[str, ...]) -> WordList:
    """It is kept because a new answer seldom adds a secret: it only changes one's weight."""
    return WordList("nyt", dict.fromkeys(secrets, 1), vocabulary.best_first())


@lru_cache(maxsize=4)
def with_history(name: str, history: History) -> WordList:
    """A built-in list, given these past answers. They weigh `nyt`, and may add words to `all`."""
    allowed = vocabulary.best_first()
    if name == "nyt" and history != shipped():
        weights = nyt_weights(history)
        return _unweighted_nyt(tuple(weights)).reweighted(weights)
    if name == "all" and (unlisted := sorted(history.difference(allowed))):
        return WordList(name, dict.fromkeys([*allowed, *unlisted], 1), allowed)
    return built_in(name)


def own(words: Iterable[str]) -> WordList:
    """A user's list, in their order, with case, blanks and duplicates ignored."""
    unique: dict[str, int] = {}
    for word in filter(None, map(normalise, words)):
        unique[word] = 1
        if len(unique) > MAX_WORDS:
            raise SolverError(f"The list has more than {MAX_WORDS:,} words.")
    if not unique:
        raise SolverError("The list has no words.")
    ((length, _),) = Counter(map(len, unique)).most_common(1)
    for word in unique:
        if not word.isalnum() and not all(map(is_letter, word)):
            raise SolverError(f"{quote(word)} in the list is not made of letters or digits.")
        if len(word) != length:
            raise SolverError(
                f"{quote(word)} has {len(word)} letters, but the list's other words have {length}."
            )
    if not MIN_LENGTH <= length <= MAX_LENGTH:
        raise SolverError(
            f"Words must have {MIN_LENGTH} to {MAX_LENGTH} letters, "
            f"but {quote(next(iter(unique)))} has {length}."
        )
    return WordList(OWN, unique)
