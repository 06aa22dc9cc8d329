"""Timers: work that is due at some time, kept where a restart cannot lose it."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from bot.core.connection import Session
from bot.core.limits import back_off
from bot.core.service import Context, Service
from bot.errors import BusyError, LockedError, WinnowError

MOST_AT_ONCE = 8  # Of one kind.
_SOON = timedelta(seconds=5)  # After a fault that is not the timer's own.

_log = logging.getLogger(__name__)


class Timer(NamedTuple):
    kind: str
    key: int  # Tells timers of one kind apart: a server's id, say, or 0 if there is only one.
    due: datetime
    failures: int = 0  # How often in a row its work has failed.


async def put(db: Session, timer: Timer) -> None:
    """Set a timer, in place of any with the same kind and key."""
    await db.put("timers", **timer._asdict() | {"due": int(timer.due.timestamp())})


async def cancel(db: Session, kind: str, key: int) -> None:
    await db.run("DELETE FROM timers WHERE kind = ? AND key = ?", (kind, key))


async def get(db: Session, kind: str, key: int) -> Timer | None:
    sql = "SELECT due, failures FROM timers WHERE kind = ? AND key = ?"
    for due, failures in await db.all(sql, (kind, key)):
        return Timer(kind, key, datetime.fromtimestamp(due, UTC), failures)
    return None


async def keys(db: Session, kind: str) -> set[int]:
    return {key for (key,) in await db.all("SELECT key FROM timers WHERE kind = ?", (kind,))}


async def earliest(db: Session, kind: str, most: int, *, but: Iterable[int]) -> list[Timer]:
    """The first few of a kind, `but` those with certain keys."""
    sql = """SELECT key, due, failures FROM timers INDEXED BY timers_by_due
        WHERE kind = ? AND key NOT IN (SELECT value FROM json_each(?)) ORDER BY due LIMIT ?"""
    found = await db.all(sql, (kind, json.dumps(list(but)), most))
    return [Timer(kind, key, datetime.fromtimestamp(due, UTC), count) for key, due, count in found]


# Set timers, and run those that are due. The bot's one loop sleeps until the next.


# Does a timer's work, and says when it is next due, or None if it is done for good.
Handler = Callable[[Timer], Awaitable[datetime | None]]


@dataclass
class _Queue:
    """One kind of timer. Each runner takes the oldest that is due, until none is left."""

    kind: str
    handler: Handler
    runners: set[asyncio.Task[None]] = field(default_factory=set)
    keys: set[int] = field(default_factory=set)  # Of the timers that are being run.


class Timers(Service):
    """A timer moves on only after its work is done, so a kill in between runs that work again."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._queues: dict[str, _Queue] = {}
        self._stopping = False
        self._wanted: set[str] = set()  # Kinds that are to be made due: see `want`.
        # Called with the time of each timer that is set, so that the loop can wake for it.
        self.on_set: Callable[[datetime], None] = lambda due: None
        self.outages: tuple[type[Exception], ...] = ()  # Failures that are no fault of Winnow's.

    def handle(self, kind: str, handler: Handler) -> None:
        """Say what timers of this kind do. Those of a kind with no handler stay as they are."""
        self._queues.setdefault(kind, _Queue(kind, handler)).handler = handler

    async def set(self, db: Session, kind: str, key: int, due: datetime) -> None:
        """As part of the caller's transaction, in place of any timer of that kind and key."""
        await put(db, Timer(kind, key, due))
        db.after_commit(lambda: self.on_set(due))

    async def set_due(self, kind: str) -> None:
        """Make the only timer of a kind due now, in a transaction of its own."""
        async with self.db.write() as db:
            await self.set(db, kind, 0, self.now())

    def want(self, kind: str) -> None:
        """The same for a caller that cannot write now: it is done once the database allows."""
        self._wanted.add(kind)
        self.on_set(self.now())

    async def start_due(self) -> datetime | None:
        """Start those that are due, and say when the next of the others is."""
        later = []
        for kind in list(self._wanted):
            try:
                await self.set_due(kind)
                self._wanted.remove(kind)
            except WinnowError:
                later.append(self.now() + _SOON)
        for queue in self._queues.values():
            for timer in await self._waiting(queue, MOST_AT_ONCE):
                if timer.due > self.now():
                    later.append(timer.due)
                elif len(queue.runners) < MOST_AT_ONCE and not self._stopping:
                    queue.runners.add(asyncio.create_task(self._run_queue(queue)))
        return min(later, default=None)

    async def run_due(self) -> datetime | None:
        """Run those that are due to their end, and say when the next one is due."""
        await self.start_due()
        await asyncio.gather(*self._runners)
        firsts = [await self._waiting(queue, 1) for queue in self._queues.values()]
        return min((timer.due for first in firsts for timer in first), default=None)

    def stop(self) -> list[asyncio.Task[None]]:
        """Start no more. Returns the work in hand, for the caller to await or cancel."""
        self._stopping = True
        return self._runners

    @property
    def _runners(self) -> list[asyncio.Task[None]]:
        return [runner for queue in self._queues.values() for runner in queue.runners]

    async def _waiting(self, queue: _Queue, most: int) -> list[Timer]:
        async with self.db.read() as db:
            return await earliest(db, queue.kind, most, but=queue.keys)

    async def _run_queue(self, queue: _Queue) -> None:
        last = None
        try:
            while not self._stopping and (waiting := await self._waiting(queue, 1)):
                (timer,) = waiting
                if timer.due > self.now() or timer == last:
                    self.on_set(timer.due)
                    return
                last = timer
                queue.keys.add(timer.key)
                try:
                    await self._move_on(timer, await self._run(queue.handler, timer))
                finally:
                    queue.keys.remove(timer.key)
        except WinnowError as error:  # The timer is still stored as due.
            _log.warning("The %s timer will be run again: %s", queue.kind, error)
            self.on_set(self.now() + _SOON)
        finally:
            queue.runners -= {asyncio.current_task()}

    async def _run(self, handler: Handler, timer: Timer) -> Timer | None:
        try:
            due = await handler(timer)
        except (BusyError, LockedError):
            return timer._replace(due=self.now() + _SOON)
        except Exception as error:  # One timer's failure must not hold up the others.
            if not timer.failures and isinstance(error, self.outages):
                _log.warning("The %s timer will be tried again: %s", timer.kind, error)
            elif not timer.failures:
                _log.exception("The %s timer failed, and will be tried again.", timer.kind)
            failures = timer.failures + 1
            return timer._replace(due=self.now() + back_off(failures), failures=failures)
        return Timer(timer.kind, timer.key, due) if due else None

    async def _move_on(self, timer: Timer, following: Timer | None) -> None:
        async with self.db.write(small=True) as db:
            if await get(db, timer.kind, timer.key) != timer:
                return  # Someone has set or cancelled it meanwhile, and that stands.
            if following:
                await put(db, following)
            else:
                await cancel(db, timer.kind, timer.key)
