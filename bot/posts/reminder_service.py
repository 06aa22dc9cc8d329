"""Whether a member needs a reminder, and what it says."""

from datetime import date

from bot.core import store as core_store
from bot.core.service import Service
from bot.core.time_zones import local_day
from bot.posts.schedule import Schedule
from bot.posts.text import Post
from bot.scores import stats_store
from bot.scores import store as scores_store
from bot.scores.card import Card
from bot.scores.periods import day_text, period_of
from bot.scores.sources import NYT
from bot.scores.text import game_title, how_to_start
from bot.solver.text import count


class Reminders(Service):
    async def reminder(self, schedule: Schedule, day: date, *, reads_chat: bool) -> Post | None:
        """None once the day is over, or their usual game has a score: Wordle, if they play it."""
        user_id = schedule.key
        async with self.db.scan() as db:
            usual = next(iter(await stats_store.sources_of_player(db, 0, user_id)), NYT)
            last = await scores_store.last_result(db, user_id, usual)
            if (last and last.day >= day) or day != local_day(self.now(), schedule.zone):
                return None
            games = await stats_store.games_of_player(db, 0, user_id, usual)
            tracked = await core_store.tracked_channels(db, last.guild_id) if last else []
        how = how_to_start(usual, tracked[0] if tracked and reads_chat else 0)
        if last and last.own_score is None and reads_chat and tracked:
            how = "Play it in the Wordle app, and I will have your score from its recap."
        streak = Card(user_id, usual, period_of("all", day), day, games).streaks.current
        at_stake = f"Your streak of **{count(streak, 'day')}** is at stake. " if streak > 1 else ""
        what = game_title(usual, day) if usual.site else day_text(day)
        return Post(f"⏰ You have no score for {what} yet.\n{at_stake}{how}")
