"""One player's card."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from statistics import fmean
from typing import NamedTuple

from bot.scores.periods import Period, period_of
from bot.scores.ranking import Ranking, Scores, streaks
from bot.scores.sources import Rivals, Source


class CardResult(NamedTuple):
    """As much of a result as a card needs."""

    puzzle: int  # As in `Games`.
    day: int  # An ordinal.
    score: int
    cost: int  # With the guess that help adds.
    late: bool
    hard: bool
    winnow: int | None  # Its score on the same secret, if it has played that.


class Marks(NamedTuple):
    """Of a reviewed game."""

    day: int  # An ordinal.
    skill: int
    luck: int | None


class HeadToHead(NamedTuple):
    """Against one rival."""

    won: int
    drawn: int
    lost: int

    @classmethod
    def of(cls, pairs: Iterable[tuple[int, int]]) -> "HeadToHead":
        """From the player's score and the rival's, in each game."""
        signs = Counter((own < other) - (own > other) for own, other in pairs)
        return cls(signs[1], signs[0], signs[-1])


class Streaks(NamedTuple):
    current: int
    longest: int


@dataclass(frozen=True)
class Card:
    user_id: int
    source: Source
    period: Period
    today: date
    ever: Sequence[CardResult]  # The period narrows everything but the streaks and the calendar.
    ranking: Ranking | None = None  # Of the server.
    rival: Sequence[CardResult] = ()  # The games of whoever is looking at another's card.
    reviews: Sequence[Marks] = ()

    @property
    def games(self) -> list[CardResult]:
        first, last = self.period.first.toordinal(), self.period.last.toordinal()
        return [game for game in self.ever if first <= game.day <= last]

    @property
    def ranked(self) -> list[CardResult]:
        return [game for game in self.games if not game.late]

    @property
    def average(self) -> float:
        """Of the games on the leaderboard, so that the two agree. With none, of the late ones."""
        return fmean(game.cost for game in self.ranked or self.games)

    @property
    def win_rate(self) -> float:
        return fmean(game.score < self.source.loss for game in self.games)

    @property
    def distribution(self) -> Counter[int]:
        return Counter(game.score for game in self.games)

    @property
    def streaks(self) -> Streaks:
        games = Scores.of_one(self.source, [(it.day, it.score) for it in self.ever if not it.late])
        current, longest = streaks(games, period_of("all", self.today), self.today)
        return Streaks(int(current[0]), int(longest[0]))

    @property
    def against_winnow(self) -> HeadToHead:
        return HeadToHead.of((game.cost, game.winnow) for game in self.ranked if game.winnow)

    @property
    def against_rival(self) -> HeadToHead:
        if self.source.rivals not in (Rivals.SAME_DAY, Rivals.SAME_ROUND):
            return HeadToHead(0, 0, 0)
        theirs = {game.puzzle: game.cost for game in self.rival if not game.late}
        return HeadToHead.of(
            (it.cost, theirs[it.puzzle]) for it in self.ranked if it.puzzle in theirs
        )
