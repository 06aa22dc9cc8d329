from collections import Counter
from datetime import date, timedelta
from functools import partial
from random import Random

import numba
import numpy as np
import pytest

from bot.solver import Solver, SolverError, WordList
from bot.solver.backtest import known_on, play_days
from bot.solver.history import SHIPPED_UNTIL, nyt_weights, shipped
from bot.solver.kernels import shortlist
from bot.solver.playout import play, play_all
from bot.solver.vocabulary import best_first, read

UNUSED = Random(0).sample(sorted(set(read("classic")) - shipped()), 770)


def weight(solver, word):
    return solver.words.weights[solver.words.numbers[word]]


def test_the_shipped_history_has_an_answer_for_each_day():
    assert len(shipped()) == (SHIPPED_UNTIL - date(2021, 6, 19)).days + 1


def test_nyt_weights():
    weights = Counter(Solver().words.weights.tolist())
    assert weights == {64: 85, 36: 533, 20: 80, 8: 62, 3: 586, 1: 1822}


def test_a_history_takes_the_place_of_the_shipped_one():
    solver = Solver(history=[" CIGAR", "rebut", ""])
    assert [weight(solver, word) for word in ("cigar", "rebut", "about")] == [1, 1, 64]
    assert weight(Solver(), "about") == 1
    assert Solver(history=read("past")).advise() == Solver().advise()


@pytest.mark.parametrize("left", [400, 5, 1, 0])
def test_the_opener_stays_and_every_word_is_won_as_unused_answers_run_out(left):
    solver = Solver(history=[*shipped(), *UNUSED[left:]])
    advice, tally = solver.advise(), play_all(solver, threads=2)
    assert (advice.guess, tally.losses) == ("slate", 0)
    assert advice.expected == pytest.approx(tally.weighted_mean, abs=0.02)


def test_no_history_changes_the_opener_of_any_game():
    for options in ({"hard": True}, {"rules": "counts"}):
        assert Solver(history=[], **options).advise().guess == Solver(**options).advise().guess


@pytest.mark.parametrize("secret", ["cigar", "zzyzx", "tacos", "khoum"])
def test_past_answers_and_words_on_no_list_stay_possible(secret):
    rows = play(Solver(history=[*shipped(), "zzyzx"]), secret)
    assert rows[-1].guess == secret


@pytest.mark.parametrize(
    ("history", "message"),
    [("cigar", "must be a list"), (["cigars"], "CIGARS in the history"), (["café!"], "A to Z")],
)
def test_a_bad_history_is_named(history, message):
    with pytest.raises(SolverError, match=message):
        Solver(history=history)


def test_a_reweighted_list_is_the_one_that_would_be_made_afresh():
    history = frozenset([*UNUSED[:300], "khoum", "zzyzx"])
    quick, fresh = (
        Solver(history=history).words,
        WordList("nyt", nyt_weights(history), best_first()),
    )
    np.testing.assert_equal(vars(quick), vars(fresh))


def test_weights_too_large_for_the_kernels_are_scaled():
    words = WordList("own", {"bat": 3200, "cat": 800, "hat": 1})
    assert words.weights.tolist() == [64, 16, 1]


def test_the_kernels_sums_hold_the_largest_weights():
    # The worst case: as many candidates as are compared in pairs, all with the same reply.
    table, rows = np.ones((shortlist._FEW, 1), np.uint8), np.arange(shortlist._FEW)
    tally = numba.njit(shortlist._tally)  # As plain Python it would count in other types.
    _, crowding = tally(table, rows, np.full(rows.size, shortlist.MAX_WEIGHT))
    assert crowding[0] == shortlist.MAX_WEIGHT * sum(map(shortlist._crowding, rows))


def test_a_day_is_played_knowing_the_answers_up_to_two_days_before():
    words = ["cigar", "rebut", *UNUSED[:4]]  # The first two are dated within the shipped history.
    answers = {SHIPPED_UNTIL + timedelta(days=n - 1): word for n, word in enumerate(words)}
    for number, day in enumerate(answers):
        assert known_on(day, answers) & set(words) == set(words[: max(number - 1, 0)])
    assert known_on(max(answers), answers, until=SHIPPED_UNTIL) == shipped()


def test_a_back_test_counts_what_advice_would_take_and_loses_an_unknown_word():
    answers = {date(2026, 1, 1): UNUSED[0], date(2026, 1, 9): "zzyzx"}
    tally = play_days(partial(Solver, "nyt"), answers, "slate")
    assert tally.distribution == {len(play(Solver(), UNUSED[0])): 1, 7: 1}
