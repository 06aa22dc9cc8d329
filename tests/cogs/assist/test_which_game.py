"""Which game a paste is of, and whether it continues the open board."""

import random
import re

import pytest

from bot.solver.rules import colours
from bot.solver.words import read
from tests.boards import SECRETS, side_by_side, turns
from tests.cogs.world import answer, filled_in, labels, more, press, row, suggestion, use, words_on
from tests.examples import emoji
from tests.screenshots.drawing import play, screenshot

PICTURE = "a.png", screenshot(play("moist", "crane", "build"))
WORDLE = "New York Times words"
OTHER_BOARDS = [
    {"game": "absurdle"},
    {"game": "absurdle", "grid": row("crane", "react")},
    {"game": "mastermind", "grid": "crane 1,1"},
    {"game": "quordle"},
    {"grid": side_by_side(turns(SECRETS[:4], ["adieu", "fuzzy"]))},
    {"list": "cat dog"},
    {"list": "adieu crane build moist", "grid": row("adieu")},
]


def bare(secret, *words):
    return " ".join(emoji(colours(word, secret)) for word in words)


async def test_any_bare_grid_of_an_unfinished_game_gets_a_guess_at_once(world):
    draw, words = random.Random(1), read("classic")
    for number in range(20):
        secret, *played = draw.sample(words, 2 + number % 5)
        grid = bare(secret, *played)
        board = await world.slash(world.member(f"New {number}"), "assist", grid=grid)
        assumed, guess = words_on(board), suggestion(board)
        assert board.content.startswith(f"## If you played {', '.join(assumed).upper()}: ")
        assert labels(board)[5:] == ["I played other words", "Submit"]
        assert not re.search("only|%|Could be", board.content)
        assert (len(set(assumed)), guess in assumed) == (len(played), False)


async def test_a_longer_grid_gets_a_guess_whatever_word_was_played(world):
    draw, words = random.Random(2), read("classic")
    for number in range(12):
        player, (secret, *played) = world.member(f"New {number}"), draw.sample(words, 4)
        await world.slash(player, "assist", grid=" ".join(row(it, secret) for it in played[:2]))
        board = await world.slash(player, "assist", grid=bare(secret, *played))
        assert suggestion(board) not in played[:2]
        assert "word left." not in board.content  # It may be so, if they played the suggestion.


async def test_hints_on_words_that_were_never_shown_say_so(world):
    await world.slash(world.ann, "assist", grid=bare("cumin", "slate", "mound"))
    board = await press(world.ann, await world.slash(world.ann, "hint"), "Hint")
    assert board.content.startswith("## If you played SLATE, MOUND: hints\n")


async def test_the_players_own_words_replace_those_that_were_never_shown(world):
    board = await world.slash(world.ann, "assist", grid=bare("cumin", "slate", "mound"))
    assert board.content.startswith("## If you played SLATE, MOUND: CUMIN\n")
    await world.restart()
    assert "If you played" in (await world.slash(world.ann, "assist")).content
    form = await use(world.ann, board, "I played other words")
    assert filled_in(form) == ""
    await world.ann.submit_modal(form, {"text": "slate mound"})
    assert board.content.startswith("# CUMIN\nThe only")


async def test_a_word_that_was_on_the_screen_is_assumed_with_no_if(world):
    opener = suggestion(await world.slash(world.ann, "assist"))
    board = await world.slash(world.ann, "assist", grid="⬛⬛⬛⬛⬛")
    assert (words_on(board), "If you played" in board.content) == ([opener], False)
    assert "I played other words" in more(board)


@pytest.mark.parametrize("options", OTHER_BOARDS, ids=str)
async def test_a_wordle_screenshot_is_a_wordle_whatever_is_open(world, options):
    before = (await world.slash(world.ann, "assist", **options)).content
    board = await world.slash(world.ann, "assist", screenshot=PICTURE)
    assert (words_on(board), f"-# {WORDLE}" in board.content) == (["crane", "build"], True)
    assert "Undo" in labels(board)
    back = (await press(world.ann, board, "Undo")).content
    assert (back.splitlines()[0], back.splitlines()[-1]) == (
        before.splitlines()[0],
        before.splitlines()[-1],
    )


@pytest.mark.parametrize("game", ["absurdle", "mastermind", "dordle"])
async def test_another_game_starts_empty_and_from_the_defaults(world, game):
    await world.slash(world.ann, "assist", grid=row("crane"), list="all", hard=True)
    board = await world.slash(world.ann, "assist", game=game)
    assert words_on(board) == []
    assert f"-# {game.title()} · Classic words" in board.content
    assert "hard mode" not in board.content
    assert words_on(await press(world.ann, board, "Undo")) == ["crane"]


async def test_a_screenshot_continues_a_board_that_it_begins_with_or_was_pasted_on(world):
    await world.slash(world.ann, "assist", game="absurdle", grid=row("crane"))
    assert "Absurdle" in (await world.slash(world.ann, "assist", screenshot=PICTURE)).content
    form = await use(world.bob, await world.slash(world.bob, "assist", game="absurdle"), "Paste")
    assert "Absurdle" in answer(await world.bob.submit_modal(form, {"picture": PICTURE})).content
    await world.slash(world.boss, "assist", hard=True)
    assert "hard mode" in (await world.slash(world.boss, "assist", screenshot=PICTURE)).content


