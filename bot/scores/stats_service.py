"""Leaderboards, cards and past champions."""

from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from bot.core.player import Caller
from bot.core.service import Context, Service
from bot.core.time_zones import DAY
from bot.scores import stats_store, store
from bot.scores.card import Card
from bot.scores.leaderboard import Leaderboard
from bot.scores.periods import Period, period_of, read_day
from bot.scores.ranking import STREAK_SORTS, Ranking, rank
from bot.scores.results import Result
from bot.scores.rival_service import Rival
from bot.scores.seasons import Season, last_closed, seasons
from bot.scores.sources import NYT, SOURCES, Source

_REGULAR = 7 * DAY  # Whoever has played within this time is expected today too.


@dataclass(frozen=True)
class Query:
    period: str | date = "30-days"  # One of `PERIODS`, or any single day.
    source: str | None = None  # None for the usual one of the server, or of the card's player.
    sort: str = "mean"
    page: int = 0


class Champions(NamedTuple):
    source: Source
    seasons: list[Season]  # Latest first.
    names: dict[int, str]


class Stats(Service):
    def __init__(self, context: Context, rival: Rival) -> None:
        super().__init__(context)
        self._rival = rival

    async def sources(self, caller: Caller) -> list[Source]:
        """What a menu offers: the server's sources or, in direct messages, the caller's."""
        async with self.db.read() as db:
            if caller.guild_id:
                return await stats_store.sources_in_server(db, caller.guild_id)
        async with self.db.scan() as db:
            return await stats_store.sources_of_player(db, 0, caller.id)

    async def day_named(self, guild_id: int, typed: str, query: Query) -> Query:
        """For that day. A puzzle's number is of the game named with it, or else the one shown."""
        named = (it for it in SOURCES.values() if typed.lower().startswith(f"{it.title.lower()} "))
        async with self.db.read() as db:
            source = next(named, None) or SOURCES.get(query.source or "")
            source = source or await stats_store.usual_source(db, guild_id)
            day = read_day(typed, await self.today(db, guild_id), source.site)
        return replace(query, source=source.name, period=day)

    async def leaderboard(self, caller: Caller, query: Query) -> Leaderboard:
        guild_id, sort = caller.guild_id, query.sort
        async with self.db.scan() as db:
            source = SOURCES.get(query.source or "") or await stats_store.usual_source(db, guild_id)
            today = await self.today(db, guild_id)
            own_day = await stats_store.own_day(db, guild_id, caller.id, source, today)
            period = period_of(query.period, own_day)
            is_today = source.daily and period.first == period.last == own_day
            first, last = period.first, period.last
            if sort in STREAK_SORTS:
                first, last = date.min, date.max
            elif is_today:
                first, last = first - _REGULAR, last + 2 * DAY
            games = await stats_store.games_in_server(
                db, guild_id, source, (first, last), reviewed=sort == "skill"
            )
            departed = await store.departed(db, guild_id) - {caller.id}
        ranking = await self.workers.light(lambda: rank(games, sort, period, today, departed))
        board = Leaderboard(ranking, period, query.page, caller.id, is_over=period.last < today)
        if is_today and sort == "mean":
            board = board.with_absent(games, departed)
        if source is NYT and period.is_one_day:
            board = replace(board, match=await self._rival.match(guild_id, period.first))
        async with self.db.read() as db:
            names = await store.names(db, guild_id, board.named)
        return replace(board, names=names | {caller.id: caller.player.name})

    async def standing_on_day(self, result: Result) -> Ranking:
        """Of all who have played that puzzle, for a receipt."""
        period = period_of(result.day, result.day)
        return await self._ranking(result.guild_id, result.kind, period, result.day, result.user_id)

    async def card(self, caller: Caller, user_id: int, query: Query) -> Card:
        guild_id, rival = caller.guild_id, []
        async with self.db.scan() as db:
            source = SOURCES.get(query.source or "") or next(
                iter(await stats_store.sources_of_player(db, guild_id, user_id)), NYT
            )
            today = await self.today(db, guild_id)
            own_day = await stats_store.own_day(db, guild_id, user_id, source, today)
            # The viewer's day, as on their leaderboard, unless that would be an empty "today".
            viewers = await stats_store.own_day(db, guild_id, caller.id, source, today)
            period = period_of(query.period, own_day if query.period == "today" else viewers)
            games = await stats_store.games_of_player(db, guild_id, user_id, source)
            if user_id != caller.id:
                rival = await stats_store.games_of_player(db, guild_id, caller.id, source)
            reviews = await stats_store.review_marks(db, guild_id, user_id, period)
        card = Card(
            user_id, source, period, own_day, games, None, rival, reviews if source.reviewed else ()
        )
        if guild_id and card.ranked:
            card = replace(
                card, ranking=await self._ranking(guild_id, source, period, today, caller.id)
            )
        return await self._with_winnow(guild_id, card) if source is NYT else card

    async def champions(self, guild_id: int, source: Source) -> Champions:
        async with self.db.scan() as db:
            until = last_closed(await self.today(db, guild_id), self.now())
            games = await stats_store.games_in_server(db, guild_id, source)
        found = await self.workers.light(lambda: list(seasons(games, until)))
        winners = {it.user_id for season in found for it in season.ranking.placed if it.place == 1}
        async with self.db.read() as db:
            return Champions(source, found, await store.names(db, guild_id, winners))

    async def _ranking(
        self, guild_id: int, source: Source, period: Period, today: date, viewer_id: int
    ) -> Ranking:
        async with self.db.scan() as db:
            games = await stats_store.games_in_server(
                db, guild_id, source, (period.first, period.last)
            )
            departed = await store.departed(db, guild_id) - {viewer_id}
        return await self.workers.light(lambda: rank(games, "mean", period, today, departed))

    async def _with_winnow(self, guild_id: int, card: Card) -> Card:
        days = [date.fromordinal(game.day) for game in card.ranked]
        its = {day.toordinal(): it for day, it in (await self._rival.games(guild_id, days)).items()}
        games = [
            game._replace(winnow=its[game.day].against(game.hard)) if game.day in its else game
            for game in card.ever
        ]
        return replace(card, ever=games)
