"""Correct the record. A member takes back their own score for an hour; a manager does the rest."""

from dataclasses import replace
from datetime import UTC, datetime, time
from typing import NamedTuple

from bot.core.connection import Session
from bot.core.player import Player
from bot.core.service import Context, Service
from bot.errors import WinnowError
from bot.scores import removal_store, store
from bot.scores.ledger import Ledger, stays_out
from bot.scores.periods import read_day
from bot.scores.removal_store import Removal
from bot.scores.results import TAKE_BACK_FOR, Result, of_share
from bot.scores.sources import Source
from bot.scores.text import TAKE_BACK_RULE
from bot.shares.site import Share, Site


class Key(NamedTuple):
    """Names one result."""

    guild_id: int
    user_id: int
    source: Source
    number: int


class Removed(NamedTuple):
    id: int  # By which to undo it.
    result: Result
    instead: Result | None  # The Wordle app's record of that game, which stands.


class Corrections(Service):
    def __init__(self, context: Context, ledger: Ledger) -> None:
        super().__init__(context)
        self._ledger = ledger

    async def latest(self, guild_id: int, user_id: int, skip: int, most: int) -> list[Result]:
        async with self.db.scan() as db:
            return await store.latest_results(db, guild_id, user_id, skip, most)

    async def to_take_back(self, guild_id: int, user_id: int, most: int) -> list[Result]:
        since = int((self.now() - TAKE_BACK_FOR).timestamp())
        async with self.db.scan() as db:
            found = await store.latest_results(db, guild_id, user_id, 0, most, since)
        return [result for result in found if result.may_take_back(self.now())]

    async def get(self, key: Key) -> Result:
        async with self.db.read() as db:
            return await _load(db, key)

    async def remove(self, key: Key, *, by_player: bool = False) -> Removed:
        async with self.db.write() as db:
            result = await _load(db, key)
            if by_player and not result.may_take_back(self.now()):
                raise WinnowError(TAKE_BACK_RULE)
            removal_id = await removal_store.add_removal(db, Removal(result, by_player), self.now())
            return Removed(removal_id, result, await self._ledger.delete(db, result))

    async def removed(self, guild_id: int, skip: int, most: int) -> dict[int, tuple[Result, str]]:
        """By the id of each removal, the latest first: the score, and its player's name."""
        async with self.db.scan() as db:
            found = await removal_store.latest_removals(db, guild_id, skip, most)
            names = await store.names(db, guild_id, {it.result.user_id for it in found.values()})
        return {key: (it.result, names.get(it.result.user_id, "")) for key, it in found.items()}

    async def restore(self, guild_id: int, removal_id: int, player_id: int | None) -> Result:
        """By the player who took back their own score, or with no `player_id` by a manager."""
        async with self.db.write() as db:
            removal = await removal_store.get_removal(db, guild_id, removal_id)
            if removal is None:
                raise WinnowError("That score has been restored already.")
            result, by_player = removal
            if player_id is not None and not (by_player and result.user_id == player_id):
                raise WinnowError("That removal is not yours to undo.")
            now = await store.get_result(db, guild_id, result.user_id, result.source, result.number)
            if now and now.own_score not in (None, result.score):
                raise WinnowError(f"{now.label} has been recorded since. Remove that first.")
            await removal_store.delete_removal(db, removal_id)
            await self._ledger.put(db, result)
            if result.recorded_at and result.kind.reviewed:
                await self._ledger.settle(db, guild_id, result.user_id, result.number)
            return result

    async def clear_mark(self, key: Key) -> Result:
        async with self.db.write() as db:
            cleared = replace(await _load(db, key), assisted=False)
            await self._ledger.put(db, cleared)
            return cleared

    async def enter(
        self, guild_id: int, player: Player, site: Site, typed_day: str, typed_score: str
    ) -> tuple[Result, Result | None]:
        """A manager's entry, which always counts. Also returns the score that it replaces."""
        score = site.scoring.read(typed_score.rstrip("* "))
        async with self.db.write() as db:
            day = read_day(typed_day or "today", await self.today(db, guild_id), site)
            site.check_is_out(site.puzzle_of(day), self.now())
            if await stays_out(db, player.id, datetime.combine(day, time.max, UTC)):
                raise WinnowError("I cannot record that for them. They can /submit it.")
            share = Share(site, site.puzzle_of(day), score, hard="*" in typed_score)
            new = of_share(guild_id, player.id, share)
            old = await store.get_result(db, guild_id, player.id, new.source, new.number)
            if old and old.score == score:  # It keeps its tiles, and now counts if it was late.
                new = replace(old, late=False, from_recap=False, claimed=None, recorded_at=0)
            elif old:
                await removal_store.add_removal(db, Removal(old, by_player=False), self.now())
            await store.set_name(db, guild_id, player)
            await self._ledger.put(db, new)
        return new, old if old and old.score != score else None


async def _load(db: Session, key: Key) -> Result:
    result = await store.get_result(db, key.guild_id, key.user_id, key.source.stored_as, key.number)
    if result is None:
        raise WinnowError("That score is already gone.")
    return result
