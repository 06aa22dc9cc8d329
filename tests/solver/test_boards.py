import itertools
from collections import defaultdict
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.solver import ContradictionError, Solver, SolverError, WordList, book, is_offensive
from bot.solver.playout import Tally, play_turns
from bot.solver.rules import colours
from bot.solver.trials import drawn_secrets, play_games
from bot.solver.vocabulary import read
from tests.boards import SECRETS, turns
from tests.examples import random_words

small_words = st.text("abcd", min_size=3, max_size=3)


def wasted(boards, left):
    """Rows that tell nothing, and leave `left` guesses."""
    return [("zzz", ["BBB"] * boards)] * (5 + boards - left)


def played_on(solver, rows, secrets):
    """The guesses that the solver adds to `rows`."""
    guesses = [guess for guess, _ in rows]
    while guess := solver.advise(turns(secrets, guesses)).guess:
        assert guess not in guesses
        guesses.append(guess)
    return guesses[len(rows) :]


def test_a_quordle_with_one_board_solved():
    advice = Solver(word_list="classic", boards=4).advise(
        [
            ("slate", ["BYBBB", "GGGGG", "BBBBY", "YBBBB"]),
            ("round", ["BGBBB", None, "BBYBB", "BBBBB"]),
        ]
    )

    def fitting(name, *replies):
        return sum((colours("slate", it), colours("round", it)) == replies for it in read(name))

    first, solved, third, fourth = advice.boards
    assert (solved.solved_in, solved.candidates) == (1, ("slate",))
    assert first.remaining == fitting("classic", "BYBBB", "BGBBB")
    assert (third.widened, third.remaining) == (True, fitting("allowed", "BBBBY", "BBYBB"))
    assert fourth.remaining == fitting("classic", "YBBBB", "BBBBB")
    assert advice.remaining == first.remaining + third.remaining + fourth.remaining
    assert (advice.guess in read("allowed"), advice.win_chance) == (True, 1)
    assert 3 < advice.expected < 5


def test_there_is_no_guess_once_every_board_is_solved():
    solver = Solver("classic", boards=2)
    assert solver.advise(turns(SECRETS[:2], SECRETS[:1])).guess
    assert solver.advise(turns(SECRETS[:2], SECRETS[:2])).guess is None


def exhaustive(words, boards, left):
    """(Chance of a loss, mean guesses) under the best play, by trying everything."""

    @cache
    def cost(games, left):
        """A game is the secrets still to be found, with None for each that has been."""
        if not any(games[0]):
            return 0, 0
        if not left:
            return len(games), 0
        options = []
        for guess in words.guesses:
            parts = defaultdict(list)
            for game in games:
                replies = tuple(secret and colours(guess, secret) for secret in game)
                parts[replies].append(tuple(None if it == guess else it for it in game))
            below = [cost(tuple(part), left - 1) for part in parts.values()]
            options.append((sum(c[0] for c in below), len(games) + sum(c[1] for c in below)))
        return min(options)

    games = tuple(itertools.permutations(words.secrets, boards))
    return tuple(total / len(games) for total in cost(games, left))


@settings(max_examples=25)
@given(
    st.lists(small_words, min_size=4, max_size=6, unique=True),
    st.lists(small_words, max_size=3),
    st.sampled_from([2, 2, 4]),
    st.integers(0, 2),
)
def test_the_search_agrees_with_trying_everything(secrets, others, boards, spare):
    words = WordList("own", dict.fromkeys(secrets[: 8 - boards], 1), [*others, "zzz"])
    solver, rows = Solver(words, boards=boards), wasted(boards, boards + spare)
    lost, mean = exhaustive(words, boards, boards + spare)
    games = itertools.permutations(words.secrets, boards)
    lengths = [len(played_on(solver, rows, game)) for game in games]
    assert solver.advise(rows).win_chance == pytest.approx(1 - lost)
    assert sum(n > boards + spare for n in lengths) / len(lengths) == pytest.approx(lost)
    if not lost:
        assert solver.advise(rows).expected == pytest.approx(mean)
        assert sum(lengths) / len(lengths) == pytest.approx(mean)


def test_a_sure_win_comes_before_a_quick_one():
    weights = {"bat": 60, "cat": 1, "hat": 1, "mud": 60, "rud": 1, "sud": 1}
    solver = Solver(WordList("own", weights, ["bcm", "hrz", "qqq", "cmr"]), boards=2)

    def advice(left):
        return solver.advise([("qqq", ["BBB"] * 2)] * (6 - left) + [("hat", ["BGG", "BBB"])])

    assert (advice(5).guess in ("bat", "mud"), advice(5).win_chance) == (True, 1)
    assert (advice(3).guess, advice(3).win_chance) == ("cmr", 1)
    assert advice(3).expected > advice(5).expected


