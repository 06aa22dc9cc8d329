"""The leaderboard."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

PAGE_SIZE = 10
PRIOR_GAMES = 10  # Everyone is ranked as if they had also played this many average games.
SORTS = {
    "mean": "Best mean",
    "wins": "Most wins",
    "games": "Most games",
    "streak": "Longest streak",
}


class Totals(NamedTuple):
    user_id: int
    games: int
    wins: int
    score: int  # The sum of guesses, with a loss as 7.


class Standing(NamedTuple):
    place: int  # Equal players share one.
    user_id: int
    games: int
    wins: int
    mean: float
    rating: float  # The mean, pulled toward the server's.
    streak: int


class Page(NamedTuple):
    standings: list[Standing]
    own: Standing | None  # The caller's, on whichever page it is.
    number: int  # From 0.
    pages: int


def rank(
    players: Sequence[Totals], sort: str, streaks: Mapping[int, int], number: int, user_id: int
) -> Page:
    """One page of the ranking. It works on arrays, as a server may have thousands of players."""
    table = np.fromiter(chain.from_iterable(players), np.int64).reshape(-1, len(Totals._fields))
    ids, games, wins, scores = table.T
    days = np.array([streaks.get(player, 0) for player in ids.tolist()], np.int64)
    # A single division of whole numbers, so that equal ratings compare equal.
    pulled = scores * games.sum() + PRIOR_GAMES * scores.sum()
    ratings = pulled / ((games + PRIOR_GAMES) * games.sum())
    measures = {"mean": ratings, "wins": -wins, "games": -games, "streak": -days}[sort]
    order = np.lexsort((ids, -games, ratings, measures))

    def standing(index: int) -> Standing:
        place = 1 + int((measures < measures[index]).sum())
        player, played, won, score = players[index]
        rating, streak = float(ratings[index]), int(days[index])
        return Standing(place, player, played, won, score / played, rating, streak)

    pages = max(1, -(-len(players) // PAGE_SIZE))
    number = min(max(number, 0), pages - 1)
    shown = [standing(index) for index in order[number * PAGE_SIZE :][:PAGE_SIZE].tolist()]
    own = next(map(standing, np.flatnonzero(ids == user_id).tolist()), None)
    return Page(shown, own, number, pages)
