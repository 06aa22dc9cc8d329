"""What /assist, /hint and their buttons do: find the puzzle, take a step, and store it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Self

from bot.assist import store
from bot.assist.inputs import Belated, Hint, Input, Look, SetRows, Tap, UndoHint, UndoTap
from bot.assist.merge import Merge, joined
from bot.assist.pasting import AsChosen, Continue, NewGameError, Paste
from bot.assist.puzzle import Puzzle, PuzzleRow, Rows, Saved, without_assumed_words
from bot.assist.step import Advised, Need, Outcome, Question, step
from bot.assist.store import PuzzleState
from bot.core.game import Variant, variant_of
from bot.core.limits import Locks
from bot.core.service import Context, Service
from bot.errors import WinnowError
from bot.lists.game_service import GameOptions, Games
from bot.pastes.text import check_length
from bot.shares.wordle import has_star
from bot.solver.strategies import suits

_NOT_TAKEN = (Need.INPUT, Need.GAME)  # The input has not joined the rows.

_KEPT_FOR = timedelta(days=8)  # Longer than any setting lets a puzzle stay open.
_NO_OPTIONS = GameOptions()


# One user's stored puzzles: the open one, its earlier states, and the drafts of questions.


@dataclass(frozen=True)
class Shown:
    """What a command or a press shows the player."""

    outcome: Outcome
    saved: Saved
    outdated: bool = False  # The button pressed was for an earlier state, so nothing changed.
    resumed: bool = False  # The command gave nothing, and so brought back the open puzzle.


class PuzzleStore:
    """Use it only while holding the user's lock, as it remembers which puzzle is open."""

    open: Saved | None = None

    def __init__(self, service: Service, user_id: int) -> None:
        self._service, self.user_id = service, user_id

    @classmethod
    async def of(cls, service: Service, user_id: int) -> Self:
        store = cls(service, user_id)
        store.open = await store.in_state(PuzzleState.OPEN)
        return store

    async def in_state(self, state: PuzzleState) -> Saved | None:
        service = self._service
        since = service.now() - timedelta(hours=service.settings.board_idle_hours)
        async with service.db.read() as db:
            return await store.puzzle_in_state(db, self.user_id, state, since)

    async def find(self, puzzle_id: int) -> Saved | None:
        if self.open and self.open.id == puzzle_id:
            return self.open
        async with self._service.db.read() as db:
            return await store.get_puzzle(db, self.user_id, puzzle_id)

    async def get(self, puzzle_id: int) -> Saved:
        if saved := await self.find(puzzle_id):
            return saved
        raise WinnowError("That board is gone. Start another with /assist or /hint.")

    async def keep(self, start: Saved, outcome: Outcome) -> Shown:
        """Store what became of `start`: as the open puzzle, or as a draft beside it."""
        following = Saved(
            outcome.puzzle,
            previous_id=self.open.id if self.open else 0,
            first_id=0 if outcome.how.merge is Merge.REPLACED else start.first_id,
        )
        if isinstance(outcome, Advised):
            return Shown(outcome, await self._make_open(following))
        if outcome.need in _NOT_TAKEN and start.id:  # It is still made from `start`.
            base_id = start.previous_id if start.puzzle.draft else start.id
            following = replace(following, previous_id=base_id)
        return Shown(outcome, await self._keep_draft(following, outcome))

    async def _make_open(self, following: Saved) -> Saved:
        if self.open and _essence(following.puzzle) == _essence(self.open.puzzle):
            following = replace(self.open, puzzle=following.puzzle)
        async with self._service.db.write(small=True) as db:
            await store.retire_puzzle(db, self.user_id, PuzzleState.ASKED)
            return await store.put_puzzle(
                db, self.user_id, following, PuzzleState.OPEN, self._service.now()
            )

    async def _keep_draft(self, draft: Saved, question: Question) -> Saved:
        keeps_input = question.need not in _NOT_TAKEN or draft.puzzle.unread
        state = PuzzleState.ASKED if keeps_input else PuzzleState.DRAFT
        async with self._service.db.write(small=True) as db:
            if question.need is Need.WINNING_WORDS:  # Whatever was open, the player has finished.
                await store.retire_puzzle(db, self.user_id, PuzzleState.OPEN)
            return await store.put_puzzle(db, self.user_id, draft, state, self._service.now())


