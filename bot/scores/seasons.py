"""Each calendar month is a season, whose champion is the first on its leaderboard."""

from collections.abc import Iterator
from datetime import date, datetime
from typing import NamedTuple

import numpy as np

from bot.core.time_zones import DAY
from bot.history.days import last_finished
from bot.scores.periods import period_of
from bot.scores.ranking import Ranking, Scores, rank


class Season(NamedTuple):
    month: date  # Its first day.
    ranking: Ranking

    @property
    def title(self) -> str:
        return f"{self.month:%B %Y}"


def last_closed(today: date, now: datetime) -> date:
    """The first day of the latest month whose last scores are in.

    Shares count until their puzzle is over everywhere, and a recap may come all the next day.
    """
    settled = min(last_finished(now), today - 2 * DAY)
    return period_of("last-month", settled + DAY).first


def season(games: Scores, month: date) -> Season | None:
    """None if nobody played enough. A champion stays one after leaving the server."""
    period = period_of("month", month)
    ranking = rank(games.between(period.first, period.last), "mean", period, period.last + DAY)
    return Season(month, ranking) if ranking.placed else None


def seasons(games: Scores, until: date) -> Iterator[Season]:
    """Latest first."""
    months = {date.fromordinal(day).replace(day=1) for day in np.unique(games.day).tolist()}
    for month in sorted(months, reverse=True):
        if month <= until and (found := season(games, month)):
            yield found
