"""What there is to say about a day's play, and about a week's or a season's."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import NamedTuple

from bot.coach.reviewed import Highlight
from bot.core.time_zones import DAY
from bot.scores.periods import period_of
from bot.scores.ranking import Ranking, Scores, Standing, rank
from bot.scores.rival import Match
from bot.scores.seasons import Season
from bot.scores.sources import Source

_USUAL_DAYS = 30
_FEWEST_TO_JUDGE, _FEWEST_USUAL = 2, 6  # Games of the day, and of the days before it.


class Day(NamedTuple):
    source: Source
    day: date
    played: list[Standing]  # Best first. Each one's figure is their score.
    mean: float | None  # Of the games without help, if there are enough.
    usual: float | None  # The same for the days before.
    streaks: list[Standing]  # Those that are still going, the longest first.

    @property
    def milestones(self) -> list[Standing]:
        return [standing for standing in self.streaks if is_milestone(round(standing.figure))]


class News(NamedTuple):
    day: date  # Of the post.
    days: Sequence[Day]  # The first is given in full.
    week: Ranking | None = None
    seasons: Sequence[Season] = ()  # That have just closed. The first gets the chart.
    match: Match | None = None  # Of the Wordle.
    highlights: Sequence[Highlight] = ()

    @property
    def players(self) -> list[int]:
        """Those whom it may name, the likeliest first."""
        rankings = filter(None, [*(season.ranking for season in self.seasons), self.week])
        leaders = [standing.user_id for ranking in rankings for standing in ranking.placed[:10]]
        days = [standing.user_id for day in self.days for standing in day.played]
        return list(dict.fromkeys([*leaders, *days]))


def is_milestone(days: int) -> bool:
    return days in (7, 30, 50) or days % 100 == 0 or days % 365 == 0


def sum_up_day(games: Scores, day: date, departed: Collection[int]) -> Day | None:
    period, of_day = period_of(day, day), games.between(day, day)
    played = rank(of_day, "mean", period, day + DAY, departed).standings
    if not played:
        return None

    def mean(some: Scores, fewest: int) -> float | None:
        scores = some.value[~some.helped]
        return float(scores.mean()) if scores.size >= fewest else None

    before = games.between(day - _USUAL_DAYS * DAY, day - DAY)
    streaks = rank(games, "streak", period, day + DAY, departed).standings
    going = sorted((it for it in streaks if it.figure > 1), key=lambda it: -it.figure)
    played.sort(key=lambda standing: standing.figure)
    return Day(
        games.source,
        day,
        played,
        mean(of_day, _FEWEST_TO_JUDGE),
        mean(before, _FEWEST_USUAL),
        going,
    )


def sum_up_week(games: Scores, today: date, departed: Collection[int]) -> Ranking | None:
    """Of the week before today's, by the same ranking as /stats. One player makes no contest."""
    ranking = rank(games, "mean", period_of("last-week", today), today, departed)
    return ranking if ranking.placed and len(ranking.standings) > 1 else None
