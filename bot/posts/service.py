"""Switch daily posts and reminders on and off, and send each one once.

A post is noted as `tried` before it is sent, and its day as `done` afterwards. Whoever finds only
the first note, after a kill or a lost reply, asks Discord whether the post arrived.

Scores can come after the daily post, as the Wordle app's recap often does. The post is then
completed in place, or sent at last if there had been nothing to say.
"""

import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import partial
from typing import Protocol

from bot.core import timers
from bot.core.connection import Session
from bot.core.service import Context, Service
from bot.core.time_zones import DAY, local_day
from bot.core.timers import Timer, Timers
from bot.errors import WinnowError
from bot.history.days import last_finished, next_finish
from bot.posts import store
from bot.posts.schedule import DAILY_POST, REMINDER, Schedule
from bot.posts.text import Post
from bot.scores.results import Result

COMPLETION = "daily post completion"  # A kind of timer.
_GATHERING = timedelta(seconds=20)  # So that scores which come together make one edit.
_FEED_TAKES = timedelta(minutes=30)  # To fetch an answer, once its puzzle is over.


class UndeliverableError(WinnowError):
    """Trying again would not help: the channel, a permission or the member's DMs are gone."""


class Courier(Protocol):
    """The part of a post that needs Discord."""

    async def compose(self, schedule: Schedule, day: date) -> Post | None:
        """None if there is nothing to say."""

    async def open_dm(self, schedule: Schedule) -> int:
        """The id of the channel for direct messages to a reminder's member."""

    async def may_have_sent(self, schedule: Schedule, post: Post, since: datetime) -> bool: ...

    async def send(self, schedule: Schedule, day: date, post: Post) -> int:
        """Returns the message's id."""

    async def edit(self, schedule: Schedule, post: Post) -> None: ...

    async def tell_manager(self, schedule: Schedule, user_id: int) -> None:
        """That the daily post has switched itself off. `user_id` is 0 if they are not known."""


