"""The steps by which a real puzzle's result changes, each inside its caller's transaction.

A Wordle can have two records: the member's own, which is in `results`, and the Wordle app's, which
is in `app_scores`. After any change to either, `settle` makes the result what the two say together.
"""

from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from bot.core import store as core_store
from bot.core.connection import Session
from bot.scores import recap_store, removal_store, store
from bot.scores.helped_service import marked
from bot.scores.recap_dates import CHOSEN_ZONE_DOUBT, puzzles_of, runs
from bot.scores.results import Result, of_share
from bot.scores.sources import NYT
from bot.shares.site import Share
from bot.shares.wordle import WORDLE

# Called with a result that has been stored or deleted, in the transaction that does so.
OnChange = Callable[[Session, Result], Awaitable[None]]


async def stays_out(db: Session, user_id: int, posted: datetime) -> bool:
    """Whether they deleted their data. Opting in again does not bring back what was deleted."""
    forgotten = await core_store.forgotten_at(db, user_id)
    return forgotten is not None and (
        forgotten >= posted.replace(microsecond=0) or await core_store.is_opted_out(db, user_id)
    )


class Ledger:
    def __init__(self, on_change: Sequence[OnChange]) -> None:
        self._on_change = on_change

    async def put(self, db: Session, result: Result) -> None:
        await store.put_result(db, result)
        await removal_store.lift_removal(db, result)
        await self._tell(db, result)

    async def delete(self, db: Session, result: Result) -> Result | None:
        """Returns the app's record of that game, if that now takes its place."""
        await store.delete_result(db, result)
        await self._tell(db, result)
        if result.kind is not NYT:
            return None
        return await self.settle(db, result.guild_id, result.user_id, result.number)

    async def settle(self, db: Session, guild_id: int, user_id: int, puzzle: int) -> Result | None:
        """A member's share counts, but cannot better the app's record. Returns the result."""
        old = await store.get_result(db, guild_id, user_id, NYT.name, puzzle)
        app = await recap_store.record_of(db, guild_id, user_id, puzzle)
        if old and (own := old.own_score) is not None:
            if not old.recorded_at:  # A manager's entry stands as it is.
                return old
            score = max(own, app.score) if app else own
            new = replace(
                old.with_score(score),
                from_recap=score > own,
                claimed=own if score > own else None,
                late=old.late and not app,
            )
        elif app and old and old.score == app.score:
            return old
        elif app:
            new = of_share(guild_id, user_id, Share(WORDLE, puzzle, app.score, bool(app.hard)))
            posted = datetime.fromtimestamp(app.posted, UTC)
            new = await marked(db, replace(new, from_recap=True), posted)
        else:
            return await self.delete(db, old) if old else None
        if new != old:
            await store.put_result(db, new)
            await self._tell(db, new)
        return new

    async def date_recaps(self, db: Session, guild_id: int, near: Collection[int] = ()) -> None:
        """Date the server's recaps anew, or only the runs that hold one of those messages."""
        zone = await core_store.time_zone(db, guild_id)
        doubt = CHOSEN_ZONE_DOUBT if await core_store.has_time_zone(db, guild_id) else 0
        shifts: dict[int, int] = {}
        for recaps in await recap_store.recaps_by_channel(db, guild_id):
            for run in runs(recaps):
                ids = [recap.message_id for recap in run]
                if not near or not set(near).isdisjoint(ids):
                    puzzles = puzzles_of(run, zone, await recap_store.support(db, ids), doubt)
                    for recap, puzzle in zip(run, puzzles, strict=True):
                        if puzzle != recap.puzzle:
                            shifts[recap.message_id] = puzzle - recap.puzzle
        if shifts:
            await self._move(db, guild_id, shifts)

    async def on_new_zone(self, db: Session, guild_id: int, zone: str) -> None:
        await recap_store.forget_inherited_dates(db, guild_id)
        await self.date_recaps(db, guild_id)

    async def _move(self, db: Session, guild_id: int, shifts: dict[int, int]) -> None:
        await recap_store.move_recaps(db, shifts)
        games = {
            (score.user_id, puzzle)
            for message_id, days in shifts.items()
            for score in await recap_store.scores_in(db, message_id)
            for puzzle in (score.puzzle, score.puzzle - days)
            if score.user_id
        }
        for user_id, puzzle in sorted(games):
            await self.settle(db, guild_id, user_id, puzzle)

    async def _tell(self, db: Session, result: Result) -> None:
        for listener in self._on_change:
            await listener(db, result)
