from datetime import UTC, datetime

import pytest

from bot.errors import RoundError
from bot.rounds.draw import draw_daily, draw_winnable_list, pool
from bot.rounds.round import Mode, Player, Round, State
from bot.solver import Solver
from bot.solver.playout import play_all

NOW = datetime(2026, 1, 1, tzinfo=UTC)
ANN = Player(1, "Ann")
HARD = Round(1, 10, ANN.id, Mode.SOLO, "wordle", True, "proud", 3, NOW.date(), NOW)


@pytest.mark.parametrize(
    ("word", "reason"),
    [
        ("crane", "CRANE was already played"),
        ("slate", "2nd letter must be R"),
        ("zzzzz", "ZZZZZ is not an allowed word"),
        ("cranes", "CRANES has 6 letters, not 5"),
        ("!", "a word of 5 letters"),
    ],
)
def test_refused_guesses(word, reason):
    with pytest.raises(RoundError, match=reason):
        HARD.guess(ANN, "crane", NOW).guess(ANN, word, NOW)


def test_case_and_stray_spaces_do_not_matter():
    assert HARD.guess(ANN, " Pr OUD\u200b.", NOW).state is State.WON


def test_a_private_round_is_its_starters_alone():
    with pytest.raises(RoundError, match="someone else's"):
        HARD.guess(Player(2, "Bob"), "crane", NOW)


def test_the_secret_stays_out_of_logs():
    assert "proud" not in repr(HARD)


def test_a_daily_secret_repeats_only_once_the_pool_is_used_up():
    drawn = []
    for _ in range(len(pool()) + 200):
        drawn.append(draw_daily(drawn))
    assert len(set(drawn[:2301])) == len(pool()) == 2301
    assert len(set(drawn[2301:])) == 200


def test_a_matches_list_is_winnable():
    assert play_all(Solver(draw_winnable_list(), "matches")).worst <= 10