class Schedules(Service):
    def __init__(self, context: Context, timers: Timers) -> None:
        super().__init__(context)
        self._timers = timers

    def deliver_by(self, kind: str, courier: Courier) -> None:
        self._timers.handle(kind, partial(self._run, courier))
        if kind == DAILY_POST:
            self._timers.handle(COMPLETION, partial(self._complete, courier))

    async def get(self, kind: str, key: int) -> Schedule | None:
        async with self.db.read() as db:
            return await store.get_schedule(db, kind, key)

    async def switch_on(self, wanted: Schedule, manager_id: int = 0) -> Schedule:
        """Or change it. A daily post's zone must be the server's."""
        async with self.db.write() as db:
            old = await store.get_schedule(db, wanted.kind, wanted.key)
            done = wanted.latest_day(self.now())
            new = wanted._replace(done=done, before=done)
            if old:
                # A day that was only skipped may still come, at a later hour.
                done = max(done, min(old.sent, done + 2 * DAY))
                # Moving today's post to an hour that has passed must not lose it.
                owed = old.active and old.kind == DAILY_POST
                done = min(old.done, done) if owed else done
                new = wanted._replace(done=done, before=done, sent=old.sent)
                if old.kind == REMINDER and not old.fault:
                    new = new._replace(channel_id=old.channel_id)
                if owed and old.channel_id == wanted.channel_id:
                    new = old._replace(hour=wanted.hour, zone=wanted.zone, done=done)
            if manager_id:
                await store.set_manager(db, wanted.key, manager_id)
            return await self._store(db, new)

    async def switch_off(self, kind: str, key: int) -> None:
        await self._change(kind, key, lambda old: old._replace(active=False, fault=""))

    async def move_daily_post(self, db: Session, guild_id: int, zone: str) -> None:
        """Keep its hour in another time zone, as part of the caller's transaction."""
        if old := await store.get_schedule(db, DAILY_POST, guild_id):
            await self._store(db, old._replace(zone=zone))

    async def on_result(self, db: Session, result: Result) -> None:
        """Complete the daily post if it is about that result's day, in the caller's transaction."""
        daily = await store.get_schedule(db, DAILY_POST, result.guild_id)
        if daily and daily.active and result.day + DAY == daily.latest_day(self.now()):
            await self._timers.set(db, COMPLETION, daily.key, self.now() + _GATHERING)

    async def seen_playing(self, user_ids: Iterable[int], at: datetime) -> None:
        """They need no reminder on that day."""

        def skip(old: Schedule) -> Schedule:
            day = local_day(at, old.zone)  # It counts as sent, so a change of hour cannot bring it.
            return old._replace(done=max(old.done, day), sent=max(old.sent, day))

        for user_id in user_ids:
            if (old := await self.get(REMINDER, user_id)) and skip(old) != old:
                await self._change(REMINDER, user_id, skip)

    async def _store(self, db: Session, schedule: Schedule) -> Schedule:
        await store.put_schedule(db, schedule)
        if schedule.active:
            await self._timers.set(db, schedule.kind, schedule.key, schedule.due)
        else:
            await timers.cancel(db, schedule.kind, schedule.key)
        return schedule

    async def _change(self, kind: str, key: int, change: Callable[[Schedule], Schedule]) -> None:
        """Of the schedule as it is now, since someone may have edited it during a post."""
        async with self.db.write() as db:
            if old := await store.get_schedule(db, kind, key):
                await self._store(db, change(old))

    async def _run(self, courier: Courier, timer: Timer) -> datetime | None:
        schedule = await self.get(timer.kind, timer.key)
        if schedule is None or not schedule.active:
            return None
        day = schedule.latest_day(self.now())  # After days of downtime, only the latest is sent.
        if day <= schedule.done:
            return schedule.due
        await self._post(courier, schedule, day)  # That sets the next timer.
        if schedule.kind == DAILY_POST and self.settings.answer_feed:
            async with self.db.write() as db:  # For Winnow's own score.
                await self._timers.set(
                    db, COMPLETION, timer.key, next_finish(self.now()) + _FEED_TAKES
                )
        return None

    async def _complete(self, courier: Courier, timer: Timer) -> datetime | None:
        schedule = await self.get(DAILY_POST, timer.key)
        if schedule is None or not schedule.active or schedule.before >= schedule.done:
            return None
        if schedule.done < schedule.latest_day(self.now()):  # The next is on its way.
            return self.now() + _GATHERING
        if schedule.sent < schedule.done:
            await self._post(courier, schedule, schedule.done)
        elif schedule.message_id:
            with suppress(UndeliverableError):  # Such as a post that has been deleted.
                post = await courier.compose(schedule, schedule.done)
                if post and (checksum := _checksum(post)) != schedule.checksum:
                    await courier.edit(schedule, post)
                    await self._change(
                        DAILY_POST, timer.key, lambda it: it._replace(checksum=checksum)
                    )
        is_answer_due = (
            self.settings.answer_feed and last_finished(self.now()) < schedule.done - DAY
        )
        return next_finish(self.now()) + _FEED_TAKES if is_answer_due else None

    async def _post(self, courier: Courier, schedule: Schedule, day: date) -> None:
        fault, post, message_id = "", None, None
        try:
            if post := await courier.compose(schedule, day):
                message_id = await self._deliver(courier, schedule, day, post)
        except UndeliverableError as error:
            fault = str(error)

        def finish(now: Schedule) -> Schedule:
            has_moved = now.kind == DAILY_POST and now.channel_id != schedule.channel_id
            if fault and not has_moved:
                return now._replace(active=False, fault=fault, tried=None)
            now = now._replace(before=now.covered_until(day), done=max(now.done, day), tried=None)
            if post is None or message_id is None:
                return now
            return now._replace(
                sent=max(now.sent, day), message_id=message_id, checksum=_checksum(post)
            )

        await self._change(schedule.kind, schedule.key, finish)
        if fault and schedule.kind == DAILY_POST:
            async with self.db.read() as db:
                stopped = await store.get_schedule(db, DAILY_POST, schedule.key)
                manager_id = await store.manager_of(db, schedule.key)
            if stopped and stopped.fault:
                await courier.tell_manager(stopped, manager_id)

    async def _deliver(
        self, courier: Courier, schedule: Schedule, day: date, post: Post
    ) -> int | None:
        """The id of the day's post, or 0 if that is not known. None if it is no longer wanted."""
        tried = schedule.tried
        if not schedule.channel_id:  # Discord may block a bot that opens many, so it is kept.
            schedule = schedule._replace(channel_id=await courier.open_dm(schedule))
        if tried and tried < schedule.moment(day) - DAY / 2:
            tried = None  # That was an earlier day's.
        if tried and await courier.may_have_sent(schedule, post, tried):
            return 0
        async with self.db.write() as db:
            current = await store.get_schedule(db, schedule.kind, schedule.key)
            if current is None or not current.active:
                return None
            channel_id = current.channel_id or schedule.channel_id
            await store.put_schedule(
                db, current._replace(channel_id=channel_id, tried=tried or self.now())
            )
        return await courier.send(schedule, day, post)


def _checksum(post: Post) -> int:
    return zlib.crc32(post.text.encode())
