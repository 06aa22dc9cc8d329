"""Which leaderboard or card is wanted, as the numbers in a button's id."""

from datetime import date

from bot.errors import WinnowError
from bot.scores.periods import PERIODS
from bot.scores.ranking import SORTS
from bot.scores.sources import BY_NUMBER, Source
from bot.scores.stats_service import Query
from cogs.shared.actions import Button
from cogs.stats import ids


def period_number(period: str | date) -> int:
    return period.toordinal() if isinstance(period, date) else list(PERIODS).index(period)


def sort_number(sort: str) -> int:
    return list(SORTS).index(sort)


def source_numbered(number: int) -> Source:
    if number not in BY_NUMBER:
        raise WinnowError("That game is no longer tracked. /stats has the others.")
    return BY_NUMBER[number]


def query_of(period: int, source: int, sort: int = 0, page: int = 0) -> Query:
    """A `source` of 0 is the usual one."""
    which = list(PERIODS)[period] if period < len(PERIODS) else date.fromordinal(period)
    return Query(which, source_numbered(source).name if source else None, list(SORTS)[sort], page)


def open_board(period: str | date = Query.period, source: int = 0) -> Button:
    """It answers in a new, private message."""
    return ids.stats_open(period_number(period), source).button("Leaderboard")


def open_card(period: str | date = Query.period, source: int = 0) -> Button:
    return ids.stats_flip(1, period_number(period), source).button("My card")


def back_to_board(period: str | date, source: int) -> Button:
    return ids.stats_flip(0, period_number(period), source).button("Leaderboard")
