"""Days, periods and streaks. All work on dates, so daylight saving cannot shift them."""

import zoneinfo
from collections.abc import Container, Iterable
from datetime import date, datetime, timedelta
from functools import cache
from typing import NamedTuple

from bot.errors import WinnowError

PERIODS = {"today": "Today", "week": "This week", "month": "This month", "all": "All time"}


def local_day(moment: datetime, zone: str) -> date:
    return moment.astimezone(zoneinfo.ZoneInfo(zone)).date()


def span(period: str, today: date) -> tuple[date, date]:
    """The first and last day of the calendar period that holds `today`. Weeks start on Monday."""
    if period == "today":
        return today, today
    if period == "week":
        monday = today - timedelta(days=today.weekday())
        return monday, monday + timedelta(days=6)
    if period == "month":
        first = today.replace(day=1)
        return first, (first + timedelta(days=31)).replace(day=1) - timedelta(days=1)
    return date.min, date.max


class Streaks(NamedTuple):
    current: int
    best: int


def current_streak(won_on: Container[int], played_today: bool, today: int) -> int:
    """Days in a row with a win, as ordinals. Yesterday's run lasts until today is played."""
    last = day = today if played_today else today - 1
    while day in won_on:
        day -= 1
    return last - day


def streaks(won_on: Iterable[int], played_today: bool, today: int) -> Streaks:
    days = {day for day in won_on if day <= today}
    runs = (current_streak(days, True, day) for day in days if day + 1 not in days)
    return Streaks(current_streak(days, played_today, today), max(runs, default=0))


@cache
def _zones() -> dict[str, str]:
    names = sorted(zoneinfo.available_timezones() - {"localtime", "Factory"})
    # Etc/GMT+2 is two hours *behind* GMT, and no fixed offset follows daylight saving.
    return {_key(name): name for name in names if not name.startswith("Etc/GMT")}


def _key(name: str) -> str:
    return " ".join(name.lower().replace("_", " ").split())


def zones_like(typed: str) -> list[str]:
    """Time zones whose name holds `typed`, those whose city starts with it first."""
    key = _key(typed)
    found = [other for other in _zones() if key in other]
    found.sort(key=lambda other: not other.rpartition("/")[2].startswith(key))
    return [_zones()[other] for other in found]


def find_zone(typed: str) -> str:
    """The zone called `typed`, in any case, or the one for the city of that name."""
    key = _key(typed)
    cities = [name for other, name in _zones().items() if other.endswith(f"/{key}")]
    if zone := _zones().get(key) or (cities[0] if len(cities) == 1 else None):
        return zone
    like = " or ".join(zones_like(typed)[:2] or ["Europe/Paris"])
    raise WinnowError(
        f"{typed[:40]} is not a time zone I know. Type a city and pick one, like {like}."
    )