@settings(max_examples=40)
@given(st.lists(small_words, min_size=1, max_size=30), st.sampled_from([2, 4, 8]), st.data())
def test_any_game_is_finished_even_if_boards_share_a_secret(words, boards, data):
    secrets = data.draw(st.lists(st.sampled_from(words), min_size=boards, max_size=boards))
    assert set(secrets) <= set(played_on(Solver(words, boards=boards), [], secrets))


@pytest.mark.parametrize(("boards", "games", "mean"), [(2, 30, 5.0), (4, 8, 7.3), (8, 3, 11.5)])
def test_classic_games_are_won_with_familiar_words(boards, games, mean):
    solver, lengths = Solver("classic", familiar=True, boards=boards), []
    for secrets in drawn_secrets(solver, games, seed=1):
        guesses = {turn.guess for turn in play_turns(solver, secrets)}
        assert guesses <= {*read("likely"), *read("classic")}
        assert not any(map(is_offensive, guesses - set(secrets)))
        lengths.append(len(guesses))
    assert max(lengths) <= solver.limit == 5 + boards
    assert sum(lengths) / games < mean


def test_the_same_rows_get_the_same_advice_from_any_solver():
    rows = turns(SECRETS[:4], ["fuzzy"])
    assert Solver("classic", boards=4).advise(rows) == Solver("classic", boards=4).advise(rows)


def test_a_board_with_one_word_left_is_solved_first():
    advice = Solver("classic", boards=2).advise(turns(["lathe", "puppy"], ["latte"]))
    assert (advice.guess, advice.chance) == ("lathe", 1)


def test_only_the_board_whose_secret_is_off_the_list_widens():
    solver, secrets = Solver("classic", familiar=True, boards=2), ["kefir", "puppy"]
    advice = solver.advise(turns(secrets, ["refit", "skier"]))
    assert [board.widened for board in advice.boards] == [True, False]
    assert set(secrets) <= set(played_on(solver, turns(secrets, ["refit", "skier"]), secrets))


def test_advice_goes_on_when_too_few_guesses_are_left():
    solver, words = Solver(["abc", "abd", "bad", "zzz"], boards=2), ["abd", "bad"]
    assert solver.advise(wasted(2, left=1)).win_chance == 0
    assert set(words) <= set(played_on(solver, wasted(2, left=1), words))


def test_a_list_too_wide_for_one_table_is_still_won():
    words = random_words(Random(4), 20_000, 8)
    assert len(play_turns(Solver(words, boards=4), words[123:127])) <= 9


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"boards": 3}, "1, 2, 4 or 8 boards"),
        ({"boards": 2, "hard": True}, "Hard mode is for one board"),
        ({"boards": 2, "adversary": True}, "Absurdle is played on one board"),
        ({"boards": 2, "rules": "counts"}, "Mastermind is played on one board"),
        ({"boards": 2, "strategy": "entropy"}, "entropy strategy is only for one board"),
    ],
)
def test_games_that_cannot_be_played_are_refused(options, cause):
    with pytest.raises(SolverError, match=cause):
        Solver("classic", **options)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([("slate", "BBBBB")], "Row 1 has 1 result, but the game has 2 boards"),
        ([("slate", ["BBBBB", None])], "Row 1, board 2: its result is missing"),
        ([("slate", ["GGGGG", "BBBBB"]), ("round", ["BBBBB"] * 2)], "solved in row 1"),
    ],
)
def test_a_bad_row_is_named(rows, cause):
    with pytest.raises(SolverError, match=cause):
        Solver("classic", boards=2).advise(rows)


def test_an_impossible_board_is_named():
    with pytest.raises(ContradictionError, match=r"^Board 2: "):
        Solver("classic", boards=2).advise([("slate", ["BBBBB", "GGGGY"])])


@pytest.mark.parametrize("start", list(book.starts_of_boards()), ids=book.title)
def test_the_opener_comes_from_the_book(start):
    advice = Solver("classic", familiar=start.familiar, boards=start.boards).advise()
    assert (advice.guess, advice.expected) == book.look_up(start)[:2]


def test_drawn_games_repeat_and_have_different_secrets():
    solver = Solver(["abc", "abd", "bad", "cab", "dab"], boards=4)
    games = list(drawn_secrets(solver, 20, seed=0))
    assert games == list(drawn_secrets(solver, 20, seed=0))
    assert games != list(drawn_secrets(solver, 20, seed=1))
    assert {len(set(game)) for game in games} == {4}


def test_lost_games_are_played_out_and_counted():
    words = [letter + "xx" for letter in "abcdefghi"]  # Each guess rules out only itself.
    tally = play_games(Solver(words, boards=2), list(itertools.combinations(words, 2)))
    assert (tally.games, tally.worst, tally.losses) == (36, 9, 7 + 8)


def test_the_standard_error():
    assert Tally({4: 2, 6: 2}, 7, 5).standard_error == pytest.approx((4 / 3) ** 0.5 / 2)
    assert Tally({4: 1}, 7, 4).standard_error == 0