def _essence(puzzle: Puzzle) -> object:
    """A change to any of this makes a new record, which outdates the buttons of the one before."""
    return puzzle.game, puzzle.strategy, puzzle.rows, puzzle.next_word


# Assisting a puzzle: for each command and button, which of the user's puzzles it is meant for.


class Puzzles(Service):
    def __init__(self, context: Context, games: Games) -> None:
        super().__init__(context)
        self._games = games
        self._locks = Locks()

    @asynccontextmanager
    async def _store(self, user_id: int) -> AsyncIterator[PuzzleStore]:
        """One change at a time for each user."""
        async with self._locks.hold(user_id):
            yield await PuzzleStore.of(self, user_id)

    async def command(
        self,
        user_id: int,
        paste: Paste,
        options: GameOptions,
        *,
        strategy: str | None = None,
        hints_only: bool = False,
    ) -> Shown:
        """What /assist and /hint do. With nothing given, they resume the puzzle or start one."""
        for text in (paste.text, paste.guesses):
            check_length(text)
        paste = replace(paste, chosen=options.variant is not None, heeds_star=options.hard is None)
        async with self._store(user_id) as store:
            game = await self._games.with_options(
                user_id, await self._games.default(user_id), options
            )
            fresh = Puzzle(game=game, strategy=strategy or "best", hints_only=hints_only)
            board = await _meant_by(store, paste)
            if not (board and (puzzle := _with_options(board.puzzle, fresh, options, strategy))):
                return await self._keep_new(store, await self._begin(store, fresh, paste, options))
            shown = await self._continue(
                store, replace(board, puzzle=puzzle), paste, fresh, options
            )
            return replace(shown, resumed=paste.is_empty and (bool(puzzle.rows) or puzzle != fresh))

    async def paste(self, user_id: int, puzzle_id: int, paste: Paste) -> Shown:
        """For the Paste button. It goes to the open puzzle, if that is like the one pressed."""
        async with self._store(user_id) as store:
            pressed = await store.get(puzzle_id)
            is_answer = _answers(pressed.puzzle, paste)
            board = pressed if is_answer else await self._like(store, pressed)
            # To paste on an empty board of another game is to say which game the paste is.
            chosen = board.puzzle.game.is_unusual and not board.puzzle.rows
            fresh = await self._default(user_id, like=pressed.puzzle)
            return await self._continue(store, board, replace(paste, chosen=chosen), fresh)

    async def next_word(self, user_id: int, draft_id: int, given: Input) -> Shown:
        """A word that was refused for having no colours is the next to play after all."""
        async with self._store(user_id) as store:
            return await self._step(
                store, await self._like(store, await store.get(draft_id)), given
            )

    async def choose(self, user_id: int, draft_id: int, variant: Variant) -> Shown:
        """Answer the question of which game an input is of."""
        async with self._store(user_id) as store:
            asked = (await store.get(draft_id)).puzzle
            outcome = await self._begin_as(store, asked, GameOptions(variant=variant))
            return await self._keep_new(store, outcome)

    async def press(self, user_id: int, puzzle_id: int, given: Input) -> Shown:
        """For a button that means something only on the puzzle as its message shows it."""
        async with self._store(user_id) as store:
            if store.open and store.open.id == puzzle_id:
                return await self._step(store, store.open, given)
            return await self._outdated(store, puzzle_id, hints_only=isinstance(given, Hint))

    async def undo(self, user_id: int, puzzle_id: int) -> Shown:
        """Take back the last tap or other change; or the last row, if no earlier state is kept."""
        async with self._store(user_id) as store:
            last = store.open or await store.find(puzzle_id)
            if last is None or last.id != puzzle_id:
                return await self._outdated(store, puzzle_id)
            if last.puzzle.taps:
                return await self._step(store, last, UndoTap())
            if last.puzzle.revealed or (last.puzzle.hints_only and last.puzzle.hints):
                return await self._step(store, last, UndoHint())
            shorter = Saved(last.puzzle.with_rows(last.puzzle.rows[:-1]), first_id=last.first_id)
            store.open = earlier = await store.find(last.previous_id) or shorter
            puzzle = earlier.puzzle.with_hints_only(last.puzzle.hints_only)
            return await self._step(store, replace(earlier, puzzle=puzzle), Look())

    async def cancel(self, user_id: int, puzzle_id: int) -> Shown:
        """Leave a question or an edit, for the puzzle as it stands."""
        async with self._store(user_id) as store:
            pressed = await store.get(puzzle_id)
            start = store.open or await self._without_question(store, pressed)
            return await self._step(store, _no_spoilers(start, pressed.puzzle.hints_only), Look())

    async def edit(self, user_id: int, puzzle_id: int, given: Input) -> Shown:
        """Change any stored puzzle or draft, and keep what has been added to that game since."""
        async with self._store(user_id) as store:
            pressed, now = await store.get(puzzle_id), store.open
            then = await store.find(pressed.previous_id) if pressed.puzzle.draft else pressed
            if now and now != then and _same_game(pressed, then, now):
                given = Belated(given, then.puzzle.rows if then else (), now.puzzle.rows)
            try:
                outcome = await self._run(store, pressed.puzzle, given)
            except NewGameError as new:
                fresh = await self._default(user_id, like=pressed.puzzle)
                return await self._keep_new(store, await self._begin(store, fresh, new.paste))
            if isinstance(outcome, Question) and outcome.certain:
                return await self._keep_new(store, await self._as_shown(store, outcome))
            return await store.keep(pressed, outcome)

    async def restart(self, user_id: int, puzzle_id: int, *, only_row: int = 0) -> Shown:
        """A new puzzle like the one named. It is empty, or has just the row numbered `only_row`."""
        async with self._store(user_id) as store:
            old = (await store.get(puzzle_id)).puzzle
            new, rows = await self._emptied(user_id, old), old.rows[only_row - 1 : only_row]
            return await self._keep_new(store, await self._run(store, new, SetRows(_anew(rows))))

    async def back_to_wordle(self, user_id: int, puzzle_id: int, from_row: int) -> Shown:
        """A new puzzle of the user's default game. Any rows `from_row` on were meant for that."""
        async with self._store(user_id) as store:
            old = (await store.get(puzzle_id)).puzzle
            new, rows = await self._default(user_id, old), []
            if from_row and (old.game.rules, old.length) == (new.game.rules, new.length):
                rows = _anew(old.rows[from_row - 1 :])
            if old.game.boards > 1:  # A bare grid looks just like one row of so many boards.
                replies = (reply for row in rows if row.assumed for reply in row.replies)
                rows = [
                    PuzzleRow("", (it,), assumed=True, never_shown=True) for it in replies if it
                ]
            return await self._keep_new(store, await self._run(store, new, SetRows(rows)))

    async def join(self, user_id: int, puzzle_id: int) -> Shown:
        """Rows that were taken for a new game belong to the one before after all."""
        async with self._store(user_id) as store:
            new = await store.get(puzzle_id)
            old = _no_spoilers(await store.get(new.previous_id), new.puzzle.hints_only)
            more = without_assumed_words(new.puzzle.rows)
            return await self._step(store, old, SetRows(joined(old.puzzle.rows, more)))

    async def get(self, user_id: int, puzzle_id: int) -> Saved:
        return await PuzzleStore(self, user_id).get(puzzle_id)

    async def just_finished(self, user_id: int) -> Saved | None:
        """The open puzzle, or the one before it if nothing has been played on the open one."""
        store = await PuzzleStore.of(self, user_id)
        if (latest := store.open) and not latest.puzzle.rows:
            latest = await store.find(latest.previous_id)
        return latest if latest and latest.puzzle.over else None

    async def prune(self) -> None:
        async with self.db.write() as db:
            await store.prune_puzzles(db, self.now() - _KEPT_FOR)

    async def _continue(
        self,
        store: PuzzleStore,
        board: Saved,
        paste: Paste,
        fresh: Puzzle,
        options: GameOptions = _NO_OPTIONS,
    ) -> Shown:
        """Add the paste to `board`. If it is of another game, begin `fresh` with it instead."""
        is_unusual, refused = board.puzzle.game.is_unusual, None
        try:
            outcome = await self._run(store, board.puzzle, Continue(paste))
            # What a forgotten Mastermind or Quordle cannot read may be a plain Wordle.
            if not (is_unusual and _seems_another_game(outcome)) or paste.chosen or paste.is_words:
                return await store.keep(board, outcome)
            refused = outcome
        except NewGameError as new:
            paste = new.paste
        outcome = await self._begin(store, fresh, paste, options)
        if refused and (_seems_another_game(outcome) or _lacks_some_words(outcome.puzzle)):
            return await store.keep(board, refused)
        if is_unusual and _is_unread(outcome):  # It is no Wordle, but that board could read it.
            outcome = await self._begin(
                store, await self._emptied(store.user_id, board.puzzle), paste
            )
        return await self._keep_new(store, outcome)

    async def _begin(
        self, store: PuzzleStore, fresh: Puzzle, paste: Paste, options: GameOptions = _NO_OPTIONS
    ) -> Outcome:
        outcome = await self._run(store, fresh, paste)
        if isinstance(outcome, Question) and outcome.certain:
            return await self._as_shown(store, outcome, options)
        return outcome

    async def _as_shown(
        self, store: PuzzleStore, asked: Question, options: GameOptions = _NO_OPTIONS
    ) -> Outcome:
        """For input whose heading or layout names its game. The options apply to that game."""
        return await self._begin_as(
            store, asked.puzzle, replace(options, variant=asked.variants[0])
        )

    async def _begin_as(self, store: PuzzleStore, asked: Puzzle, options: GameOptions) -> Outcome:
        game = await self._games.with_options(store.user_id, asked.game, options)
        strategy = asked.strategy if suits(asked.strategy, game.rules, game.boards) else "best"
        fresh = Puzzle(game=game, strategy=strategy, hints_only=asked.hints_only)
        return await self._run(store, fresh, AsChosen(asked))

    async def _keep_new(self, store: PuzzleStore, outcome: Outcome) -> Shown:
        """Store the start of a game. The player is told if it takes the place of one under way."""
        last = store.open.puzzle if store.open else None
        if last and not last.over and (last.rows or last.game != outcome.puzzle.game):
            may_join = bool(last.rows) and last.game.shares_rows_with(outcome.puzzle.game)
            how = replace(outcome.how, merge=Merge.REPLACED, may_join=may_join)
            outcome = replace(outcome, how=how)
        return await store.keep(Saved(outcome.puzzle), outcome)

    async def _step(self, store: PuzzleStore, start: Saved, given: Input) -> Shown:
        return await store.keep(start, await self._run(store, start.puzzle, given))

    async def _run(self, store: PuzzleStore, puzzle: Puzzle, given: Input) -> Outcome:
        paste = given.paste if isinstance(given, Continue) else given
        if isinstance(paste, Paste) and paste.heeds_star and has_star(paste.text):
            puzzle = replace(puzzle, game=replace(puzzle.game, hard=puzzle.game.can_be_hard))
        return await self.solvers.run(
            store.user_id,
            puzzle.game,
            lambda solver: step(solver, puzzle, given, pick_words=True),
            strategy=puzzle.strategy,
            reads_picture=isinstance(paste, Paste) and paste.picture is not None,
            repeats=isinstance(given, Tap),
        )

    async def _outdated(
        self, store: PuzzleStore, puzzle_id: int, hints_only: bool = False
    ) -> Shown:
        if store.open is None:
            raise WinnowError("That board has closed. Start another with /assist or /hint.")
        pressed = await store.find(puzzle_id)
        hints_only = hints_only or (pressed is not None and pressed.puzzle.hints_only)
        shown = await self._step(store, _no_spoilers(store.open, hints_only), Look())
        return replace(shown, outdated=True)

    async def _like(self, store: PuzzleStore, pressed: Saved) -> Saved:
        """The puzzle under way, if it is of the pressed one's kind. Otherwise an empty one."""
        board = store.open or await self._without_question(store, pressed)
        if board.puzzle.over or not board.puzzle.game.shares_rows_with(pressed.puzzle.game):
            board = Saved(await self._emptied(store.user_id, pressed.puzzle))
        return _no_spoilers(board, pressed.puzzle.hints_only)

    async def _default(self, user_id: int, like: Puzzle) -> Puzzle:
        return Puzzle(game=await self._games.default(user_id), hints_only=like.hints_only)

    async def _emptied(self, user_id: int, puzzle: Puzzle) -> Puzzle:
        return replace(puzzle, game=await self._games.renewed(user_id, puzzle.game)).with_rows(())

    async def _without_question(self, store: PuzzleStore, saved: Saved) -> Saved:
        """A draft's puzzle as it was before the input that raised the question."""
        if not saved.puzzle.draft:
            return saved
        before = await store.find(saved.previous_id)
        return before or Saved(await self._emptied(store.user_id, saved.puzzle))


