"""All that a player can do to a puzzle. An input makes its change; `step` then checks the rows."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol

from bot.assist.hints import HINTS, rating
from bot.assist.merge import Merge, catch_up
from bot.assist.puzzle import Puzzle, PuzzleRow, Rows, entry
from bot.errors import WinnowError
from bot.pastes.rows import read_words
from bot.solver import Solver
from bot.solver.rules import Colours, Reply, Word
from bot.solver.skill import judge

_TAPS_KEPT = 100  # For Undo.


@dataclass(frozen=True)
class How:
    """How rows that were given went into a puzzle."""

    merge: Merge | None = None
    lone_row: int = 0  # If just one was given: its number now, from 1.
    from_picture: bool = False
    may_join: bool = False  # They began a new game, but could follow the rows of the last.


class Change(NamedTuple):
    puzzle: Puzzle
    how: How = How()


class Input(Protocol):
    """Pastes and screenshots are inputs too: see `bot.assist.pasting`."""

    def apply(self, solver: Solver, puzzle: Puzzle) -> Change: ...


def turned(tiles: Colours, place: int) -> Colours:
    """With one tile in its next colour."""
    following = {"B": "Y", "Y": "G"}.get(tiles[place], "B")
    return tiles[:place] + following + tiles[place + 1 :]


class NotAGuessError(WinnowError):
    """What was typed for one word cannot be played."""


def allowed_word(solver: Solver, typed: str) -> Word:
    parts = read_words(typed, solver.words)
    if len(parts) > 1 and all(part in solver.words for part in parts):
        raise NotAGuessError("Give one word at a time, as each needs its colours.")
    word = "".join(parts)
    if fault := solver.words.fault(word or typed):
        raise NotAGuessError(fault)
    return word


@dataclass(frozen=True)
class Look:
    """No change."""

    def apply(self, solver: Solver, puzzle: Puzzle) -> Change:
        return Change(puzzle)


@dataclass(frozen=True)
class SetRows:
    rows: Rows = ()

    def apply(self, solver: Solver, puzzle: Puzzle) -> Change:
        return Change(puzzle.with_rows(self.rows))


@dataclass(frozen=True)
class Tap:
    """Turn one tile of the next row."""

    place: int
    board: int = 0  # From 0.

    def apply(self, solver: Solver, puzzle: Puzzle) -> Change:
        taps = (*puzzle.taps, (self.board, self.place))[-_TAPS_KEPT:]
        return Change(replace(_turned(solver, puzzle, self.board, self.place), taps=taps))


@dataclass(frozen=True)
class UndoTap:
    def apply(self, solver: Solver, puzzle: Puzzle) -> Change:
        board, place = puzzle.taps[-1]
        for _ in range(2):  # There are three colours, so two steps on are one step back.
            puzzle = _turned(solver, puzzle, board, place)
        return Change(replace(puzzle, taps=puzzle.taps[:-1]))


def _turned(solver: Solver, puzzle: Puzzle, board: int, place: int) -> Puzzle:
    tiles = list(puzzle.next_tiles or [""] * solver.boards)
    if shown := entry(solver, puzzle).tiles:
        tiles[board] = turned(shown[board] or "", place)
    return replace(puzzle, next_tiles=tuple(tiles), next_board=board)


@dataclass(frozen=True)
class TurnTo:
    """Show the tiles of another board."""

    board: int  # From 0.

    def apply(self, solver: Solver, puzzle: Puzzle) -> Change:
        return Change(replace(puzzle, next_board=self.board))


@dataclass(frozen=True)
class Submit:
    """Add the next word with `reply`, or with the colours tapped."""

    reply: Reply = ""

    def apply(self, solver: Solver, puzzle: Puzzle) -> Change:
        word, tiles, *_ = entry(solver, puzzle)
        if not word:
            return Change(puzzle)
        if self.reply:
            unsolved = puzzle.unsolved
            tiles = tuple(self.reply if at in unsolved else None for at in range(solver.boards))
        # A player who carries on under "If you played…" has seen those words, and accepts them.
        rows = [row._replace(never_shown=False) for row in puzzle.rows]
        return Change(replace(puzzle, knows_taps=True).with_rows([*rows, PuzzleRow(word, tiles)]))


@dataclass(frozen=True)
class GotIt:
    """The next word was the answer."""

    def apply(self, solver: Solver, puzzle: Puzzle) -> Change:
        return Submit(solver.rules.win(puzzle.length)).apply(solver, puzzle)


@dataclass(frozen=True)
class NextWord:
    """The player's own word for the next row, with a rating if they want one."""

    typed: str
    rate: bool = False

    def apply(self, solver: Solver, puzzle: Puzzle) -> Change:
        word = allowed_word(solver, self.typed)
        rated = ""
        if self.rate:
            rated = rating(solver.rules, judge(solver, puzzle.played, word), solver.words.capitals)
        if word != entry(solver, puzzle).word:
            puzzle = puzzle.with_next_word(word)
        return Change(replace(puzzle, next_word=word, rating=rated))


