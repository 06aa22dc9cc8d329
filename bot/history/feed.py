"""Ask the feed for one day's answer."""

import asyncio
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from http import HTTPStatus
from typing import NamedTuple

import aiohttp
from pydantic import BaseModel, ValidationError

from bot.core.limits import back_off
from bot.errors import HostError
from bot.history import days
from bot.solver.history import is_answer

TIMEOUT_SECONDS = 5.0
_RETRIES, _MOST_SECONDS_WAITED = 3, 60
_MAX_BYTES = 10_000  # A real reply has about a hundred.

PAUSE = timedelta(seconds=5)  # Between requests, while there are days to catch up on.
_LONGEST_WAIT = timedelta(days=1)  # For a day that the feed lacks, or if it asks us to wait.


class FeedError(HostError):
    """The feed is down, or refuses us. `wait` is the seconds that it asks for, if any."""

    def __init__(self, message: str, wait: int = 0) -> None:
        super().__init__(message)
        self.wait = wait


class GapError(FeedError):
    """The feed is up but has no sound answer for this day. It may have one for others."""


class _Puzzle(BaseModel):
    print_date: date
    solution: str


async def fetch(url: str, day: date) -> str:
    """`url` is the part before /YYYY-MM-DD.json. Redirects are refused: only it is contacted."""
    timeout = aiohttp.ClientTimeout(total=TIMEOUT_SECONDS)
    try:
        async with (
            aiohttp.ClientSession(timeout=timeout, headers={"User-Agent": "Winnow"}) as session,
            session.get(f"{url}/{day}.json", allow_redirects=False) as response,
        ):
            _check_status(response, day)
            body = b""
            while len(body) <= _MAX_BYTES and (more := await response.content.read(_MAX_BYTES)):
                body += more
    except TimeoutError as error:
        raise FeedError(f"The feed did not reply within {TIMEOUT_SECONDS:g} seconds.") from error
    except aiohttp.ClientError as error:
        raise FeedError(f"The feed cannot be reached: {error}.") from error
    return read_reply(body, day)


async def fetch_patiently(url: str, day: date, first_wait: float) -> str:
    """Ride out a short failure of the feed, waiting twice as long each time."""
    for failures in range(1, _RETRIES + 1):
        try:
            return await fetch(url, day)
        except FeedError as error:
            if isinstance(error, GapError) or error.wait > _MOST_SECONDS_WAITED:
                raise
            wait = back_off(failures, first=timedelta(seconds=first_wait))
            await asyncio.sleep(max(error.wait, wait.total_seconds()))
    return await fetch(url, day)


def _check_status(response: aiohttp.ClientResponse, day: date) -> None:
    if response.status == HTTPStatus.NOT_FOUND:
        raise GapError(f"The feed has no puzzle for {day}.")
    if response.status != HTTPStatus.OK:
        asked = response.headers.get("Retry-After", "")
        wait = int(asked) if asked.isdecimal() and len(asked) < 8 else 0
        raise FeedError(f"The feed replied {response.status} {response.reason}.", wait)


def read_reply(body: bytes, day: date) -> str:
    """The messages never quote the reply, which could be a puzzle that is still being played."""
    try:
        puzzle = _Puzzle.model_validate_json(body)
    except ValidationError:
        raise GapError(f"The feed's reply for {day} is not a puzzle.") from None
    if puzzle.print_date != day:
        raise GapError(f"The feed's reply for {day} is another day's puzzle.")
    if not is_answer(puzzle.solution.lower()):
        raise GapError(f"The feed's answer for {day} is not five letters.")
    return puzzle.solution.lower()


# Which day to ask the feed for, and when. It is told the time, and does no input or output.


class _Gap(NamedTuple):
    failures: int
    retry_at: datetime


class Pace:
    """Any failure slows all requests. A day that the feed lacks also waits behind the others."""

    def __init__(self) -> None:
        self._failures = 0  # In a row.
        self._rest = PAUSE  # Before the next request.
        self._gaps: dict[date, _Gap] = {}
        self._reported: set[type[FeedError]] = set()  # Since the last success.

    def next_day(self, missing: Sequence[date], now: datetime) -> date | None:
        untried = (day for day in missing if day not in self._gaps)
        retries = (day for day in missing if self._gaps[day].retry_at <= now)
        return next(untried, None) or next(retries, None)

    def next_time(self, missing: Sequence[date], now: datetime) -> datetime:
        wanted = [self._gaps[day].retry_at if day in self._gaps else now for day in missing]
        return max(now + self._rest, min([days.next_finish(now), *wanted]))

    def succeeded(self) -> None:
        self._failures, self._rest = 0, PAUSE
        self._reported.clear()

    def failed(self, day: date, error: FeedError, now: datetime) -> bool:
        """Say whether this failure is news, and so worth logging."""
        is_news = type(error) not in self._reported
        self._failures += 1
        asked = min(timedelta(seconds=error.wait), _LONGEST_WAIT)
        self._rest = max(asked, back_off(self._failures))
        if isinstance(error, GapError):
            failures = self._gaps[day].failures + 1 if day in self._gaps else 1
            self._gaps[day] = _Gap(failures, now + back_off(failures, longest=_LONGEST_WAIT))
            if failures > 1:
                return False
        self._reported.add(type(error))
        return is_news