async def _meant_by(store: PuzzleStore, paste: Paste) -> Saved | None:
    """The question that the paste answers, or else the puzzle that it may continue."""
    asked = None if paste.is_empty else await store.in_state(PuzzleState.ASKED)
    if asked and _answers(asked.puzzle, paste):
        return asked
    if store.open and store.open.puzzle.over:  # Only its assumed words can still be given.
        has_assumed = any(row.assumed for row in store.open.puzzle.rows)
        return store.open if paste.is_words and has_assumed else None
    return store.open


def _with_options(
    puzzle: Puzzle, fresh: Puzzle, options: GameOptions, strategy: str | None
) -> Puzzle | None:
    """The puzzle with those of a command's options that were given. None if they are for another.

    `fresh` is the new puzzle that the same options would start.
    """
    game = puzzle.game
    if options.word_list or options.file is not None:
        game = game.with_list_of(fresh.game)
    if options.hard is not None:
        game = replace(game, hard=options.hard)
    strategy = strategy or puzzle.strategy
    fits = (
        options.variant in (None, variant_of(game))
        and game.shares_rows_with(puzzle.game)
        and suits(strategy, game.rules, game.boards)
        and (game.can_be_hard or not game.hard)
    )
    changed = replace(puzzle, game=game, strategy=strategy).with_hints_only(fresh.hints_only)
    return changed if fits else None


