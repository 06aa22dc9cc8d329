"""Threads for all that is too slow for the event loop, with bounded queues and fair shares."""

import asyncio
import contextlib
import os
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from bot.core.limits import Limit

_T = TypeVar("_T")

# A user may keep a thread busy for this many seconds in any window of this many.
_USER_SECONDS, _WINDOW_SECONDS = 15.0, 75.0
_JOBS_PER_USER = 3


def _lower_priority(niceness: int) -> None:
    """Let the event loop and the database go first. Only Linux has priorities for threads."""
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            os.nice(niceness)


class _Lane:
    """Some threads, and the queue of jobs for them."""

    def __init__(self, name: str, threads: int, most_jobs: int, niceness: int = 0) -> None:
        self.pool = ThreadPoolExecutor(threads, f"winnow-{name}", _lower_priority, (niceness,))
        self._jobs = Limit(most_jobs)

    async def run(self, job: Callable[[], _T], after: asyncio.Future[None] | None = None) -> _T:
        with self._jobs.hold():
            if after and not after.done():
                await asyncio.wait([after])
            return await asyncio.get_running_loop().run_in_executor(self.pool, job)


class Workers:
    """Four lanes, so that a huge list delays only other huge jobs, and drawing never waits."""

    def __init__(self, clock: Callable[[], float] = time.perf_counter) -> None:
        self._light = _Lane("light", threads=1, most_jobs=200)
        self._quick = _Lane("quick", threads=2, most_jobs=60, niceness=4)
        self._heavy = _Lane("heavy", threads=1, most_jobs=12, niceness=6)
        # One at a time, as a large screenshot takes much memory while it is read.
        self._screenshots = _Lane("screenshots", threads=1, most_jobs=12, niceness=4)
        self._clock = clock
        self.compiling: asyncio.Future[None] | None = None  # Solver jobs wait for it, for free.
        self._user_jobs = Limit(
            _JOBS_PER_USER, "I am still busy with your last request. Try again in a moment."
        )
        self._user_time = Limit(
            _USER_SECONDS, "That was a lot of thinking. Try again in {seconds} s.", clock=clock
        )

    async def light(self, job: Callable[[], _T]) -> _T:
        """For drawing and sums: a few milliseconds."""
        return await self._light.run(job)

    async def solve(self, user_id: int, job: Callable[[], _T], *, heavy: bool = False) -> _T:
        """For the solver."""
        return await self._run_for(user_id, self._heavy if heavy else self._quick, job)

    async def background(self, job: Callable[[], _T]) -> _T:
        """For the solver, at nobody's expense."""
        return await self._heavy.run(job)

    async def read_screenshot(self, user_id: int, job: Callable[[], _T]) -> _T:
        return await self._run_for(user_id, self._screenshots, job)

    async def _run_for(self, user_id: int, lane: _Lane, job: Callable[[], _T]) -> _T:
        """Run a job, and charge the user the time that it takes."""
        spent = 0.0

        def timed() -> _T:
            nonlocal spent
            start = self._clock()
            try:
                return job()
            finally:
                spent = self._clock() - start

        self._user_time.check(user_id)
        with self._user_jobs.hold(user_id):
            try:
                return await lane.run(timed, after=self.compiling)
            finally:
                self._user_time.charge(user_id, spent, _WINDOW_SECONDS)

    def close(self) -> None:
        for lane in (self._light, self._quick, self._heavy, self._screenshots):
            lane.pool.shutdown(wait=False, cancel_futures=True)
