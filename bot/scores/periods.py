"""The stretches of days that a leaderboard can cover. Daylight saving cannot shift a date."""

import calendar
import re
from datetime import date, timedelta
from typing import NamedTuple

from bot.core.time_zones import DAY
from bot.errors import PasteError
from bot.pastes import dates
from bot.shares.site import Site
from bot.solver.text import quote

# By the value of `/stats period:`, each with the unhelped games that a medal takes.
PERIODS = {
    "today": ("Today", 1),
    "yesterday": ("Yesterday", 1),
    "week": ("This week", 3),
    "last-week": ("Last week", 3),
    "30-days": ("Last 30 days", 10),
    "month": ("This month", 10),
    "last-month": ("Last month", 10),
    "year": ("This year", 30),
    "all": ("All time", 30),
}
_BEFORE = {"yesterday": "today", "last-week": "week", "last-month": "month"}
_PUZZLE = re.compile(r"(?:[a-z]+ )?#?(\d{1,2}[,. ]?\d{3}|\d{1,3})")  # "1,412" or "wordle #1412"


class Period(NamedTuple):
    title: str
    first: date
    last: date
    needed: int  # Unhelped games, for a medal.

    @property
    def is_one_day(self) -> bool:
        return self.first == self.last


def day_text(day: date) -> str:
    return f"{day:%a} {day.day} {day:%b}"


def period_of(which: str | date, today: date) -> Period:
    """`which` is one of `PERIODS`, or any single day."""
    if isinstance(which, date):
        return Period(f"{day_text(which)} {which.year}", which, which, 1)
    title, needed = PERIODS[which]
    return Period(title, *_span(which, today), needed)


def _span(name: str, today: date) -> tuple[date, date]:
    """Weeks start on Monday."""
    if current := _BEFORE.get(name):
        return _span(current, _span(current, today)[0] - DAY)
    monday = today - today.weekday() * DAY
    _, days_in_month = calendar.monthrange(today.year, today.month)
    return {
        "today": (today, today),
        "week": (monday, monday + 6 * DAY),
        "30-days": (today - 29 * DAY, today),
        "month": (today.replace(day=1), today.replace(day=days_in_month)),
        "year": (date(today.year, 1, 1), date(today.year, 12, 31)),
        "all": (date.min, date.max),
    }[name]


def read_day(typed: str, today: date, site: Site | None) -> date:
    """A past day, from a date, a weekday, "yesterday" or the number of that site's puzzle."""
    text = " ".join(typed.lower().split())
    recent = {"today": today, "yesterday": today - DAY}
    for day in (today - timedelta(days=ago) for ago in range(7)):
        recent |= {f"{day:%A}".lower(): day, f"{day:%a}".lower(): day}
    if text in recent:
        return recent[text]
    if site and site.numbered and (number := _PUZZLE.fullmatch(text)) and not _is_month(text):
        days = {site.day_of(int(re.sub(r"\D", "", number[1])))}
    else:
        days = set(dates.readings(text).values()) or _without_year(text, today)
    # Of two readings, one in the future is not meant. A member's date may be a day ahead.
    match sorted(day for day in days if day <= today + DAY):
        case [day]:
            return day
        case [one, other]:
            raise PasteError(
                f"{typed.strip()} could be {one.day} {one:%B} or {other.day} {other:%B}. "
                "Write the month's name."
            )
    cause = "is yet to come" if days else "is not a day that I can read"
    raise PasteError(f"{quote(typed)} {cause}. Give a date like 3 May, or a puzzle's number.")


def _is_month(text: str) -> bool:
    """As "may 3" is, where "wordle 3" is a puzzle."""
    return bool(dates.readings(f"{text} 2000"))


def _without_year(text: str, today: date) -> set[date]:
    """The latest such day."""
    latest: dict[str, date] = {}
    for year in (today.year - 1, today.year):
        found = dates.readings(f"{text} {year}").items()
        latest |= {order: day for order, day in found if day <= today + DAY}
    return set(latest.values())
