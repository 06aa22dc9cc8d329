"""Lists that people bring. A `Game` and the database hold one as its `WordList.text`."""

import re
import sys
import threading
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence

from cachetools import LRUCache

from bot.errors import PasteError
from bot.solver import WordList
from bot.solver.vocabulary import best_first
from bot.solver.words import MAX_WORDS, OWN, built_in

_MOST_BYTES = 40_000_000


def size_of(words: WordList) -> int:
    """The bytes that a list takes."""
    arrays = words.letters.nbytes + words.weights.nbytes + 2 * words.grades[True].nbytes
    return 4000 + sys.getsizeof(words.text) + arrays


_kept: LRUCache[str, WordList] = LRUCache(_MOST_BYTES, size_of)
_lock = threading.Lock()


def from_text(text: str) -> WordList:
    with _lock:
        words = _kept.get(text)
    if words is None:
        secrets, _, others = text.partition("\n")
        words = WordList(OWN, dict.fromkeys(secrets.split(), 1), others.split())
        with _lock:  # Under the list's own copy of the text, so that only one is kept.
            _kept[words.text if words.text == text else text] = words
    return words


def _suits_wordles_guesses(words: WordList) -> bool:
    """Whether Wordle accepts most of its secrets, and the rest of Wordle's words would fit."""
    wordles = built_in("all")
    unknown = sum(word not in wordles for word in words.secrets)
    return 2 * unknown < len(words.secrets) and unknown + len(wordles.guesses) <= MAX_WORDS


def for_rounds(words: WordList) -> WordList:
    """With all of Wordle's guesses, if they suit it and it has none of its own.

    With that dictionary a round can refuse a typing mistake, which would otherwise cost a turn.
    """
    is_bare = not other_guesses(words)
    return with_guesses(words, best_first()) if is_bare and _suits_wordles_guesses(words) else words


def with_guesses(words: WordList, others: Iterable[str]) -> WordList:
    """The same secrets, with `others` as the further allowed guesses."""
    wider = WordList(OWN, dict.fromkeys(words.secrets, 1), others)
    if len(wider.guesses) > MAX_WORDS:
        raise PasteError(f"With those guesses, the list has more than {MAX_WORDS:,} words.")
    return wider


def other_guesses(words: WordList) -> Sequence[str]:
    return words.guesses[len(words.secrets) :]


def allows_wordles(words: WordList) -> bool:
    """Whether all of Wordle's words may be guessed."""
    wordles = built_in("all").guesses
    return len(words.guesses) >= len(wordles) and set(words.guesses).issuperset(wordles)


def own_guesses(words: WordList) -> Sequence[str]:
    """The further guesses that its owner gave, as against those that came with Wordle's."""
    others, wordles = other_guesses(words), built_in("all")
    return [word for word in others if word not in wordles] if allows_wordles(words) else others


def also_allowing(text: str, guesses: Sequence[str]) -> str:
    """A list's text, with further guesses."""
    secrets, _, others = text.partition("\n")
    return f"{secrets}\n{others} {' '.join(guesses)}"


def unaccented(text: str) -> str:
    """So limón becomes limon. A Korean syllable keeps all its parts."""
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


def alike_but_for_accents(words: WordList, word: str) -> list[str]:
    """The words of an own list that differ from `word` in accents alone: señor, for senor."""
    if words.alphabet.isascii() or len(word) != words.length:
        return []
    forms: defaultdict[str, str] = defaultdict(str)
    for letter in words.alphabet:
        forms[unaccented(letter)] += letter
    # For senor: [s][eé][nñ][oó][r]. The list's words have one length, so a match is a whole word.
    pattern = "".join(f"[{re.escape(forms[unaccented(letter)] or letter)}]" for letter in word)
    return re.findall(pattern, words.text)


def is_in_script(words: WordList, word: str) -> bool:
    """Whether its letters are of the list's kind, such as Latin, Cyrillic or digits."""

    def scripts(letters: str) -> set[str]:
        # A letter's name begins with its script: LATIN SMALL LETTER A, DIGIT ONE.
        return {unicodedata.name(letter, "").partition(" ")[0] for letter in letters}

    return scripts(word) <= scripts(words.alphabet)
