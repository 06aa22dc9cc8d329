"""Threads for all that is too slow for the event loop, with bounded queues and fair shares."""

import asyncio
import contextlib
import math
import os
import sys
import time
from collections import Counter, OrderedDict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import TypeVar

from bot.boards.board import Options
from bot.errors import BusyError
from bot.scores.calendar import zones_like
from bot.solver import LISTS, Solver
from bot.solver.words import OWN

_T = TypeVar("_T")

# A user may spend this many seconds of processor time in a burst, and earns it back at this rate.
BURST_SECONDS, EARNED_PER_SECOND = 15.0, 0.2
_JOBS_PER_USER = 3
_USERS_REMEMBERED = 10_000

_built_in_solver = lru_cache(maxsize=24)(Options.solver)
_own_solver = lru_cache(maxsize=2)(Options.solver)


def solver_for(options: Options) -> Solver:
    """Kept for the sake of its recent advice. Building one for a long list takes a while."""
    large = options.word_list == OWN and len(options.own_words) > 1000
    return _own_solver(options) if large else _built_in_solver(options)


def is_heavy(options: Options) -> bool:
    """Whether advice may well take over a quarter of a second."""
    if options.word_list == OWN:
        return len(options.own_words) > 5000
    return options.word_list == "all" or (options.rules, options.strategy) != ("wordle", "best")


def warm_up() -> None:
    """Compile or load every kernel and list, so that no player waits for it."""
    for name in LISTS:
        solver_for(Options(name)).advise()
    Solver("classic", hard=True).advise([("crane", "BBBBG")])
    for rules in ("wordle", "counts"):
        Solver([f"{number:06}" for number in range(40)], rules).advise()
    zones_like("")


def _give_way(niceness: int) -> None:
    """Let the event loop and the database go first. Only Linux has priorities for threads."""
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            os.nice(niceness)


class _Lane:
    def __init__(self, name: str, threads: int, most_waiting: int, niceness: int = 0) -> None:
        self.pool = ThreadPoolExecutor(threads, f"winnow-{name}", _give_way, (niceness,))
        self.most_waiting, self.waiting = most_waiting, 0

    async def run(self, job: Callable[[], _T]) -> _T:
        if self.waiting >= self.most_waiting:
            raise BusyError
        self.waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self.pool, job)
        finally:
            self.waiting -= 1


class Workers:
    """Three lanes, so that a huge list delays only other huge jobs, and pictures never wait."""

    def __init__(self, clock: Callable[[], float] = time.perf_counter) -> None:
        self._light = _Lane("light", threads=1, most_waiting=200)
        self._quick = _Lane("quick", threads=2, most_waiting=60, niceness=4)
        self._heavy = _Lane("heavy", threads=1, most_waiting=12, niceness=6)
        self._clock = clock
        self._running: Counter[int] = Counter()
        self._paid_up_at: OrderedDict[int, float] = OrderedDict()

    async def light(self, job: Callable[[], _T]) -> _T:
        """For pictures and sums: a few milliseconds."""
        return await self._light.run(job)

    async def solve(self, user_id: int, job: Callable[[], _T], *, heavy: bool = False) -> _T:
        """For the solver. The user is charged the time that the job takes."""
        owed = self._paid_up_at.get(user_id, 0.0) - self._clock()
        if (wait := owed - BURST_SECONDS / EARNED_PER_SECOND) > 0:
            raise BusyError(f"That was a lot of thinking. Try again in {math.ceil(wait)} s.")
        if self._running[user_id] >= _JOBS_PER_USER:
            raise BusyError("I am still busy with your last request. Try again in a moment.")
        spent = 0.0

        def timed() -> _T:
            nonlocal spent
            start = self._clock()
            try:
                return job()
            finally:
                spent = self._clock() - start

        self._running[user_id] += 1
        try:
            return await (self._heavy if heavy else self._quick).run(timed)
        finally:
            self._running -= Counter([user_id])
            self._charge(user_id, spent)

    def _charge(self, user_id: int, seconds: float) -> None:
        start = max(self._paid_up_at.pop(user_id, 0.0), self._clock())
        self._paid_up_at[user_id] = start + seconds / EARNED_PER_SECOND
        if len(self._paid_up_at) > _USERS_REMEMBERED:
            self._paid_up_at.popitem(last=False)

    def close(self) -> None:
        for lane in (self._light, self._quick, self._heavy):
            lane.pool.shutdown(wait=False, cancel_futures=True)
