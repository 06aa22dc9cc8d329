"""Leaderboards and cards."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.scores.calendar import current_streak, span
from bot.scores.card import Card, make_card
from bot.scores.ranking import Page, rank
from bot.services.context import Caller, Service
from bot.storage import results, users


@dataclass(frozen=True)
class Query:
    period: str = "all"
    source: str | None = None
    sort: str = "mean"
    page: int = 0


class Leaderboard(NamedTuple):
    page: Page
    names: dict[int, str]


class Stats(Service):
    async def leaderboard(self, caller: Caller, query: Query) -> Leaderboard:
        guild_id = caller.guild_id
        async with self.db.scan() as db:
            today = await self.today(db, guild_id)
            totals = await results.totals(db, guild_id, query.source, *span(query.period, today))
            winners = []
            if query.sort == "streak":
                winners = await results.recent_winners(db, guild_id, query.source, today)

        def make_page() -> Page:
            current = {
                user_id: current_streak(set(days), played, today=0)
                for user_id, days, played in winners
            }
            return rank(totals, query.sort, current, query.page, caller.id)

        page = await self.workers.light(make_page)
        async with self.db.read() as db:
            names = await users.names(db, guild_id, (entry.user_id for entry in page.standings))
        return Leaderboard(page, {**names, caller.id: caller.player.name})

    async def card(self, caller: Caller, user_id: int, query: Query) -> Card:
        guild_id, source = caller.guild_id, query.source
        async with self.db.scan() as db:
            today = await self.today(db, guild_id)
            games = await results.games(db, guild_id, user_id, source)
            rival = (
                [] if user_id == caller.id else await results.games(db, guild_id, caller.id, source)
            )
        return await self.workers.light(lambda: make_card(games, rival, query.period, today))

    async def name(self, guild_id: int, user_id: int) -> str:
        async with self.db.read() as db:
            return (await users.names(db, guild_id, [user_id])).get(user_id, "")
