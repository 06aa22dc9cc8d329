"""Note advice, and mark the real puzzles that were played with it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from bot.core import store as core_store
from bot.core.connection import Session
from bot.core.game import Game
from bot.core.service import Service
from bot.scores import helped_store, removal_store, store
from bot.scores.helped import Note, is_disclaimed, may_be_real, was_about
from bot.scores.results import Result
from bot.shares.grids import row_of

NOTES_KEPT_FOR = timedelta(days=30)

_Row = tuple[str, str | Iterable[str | None]]  # A guess, and its reply or one for each board.


class Helped(Service):
    async def note(
        self, user_id: int, board_id: int, game: Game, rows: Sequence[_Row], *, advised: bool
    ) -> None:
        """Keep a board's note up to date. `advised` is whether advice is being shown on it now.

        The opener leaves no note: it is the same whatever the secret, and there is no grid yet.
        """
        if not (rows and may_be_real(game)):
            return
        grid, disclaimed = " ".join(row_of(replies) for _, replies in rows), is_disclaimed(game)
        async with self.db.read() as db:
            notes = await helped_store.notes_of(db, user_id, board_id)
        earlier = [note.at for note in notes if grid.startswith(note.grid)]
        is_noted = any(note.grid.startswith(grid) for note in notes)  # As after most taps.
        is_new = not is_noted and (advised or earlier)
        if is_new or any(note.disclaimed != disclaimed for note in notes):
            async with self.db.write(small=True) as db:
                if is_new:  # It is dated by its last advice.
                    at = self.now() if advised else max(earlier)
                    await helped_store.put_note(db, user_id, board_id, Note(grid, at, disclaimed))
                await helped_store.set_disclaimed(db, user_id, board_id, disclaimed)

    async def prune(self) -> None:
        async with self.db.write() as db:
            await helped_store.prune_notes(db, self.now() - NOTES_KEPT_FOR)


async def marked(db: Session, offered: Result, posted: datetime) -> Result:
    """A real puzzle's result, marked if it was helped. Every server gets the same answer."""
    site, user_id = offered.kind.site, offered.user_id
    if not (site and site.assisted):
        return offered
    if await removal_store.any_removed_was_helped(db, offered):
        return replace(offered, assisted=True)
    if not (notes := await helped_store.notes_of(db, user_id)):
        return offered
    copies = await store.real_puzzles(db, user_id, offered.source, offered.number, offered.number)
    # Advice that came after the game was first shared, in any server, came after its end.
    shared = (datetime.fromtimestamp(copy.recorded_at, UTC) for copy in copies if copy.recorded_at)
    ended = min([posted, *shared])
    fullest = max([offered, *copies], key=lambda copy: copy.has_colours)
    zone = await core_store.time_zone(db, offered.guild_id)
    return replace(offered, assisted=any(was_about(it, fullest, ended, zone) for it in notes))