def _is_unread(outcome: Outcome) -> bool:
    return isinstance(outcome, Question) and outcome.need is Need.INPUT


def _seems_another_game(outcome: Outcome) -> bool:
    """Whether it could not be read, or has an unlisted word among several rows.

    One typed row is always meant for the board that is open.
    """
    is_about_a_word = isinstance(outcome, Question) and outcome.need is Need.ROW_WORD
    return _is_unread(outcome) or (is_about_a_word and not outcome.how.lone_row)


def _anew(rows: Rows) -> list[PuzzleRow]:
    """For the start of a game. An assumed word was the suggestion for a later row, so it goes."""
    return [row._replace(word="", never_shown=True) if row.assumed else row for row in rows]


def _lacks_some_words(puzzle: Puzzle) -> bool:
    """As a row of several boards does, if it has a slip and is then read as one board's rows."""
    return len({row.assumed for row in puzzle.rows}) > 1


def _answers(puzzle: Puzzle, paste: Paste) -> bool:
    """Whether the paste brings what a question lacks: words, their grid, or boards out of view."""
    if not puzzle.draft:
        return False
    awaits_grid = puzzle.unread is not None and puzzle.unread.may_be_words
    return paste.is_words or bool(puzzle.unseen) or (awaits_grid and paste.picture is None)


def _no_spoilers(saved: Saved, hints_only: bool) -> Saved:
    """A button on a message of /hint never shows the guess, whatever is open."""
    return replace(saved, puzzle=saved.puzzle.with_hints_only(True)) if hints_only else saved


def _same_game(pressed: Saved, then: Saved | None, now: Saved) -> bool:
    """If nothing was open `then`, the game that was begun next is taken to be the same."""
    if not now.puzzle.game.shares_rows_with(pressed.puzzle.game):
        return False
    return then.first_id == now.first_id if then else now.first_id > pressed.id
