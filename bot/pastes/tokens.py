"""Split a paste into words, pieces of replies, and other text. All else is a separator."""

import itertools
import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from bot.pastes.text import TILES
from bot.pastes.tidy import LEAD_IN, SCORE, tidy
from bot.solver import Rules, WordList
from bot.solver.text import is_letter


class Kind(Enum):
    WORD = auto()  # Has the length of a guess.
    PIECE = auto()  # Some colours, or one number.
    MARKS = auto()  # Only dashes or dots: a row of greys, or decoration.
    REPLY = auto()  # Whole; made from pieces.
    OTHER = auto()  # A word of another length: chat, or a slip.
    SCORE = auto()  # Such as 3/6.
    LEAD_IN = auto()  # Such as "I played".
    EXCLAMATION = auto()  # A ! or ? that ends a word.
    LINE_END = auto()


class Token(NamedTuple):
    kind: Kind
    text: str


_SIGNS = {SCORE: Kind.SCORE, LEAD_IN: Kind.LEAD_IN, "!": Kind.EXCLAMATION, "?": Kind.EXCLAMATION}
_SIGN = re.compile(rf"({SCORE}|{LEAD_IN}|(?<=[^\W\d_])[!?])")  # Or the "!" of "yay!".
_GREY_MARKS = "-._"
_TYPED = {**dict.fromkeys("g2", "G"), **dict.fromkeys("y1", "Y")}
_TYPED |= dict.fromkeys("bxwn0" + _GREY_MARKS, "B")


def tokenise(text: str, words: WordList, rules: Rules, boards: int = 1) -> list[list[Token]]:
    """The tokens of each line."""
    text = tidy(text, words, rules)
    has_emoji = not TILES.keys().isdisjoint(text)

    def tokens(line: str) -> Iterator[Token]:
        for at, part in enumerate(_SIGN.split(line)):
            if at % 2:
                yield Token(_SIGNS[part], "")
            elif rules.has_tiles:
                yield from _coloured(part, words, has_emoji)
            else:
                yield from _numeric(part, words, rules)

    lines = [list(tokens(line)) for line in text.split("\n")]
    return _without_rules_and_dots(lines, boards > 1 or _has_marks_for_grey(text, words.length))


def _has_marks_for_grey(text: str, length: int) -> bool:
    """Whether some reply is written like gy---."""
    runs = (run for run in re.findall(r"[\w.-]+", text) if len(run) == length and _typed(run))
    return any(run.strip(_GREY_MARKS) and not run.isalnum() for run in runs)


def _without_rules_and_dots(lines: list[list[Token]], side_by_side: bool) -> list[list[Token]]:
    """Among rows with words, ----- is five greys only if there is a word for it.

    With `side_by_side` it is also five greys on any line that has other colours or a word.
    """
    tokens = [token for line in lines for token in line]
    words = sum(token.kind is Kind.WORD for token in tokens)
    pieces = sum(token.kind in (Kind.PIECE, Kind.MARKS) for token in tokens)
    kept: list[list[Token]] = []
    waiting = 0
    for line in lines:
        kept.append([])
        is_row = side_by_side and any(token.kind in (Kind.PIECE, Kind.WORD) for token in line)
        for token in line:
            if token.kind is Kind.MARKS:
                if 0 < words < pieces and not (waiting or is_row):
                    continue
                token = token._replace(kind=Kind.PIECE)
            waiting = max(0, waiting + (token.kind is Kind.WORD) - (token.kind is Kind.PIECE))
            kept[-1].append(token)
    return kept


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
            # Where a reply is two counts, 12 means 1,2. But 10 may be the greens of a win.
            both = len(rules.counted) == 2 and run != str(words.length)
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
    if len(text) == length + 2 and text[0] == text[-1] == "_":  # In italics.
        text = text[1:-1]
    core = text.strip(_GREY_MARKS)
    if len(core) == length:
        text = core
    if not _typed(text) or text == "by" or (has_emoji and (len(text) != length or not core)):
        return
    if len(text) == length or (core and (len(text) >= length - 1 or not core.isdigit())):
        yield Token(Kind.PIECE if core else Kind.MARKS, "".join(_TYPED[mark] for mark in text))
