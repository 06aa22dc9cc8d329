"""Guards against overload: a bound on work in hand, and a wait before trying again."""

import asyncio
import math
import time
import weakref
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from datetime import timedelta
from typing import NamedTuple

from cachetools import LRUCache

from bot.errors import BusyError

BUSY = "I am busy right now. Try again in a few seconds."
_MOST_KEYS = 10_000

_MOST_DOUBLINGS = 20  # Far beyond any longest wait. Without a bound, `timedelta` would overflow.


# The one guard against overload: a bound on how much of something is in use at a time.


class _Use(NamedTuple):
    amount: float
    since: float
    until: float


class Limit:
    """Refuses more work while `most` is in use. Each key, such as a user's id, has its own count.

    `message` may hold `{seconds}`, the time until there is room again.
    """

    def __init__(
        self,
        most: float,
        message: str = BUSY,
        *,
        clock: Callable[[], float] = time.perf_counter,
    ) -> None:
        self._most, self._message, self._clock = most, message, clock
        self._uses: LRUCache[int, list[_Use]] = LRUCache(_MOST_KEYS)

    def check(self, key: int = 0, *, longest_hold: float = math.inf) -> None:
        """Raise `BusyError` if it is all in use, or some has been held over `longest_hold` s."""
        now, uses = self._clock(), self._current(key)
        if uses and now - uses[0].since > longest_hold:
            raise BusyError(self._message)
        in_use = 0.0
        for use in reversed(uses):  # There is room again once this use and all before it end.
            in_use += use.amount
            if in_use >= self._most:
                seconds = math.ceil(min(use.until - now, 3600))
                raise BusyError(self._message.format(seconds=seconds))

    @contextmanager
    def hold(self, key: int = 0) -> Iterator[None]:
        """Use one until the block ends, or raise `BusyError` if there is no room."""
        self.check(key)
        uses = self._current(key)
        uses.append(use := _Use(1, self._clock(), math.inf))
        try:
            yield
        finally:
            uses.remove(use)

    def charge(self, key: int, amount: float, seconds: float) -> None:
        """Count `amount` as in use for the next `seconds`."""
        now = self._clock()
        self._current(key).append(_Use(amount, now, now + seconds))

    def _current(self, key: int) -> list[_Use]:
        """The uses that have not ended, oldest first."""
        now, uses = self._clock(), self._uses.setdefault(key, [])
        uses[:] = (use for use in uses if use.until > now)
        return uses


# How long to wait before trying again.


def back_off(
    failures: int,
    first: timedelta = timedelta(minutes=1),
    longest: timedelta = timedelta(hours=1),
) -> timedelta:
    """The wait after so many failures in a row: 1, 2, 4, 8... times `first`, up to `longest`."""
    wait: timedelta = first * 2 ** min(failures - 1, _MOST_DOUBLINGS)
    return min(wait, longest)


class Locks:
    """A lock for each key, which exists only while it is wanted, and by a few at most."""

    def __init__(self, most_waiting: int = 20) -> None:
        self._locks: weakref.WeakValueDictionary[int, asyncio.Lock] = weakref.WeakValueDictionary()
        self._waiting = Limit(most_waiting)

    @asynccontextmanager
    async def hold(self, key: int) -> AsyncIterator[None]:
        with self._waiting.hold(key):
            async with self._locks.setdefault(key, asyncio.Lock()):
                yield
