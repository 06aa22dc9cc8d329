"""Sort a player's costly guesses into habits, and say which cost them most.

A guess costs what it adds to the expected length of the game, beside Winnow's own choice there.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from enum import Enum, StrEnum, auto
from statistics import fmean, variance
from typing import NamedTuple

from bot.shares.grids import WON
from bot.solver.review import Review
from bot.solver.rules import Board, Word, hard_mode_fault
from bot.solver.skill import Judgement

FEWEST_GAMES = 5  # For any advice.
FEWEST_FOR_TREND = 10
_LEAST_COST = 0.02  # Guesses. A smaller difference may be only the error of the search.
_WEAK_OPENER = 0.08  # The popular good openers, such as CRANE, cost less than this.
# A habit is named if it shows in two games. Traps are rare, so one that cost this much will do.
_COSTLY_TRAP = 0.25
_LEAST_PER_GAME = 0.01


class Habit(StrEnum):
    """The values are stored."""

    OPENER = "opener"
    GREY = "grey"  # Playing a letter that had been ruled out.
    DROPPED = "dropped"  # Leaving out a green or a yellow.
    TRAP = "trap"  # Trying one of several look-alikes, where another word tells them apart.
    PROBE = "probe"  # Playing neither of the last two words.
    NONE = "none"  # A weaker word, for no reason that can be named.


class Slip(NamedTuple):
    habit: Habit
    cost: float
    row: int  # From 1.
    played: Word
    better: Word


def slips(review: Review) -> list[Slip]:
    found = []
    for row, move in enumerate(review.moves, 1):
        played, best = move.judgement.played, move.judgement.best
        cost = round(played.expected - best.expected, 3)
        if cost >= (_WEAK_OPENER if row == 1 else _LEAST_COST):
            found.append(Slip(_habit(move.judgement), cost, row, played.word, best.word))
    return found


def _habit(judged: Judgement) -> Habit:
    """A habit is named only where the better word does not share it."""
    rows, word, better = judged.earlier, judged.played.word, judged.best.word
    if not rows:
        return Habit.OPENER
    if judged.fits:
        look_alike = judged.candidates > 2 and _greens(rows) >= 2
        splits_worse = judged.played.leaves > judged.best.leaves
        return Habit.TRAP if look_alike and splits_worse else Habit.NONE
    drops, greys = hard_mode_fault(word, rows), _greys(rows)
    reuses = len(greys.intersection(word)) > len(greys.intersection(better))
    if reuses and not drops:
        return Habit.GREY
    if judged.candidates == 2 and not judged.tells_nothing:
        return Habit.PROBE
    if drops and not hard_mode_fault(better, rows):
        return Habit.DROPPED
    return Habit.GREY if reuses else Habit.NONE


def _greens(rows: Board) -> int:
    return len({place for row in rows for place, colour in enumerate(row.reply) if colour == "G"})


def _greys(rows: Board) -> set[str]:
    tiles = [tile for row in rows for tile in zip(*row, strict=True)]
    return {letter for letter, _ in tiles} - {letter for letter, colour in tiles if colour != "B"}


# From many games to advice.


class Judged(NamedTuple):
    """As much of a reviewed game as the coach needs."""

    words: Sequence[Word]
    grid: Sequence[str]
    skill: int
    luck: int | None
    slips: Sequence[Slip]


class Lesson(NamedTuple):
    habit: Habit
    per_game: float  # Guesses.
    games: int  # In which it happened.
    game: Judged  # Of the example.
    example: Slip


class Trend(Enum):
    TOO_FEW = auto()
    UNCLEAR = auto()
    BETTER = auto()
    WORSE = auto()


class Coaching(NamedTuple):
    games: Sequence[Judged]  # Oldest first.
    lessons: list[Lesson]  # At most two, the costlier first.
    trend: Trend
    skills: tuple[float, float]  # The average in the earlier half of the games, and in the later.


def coach(games: Sequence[Judged]) -> Coaching:
    """For at least `FEWEST_GAMES`, oldest first."""
    by_habit: dict[Habit, list[tuple[Slip, int]]] = defaultdict(list)
    for number, game in enumerate(games):
        for slip in game.slips:
            by_habit[slip.habit].append((slip, number))
    by_habit.pop(Habit.NONE, None)
    lessons = []
    for habit, found in by_habit.items():
        cost, times = sum(slip.cost for slip, _ in found), {n for _, n in found}
        per_game = cost / len(games)
        # A guess that won makes a poor example, however unwise it was.
        misses = [(slip, n) for slip, n in found if WON not in games[n].grid[: slip.row]]
        worst, number = max(misses or found, key=lambda it: (it[0].cost, it[1]))
        is_habit = len(times) > 1 or (habit is Habit.TRAP and cost >= _COSTLY_TRAP)
        if is_habit and per_game >= _LEAST_PER_GAME:
            lessons.append(Lesson(habit, per_game, len(times), games[number], worst))
    lessons.sort(key=lambda lesson: -lesson.per_game)
    skills = [game.skill for game in games]
    earlier, later = skills[: len(skills) // 2], skills[len(skills) // 2 :]
    return Coaching(games, lessons[:2], _trend(earlier, later), (fmean(earlier), fmean(later)))


def _trend(earlier: Sequence[int], later: Sequence[int]) -> Trend:
    """A change is claimed if chance would give one as large less than one time in twenty."""
    games = len(earlier) + len(later)
    if games < FEWEST_FOR_TREND:
        return Trend.TOO_FEW
    change = fmean(later) - fmean(earlier)
    error = math.sqrt(variance(earlier) / len(earlier) + variance(later) / len(later))
    needed = 2 + 4 / (games - 2)  # Standard errors: just above Student's t at 5%, for any size.
    if abs(change) <= max(needed * error, 1):
        return Trend.UNCLEAR
    return Trend.BETTER if change > 0 else Trend.WORSE
