"""Make whole replies of a paste's tokens, and note how they stand: side by side, or apart."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Self

from bot.errors import PasteError
from bot.pastes.tokens import Kind, Token
from bot.solver import Rules
from bot.solver.rules import BOARDS, MAX_ROWS, Reply
from bot.solver.text import count

TOO_MANY_ROWS = f"That is more than {MAX_ROWS} rows. Paste one game."


def is_win(reply: Reply | None) -> bool:
    return set(reply or "") == {"G"}


@dataclass
class PastedReplies:
    """A paste's replies in order. A gap is named by the index of the reply that follows it."""

    replies: list[Reply] = field(default_factory=list)
    word_gaps: set[int] = field(default_factory=set)  # A word stands there.
    blank_gaps: set[int] = field(default_factory=set)  # An empty line does.
    gaps: set[int] = field(default_factory=set)  # Either of those, or the end of a line.

    @classmethod
    def of(cls, lines: list[list[Token]]) -> Self:
        pasted = cls()
        for line in lines:
            pasted.gaps.add(len(pasted.replies))
            if not line:
                pasted.blank_gaps.add(len(pasted.replies))
            for token in line:
                if token.kind is Kind.REPLY:
                    pasted.replies.append(token.text)
                elif token.kind is Kind.WORD:
                    pasted.word_gaps.add(len(pasted.replies))
        pasted.gaps |= pasted.word_gaps
        for gaps in (pasted.word_gaps, pasted.blank_gaps, pasted.gaps):
            gaps -= {0, len(pasted.replies)}
        return pasted

    def run_from(self, start: int, gaps: set[int]) -> list[Reply]:
        """The replies from `start` up to the next of `gaps`."""
        return self.replies[start : min((gap for gap in gaps if gap > start), default=None)]

    @property
    def runs(self) -> list[list[Reply]]:
        """The replies that stand side by side, together."""
        return [self.run_from(start, self.gaps) for start in (0, *sorted(self.gaps))]

    @property
    def replies_to_a_word(self) -> int:
        """How many stand beside each of several words, if that is the same for all. Or else 0."""
        sizes = set(map(len, self.runs))
        return sizes.pop() if len(sizes) == 1 and self.gaps and self.gaps == self.word_gaps else 0


def whole_replies(
    lines: list[list[Token]], length: int, rules: Rules, boards: int
) -> list[list[Token]]:
    lines_of_tiles = sum(any(token.kind is Kind.PIECE for token in line) for line in lines)
    run_is_a_row = rules.coloured and (boards > 1 or lines_of_tiles > 1)
    number, room = 1, MAX_ROWS * max(BOARDS)  # The number is of the row that an error names.
    whole: list[list[Token]] = []
    for line in lines:
        whole.append([])
        for kind, run in itertools.groupby(line, lambda token: token.kind):
            if kind is not Kind.PIECE:
                whole[-1] += run
                continue
            pieces = [token.text for token in run]
            replies = list(
                _tiles(pieces, length, number, run_is_a_row)
                if rules.has_tiles
                else _numbers(pieces, rules, number)
            )
            if (room := room - len(replies)) < 0:
                raise PasteError(TOO_MANY_ROWS)
            whole[-1] += (Token(Kind.REPLY, reply) for reply in replies)
            number += 1 if run_is_a_row else len(replies)
    return whole


def _tiles(pieces: list[str], length: int, number: int, one_row: bool) -> Iterator[Reply]:
    """Join spaced tiles and part replies that run together, but never borrow across a gap."""
    tiles, done = "", 0
    for piece in pieces:
        if tiles and len(tiles + piece) > length:
            break
        tiles += piece
        if len(tiles) % length == 0:
            yield from (tiles[at : at + length] for at in range(0, len(tiles), length))
            done, tiles = done + len(tiles) // length, ""
    row = f"Row {number}, board {done + 1}" if one_row and done else f"Row {number + done}"
    if len(tiles) >= 2 * length - 1:
        raise PasteError(f"{row} starts {len(tiles)} tiles that do not make rows of {length}.")
    if tiles:
        raise PasteError(f"{row} has {count(len(tiles), 'tile')}, not {length}.")


def _numbers(pieces: list[str], rules: Rules, number: int) -> Iterator[str]:
    size = len(rules.counted)
    for at in range(0, len(pieces), size):
        numbers = pieces[at : at + size]
        if len(numbers) < size or not all(map(str.isdigit, numbers)):
            raise PasteError(
                f"Row {number + at // size}: in {rules} a result gives "
                f"{rules.summary}, like {rules.example}. For tiles, choose Wordle."
            )
        yield ",".join(str(int(digits)) for digits in numbers)
