"""Which days' answers may be known."""

from collections.abc import Container
from datetime import date, datetime, timedelta, timezone
from typing import TypeAlias

from bot.solver.history import SHIPPED_UNTIL

Answers: TypeAlias = dict[date, str]

FIRST_DAY = date(2021, 6, 19)
_LAST_ZONE = timezone(timedelta(hours=-12))  # Every day ends here last, at noon UTC.


def last_finished(now: datetime) -> date:
    """The latest day whose puzzle is over in every time zone."""
    return now.astimezone(_LAST_ZONE).date() - timedelta(days=1)


def next_finish(now: datetime) -> datetime:
    """When one more puzzle will be over in every time zone."""
    midnight = now.astimezone(_LAST_ZONE).replace(hour=0, minute=0, second=0, microsecond=0)
    return midnight + timedelta(days=1)


def finished(answers: Answers, now: datetime) -> Answers:
    return {day: word for day, word in answers.items() if day <= last_finished(now)}


def missing(known: Container[date], now: datetime) -> list[date]:
    """The finished days after the shipped history that are not `known`, oldest first."""
    count = (last_finished(now) - SHIPPED_UNTIL).days
    days = (SHIPPED_UNTIL + timedelta(days=number + 1) for number in range(count))
    return [day for day in days if day not in known]
