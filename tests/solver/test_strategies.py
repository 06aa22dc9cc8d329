from collections import Counter

import pytest

from bot.solver import RULES, Solver
from bot.solver.playout import play, play_all
from tests.examples import GUESS_THE_WORD, MASTERMIND


def test_minimax_on_mastermind_is_knuths_strategy():
    solver = Solver(MASTERMIND, "counts", strategy="minimax")
    tally = play_all(solver)
    assert (solver.advise().guess, tally.total, tally.worst) == ("aabb", 5801, 5)


@pytest.mark.parametrize(
    ("strategy", "total", "losses"),
    [("entropy", 7915, 0), ("minimax", 8214, 0), ("worst-count", 8432, 12)],
)
def test_published_totals(strategy, total, losses):
    tally = play_all(Solver("classic", strategy=strategy), threads=2)
    assert (tally.total, tally.losses) == (total, losses)


def test_worst_count_opens_with_crate():
    solver = Solver("classic", strategy="worst-count")
    guess = solver.advise().guess
    groups = Counter(RULES["counts"].score(guess, secret) for secret in solver.words.secrets)
    assert (guess, max(groups.values())) == ("crate", 453)


def test_random_is_a_candidate_that_depends_on_the_rows_alone():
    rows = [("crane", "BYBGB")]
    one, other = (Solver(strategy="random").advise(rows) for _ in range(2))
    assert one == other
    assert RULES["wordle"].score("crane", one.guess) == "BYBGB"


def test_alternate_switches_ends_after_a_zero():
    solver = Solver(GUESS_THE_WORD.split(), "matches", strategy="alternate")
    played = [row.guess for row in play(solver, "pcldos")]
    assert played == ["buyeia", "ycbfps", "rcbbps", "pcldos"]
    assert solver.advise([("ycbfps", "2")]).candidates == ("pcldos",)
    assert play_all(solver).games == 12
