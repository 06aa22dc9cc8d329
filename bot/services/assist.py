"""Assist boards: each change is checked by the solver, then stored."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from bot.boards.board import (
    Board,
    BoardRow,
    Merge,
    Options,
    UnfitRowsError,
    fill_in,
    won_with_other_words,
)
from bot.boards.edits import apply_text
from bot.errors import PasteError, WinnowError
from bot.pastes.rows import read_words
from bot.pastes.text import MAX_CHARACTERS, check_length
from bot.services.choices import Choices
from bot.services.context import Context, Locks, Service
from bot.services.workers import is_heavy, solver_for
from bot.solver import Advice, Correction, Solver
from bot.storage import boards, users


@dataclass(frozen=True)
class Advised:
    board: Board
    advice: Advice
    merge: Merge | None = None
    outdated: bool = False  # The button pressed was for an earlier state, so nothing changed.


@dataclass(frozen=True)
class Refused:
    """The open board is untouched, and what the player gave is kept in `draft`."""

    reason: str
    draft: Board
    corrections: tuple[Correction, ...] = ()
    merge: Merge | None = None
    unread: bool = False  # The text was not even read, so the draft has the rows before it.
    won: bool = False  # With words other than the suggested ones.


Outcome = Advised | Refused
# Given the solver and the board as it stands: the next board, and how a paste went into it.
_Edit = Callable[[Solver, Board], tuple[Board, Merge | None]]


def _pasted(text: str, guesses: str = "") -> _Edit:
    return lambda solver, board: apply_text(solver, board, text, guesses)


class Assist(Service):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._locks = Locks()  # One change at a time for each user.

    async def paste(self, user_id: int, text: str, guesses: str, choices: Choices) -> Outcome:
        """What `/assist` does. With nothing given, it resumes the open board or starts one."""
        check_length(text)
        async with self._locks[user_id]:
            board = await self._current(user_id)
            options = await choices.over(board.options, self.workers, user_id)
            if not options.same_game(board.options):
                board = Board(user_id, options)
            elif options != board.options:
                board = replace(board.with_rows(board.rows), options=options)
            return await self._apply(board, _pasted(text, guesses), f"{text}\n{guesses}".strip())

    async def paste_on(self, user_id: int, board_id: int, text: str) -> Outcome:
        """A paste from a board's own button keeps that board's options, even once it has closed."""
        async with self._locks[user_id]:
            source, board = await self.get(user_id, board_id), await self._current(user_id)
            if board.options != source.options:
                board = Board(user_id, source.options)
            return await self._apply(board, _pasted(text), text)

    async def rewrite(self, user_id: int, board_id: int, text: str) -> Outcome:
        """Put `text` in place of a board's rows, or of the text that a draft could not read."""
        async with self._locks[user_id]:
            source = await self.get(user_id, board_id)
            rows = source.rows if await self.typed_text(source) else ()
            return await self._apply(Board(user_id, source.options, rows), _pasted(text), text)

    async def new(self, user_id: int, board_id: int) -> Outcome:
        return await self._start_from(user_id, board_id, lambda source: [])

    async def afresh(self, user_id: int, board_id: int, version: int) -> Outcome:
        """Open a board with only the last row of an earlier one."""

        def last_row(source: Board) -> list[BoardRow]:
            if source.version != version:
                raise WinnowError("That board has changed since. Press New, then paste the row.")
            return [row._replace(word="") if row.assumed else row for row in source.rows[-1:]]

        return await self._start_from(user_id, board_id, last_row)

    async def correct(self, user_id: int, draft_id: int, number: int, reply: str) -> Outcome:
        def corrected(draft: Board) -> list[BoardRow]:
            rows = list(draft.rows)
            rows[number - 1] = rows[number - 1]._replace(reply=reply)
            return rows

        return await self._start_from(user_id, draft_id, corrected)

    async def tap(self, user_id: int, board_id: int, version: int, place: int) -> Outcome:
        def edit(solver: Solver, board: Board) -> tuple[Board, Merge | None]:
            return board.tapped(place, solver.words.length), None

        return await self._press(user_id, board_id, version, edit)

    async def submit(self, user_id: int, board_id: int, version: int, reply: str = "") -> Outcome:
        """Add the next word with `reply`, or with the colours tapped."""

        def edit(solver: Solver, board: Board) -> tuple[Board, Merge | None]:
            word = board.next_word or solver.advise(board.played).guess or ""
            row = BoardRow(word, reply or board.next_tiles or "B" * solver.words.length)
            return board.with_rows([*board.rows, row]), None

        return await self._press(user_id, board_id, version, edit)

    async def use_word(self, user_id: int, board_id: int, version: int, typed: str) -> Outcome:
        def edit(solver: Solver, board: Board) -> tuple[Board, Merge | None]:
            word = "".join(read_words(typed))
            if fault := solver.words.fault(word or typed):
                raise WinnowError(fault)
            return replace(board, next_word=word, version=board.version + 1), None

        return await self._press(user_id, board_id, version, edit)

    async def undo(self, user_id: int, board_id: int, version: int) -> Outcome:
        """Take back the last row. This also reopens a board that was solved by a slip."""
        async with self._locks[user_id]:
            board = await self.get(user_id, board_id)
            if (
                board.solved
                and board.version == version
                and not (await self._current(user_id)).rows
            ):
                return await self._apply(board, _rows(board.rows[:-1]))
        return await self._press(
            user_id, board_id, version, lambda _, board: (board.with_rows(board.rows[:-1]), None)
        )

    async def get(self, user_id: int, board_id: int) -> Board:
        async with self.db.read() as db:
            board = await boards.get(db, user_id, board_id)
        if board is None:
            raise WinnowError("That board is gone. Start another with /assist.")
        return board

    async def typed_text(self, board: Board) -> str:
        async with self.db.read() as db:
            return await boards.typed_text(db, board.id)

    async def prune(self) -> None:
        async with self.db.write() as db:
            await boards.prune(db, self.now() - timedelta(days=8))  # Outlasts any idle setting.

    async def defaults(self, user_id: int) -> Options:
        async with self.db.read() as db:
            preferences = await users.preferences(db, user_id)
        return Options(preferences.word_list, hard=preferences.hard)

    async def _current(self, user_id: int) -> Board:
        since = self.now() - timedelta(hours=self.settings.board_idle_hours)
        async with self.db.read() as db:
            board = await boards.get_open(db, user_id, since)
        return board or Board(user_id, await self.defaults(user_id))

    async def _press(self, user_id: int, board_id: int, version: int, edit: _Edit) -> Outcome:
        async with self._locks[user_id]:
            board = await self._current(user_id)
            if (board.id, board.version) == (board_id, version):
                return await self._apply(board, edit)
            if not board.id:
                raise WinnowError("That board has closed. Start another with /assist.")
            outcome = await self._apply(board, _pasted(""))
            return replace(outcome, outdated=True) if isinstance(outcome, Advised) else outcome

    async def _start_from(
        self, user_id: int, source_id: int, rows_from: Callable[[Board], list[BoardRow]]
    ) -> Outcome:
        async with self._locks[user_id]:
            source = await self.get(user_id, source_id)
            return await self._apply(Board(user_id, source.options), _rows(rows_from(source)))

    async def _apply(self, board: Board, edit: _Edit, typed: str = "") -> Outcome:
        heavy = is_heavy(board.options)
        outcome = await self.workers.solve(board.user_id, lambda: _advise(board, edit), heavy=heavy)
        async with self.db.write() as db:
            if isinstance(outcome, Advised):
                return replace(outcome, board=await boards.save(db, outcome.board, self.now()))
            if outcome.won:
                await boards.close_others(db, board.user_id, 0)
            typed = typed[:MAX_CHARACTERS] if outcome.unread else ""
            return replace(
                outcome, draft=await boards.save_draft(db, outcome.draft, typed, self.now())
            )


def _rows(rows: Sequence[BoardRow]) -> _Edit:
    return lambda _, board: (board.with_rows(rows), None)


def _advise(board: Board, edit: _Edit) -> Outcome:
    solver = solver_for(board.options)
    try:
        changed, how = edit(solver, board)
    except PasteError as error:
        return Refused(str(error), board, unread=True)
    try:
        changed = replace(changed, rows=fill_in(solver, changed.rows))
    except UnfitRowsError as error:
        won = won_with_other_words(solver, error)
        return Refused(
            str(error), replace(changed, rows=error.rows), error.corrections, how, won=won
        )
    return Advised(changed, solver.advise(changed.played), how)
