"""Gather what the daily post says."""

from datetime import date

from bot.coach import store as coach_store
from bot.core.service import Context, Service
from bot.core.time_zones import DAY
from bot.posts.digest import News, sum_up_day, sum_up_week
from bot.posts.schedule import Schedule
from bot.posts.text import Post, daily_post
from bot.scores import stats_store
from bot.scores import store as scores_store
from bot.scores.periods import period_of
from bot.scores.rival_service import Rival
from bot.scores.seasons import last_closed, season
from bot.scores.sources import NYT


class Posts(Service):
    def __init__(self, context: Context, rival: Rival) -> None:
        super().__init__(context)
        self._rival = rival

    async def daily(self, schedule: Schedule, day: date) -> Post | None:
        """The results of the day before `day`, and the champions since the last post."""
        guild_id, yesterday = schedule.key, day - DAY
        last_post = max(schedule.covered_until(day), day - 60 * DAY)
        async with self.db.scan() as db:
            departed = await scores_store.departed(db, guild_id)
            usual = await stats_store.usual_source(db, guild_id)
            played = await stats_store.sources_in_server(db, guild_id)
            sources = sorted(
                (it for it in played if it.daily or it == usual), key=lambda it: it != usual
            )
            games = [await stats_store.games_in_server(db, guild_id, source) for source in sources]
            highlights = await coach_store.highlights(db, guild_id, yesterday)

        def sum_up() -> News:
            days = (sum_up_day(some, yesterday, departed) for some in games if some.source.daily)
            news = News(day, list(filter(None, days)))
            if last_post < period_of("week", day).first:
                weeks = (sum_up_week(some, day, departed) for some in games)
                news = news._replace(week=next(filter(None, weeks), None))
            month = last_closed(day, schedule.moment(day))
            if month > last_closed(last_post, schedule.moment(last_post)):
                news = news._replace(seasons=[it for some in games if (it := season(some, month))])
            return news

        news = await self.workers.light(sum_up)
        if not (news.days or news.week or news.seasons):
            return None
        if news.days and news.days[0].source is NYT:
            shared = [it for it in highlights if it.user_id not in departed]
            news = news._replace(
                match=await self._rival.match(guild_id, yesterday), highlights=shared
            )
        async with self.db.read() as db:
            names = await scores_store.names(db, guild_id, news.players)
        return await self.workers.light(lambda: daily_post(news, names))

    async def preview(self, schedule: Schedule) -> Post | None:
        """The next post as it stands so far, or else the one that would have come last."""
        day = schedule.done + DAY
        quiet = schedule._replace(done=day, before=day)  # With no champions.
        return await self.daily(quiet, day) or await self.daily(quiet, day - DAY)
