"""Record and remove real Wordle scores."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from bot.errors import WinnowError
from bot.pastes.recaps import RecapLine
from bot.pastes.shares import Share
from bot.rounds.round import Player
from bot.scores.recap_dates import DatedRecap, date_recap
from bot.scores.result import NYT, Result, of_share
from bot.scores.verdict import Recorded, Verdict
from bot.services.context import Service
from bot.storage import Session, guilds, results, users


class Posting(NamedTuple):
    """The message that a recap came in."""

    guild_id: int
    channel_id: int
    message_id: int
    posted: datetime


class Recording(Service):
    async def shares(
        self,
        guild_id: int,
        player: Player,
        shares: Iterable[Share],
        posted: datetime | None = None,
        *,
        by_manager: bool = False,
    ) -> list[Recorded]:
        """`posted` is given unless the player asks themselves. A manager can undo a removal."""
        async with self.db.write() as db:
            offers = (of_share(guild_id, player.id, share) for share in shares)
            return [await _record(db, player, offered, posted, by_manager) for offered in offers]

    async def recap(
        self,
        posting: Posting,
        streak: int | None,
        lines: Iterable[tuple[Player, RecapLine]],
        *,
        by_manager: bool = False,
    ) -> list[Recorded]:
        guild_id, channel_id, message_id, posted = posting
        async with self.db.write() as db:
            puzzle = await results.recap_puzzle(db, message_id)
            if puzzle is None:
                known = await results.recaps_near(db, channel_id, posted)
                puzzle = date_recap(posted, streak, await guilds.time_zone(db, guild_id), known)
                await results.add_recap(
                    db, message_id, channel_id, DatedRecap(posted, streak, puzzle)
                )
            recorded = []
            for player, line in lines:
                share = Share(puzzle, line.guesses, line.hard)
                offered = of_share(guild_id, player.id, share, from_recap=True)
                recorded.append(await _record(db, player, offered, posted, by_manager))
            return recorded

    async def latest(self, guild_id: int, user_id: int, skip: int, most: int) -> list[Result]:
        async with self.db.scan() as db:
            return await results.latest(db, guild_id, user_id, skip, most)

    async def remove(self, guild_id: int, user_id: int, source: str, game: int) -> Result:
        async with self.db.write() as db:
            result = await results.get(db, guild_id, user_id, source, game)
            if result is None:
                raise WinnowError("That score is already gone.")
            await results.remove(db, result)
            return result


async def _record(
    db: Session, player: Player, offered: Result, posted: datetime | None, by_manager: bool
) -> Recorded:
    forgotten = await users.forgotten_at(db, player.id)
    if posted and forgotten and forgotten >= posted.replace(microsecond=0):
        return Recorded(Verdict.FORGOTTEN, player, offered)
    if not by_manager and await results.was_removed(db, offered):
        return Recorded(Verdict.REMOVED, player, offered)
    kept = await results.get(db, offered.guild_id, player.id, NYT, offered.game)
    if kept is None or (kept.from_recap and not offered.from_recap):
        await results.put(db, offered)
        await users.set_name(db, offered.guild_id, player)
        return Recorded(Verdict.RECORDED, player, offered)
    return Recorded(
        Verdict.REPEAT if kept.score == offered.score else Verdict.CONFLICT, player, offered, kept
    )