async def test_options_last_while_rows_continue_the_board_and_no_longer(world):
    await world.slash(world.ann, "assist", grid=row("crane"), list="classic")
    board = await world.slash(world.ann, "assist", grid=f"{row('crane')} {row('build')}")
    assert "Classic words" in board.content
    board = await world.slash(world.ann, "assist", grid=f"{row('adieu')} {row('shift')}")
    assert (WORDLE in board.content, "A new Wordle" in board.content) == (True, True)


async def test_new_rows_that_are_no_wordle_stay_in_the_open_boards_game(world):
    await world.slash(world.ann, "assist", game="mastermind", grid="crane 1,1")
    board = await world.slash(world.ann, "assist", grid="adieu 0,1 story 1,1")
    assert (words_on(board), "Mastermind" in board.content) == (["adieu", "story"], True)


@pytest.mark.parametrize("grid", [row("moist", "hoist"), f"{row('moist', 'crane')} crane GGGGB"])
async def test_nothing_continues_a_finished_board(world, grid):
    await world.slash(world.ann, "assist", grid=f"{row('adieu')} {row('moist')}")
    board = await world.slash(world.ann, "assist", grid=grid)
    assert words_on(board) == re.findall("[a-z]{5}", grid)
    assert "Solved in 2" in (await press(world.ann, board, "Undo")).content


async def test_a_bare_command_says_that_it_is_resuming(world):
    for _ in range(2):
        assert "Resuming" not in (await world.slash(world.ann, "assist")).content
    await world.slash(world.ann, "assist", grid=row("crane"))
    assert "Resuming your Wordle" in (await world.slash(world.ann, "assist")).content


@pytest.mark.parametrize("option", ["guesses", "grid"])
@pytest.mark.parametrize("left_open", ["", f"{row('adieu')} {row('fuzzy')}"])
async def test_words_that_come_before_their_grid_are_used(world, option, left_open):
    await world.slash(world.ann, "assist", grid=left_open or " ")
    await world.slash(world.ann, "assist", **{option: "crane sloth"})
    board = await world.slash(world.ann, "assist", grid=bare("moist", "crane", "sloth"))
    assert (words_on(board), "assumed" in board.content) == (["crane", "sloth"], False)


async def test_the_grid_for_those_words_can_be_pasted_under_the_question(world):
    asked = await world.slash(world.ann, "assist", guesses="crane sloth")
    await world.fill(world.ann, asked, "Paste", bare("moist", "crane", "sloth"))
    assert words_on(asked) == ["crane", "sloth"]


async def test_a_slip_in_a_quordles_row_is_named_and_starts_no_wordle(world):
    first, (word, replies) = turns(SECRETS[:4], ["crane", "build"])
    await world.slash(world.ann, "assist", game="quordle", grid=side_by_side([first]))
    asked = await world.slash(world.ann, "assist", grid=side_by_side([(word, replies[:3])]))
    assert "colours for 3 boards, but this game has 4" in asked.content


async def test_a_bare_grid_gets_a_guess_after_an_empty_board_and_as_it_grows(world):
    played = ["fuzzy", "vivid", "crane", "joist", "hoist"]
    await world.slash(world.ann, "assist")
    for rows in range(2, 6):
        grid = " ".join(row(word).split()[1] for word in played[:rows])
        board = await world.slash(world.ann, "assist", grid=grid)
        assert (bool(suggestion(board)), len(words_on(board))) == (True, rows)


async def test_wordle_rows_are_not_refused_by_a_forgotten_board_on_ones_own_words(world):
    await world.slash(world.ann, "assist", list="horse zebra tiger")
    board = await world.slash(world.ann, "assist", grid=f"{row('crane')} {row('build')}")
    assert (words_on(board), "Add to the last game" in more(board)) == (["crane", "build"], False)


@pytest.mark.parametrize(
    ("forgotten", "grid", "rows"),
    [
        ({"list": "horse zebra tiger"}, row("crane"), 1),
        ({"game": "dordle"}, "⬛⬛⬛⬛⬛ ⬛🟨⬛⬛⬛", 2),
    ],
)
async def test_back_to_wordle_takes_the_paste_along(world, forgotten, grid, rows):
    await world.slash(world.ann, "assist", **forgotten)
    shown = await world.slash(world.ann, "assist", grid=grid)
    board = await press(world.ann, shown, "Back to Wordle")
    assert (len(words_on(board)), "New York Times words" in board.content) == (rows, True)


async def test_words_are_not_assumed_that_would_leave_only_an_obscure_answer(world):
    board = await world.slash(world.ann, "assist", grid="⬛⬛🟨⬛⬛ 🟨🟩⬛⬛⬛")
    assert (len(words_on(board)), "widened" in board.content) == (2, False)
