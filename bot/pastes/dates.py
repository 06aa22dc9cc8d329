"""Dates as people and spreadsheets write them."""

import re
from collections.abc import Iterable
from datetime import date, datetime
from functools import lru_cache

from dateutil import parser

DAY_FIRST, MONTH_FIRST, EITHER = "day first", "month first", "either"

_LONGEST = 60  # Characters.
_NUMBER = re.compile(r"\d+")  # The 31 of 31/01/2026.
_THREE_NUMBERS = re.compile(r"\d+[-/. ]+\d+[-/. ]+\d+(?![\d:])")  # 1/2/26, but not Jan 2 26 10:30.
_LONG_WEEKDAY = re.compile(r"\b(?:tues|thurs?|weds)\b", re.IGNORECASE)  # dateutil knows only Tue.
# dateutil takes whatever a text leaves out from a default. Two defaults show if it had to.
_DEFAULTS = datetime(2000, 1, 1), datetime(2004, 3, 3)  # noqa: DTZ001


@lru_cache(maxsize=4096)  # Each is read twice: to find its column, and for its value.
def readings(text: str) -> dict[str, date]:
    """The dates that `text` could be, by the order of its parts. 01/02/2026 has two."""
    number = _NUMBER.search(text)
    if len(text) > _LONGEST or not number or not (day := _parse(text)):
        return {}
    if number[0].startswith(str(day.year)):
        return {EITHER: day}
    # dateutil tries any order that works, so it takes 32/01/26 for a day in 2032.
    first = int(number[0])
    if not _THREE_NUMBERS.match(text, number.start()):  # The month has a name.
        return {EITHER: day} if first == day.day else {}
    found = {MONTH_FIRST: day} if first == day.month else {}
    if (other := _parse(text, day_first=True)) and first == other.day:
        found[DAY_FIRST] = other
    return found


def _parse(text: str, *, day_first: bool = False) -> date | None:
    """None unless `text` has a day, a month and a year. A time of day is ignored."""
    text = _LONG_WEEKDAY.sub("", text)
    try:
        one, other = (
            parser.parse(text, default=default, dayfirst=day_first, ignoretz=True).date()
            for default in _DEFAULTS
        )
    except (ValueError, ArithmeticError):
        return None
    return one if one == other else None


def order_shown(dates: Iterable[dict[str, date]]) -> str | None:
    """Whether a file puts the day or the month first, if dates like 17/09/2025 settle it."""
    orders = {order for found in dates if len(found) == 1 for order in found} - {EITHER}
    return orders.pop() if len(orders) == 1 else None
