"""Split a paste into words, pieces of replies, and other text. All else is a separator."""

import itertools
import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from bot.pastes.text import TILES, check_tiles, clean, spell_out_colours
from bot.solver import Rules, WordList
from bot.solver.words import is_letter


class Kind(Enum):
    WORD = auto()  # Has the length of a guess.
    PIECE = auto()  # Some colours, or one number.
    REPLY = auto()  # Whole; made from pieces.
    OTHER = auto()  # A word of another length: chat, or a slip.


class Token(NamedTuple):
    kind: Kind
    text: str


_GREY_MARKS = "-._?"
_TYPED = {**dict.fromkeys("g2", "G"), **dict.fromkeys("y1", "Y")}
_TYPED |= dict.fromkeys("bxwn0" + _GREY_MARKS, "B")

HEADER = re.compile(
    r"\b(?:[^\W\d]{1,12}dle|winnow(?: daily)?)\b[^\w\n]{0,4}"
    r"(?:\d[\d ,.'’-]{0,11}[^\w\n]{0,4})?(?:[\dx]|10)/(?:6|10)\b\*?"
)
_CODE_FENCE = re.compile(r"```([a-z]{1,12})(?=\n)")
_NOISE = re.compile(r"\b(?:skill|luck) \d{1,3}/99|\b\w{1,20}['’](?:[stdm]|ll|re|ve)\b")
_ROW_NUMBER = re.compile(
    r"""(?: (?P<opening> ^[ \t*>`|_-]{0,8} ) | (?<=[\s*]) )
    (?: (?:guess|row|try|turn|word|attempt|line) [ ]?\#? (?P<labelled>\d\d?) (?:[.):]|(?=[ ]\D))
      | [(\[]? (?P<marked>\d\d?) [.):\]] (?![\d.])
      | \# (?P<hashed>\d\d?) \b
    ) (?=[ \t]{0,8}\S)""",
    re.MULTILINE | re.VERBOSE,
)
_GREENS, _YELLOWS = r"(\d\d?) ?(?:g(?:reens?)?\b|🟩)", r"(\d\d?) ?(?:y(?:ellows?)?\b|🟨)"
_AND = r"[ ,/&+]{0,3}(?:and )?"


def tokenise(text: str, words: WordList, rules: Rules) -> list[list[Token]]:
    """The tokens of each line."""
    text = clean(text).lower().replace("—", "--").replace("–", "-").replace("\u20e3", ". ")
    text = _CODE_FENCE.sub(lambda fence: fence[1] if fence[1] in words else "", text)
    text = _unnumbered(_NOISE.sub(" ", HEADER.sub("\n", text)))
    if not rules.coloured:
        return [list(_numeric(line, words, rules)) for line in _counts_in_order(text).split("\n")]
    check_tiles(text)
    text = _joined(spell_out_colours(text, words.length), words.length)
    has_emoji = not TILES.keys().isdisjoint(text)
    return [list(_coloured(line, words, has_emoji)) for line in text.split("\n")]


def _unnumbered(text: str) -> str:
    """Drop row numbers: those that open a line, and those that count on from one."""
    expected = 0

    def drop(found: re.Match[str]) -> str:
        nonlocal expected
        number = int(found["labelled"] or found["marked"] or found["hashed"])
        if found["opening"] is None and number != expected:
            return found[0]
        expected = number + 1
        return " "

    return _ROW_NUMBER.sub(drop, text)


def _counts_in_order(text: str) -> str:
    """Turn "2y 1g" and "1 green, 2 yellows" into "1,2"."""
    text = re.sub(r"(\d[gy])(\d\d?[gy])\b", r"\1 \2", text)
    return re.sub(rf"\b{_GREENS}{_AND}{_YELLOWS}|\b{_YELLOWS}{_AND}{_GREENS}", r" \1\4,\2\3 ", text)


def _joined(text: str, length: int) -> str:
    """Close up "c r a n e", "y,y,b,b,b" and "1 1 0 0 0"."""

    def join(run: re.Match[str]) -> str:
        singles = run[0][:: len(run[1]) + 1]
        if len(singles) % length:
            return run[0]
        return " ".join(singles[at : at + length] for at in range(0, len(singles), length))

    for single in (r"(?:[^\W\d]|[-.?])", "[012]"):
        text = re.sub(
            rf"(?<![\w.?-]){single}(, |[ ,/|\t]){single}(?:\1{single})+(?![\w.?-])", join, text
        )
    return text


def _runs(line: str, marks: str) -> Iterator[tuple[bool, str]]:
    """Each run of tiles (True), and each run of letters and `marks` (False)."""

    def is_tile(character: str) -> bool | None:
        if character in TILES:
            return True
        return False if is_letter(character) or character in marks else None

    for tile, run in itertools.groupby(line, is_tile):
        if tile is not None:
            yield tile, "".join(run)


def _word(text: str, words: WordList) -> Token:
    return Token(Kind.WORD if len(text) == words.length else Kind.OTHER, text)


def _numeric(line: str, words: WordList, rules: Rules) -> Iterator[Token]:
    for tile, run in _runs(line, ""):
        if tile:
            yield Token(Kind.PIECE, run)
        elif run.isascii() and run.isdigit() and len(run) <= 2:
            both = "," in rules.example and run != "10"  # "12" is one green and two yellows.
            yield from (Token(Kind.PIECE, number) for number in (run if both else [run]))
        else:
            yield _word(run, words)


def _coloured(line: str, words: WordList, has_emoji: bool) -> Iterator[Token]:
    waiting = False  # Whether the last word still needs its colours.
    for tile, run in _runs(line, _GREY_MARKS):
        if tile:
            tokens = [Token(Kind.PIECE, "".join(TILES[emoji] for emoji in run))]
        elif run in words and (has_emoji or not waiting or not _typed(run)):
            tokens = [Token(Kind.WORD, run)]  # In a list of codes, BBBB can be a word too.
        else:
            tokens = list(_typed_run(run, words, has_emoji))
        yield from tokens
        if tokens:
            waiting = tokens[-1].kind is Kind.WORD


def _typed(text: str) -> bool:
    return all(character in _TYPED for character in text)


def _typed_run(run: str, words: WordList, has_emoji: bool) -> Iterator[Token]:
    """Read a run such as `crane`, `yy---` or `1.crane-yybbb`."""
    length = words.length
    if run[:length] in words and len(run) == 2 * length and run.isalnum() and _typed(run[length:]):
        run = f"{run[:length]}-{run[length:]}"
    colours = ""
    after_word = False
    for part in re.split(rf"([{_GREY_MARKS}])", run):
        if _typed(part) or part.isdigit():
            colours += part
            continue
        # The mark that touches a word is a separator.
        yield from _colours(colours[after_word:-1], length, has_emoji)
        yield _word(part, words)
        colours, after_word = "", True
    yield from _colours(colours[after_word:], length, has_emoji)


def _colours(text: str, length: int, has_emoji: bool) -> Iterator[Token]:
    core = text.strip(_GREY_MARKS)
    if len(core) == length:
        text = core
    if not _typed(text) or text == "by" or (has_emoji and (len(text) != length or not core)):
        return
    if len(text) == length or (core and (len(text) >= length - 1 or not core.isdigit())):
        yield Token(Kind.PIECE, "".join(_TYPED[mark] for mark in text))
