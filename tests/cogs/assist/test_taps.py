"""The assist board under a thumb."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.assist.puzzle import known_colours
from bot.solver.rules import WORDLE, Row, colours
from bot.solver.words import read
from tests.boards import SECRETS, side_by_side, turns
from tests.cogs.world import controls, labels, more, press, row, suggestion, tap_to, words_on
from tests.examples import emoji

WORDS = st.sampled_from(read("classic"))


def tapped(board):
    return "".join(label[0] for label in labels(board)[:5])


async def test_a_game_of_three_rows_takes_seven_taps(world):
    board, before = await world.slash(world.ann, "assist"), len(world.env.http_requests)
    assert "Tap a tile to change it" in board.content
    while (word := suggestion(board)) != "knoll":
        await tap_to(world.ann, board, colours(word, "knoll"))
        await world.ann.click(board, label="Submit")
        assert "Tap a tile" not in board.content
    await world.ann.click(board, label="Got it")
    assert (words_on(board), "Solved in 3" in board.content) == (["slate", "dilly", "knoll"], True)
    calls = world.env.http_requests[before:]
    assert sum(call.path.endswith("/callback") for call in calls) == 7


async def test_tiles_start_in_the_colours_that_are_known(world):
    board = await world.slash(world.ann, "assist", grid="crane GBYBB")
    assert tapped(await world.fill(world.ann, board, "Other word", "champ")) == emoji("GBYBB")
    # Either C of OCCUR may be the grey one, but the A of ABOUT cannot be first, where C is.
    assert tapped(await world.fill(world.ann, board, "Other word", "occur")) == emoji("BBBBB")
    assert tapped(await world.fill(world.ann, board, "Other word", "about")) == emoji("YBBBB")


@given(WORDS, st.lists(WORDS, max_size=4), WORDS)
def test_a_colour_that_is_filled_in_is_never_wrong(secret, played, word):
    rows = tuple(Row(guess, colours(guess, secret)) for guess in played)
    for known, real in zip(known_colours(WORDLE, word, rows), colours(word, secret), strict=True):
        assert known in ("B", real)


async def test_undo_takes_back_taps_one_by_one_before_any_row(world):
    board = await world.slash(world.ann, "assist", grid=row("crane"))
    await tap_to(world.ann, board, "GYBBB")
    await world.restart()
    for left in ("GBBBB", "YBBBB", "BBBBB"):
        await world.ann.click(board, label="Undo")
        assert (tapped(board), words_on(board)) == (emoji(left), ["crane"])
    assert words_on(await press(world.ann, board, "Undo")) == []


@pytest.mark.parametrize(("command", "button"), [("assist", "Other word"), ("hint", "Try a word")])
async def test_colours_start_afresh_with_another_word(world, command, button):
    board = await world.fill(world.ann, await world.slash(world.ann, command), button, "adieu")
    await tap_to(world.ann, board, "GYBBB")
    assert tapped(await world.fill(world.ann, board, button, "story")) == emoji("BBBBB")


async def test_hard_mode_warns_of_a_word_that_breaks_it(world):
    board = await world.slash(world.ann, "assist", grid="crane BGBBB", hard=True)
    await world.fill(world.ann, board, "Other word", "moist")
    assert "Hard mode does not allow MOIST: 2nd letter must be R." in board.content
    assert (
        "does not allow" not in (await world.fill(world.ann, board, "Other word", "proud")).content
    )


@pytest.mark.parametrize(
    "options",
    [
        {"game": "mastermind", "grid": "crane 1,1"},
        {"grid": side_by_side(turns(SECRETS[:2], ["crane", SECRETS[0]]))},
    ],
    ids=["Mastermind", "the last board of a Dordle"],
)
async def test_got_it_ends_other_games_too(world, options):
    board = await world.slash(world.ann, "assist", **options)
    await world.ann.click(board, label="Got it")
    assert board.content.startswith("# Solved in")


@pytest.mark.parametrize("command", ["assist", "hint"])
@pytest.mark.parametrize("boards", [1, 2, 4, 8])
async def test_a_board_has_one_row_of_buttons_and_one_line_of_small_print(world, command, boards):
    grid = side_by_side(turns(SECRETS[:boards], ["crane", "build"]))
    board = await world.slash(world.ann, command, grid=grid)
    buttons = [it for it in controls(board) if len(it.get("label", "")) > 2]
    assert board.flags.components_v2
    assert [button["style"] for button in buttons] == [1, 2, 2]
    assert (board.content.count("-# "), "Edit" in more(board)) == (1, True)


@pytest.mark.parametrize(
    ("custom_id", "way_back"),
    [("assist-tap:1:1:0", "/assist"), ("assist-submit:1:0", "/assist"), ("round-spin:1", "/play")],
)
async def test_an_unknown_button_says_which_command_brings_its_game_back(
    world, custom_id, way_back
):
    await world.slash(world.ann, "assist")
    assert way_back in (await world.press_id(world.ann, custom_id)).response.content
    assert words_on(await world.slash(world.ann, "assist")) == []