@dataclass(frozen=True)
class Disclaim:
    """Say that the puzzle is not today's, so that advice on it is no help; or that it is."""

    not_todays: bool

    def apply(self, solver: Solver, puzzle: Puzzle) -> Change:
        return Change(replace(puzzle, game=replace(puzzle.game, not_todays=self.not_todays)))


@dataclass(frozen=True)
class Hint:
    """Give the hints up to this one, counted from 1. Past the last of them, show the guess."""

    number: int

    def apply(self, solver: Solver, puzzle: Puzzle) -> Change:
        if self.number > len(HINTS):
            return Change(replace(puzzle.with_next_word(""), revealed=True))
        more = (hint(solver, puzzle.played) for hint in HINTS[len(puzzle.hints) : self.number])
        return Change(replace(puzzle.with_hints_only(True), hints=(*puzzle.hints, *more)))


@dataclass(frozen=True)
class UndoHint:
    """Take the last hint, or the guess that was revealed, off the screen."""

    def apply(self, solver: Solver, puzzle: Puzzle) -> Change:
        hints = puzzle.hints if puzzle.revealed else puzzle.hints[:-1]
        return Change(replace(puzzle, hints=hints, revealed=False))


@dataclass(frozen=True)
class ChangeRow:
    """Give a row, counted from 1, another reply or word or both; or confirm it as it is."""

    number: int
    reply: Reply = ""
    typed_word: str = ""
    board: int = 0  # Whose reply it is, from 0.

    def apply(self, solver: Solver, puzzle: Puzzle) -> Change:
        rows = list(puzzle.rows)
        row = rows[self.number - 1]
        if self.reply:
            row = row.with_reply(self.board, self.reply)
        if self.typed_word:
            rows[self.number - 1] = row.with_word(allowed_word(solver, self.typed_word))
        else:
            rows[self.number - 1] = row.confirmed()
        if solver.boards > 1 and self.reply == solver.rules.win(puzzle.length):
            # That board ends here. Its later colours were entered in the belief that it did not.
            rows[self.number :] = (it.with_reply(self.board, None) for it in rows[self.number :])
        return Change(puzzle.with_rows(rows))


@dataclass(frozen=True)
class AssumeWord:
    """A row's word was not what was read: the player played the suggestion."""

    number: int  # From 1.

    def apply(self, solver: Solver, puzzle: Puzzle) -> Change:
        rows = list(puzzle.rows)
        rows[self.number - 1] = PuzzleRow("", rows[self.number - 1].replies, assumed=True)
        return Change(puzzle.with_rows(rows))


@dataclass(frozen=True)
class RemoveRow:
    number: int  # From 1.

    def apply(self, solver: Solver, puzzle: Puzzle) -> Change:
        rows = puzzle.rows
        return Change(puzzle.with_rows(rows[: self.number - 1] + rows[self.number :]))


@dataclass(frozen=True)
class Belated:
    """An input made on an older message, whose rows were `before`. They have since become `now`."""

    given: Input
    before: Rows
    now: Rows

    def apply(self, solver: Solver, puzzle: Puzzle) -> Change:
        edited = self.given.apply(solver, puzzle).puzzle
        return Change(edited.with_rows(catch_up(edited.rows, self.before, self.now)))
