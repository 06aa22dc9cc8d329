"""The leaderboard."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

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


def rank(players: Sequence[Totals], sort: str, streaks: Mapping[int, int]) -> list[Standing]:
    all_games, all_score = sum(p.games for p in players), sum(p.score for p in players)

    def rating(player: Totals) -> float:
        # A single division of whole numbers, so that equal ratings compare equal.
        pulled = player.score * all_games + PRIOR_GAMES * all_score
        return pulled / ((player.games + PRIOR_GAMES) * all_games)

    measures: dict[str, Callable[[Totals], float]] = {
        "mean": rating,
        "wins": lambda player: -player.wins,
        "games": lambda player: -player.games,
        "streak": lambda player: -streaks.get(player.user_id, 0),
    }
    ordered = sorted((measures[sort](p), rating(p), -p.games, p) for p in players)
    standings: list[Standing] = []
    place, above = 0, None
    for position, (measure, pulled, _, (user_id, games, wins, score)) in enumerate(ordered, 1):
        if measure != above:
            place, above = position, measure
        streak = streaks.get(user_id, 0)
        standings.append(Standing(place, user_id, games, wins, score / games, pulled, streak))
    return standings


class Page(NamedTuple):
    standings: list[Standing]
    own: Standing | None  # The caller's, on whichever page it is.
    number: int  # From 0.
    pages: int


def paginate(standings: list[Standing], number: int, user_id: int) -> Page:
    pages = max(1, -(-len(standings) // PAGE_SIZE))
    number = min(max(number, 0), pages - 1)
    own = next((standing for standing in standings if standing.user_id == user_id), None)
    return Page(standings[number * PAGE_SIZE :][:PAGE_SIZE], own, number, pages)
