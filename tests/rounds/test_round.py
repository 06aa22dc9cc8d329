import secrets
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from bot.core.game import Game
from bot.core.player import Player
from bot.errors import RoundError
from bot.rounds.modes import SOLO
from bot.rounds.round import Round, State
from bot.rounds.setup import draw, draw_daily, pool, with_short_list
from bot.solver import Solver, is_offensive
from bot.solver.playout import play_all
from bot.solver.words import own, read
from tests.examples import MISSES

NOW = datetime(2026, 1, 1, tzinfo=UTC)
ANN = Player(1, "Ann")
HARD = Round(
    guild_id=1,
    channel_id=10,
    starter=ANN,
    began=NOW,
    mode=SOLO,
    game=Game(word_list="classic", hard=True),
    secrets=("proud",),
    day=NOW.date(),
    touched=NOW,
)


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
    words, drawn = pool(HARD.game)[:100], ["from", "another", "list"]
    for _ in range(150):
        drawn.append(draw_daily(words, drawn))
    assert (len(set(drawn[3:103])), len(set(drawn[103:]))) == (100, 50)
    assert len(pool(HARD.game)) == 2298


def test_each_board_gets_a_secret_of_its_own():
    game = Game(boards=4).with_words(own(MISSES[:4]))
    assert sorted(draw(game)) == sorted(MISSES[:4])


def test_a_matches_list_that_cannot_be_won_is_drawn_again(monkeypatch):
    # Each guess among these rules out only itself, so eleven of them cannot be won in ten.
    hopeless = [f"{letter}ight" for letter in "befhlmnrstw"]
    draws = iter([hopeless, ["crane", "moist"]])
    monkeypatch.setattr(secrets.SystemRandom, "sample", lambda *_: next(draws))
    assert play_all(Solver(hopeless, "matches")).losses == 1
    assert list(with_short_list(Game(rules_name="matches")).words.secrets) == ["crane", "moist"]


def test_a_list_whose_words_are_all_alike_is_cut_until_it_can_be_won():
    alike = own(f"{letter}ight" for letter in "befhlmnrstw")
    assert len(with_short_list(Game(rules_name="matches").with_words(alike)).words.secrets) == 10


def test_a_round_of_two_boards_is_won_when_both_are():
    dordle = replace(HARD, game=Game(word_list="classic", boards=2), secrets=("proud", "crane"))
    half = dordle.guess(ANN, "crane", NOW).guess(ANN, "cloud", NOW)
    assert [turn.replies for turn in half.turns] == [("BGBBB", "GGGGG"), ("BBGGG", None)]
    assert (half.state, half.guess(ANN, "proud", NOW).state) == (State.OPEN, State.WON)
    for word in MISSES[:5]:
        assert half.is_open
        half = half.guess(ANN, word, NOW)
    assert (len(half.turns), half.state) == (7, State.LOST)


@pytest.mark.parametrize("on_list", ["classic", "nyt", "all", "own"])
def test_no_list_offers_an_offensive_secret(on_list):
    game = Game(word_list=on_list) if on_list != "own" else Game().with_words(own(read("classic")))
    assert not any(map(is_offensive, pool(game)))
    assert any(map(is_offensive, game.words.secrets))  # Or there would be nothing to keep out.
