import pytest

from bot.coach.habits import Habit, Judged, Slip, Trend, coach, slips
from bot.core.game import Game
from bot.solver.review import review
from bot.solver.rules import colours
from tests.benchmarks.coach import first_named


def game(skill=80, *found):
    return Judged(["crane"], ["GGGGG"], skill, 50, found)


def slip(habit, cost):
    return Slip(habit, cost, 1, "fuzzy", "crane")


@pytest.mark.parametrize(
    ("played", "hard", "row", "habit"),
    [
        ("fuzzy moist", False, 1, Habit.OPENER),
        ("slate sassy moist", False, 2, Habit.DROPPED),
        ("crane crock moist", False, 2, Habit.GREY),
        ("stare batch latch match hatch catch", False, 4, Habit.TRAP),
        ("least abort taint yacht gamut", False, 4, Habit.TRAP),  # CAPUT also fits.
    ],
)
def test_a_costly_guess_is_put_down_to_its_habit(played, hard, row, habit):
    words = played.split()
    reviewed = review(Game(hard=hard).solver(), [(it, colours(it, words[-1])) for it in words])
    assert {it.row: it.habit for it in slips(reviewed)}[row] is habit


def test_in_hard_mode_a_trap_is_nobodys_fault():
    words = ["stare", "batch", "latch", "match", "hatch", "catch"]
    reviewed = review(Game(hard=True).solver(), [(it, colours(it, "catch")) for it in words])
    assert Habit.TRAP not in {it.habit for it in slips(reviewed)}


@pytest.mark.parametrize("habit", [Habit.DROPPED, Habit.PROBE, None])
def test_a_planted_habit_is_named_first_and_winnow_has_none(habit):
    assert first_named(habit, seed=1, games=8) is habit


def test_the_two_costliest_are_named():
    often = [slip(Habit.OPENER, 0.1), slip(Habit.GREY, 0.3), slip(Habit.DROPPED, 0.05)]
    lessons = coach([game(80, *often)] * 2 + [game()] * 3).lessons
    assert [(it.habit, it.per_game, it.games) for it in lessons] == [
        (Habit.GREY, pytest.approx(0.12), 2),
        (Habit.OPENER, pytest.approx(0.04), 2),
    ]


@pytest.mark.parametrize(
    ("habit", "cost", "is_named"),
    [(Habit.GREY, 0.9, False), (Habit.TRAP, 0.2, False), (Habit.TRAP, 0.3, True)],
)
def test_one_slip_is_no_habit_unless_it_is_a_costly_trap(habit, cost, is_named):
    assert bool(coach([game(80, slip(habit, cost))] + [game()] * 4).lessons) is is_named


@pytest.mark.parametrize(
    ("skills", "trend"),
    [
        ([50] * 4 + [90] * 5, Trend.TOO_FEW),
        ([50, 90, 60, 80, 55, 70, 95, 60, 85, 75], Trend.UNCLEAR),
        ([50, 55, 60, 52, 58, 80, 85, 78, 90, 82], Trend.BETTER),
        ([80, 85, 78, 90, 82, 50, 55, 60, 52, 58], Trend.WORSE),
    ],
)
def test_a_trend_is_claimed_only_beyond_chance(skills, trend):
    assert coach(list(map(game, skills))).trend is trend
