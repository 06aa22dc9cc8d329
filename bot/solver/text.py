"""Letters and words as text: their plain form, and how messages show them."""

import re
import unicodedata
from collections.abc import Callable, Collection

Capitals = Callable[[str], str]  # `upper`, or a list's own `capitals`.

_TURKISH_LETTERS = frozenset("ıİğĞ")
_GREEK = str.maketrans("ςάέήίόύώϊϋΐΰ", "σαεηιουωιυιυ")


def compose(text: str) -> str:
    """Give each character one Unicode form (NFKC), so that words that look alike are equal.

    It works on 200 characters at a time, as one long run of accents would take quadratic time.
    """
    if text.isascii():
        return text
    # The pieces of "año, ñu" are "año" and "ñu".
    return re.sub(r"[^ \n,]{1,200}", lambda piece: unicodedata.normalize("NFKC", piece[0]), text)


def normalise(word: str) -> str:
    # Turkish İ is the one capital that lower() would make two characters of.
    return compose(word).strip().replace("İ", "i").lower()


def upper(word: str) -> str:
    """Capitals, letter for letter: ß stays one tile."""
    return "".join(letter.upper() if len(letter.upper()) == 1 else letter for letter in word)


def quote(text: str, capitals: Capitals = upper) -> str:
    """A user's word as messages show it: in capitals, on one line, and never long."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:20])
    return capitals(shown) + ("…" if len(text) > 20 else "")


def count(number: int, noun: str) -> str:
    """A number with its noun: "1 guess", "2 guesses"."""
    return f"{number:,} {noun}" + ("" if number == 1 else "es" if noun.endswith("s") else "s")


def ordinal(number: int) -> str:
    """A place in a word: "1st" to "10th"."""
    return {1: "1st", 2: "2nd", 3: "3rd"}.get(number, f"{number}th")


def is_letter(character: str) -> bool:
    """Letters of any alphabet, their marks, and digits, which Mastermind players use."""
    return character.isalnum() or unicodedata.category(character).startswith("M")


def is_turkish(words: Collection[str]) -> bool:
    """Whether they are Turkish or Azerbaijani, where I is the capital of ı, and İ that of i.

    It takes two words with ı, İ or ğ, and a tenth of all, so a name like ERDOĞAN decides nothing.
    """
    telling = sum(not _TURKISH_LETTERS.isdisjoint(word) for word in words)
    return telling >= max(2, len(words) / 10)


def turkish_lower(word: str) -> str:
    return normalise(compose(word).replace("I", "ı"))


def without_greek_marks(text: str) -> str:
    """Greek as its capitals spell it: with one sigma, and with no accents."""
    return text if text.isascii() else text.translate(_GREEK)


def without_accents(word: str) -> str:
    return "".join(unicodedata.normalize("NFD", letter)[0] for letter in word)
