"""Every feature's services, built and joined to one another. Each cog is handed some."""

import asyncio
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Self

from bot.assist.review_service import Reviews
from bot.assist.service import Puzzles
from bot.coach.service import JUDGE_AGAIN, Coach
from bot.core import database_file
from bot.core import store as core_store
from bot.core.database import Database
from bot.core.preferences import MemberSettings, ServerSettings
from bot.core.service import Context
from bot.core.settings import Settings
from bot.core.solvers import Solvers, warm_up
from bot.core.time_zones import zones_like
from bot.core.timers import Timer, Timers
from bot.core.workers import Workers
from bot.history.service import History
from bot.lists.game_service import Games
from bot.lists.service import Lists
from bot.posts.digest_service import Posts
from bot.posts.reminder_service import Reminders
from bot.posts.service import Schedules
from bot.privacy.service import Erasing, Exports, Servers
from bot.rounds.contest_service import Contests
from bot.rounds.service import Rounds, RoundStarts
from bot.scores.correction_service import Corrections
from bot.scores.helped_service import Helped
from bot.scores.ledger import Ledger
from bot.scores.member_service import Members
from bot.scores.recap_service import Recaps
from bot.scores.rival_service import WINNOW_PLAYS, Rival
from bot.scores.service import Recording, record_round
from bot.scores.stats_service import Stats
from bot.sheets.service import Sheets

TIDY = "tidy"  # A kind of timer.


class Services:
    def __init__(self, context: Context) -> None:
        self.db, self.workers, self.now = context.db, context.workers, context.now
        self.solvers = context.solvers
        self.timers = Timers(context)
        self.member_settings = MemberSettings(context)

        self.history = History(context, self.timers)

        self.lists = Lists(context)
        self.games = Games(context)

        self.puzzles = Puzzles(context, self.games)
        self.reviews = Reviews(context, self.games)

        self.rounds = Rounds(context, self.timers, record_round)
        self.starts = RoundStarts(context, self.timers, record_round, self.games)
        self.contests = Contests(context, self.timers, record_round, self.starts)

        self.schedules = Schedules(context, self.timers)
        self.coach = Coach(context, self.timers, self.schedules.on_result)
        ledger = Ledger([self.coach.on_result, self.schedules.on_result])
        self.server_settings = ServerSettings(
            context, [self.schedules.move_daily_post, ledger.on_new_zone]
        )

        self.recording = Recording(context, ledger)
        self.recaps = Recaps(context, ledger)
        self.corrections = Corrections(context, ledger)
        self.sheets = Sheets(context, ledger)
        self.helped = Helped(context)
        self.members = Members(context)
        self.rival = Rival(context, self.timers)
        self.stats = Stats(context, self.rival)
        self.posts = Posts(context, self.rival)
        self.reminders = Reminders(context)

        self.exports = Exports(context)
        self.erasing = Erasing(context, self.timers)
        self.servers = Servers(context, self.timers, self.erasing)

        self.timers.handle(TIDY, self._tidy)

    @classmethod
    async def start(cls, settings: Settings, clock: Callable[[], datetime]) -> Self:
        await asyncio.to_thread(database_file.prepare, settings.database_path)
        db, workers = await Database.open(settings.database_path), Workers()
        services = cls(Context(settings, db, workers, Solvers(workers), clock))
        try:
            await workers.light(warm_up)
            await workers.light(lambda: zones_like(""))  # Reads the time zones' names.
            await services.history.start()
            async with db.write() as session:
                await core_store.skip_ids_to_clock(session, clock())
                for kind in (TIDY, WINNOW_PLAYS, JUDGE_AGAIN):
                    await services.timers.set(session, kind, 0, clock())
        except BaseException:
            await services.close()
            raise
        return services

    async def _tidy(self, timer: Timer) -> datetime:
        """Rounds and puzzles also expire whenever they are used, so this need not be prompt."""
        while await self.rounds.expire_some():
            pass
        await self.rounds.prune()
        await self.puzzles.prune()
        await self.reviews.prune()
        await self.helped.prune()
        async with self.db.write() as db:
            await core_store.delete_unused_lists(db)
        return self.now() + timedelta(hours=1)

    async def close(self) -> None:
        runners = self.timers.stop()
        for runner in runners:
            runner.cancel()
        await asyncio.gather(*runners, return_exceptions=True)
        self.workers.close()
        await self.db.close()
