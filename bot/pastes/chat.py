"""Tell the guesses in a paste from the chat around them.

Words come in phrases, which end at a reply, a line's end, a colon, a full stop or a lead-in such
as "I played". A phrase is guesses if each of its words has the length of one. It is chat if any has
not, if it ends in ! or ?, or if it stands above a score such as 3/6.

Chat gives a row its word only where the layout shows it: there are several rows, and each has a
word on the same side. Short of that, or if a later row's word ends a sentence, the player is asked.
"""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.pastes.tokens import Kind, Token
from bot.solver import WordList

_IN_PHRASE = (Kind.WORD, Kind.OTHER)
BEFORE, AFTER = -1, 1  # The sides of a reply.


@dataclass
class _Piece:
    """A phrase, or any other single token."""

    tokens: list[Token]
    is_chat: bool = False

    @property
    def kind(self) -> Kind:
        return self.tokens[0].kind

    def nearest_first(self, side: int) -> list[Token]:
        """Its tokens, starting from a reply that has this piece on that side."""
        return self.tokens[::side]


class Remark(NamedTuple):
    """A phrase of chat beside a reply."""

    row: int  # The reply's number, from 0.
    side: int
    tokens: list[Token]  # Starting with the nearest to the reply.


class Parted(NamedTuple):
    lines: list[list[Token]]  # With only their guesses and replies.
    remarks: list[Remark]
    doubtful: list[int]  # The rows, from 0, whose word came from chat and must be asked about.


def part_chat(lines: list[list[Token]], words: WordList, *, by_layout: bool) -> Parted:
    """Without `by_layout`, as when the words were given apart, no word is taken from chat."""
    pieces = _below_score([piece for line in lines for piece in _pieces(line)], words)
    beside = {side: _beside(pieces, side) for side in (BEFORE, AFTER)}
    doubtful = _take_words_by_layout(beside, words) if by_layout else []
    remarks = [
        Remark(row, side, piece.nearest_first(side))
        for side, phrases in beside.items()
        for row, piece in enumerate(phrases)
        if piece and piece.is_chat
    ]
    kept: list[list[Token]] = [[]]
    for piece in pieces:
        if piece.kind is Kind.LINE_END:
            kept.append([])
        elif piece.kind in (Kind.WORD, Kind.REPLY) and not piece.is_chat:
            kept[-1] += piece.tokens
    return Parted(kept, sorted(remarks), doubtful)


def _pieces(line: list[Token]) -> Iterator[_Piece]:
    groups = itertools.groupby([*line, Token(Kind.LINE_END, "")], lambda t: t.kind in _IN_PHRASE)
    runs = [list(run) for _, run in groups]
    for run, following in itertools.zip_longest(runs, runs[1:]):
        if run[0].kind in _IN_PHRASE:
            exclaimed = following[0].kind is Kind.EXCLAMATION
            yield _Piece(run, exclaimed or any(token.kind is Kind.OTHER for token in run))
        else:
            yield from (_Piece([token]) for token in run)


def _below_score(pieces: list[_Piece], words: WordList) -> list[_Piece]:
    """Drop all that stands above a heading's score, unless it is the game's words."""
    kinds = [piece.kind for piece in pieces]
    first_reply = kinds.index(Kind.REPLY)
    each_row_has_one = kinds.count(Kind.SCORE) == kinds.count(Kind.REPLY) > 1
    if Kind.SCORE not in kinds[:first_reply] or each_row_has_one:
        return pieces
    score = kinds.index(Kind.SCORE)
    above = [t.text for piece in pieces[:score] for t in piece.tokens if t.kind in _IN_PHRASE]
    one_for_each_row = len(above) == kinds.count(Kind.REPLY) > 1
    return pieces if one_for_each_row and all(word in words for word in above) else pieces[score:]


def _beside(pieces: list[_Piece], side: int) -> list[_Piece | None]:
    """For each reply, the phrase on that side of it. One after it must be on its own line."""
    stops = [*_IN_PHRASE, Kind.REPLY]
    if side == AFTER:
        stops.append(Kind.LINE_END)
    found = []
    for at, piece in enumerate(pieces):
        if piece.kind is Kind.REPLY:
            nearest = next((other for other in pieces[at::side][1:] if other.kind in stops), None)
            found.append(nearest if nearest and nearest.kind in _IN_PHRASE else None)
    return found


def _take_words_by_layout(beside: dict[int, list[_Piece | None]], words: WordList) -> list[int]:
    """If every reply has a word on one side, cut the chat there down to that word.

    Returns the rows for which that is too little evidence.
    """
    layouts = []
    for side, phrases in beside.items():
        found = [piece for piece in phrases if piece]
        chat = [piece for piece in found if piece.is_chat]
        if len(found) == len(phrases) and all(p.nearest_first(side)[0].text in words for p in chat):
            layouts.append((len(chat), side, found))
    if not layouts:
        return []
    _, side, found = min(layouts, key=lambda layout: layout[:2])
    doubtful = []
    for row, piece in enumerate(found):
        ends_a_sentence = side == BEFORE and len(piece.tokens) > 2
        if piece.is_chat and (len(found) == 1 or (row and ends_a_sentence)):
            doubtful.append(row)
        if piece.is_chat:
            piece.tokens, piece.is_chat = piece.nearest_first(side)[:1], False
    return doubtful


def possible_guesses(remarks: Sequence[Remark], words: WordList) -> list[str]:
    """The allowed words in remarks before a reply, or straight after one, in the order written."""
    found: list[str] = []
    for _, side, tokens in remarks:
        if side == BEFORE:
            found += [token.text for token in reversed(tokens) if token.text in words]
        else:
            found += itertools.takewhile(words.__contains__, (token.text for token in tokens))
    return found
