"""A list's letters, laid out as a keyboard, and what the rows of a board tell of each."""

import math
from functools import lru_cache

from bot.solver import Rules, WordList
from bot.solver.rules import Board
from bot.solver.text import without_accents

_WIDEST = 12  # Keys in a row, as on a phone.
_QWERTY = "qwertyuiop asdfghjkl zxcvbnm"
_SPANISH = "qwertyuiop asdfghjklñ zxcvbnm"
_DIGITS = "1234567890"
_LAYOUTS = (
    _QWERTY,
    _SPANISH,
    "qwertyuiop asdfghjklç zxcvbnm",  # Portuguese
    "qwertzuiopü asdfghjklöä yxcvbnm",  # German
    "qwertzuiopü asdfghjklöä yxcvbnmß",
    "qwertyuiopå asdfghjklöä zxcvbnm",  # Swedish and Finnish
    "qwertyuiopå asdfghjkløæ zxcvbnm",  # Norwegian and Danish
    "ertyuıopğü asdfghjklşi zcvbnmöç",  # Turkish
    "ερτυθιοπ ασδφγηξκλ ζχψωβνμ",  # Greek
    "йцукенгшщзхъ фывапролджэ ячсмитьбю",  # Russian
    "йцукенгшщзхъ фывапролджэ ячсмитьбюё",
    "йцукенгшщзхї фівапролджє ґячсмитьбю",  # Ukrainian
    "љњертзуиопшђ асдфгхјклчћ џцвбнмж",  # Serbian
)


def key_rows(words: WordList) -> tuple[str, ...]:
    """A familiar layout if one suits the list, and otherwise its letters in order."""
    return _key_rows(words.alphabet)


def letters(words: WordList) -> str:
    """The keys in order. A layout is whole even where the list lacks a few of its letters."""
    return "".join(key_rows(words))


@lru_cache(maxsize=100)
def _key_rows(alphabet: str) -> tuple[str, ...]:
    digits = [digit for digit in _DIGITS if digit in alphabet]
    used = set(alphabet).difference(digits)
    # The layout that leaves out fewest of the letters, and then adds fewest of its own.
    layout = min(_LAYOUTS, key=lambda keys: (len(used - set(keys)), len(set(keys) - used)))
    if not used <= set(layout) and len(used & set(_QWERTY)) > len(used) / 2:
        # As for French, Polish or Spanish, whose accents then get a row of their own.
        layout = _SPANISH if "ñ" in used else _QWERTY
    if len(used & set(layout)) < 10:  # As for Mastermind's a to f.
        layout = ""
    rest = sorted(used - set(layout), key=lambda letter: (without_accents(letter), letter))
    return (*_wrapped(digits), *layout.split(), *_wrapped(rest))


def _wrapped(keys: list[str]) -> list[str]:
    """In rows of about equal length."""
    if not keys:
        return []
    width = math.ceil(len(keys) / math.ceil(len(keys) / _WIDEST))
    return ["".join(keys[start : start + width]) for start in range(0, len(keys), width)]


def keyboard(rules: Rules, board: Board) -> dict[str, str]:
    """The best that is known of each played letter: G, Y or B, or U if the rules hide it."""
    known: dict[str, str] = {}
    for guess, reply in board:
        # With no greens and no yellows, even a reply of counts rules out every letter.
        ruled_out = "Y" in rules.counted and not any(rules.counts(reply).values())
        marks = reply if rules.has_tiles else ("B" if ruled_out else "U") * len(guess)
        for letter, mark in zip(guess, marks, strict=True):
            known[letter] = max(known.get(letter, "U"), mark, key="UBYG".index)
    return known
