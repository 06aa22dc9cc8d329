"""The inputs that bring rows or words: a paste, a screenshot, and the rows written out anew.

A typed row extends or corrects an unfinished board. A screenshot or several rows continue it only
if they begin with its rows, or correct one. Anything else is a new game.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property

from bot.assist.inputs import Change, How, NextWord
from bot.assist.merge import (
    Merge,
    continued,
    is_same,
    joined,
    what_changed,
    with_typed_row,
    with_words,
)
from bot.assist.puzzle import Puzzle, PuzzleRow, Rows, Unread, agree
from bot.assist.reading import (
    Picture,
    check_game,
    first_rows,
    later_rows,
    names_another_game,
    only_words,
    placed,
    rows_of_text,
)
from bot.core.game import WITH_BOARDS, variant_of
from bot.errors import PasteError
from bot.pastes.rows import read_words
from bot.solver import Solver


class UnreadError(PasteError):
    """Text that could not be read. `draft` keeps it, with the rows that it was to be added to."""

    def __init__(
        self, cause: PasteError, puzzle: Puzzle, text: str = "", guesses: str = ""
    ) -> None:
        super().__init__(str(cause))
        self.cause = cause
        self.draft = replace(puzzle, unread=Unread(text.strip(), guesses.strip()))


class NewGameError(Exception):
    """`paste` does not continue the puzzle that it was tried on. The caller starts another."""

    def __init__(self, paste: "Paste") -> None:
        self.paste = paste


@dataclass(frozen=True)
class Paste:
    """Any of: rows as text, words given apart from their rows, and a screenshot.

    As an input it begins a game, so its puzzle has no rows. `Continue` adds it to one that has.
    """

    text: str = ""
    guesses: str = ""
    picture: bytes | None = field(default=None, repr=False)
    chosen: bool = False  # The player has named the game, so the paste has no say in that.
    heeds_star: bool = True  # A share's star means hard mode, unless the player says otherwise.

    @cached_property
    def screenshot(self) -> Picture | None:
        return None if self.picture is None else Picture(self.picture)

    @property
    def is_empty(self) -> bool:
        return not (self.text.strip() or self.guesses.strip() or self.screenshot)

    @property
    def is_words(self) -> bool:
        """Whether it is only words, and so meant for rows that were given before."""
        return bool(self.guesses.strip()) and not self.text.strip() and self.picture is None

    def apply(self, solver: Solver, puzzle: Puzzle) -> Change:
        if self.screenshot:
            puzzle = puzzle.with_rows(first_rows(solver, self.screenshot, chosen=self.chosen))
        try:
            if self.picture is None and not self.chosen:
                check_game(solver, self.text, self.guesses)
            if self.text.strip():
                given = rows_of_text(solver, self.text, self.guesses, puzzle.rows)
                puzzle = puzzle.with_rows(joined(puzzle.rows, given))
            elif self.guesses.strip():
                puzzle = _add_words(solver, puzzle, self.guesses)
        except PasteError as error:
            raise UnreadError(error, puzzle, self.text, self.guesses) from error
        return Change(puzzle, How(from_picture=self.picture is not None))


@dataclass(frozen=True)
class Continue:
    """Add a paste to an unfinished puzzle, or raise `NewGameError`."""

    paste: Paste
    at_prompt: bool = False  # In the terminal one new row is the next, whatever its colours.

    def apply(self, solver: Solver, puzzle: Puzzle) -> Change:
        paste = _completed(solver, self.paste, puzzle.unread)
        change = _add_picture(solver, puzzle, paste) if paste.screenshot else Change(puzzle)
        try:
            if paste.text.strip():
                return self._add_text(solver, change.puzzle, paste)
            if paste.guesses.strip():
                return change._replace(puzzle=_add_words(solver, change.puzzle, paste.guesses))
        except PasteError as error:
            raise UnreadError(error, change.puzzle, paste.text, paste.guesses) from error
        return change

    def _add_text(self, solver: Solver, puzzle: Puzzle, paste: Paste) -> Change:
        if not paste.chosen and names_another_game(solver, paste.text, paste.guesses):
            raise NewGameError(paste)
        known = puzzle.rows
        given = rows_of_text(solver, paste.text, paste.guesses, known)
        if paste.guesses and _only_the_new_words(known, given):
            every_word = " ".join([*(row.word for row in known), paste.guesses])
            given = rows_of_text(solver, paste.text, every_word, known)
        if len(given) == 1:
            rows, at = with_typed_row(known, given[0])
            if self._is_next_row(solver, puzzle, given[0]):
                rows, at = [*known, *given], len(known)
            return _merged(puzzle, rows, How(lone_row=at + 1))
        if None in given[0].replies:  # No game starts with a solved board.
            return _merged(puzzle, joined(known, given), How())
        if (longer := continued(known, given)) is None:
            raise NewGameError(paste)
        return _merged(puzzle, longer, How())

    def _is_next_row(self, solver: Solver, puzzle: Puzzle, row: PuzzleRow) -> bool:
        """Whether a lone row is sure to be the next, even if an earlier one has its colours."""
        if puzzle.unseen or any(row.word == earlier.word for earlier in puzzle.rows):
            return False
        if self.at_prompt or (puzzle.next_word and row.word in ("", puzzle.next_word)):
            return True
        awaited = puzzle.shows_guess and not puzzle.draft and row.word
        return bool(awaited) and row.word == solver.advise(puzzle.played).guess


@dataclass(frozen=True)
class Rewrite:
    """The text of an Edit form: all the rows, their words alone, or a paste that was not read."""

    text: str

    def apply(self, solver: Solver, puzzle: Puzzle) -> Change:
        words = only_words(solver, self.text)
        if words and puzzle.rows and not puzzle.unread:
            try:
                return Change(puzzle.with_rows(with_words(puzzle.rows, words, solver.words)))
            except PasteError as error:
                raise UnreadError(error, puzzle, guesses=self.text) from error
        chosen = variant_of(puzzle.game) != WITH_BOARDS[1]
        paste = Paste(guesses=self.text) if words else Paste(self.text, chosen=chosen)
        if words or paste.is_empty or (puzzle.unread and puzzle.rows):
            return Continue(paste).apply(solver, puzzle)
        return paste.apply(solver, puzzle.with_rows(()))


@dataclass(frozen=True)
class AsChosen:
    """The input that `asked` keeps, now that its game is known. The puzzle is a new one of that."""

    asked: Puzzle

    def apply(self, solver: Solver, puzzle: Puzzle) -> Change:
        if self.asked.unread:
            return Paste(*self.asked.unread, chosen=True).apply(solver, puzzle)
        rows = placed(self.asked.rows, (), solver.boards)
        return Change(puzzle.with_rows(rows), How(from_picture=True))


def _completed(solver: Solver, paste: Paste, waiting: Unread | None) -> Paste:
    """A grid and its words may come in two commands, in either order. The first is `waiting`."""
    if waiting is None or paste.screenshot:
        return paste
    words = only_words(solver, "\n".join(waiting))
    if paste.is_words:
        return paste if words else replace(paste, text=waiting.text)
    if paste.guesses.strip() or {len(word) for word in words} != {solver.words.length}:
        return paste
    try:
        rows = rows_of_text(solver, paste.text)
    except PasteError:  # It is refused again when it is read, and then the words are kept with it.
        return replace(paste, guesses=" ".join(words))
    if any(row.word for row in rows):
        return paste
    return replace(paste, guesses=" ".join(words[: len(rows)]))


def _add_picture(solver: Solver, puzzle: Puzzle, paste: Paste) -> Change:
    assert paste.screenshot
    given = later_rows(solver, paste.screenshot, puzzle.rows, chosen=paste.chosen)
    rows = None if given is None else continued(puzzle.rows, given)
    # Absurdle and a player's own words look just like Wordle, so it takes a row to show otherwise.
    looks_like_wordle = solver.boards == 1 and puzzle.game.is_unusual and not paste.chosen
    if rows is None or (looks_like_wordle and not any(map(is_same, puzzle.rows, given or ()))):
        raise NewGameError(paste)
    return _merged(puzzle, rows, How(from_picture=True))


def _only_the_new_words(known: Rows, given: Rows) -> bool:
    """Whether a whole grid came with the words of just its new rows, which went to its first."""
    worded = sum(bool(row.word) for row in given)
    return (
        bool(known)
        and all(
            all(map(agree, old.replies, new.replies))
            for old, new in zip(known, given, strict=False)
        )
        and not any(row.assumed for row in known)
        and len(given) == len(known) + worded
        and given[0].word != known[0].word
        and not given[-1].word
    )


def _merged(puzzle: Puzzle, rows: list[PuzzleRow], how: How) -> Change:
    """The puzzle with these rows. A next row with no word has the one that was on the screen."""
    how, at = replace(how, merge=what_changed(puzzle.rows, rows)), len(puzzle.rows)
    if how.merge is Merge.REPEATED:  # The hints and the colours tapped so far still hold.
        return Change(replace(puzzle, rows=puzzle.with_rows(rows).rows), how)
    if how.merge is Merge.EXTENDED and not rows[at].word:
        only_added_to = what_changed(puzzle.rows, rows[:at]) is Merge.REPEATED
        if puzzle.next_word:
            only_tried = bool(puzzle.rating)  # The player may have gone on to play another.
            rows[at] = PuzzleRow(puzzle.next_word, rows[at].replies, doubtful=only_tried)
        elif only_added_to and puzzle.shows_guess and not puzzle.draft:
            rows[at] = rows[at]._replace(never_shown=False)
    return Change(puzzle.with_rows(rows), how)


def _add_words(solver: Solver, puzzle: Puzzle, guesses: str) -> Puzzle:
    """Words alone go to the rows that lack theirs. If none does, one word is the next to play."""
    words, known = read_words(guesses, solver.words), [row.word for row in puzzle.rows]
    in_question = puzzle.draft and not puzzle.unread
    if in_question or words == known or any(row.assumed or row.doubtful for row in puzzle.rows):
        return puzzle.with_rows(with_words(puzzle.rows, words, solver.words))
    if words and words[:-1] in ([], known) and words[-1] in solver.words and words[-1] not in known:
        return NextWord(words[-1]).apply(solver, puzzle).puzzle
    if faults := [fault for word in words if (fault := solver.words.fault(word))]:
        raise PasteError(faults[0])
    raise PasteError("I have your words. Now give me their colours: paste the grid.")
