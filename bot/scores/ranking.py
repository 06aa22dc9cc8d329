"""Rank a server's players. It works on arrays, as a server may have 100,000 games."""

from collections.abc import Collection, Sequence
from datetime import date
from enum import Enum, auto
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from bot.scores.periods import Period
from bot.scores.sources import Rivals, Source

Integers = NDArray[np.int64]
Fractions = NDArray[np.float64]
Flags = NDArray[np.bool_]

PAGE_SIZE = 10
SORTS = {
    "mean": "Best average",
    "wins": "Most wins",
    "games": "Most games",
    "streak": "Current streak",
    "longest": "Longest streak",
    "skill": "Best skill in reviews",
}
STREAK_SORTS = ("streak", "longest")  # These need the games before the period too.
_MOST_PASSES, _SETTLED = 50, 0.0005  # Averages are settled once a pass moves none by this much.
# Towards its day's hardness, a score counts for at most so many times that day's median.
_MOST_TIMES_USUAL = 3
_NEVER_CAPPED = 14  # The highest loss in any game that has one.


class Scores(NamedTuple):
    """One source's games in a server. All arrays but `user_ids` have an entry for each game."""

    source: Source
    user_ids: Integers
    player: Integers  # A place in `user_ids`.
    day: Integers  # An ordinal.
    puzzle: Integers  # The same for all games with the same secret.
    value: Integers  # The score, with a loss as `source.loss`; or the skill of a reviewed game.
    helped: Flags

    @classmethod
    def of_one(cls, source: Source, games: Sequence[tuple[int, int]]) -> Self:
        """One player's, from the day and the score of each. That is enough for streaks."""
        day, value = np.array(games, np.int64).reshape(-1, 2).T
        return cls(source, np.zeros(1, np.int64), day * 0, day, day, value, day < 0)

    def where(self, chosen: Flags) -> Self:
        source, user_ids, player, day, puzzle, value, helped = self
        numbers = player[chosen], day[chosen], puzzle[chosen], value[chosen]
        return type(self)(source, user_ids, *numbers, helped[chosen])

    def between(self, first: date, last: date) -> Self:
        return self.where((first.toordinal() <= self.day) & (self.day <= last.toordinal()))

    @property
    def won(self) -> Flags:
        """With help or without."""
        return self.value < self.source.loss

    @property
    def cost(self) -> Integers:
        """The score as it counts: help adds one guess, up to a loss."""
        return np.minimum(self.value + self.helped, self.source.loss)

    def per_player(self, amounts: Fractions | Flags | Integers | None = None) -> Fractions:
        """The sum of `amounts` for each player, or else how many games they have."""
        return np.bincount(self.player, amounts, len(self.user_ids)).astype(np.float64)

    def average(self, amounts: Fractions | Integers) -> Fractions:
        return self.per_player(amounts) / np.maximum(self.per_player(), 1)


# The figures that players are ranked by. Each has an entry for each of `Games.user_ids`.


def adjusted_average(games: Scores) -> Fractions:
    """Each player's average, with the hardness of each day taken off that day's score.

    A day's hardness is how far its players were above their own averages. Say that Ann averages 4
    and Bob 3, and on Monday they take 5 and 5. They are 3 over in all, which makes Monday 1 guess
    hard: the sum is shared among one more than its players, so that few scores prove little. Those
    who play the same days keep their plain averages.
    """
    cost = games.cost
    if games.source.rivals is Rivals.NOBODY or not cost.size:
        return games.average(cost)
    _, puzzle, players = np.unique(games.puzzle, return_inverse=True, return_counts=True)
    capped = _capped(cost, puzzle, players)
    average = games.average(capped)
    played = np.maximum(games.per_player(), 1)
    for _ in range(_MOST_PASSES):  # Each of the two depends on the other.
        hardness = np.bincount(puzzle, capped - average[games.player]) / (players + 1)
        hardness -= hardness.mean()  # So whoever plays every day keeps their plain average.
        before, average = average, games.per_player(capped - hardness[puzzle]) / played
        if np.abs(average - before).max() < _SETTLED:
            break
    average = games.average(cost - hardness[puzzle])
    return np.clip(average, games.source.scoring.best, games.source.loss)


