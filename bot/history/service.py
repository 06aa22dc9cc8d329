"""Keep the history of answers current from the feed, if the host has switched that on."""

import logging
from datetime import date, datetime

from bot.core.service import Context, Service
from bot.core.timers import Timer, Timers
from bot.history import days, feed, store
from bot.history.feed import Pace

FEED = "answer-feed"  # A kind of timer.

_log = logging.getLogger(__name__)


class History(Service):
    def __init__(self, context: Context, timers: Timers) -> None:
        super().__init__(context)
        self._timers, self._pace = timers, Pace()

    async def start(self) -> None:
        await self._catch_up()  # Open puzzles name histories from before the restart.
        if self.settings.answer_feed:
            _log.info("Past answers are fetched from %s", self.settings.answer_feed_url)
            self._timers.handle(FEED, self._fetch_one)
            async with self.db.write() as db:
                await self._timers.set(db, FEED, 0, self.now())

    async def _catch_up(self) -> None:
        async with self.db.read() as db:
            self.solvers.learn(await store.since(db, self.solvers.revision))

    async def _missing(self) -> list[date]:
        await self._catch_up()  # `winnow history` may have added some.
        return days.missing(self.solvers.answers(self.solvers.revision), self.now())

    async def _fetch_one(self, timer: Timer) -> datetime:
        if day := self._pace.next_day(await self._missing(), self.now()):
            try:
                word = await feed.fetch(self.settings.answer_feed_url, day)
            except feed.FeedError as error:
                if self._pace.failed(day, error, self.now()):
                    _log.warning("%s The history is unchanged. Winnow will keep trying.", error)
            else:
                self._pace.succeeded()
                async with self.db.write() as db:
                    await store.add(db, {day: word})
        return self._pace.next_time(await self._missing(), self.now())
