"""Read a user's own word list."""

import itertools
import json
import re

from bot.errors import PasteError
from bot.pastes.text import decode, plain
from bot.solver import WordList
from bot.solver.words import own

MAX_BYTES = 2_000_000  # Holds the largest list allowed, in any encoding.

_NOT_WORDS = re.compile(r"^[ \t]{0,20}(?:#|//|sep=).*", re.MULTILINE)
_WORD = re.compile(r"""[^\s,;|"'“”‘’`\[\](){}、\x1a]+""")
_HEADINGS = {"word", "words", "answer", "answers"}


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise PasteError(f"That list is over {MAX_BYTES // 1_000_000} MB, which is the limit.")


def read_word_list(source: bytes | str) -> WordList:
    """Words on lines, between commas or in a JSON array."""
    check_size(len(source))
    text = decode(source) if isinstance(source, bytes) else source
    if "\\u" in text:  # Only escapes need JSON's own reader; without them it is quotes and commas.
        text = _unescaped(text)
    # Found one by one, so that a list past the limit is refused without reading the rest.
    words = (found[0] for found in _WORD.finditer(_NOT_WORDS.sub("", plain(text))))
    first = list(itertools.islice(words, 2))
    if len(first) == 2 and first[0].lower() in _HEADINGS and len(first[0]) != len(first[1]):
        del first[0]
    return own(itertools.chain(first, words))


def _unescaped(text: str) -> str:
    try:
        items = json.loads(text)
    except (ValueError, RecursionError):
        return text
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        raise PasteError('A JSON list must be an array of words, like ["crane", "slate"].')
    return "\n".join(items)