def _capped(cost: Integers, puzzle: Integers, players: Integers) -> Integers:
    """The scores as they count towards hardness: a timer left running says nothing of its day.

    `puzzle` numbers the puzzles from 0, and `players` is how many scores each has.
    """
    if cost.max() <= _NEVER_CAPPED:
        return cost
    in_order = cost[np.lexsort((cost, puzzle))]
    of_day = in_order[players.cumsum() - players + (players - 1) // 2]  # Each day's median.
    usual = np.maximum(np.where(players > 1, of_day, 0), int(np.median(cost)))
    most: Integers = np.maximum(_MOST_TIMES_USUAL * usual, _NEVER_CAPPED)[puzzle]
    return np.minimum(cost, most)


def best_score(games: Scores) -> Fractions:
    """Without help. For a player who always had help, it is their best with that."""
    always_helped = games.per_player(~games.helped) == 0
    own = games.where(~games.helped | always_helped[games.player])
    best = np.full(len(games.user_ids), games.source.loss)
    np.minimum.at(best, own.player, own.value)
    return best.astype(np.float64)


def streaks(games: Scores, period: Period, today: date) -> tuple[Fractions, Fractions]:
    """Days in a row with a win: at the period's end, and the most reached within it.

    In a period that is not over, a streak lasts until today is played, and takes in the games of
    a player whose date is ahead.
    """
    is_over = period.last < today
    games = games.between(date.min, period.last if is_over else date.max)
    stride = date.max.toordinal() + 2  # So that no run of days passes from a player to the next.
    won = np.unique((games.player * stride + games.day)[games.won])
    player, day = np.divmod(won, stride)
    index = np.arange(len(won))
    length = index + 1 - np.maximum.accumulate(index * (np.diff(won, prepend=-2) > 1))

    last_needed = period.last.toordinal() if is_over else today.toordinal() - 1
    must_reach = np.full(len(games.user_ids), last_needed)
    np.maximum.at(must_reach, games.player, games.day)
    current, longest = np.zeros((2, len(games.user_ids)))
    alive, within = day == must_reach[player], day >= period.first.toordinal()
    current[player[alive]] = length[alive]
    np.maximum.at(longest, player[within], length[within].astype(np.float64))
    return current, longest


# The leaderboard: who is on it, and in what order.


class Measure(Enum):
    """What a leaderboard's one figure is."""

    AVERAGE = auto()
    SCORE = auto()  # On one day's puzzle.
    BEST = auto()
    WINS = auto()
    GAMES = auto()
    STREAK = auto()
    LONGEST = auto()
    SKILL = auto()


SCORES = (Measure.SCORE, Measure.BEST)  # Of a single game.
_COUNTS = (Measure.WINS, Measure.GAMES, Measure.STREAK, Measure.LONGEST)


class Standing(NamedTuple):
    place: int | None  # Equal players share one. None with too few games, or a count of 0.
    user_id: int
    figure: float
    games: int
    unhelped: int  # Of those games.


class Ranking(NamedTuple):
    source: Source
    measure: Measure
    needed: int  # Unhelped games, for a place.
    standings: list[Standing]  # Those with a place, best first, and then the others.

    @property
    def placed(self) -> list[Standing]:
        return [standing for standing in self.standings if standing.place]

    def is_loss(self, standing: Standing) -> bool:
        """A lost game is in order below the wins, but is given no medal or place."""
        return self.measure in SCORES and standing.figure >= self.source.loss

    def of(self, user_id: int) -> Standing | None:
        return next((standing for standing in self.standings if standing.user_id == user_id), None)


def _figures(games: Scores, sort: str, period: Period, today: date) -> tuple[Measure, Fractions]:
    if sort in STREAK_SORTS:
        current, longest = streaks(games, period, today)
        return (Measure.STREAK, current) if sort == "streak" else (Measure.LONGEST, longest)
    games, source = games.between(period.first, period.last), games.source
    if sort == "wins":
        return Measure.WINS, games.per_player(games.won)
    if sort == "games":
        return Measure.GAMES, games.per_player()
    if sort == "skill":
        return Measure.SKILL, games.average(games.value).round()
    if source.rivals is Rivals.SAME_GAME:
        return Measure.BEST, best_score(games)
    if source.daily and period.is_one_day:
        return Measure.SCORE, best_score(games)
    # Those who are equal as shown are equal.
    return Measure.AVERAGE, adjusted_average(games).round(source.scoring.decimals)


def rank(
    games: Scores, sort: str, period: Period, today: date, departed: Collection[int] = ()
) -> Ranking:
    """Those who have left are not on it, but their games still show how hard each day was."""
    measure, figures = _figures(games, sort, period, today)
    in_period, ids = games.between(period.first, period.last), games.user_ids
    played, unhelped = in_period.per_player(), in_period.per_player(~in_period.helped)
    needed = 1 if measure is Measure.BEST else period.needed
    has_streak = (figures > 0) & (measure is Measure.STREAK)  # It lasts until today is played.
    listed = ((played > 0) | has_streak) & ~np.isin(ids, list(departed))
    placed = listed & (unhelped >= needed) & ((figures > 0) | (measure not in _COUNTS))
    key = figures if measure in (Measure.AVERAGE, *SCORES) else -figures
    places = 1 + np.searchsorted(np.sort(key[placed]), key)
    order = np.lexsort((ids, -played, key, ~placed))
    order = order[listed[order]]
    columns = (places * placed, ids, figures, played.astype(int), unhelped.astype(int))
    rows = zip(*(column[order].tolist() for column in columns), strict=True)
    standings = [Standing(place or None, *rest) for place, *rest in rows]
    return Ranking(games.source, measure, needed, standings)
