"""Export a member's data, and delete a member's or a server's."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.core import database_file, timers
from bot.core import store as core_store
from bot.core.connection import Session
from bot.core.service import Context, Service
from bot.core.time_zones import DAY
from bot.core.timers import Timer, Timers
from bot.errors import WinnowError
from bot.privacy import store
from bot.privacy.export import data_file, results_csv
from bot.privacy.store import OLD_COPIES, WIPE
from bot.scores import store as scores_store

COPIES_KEPT_FOR = timedelta(days=7)  # After an upgrade or a restore, so that the host can go back.
# Moves wait while the file is rewritten. So a large one is rewritten once for all the deletions
# of an hour, and not for each.
_SMALL_BYTES, _WIPED_WITHIN = 20_000_000, timedelta(hours=1)
_RETRY = timedelta(seconds=10)

_log = logging.getLogger(__name__)

REMOVED = "removed from server"  # A kind of timer.
GRACE = timedelta(days=30)


# Delete a member's or a server's data, and then wipe its traces from the database's files.
#
# SQLite overwrites a deleted row, but older copies of it stay in the write-ahead log, and now and
# then in the unused part of a page. Only emptying the log and rewriting the file removes those.


class Erasing(Service):
    def __init__(self, context: Context, timers: Timers) -> None:
        super().__init__(context)
        self._timers = timers
        # Whether the file has been rewritten since the last deletion. A wipe that is tried again,
        # as only the log was left to empty, then does not make moves wait a second time.
        self._is_rewritten = False
        timers.handle(WIPE, self._wipe_when_due)
        timers.handle(OLD_COPIES, self._delete_old_copies)

    async def forget(self, user_id: int) -> None:
        async with self.db.write() as db:
            await store.forget_member(db, user_id, self.now())
            await self._plan_wipe(db)
            db.after_commit(lambda: self.db.requests.cancel_others(user_id))
        try:
            if not await self._wipe(rewrite=await self.db.size() <= _SMALL_BYTES):
                async with self.db.write() as db:
                    await self._timers.set(db, WIPE, 0, self.now() + _RETRY)
        except WinnowError as error:  # The data is deleted, and the timer does the rest.
            _log.warning("Deleted data will be wiped from the files later: %s", error)

    async def is_opted_out(self, user_id: int) -> bool:
        async with self.db.read() as db:
            return await core_store.is_opted_out(db, user_id)

    async def opt_in(self, user_id: int) -> None:
        async with self.db.write() as db:
            await core_store.opt_in(db, user_id)

    async def server(self, db: Session, guild_id: int) -> None:
        """As part of the caller's transaction."""
        await store.delete_server(db, guild_id)
        await self._plan_wipe(db)

    async def _plan_wipe(self, db: Session) -> None:
        self._is_rewritten = False
        planned = await timers.get(db, WIPE, 0)
        # One that is due may be running already, and past the point where it would see this.
        if planned is None or planned.due <= self.now():
            await self._timers.set(db, WIPE, 0, self.now() + _WIPED_WITHIN)
        await self._timers.set(db, OLD_COPIES, 0, self.now())

    async def _wipe(self, *, rewrite: bool) -> bool:
        """False if a long read, such as a backup, still needs the log."""
        emptied = await self.db.empty_log()
        if emptied and rewrite and not self._is_rewritten:
            await self.db.rewrite()
            self._is_rewritten = True
            return await self.db.empty_log()
        return emptied

    async def _wipe_when_due(self, timer: Timer) -> datetime | None:
        return None if await self._wipe(rewrite=True) else self.now() + _RETRY

    async def _delete_old_copies(self, timer: Timer) -> datetime | None:
        """A copy that an upgrade or a restore set aside still holds what has been deleted since."""
        oldest_left = await asyncio.to_thread(
            database_file.delete_old_copies,
            self.settings.database_path,
            self.now() - COPIES_KEPT_FOR,
        )
        return oldest_left + COPIES_KEPT_FOR if oldest_left else None


# Keep a server's data for a while after the bot is removed from it, and then delete it.


class Servers(Service):
    def __init__(self, context: Context, timers: Timers, erasing: Erasing) -> None:
        super().__init__(context)
        self._timers, self._erasing = timers, erasing

    def confirm_by(self, is_member: Callable[[int], Awaitable[bool]]) -> None:
        """`is_member` asks Discord, and raises if it gets no clear answer."""

        async def end_grace(timer: Timer) -> datetime | None:
            return None if await is_member(timer.key) else await self._delete(timer)

        self._timers.handle(REMOVED, end_grace)

    async def left(self, guild_id: int) -> None:
        async with self.db.write(small=True) as db:
            await self._timers.set(db, REMOVED, guild_id, self.now() + GRACE)

    async def joined(self, guild_id: int) -> None:
        async with self.db.write(small=True) as db:
            await timers.cancel(db, REMOVED, guild_id)

    async def compare(self, is_listed: Callable[[int], bool]) -> None:
        """Catch up with removals and invitations of which the bot was not told."""
        async with self.db.scan() as db:
            stored = await store.stored_servers(db)
            counting = await timers.keys(db, REMOVED)
        for guild_id in stored | counting:
            if is_listed(guild_id) and guild_id in counting:
                await self.joined(guild_id)
            elif not is_listed(guild_id) and guild_id not in counting:
                await self.left(guild_id)

    async def _delete(self, timer: Timer) -> datetime | None:
        async with self.db.write() as db:
            if await timers.get(db, REMOVED, timer.key) != timer:  # Invited back just now.
                return None
            # A server that installed the commands without the bot user is never listed, yet plays.
            # The extra day allows for time zones.
            if await store.last_played(db, timer.key) > (self.now() - GRACE + DAY).date():
                return self.now() + GRACE
            await self._erasing.server(db, timer.key)
        return None


class Export(NamedTuple):
    results: int  # How many.
    results_csv: bytes
    everything: tuple[str, bytes]  # A file's name and contents.


class Exports(Service):
    async def export(self, user_id: int) -> Export:
        """All that `Erasing.forget` would remove."""
        async with self.db.scan() as db:
            found = await scores_store.results_of_user(db, user_id)
            tables = await store.member_rows(db, user_id)
        return await self.workers.solve(
            user_id, lambda: Export(len(found), results_csv(found), data_file(tables))
        )
