"""Screenshots of several boards, whole and scrolled."""

import pytest

from bot.assist.pasting import Continue, Paste
from bot.assist.puzzle import Puzzle, PuzzleRow
from bot.assist.reading import placed
from bot.assist.step import Need, step
from bot.core.game import Game
from tests.boards import SECRETS, turns
from tests.screenshots.drawing import save, several_boards

GUESSES = ["crane", "ghost", "build", "tipsy"]
OCTORDLE = turns(SECRETS, GUESSES)
TILE = 40
LINE = TILE * 0.8  # From one line of the "wide" theme to the next.


def given(picture, boards=1, puzzle=None):
    paste = Paste(picture=save(picture), chosen=boards > 1)
    start = puzzle or Puzzle(game=Game(word_list="classic", boards=boards))
    return step(start.game.solver(), start, Continue(paste) if puzzle else paste)


def scrolled(game, top, bottom):
    """The lines between these, counted through all the pairs of boards."""
    picture = several_boards(game, tile=TILE, layout="crop")
    return picture.crop((0, round(top * LINE), picture.width, round(bottom * LINE) + 3))


def only(game, *boards):
    rows = (PuzzleRow(word, tuple(replies[at] for at in boards)) for word, replies in game)
    return [row for row in rows if any(row.replies)]


@pytest.mark.parametrize(("boards", "across"), [(2, 2), (4, 2), (8, 4), (8, 8)])
def test_a_whole_game_shows_which_it_is(boards, across):
    game = turns(SECRETS[:boards], GUESSES)
    picture = several_boards(game, tile=TILE, across=across, typed="sla")
    asked = given(picture)
    assert (asked.certain, [variant.boards for variant in asked.variants]) == (True, [boards])
    assert list(given(picture, boards).puzzle.played) == game


@pytest.mark.parametrize(
    ("lines", "could_be", "certain"),
    [(13, [8], True), (9, [4, 8], False), (6.6, [2, 4, 8], False), (26.4, [8], True)],
)
def test_a_part_of_a_game_is_not_taken_for_a_smaller_one(lines, could_be, certain):
    asked = given(scrolled(OCTORDLE, 0, lines))
    assert ([variant.boards for variant in asked.variants], asked.certain) == (could_be, certain)


@pytest.mark.parametrize("sliver", [2, 5])
def test_a_sliver_of_an_eighth_line_shows_that_it_may_be_no_dordle(sliver):
    picture = several_boards(turns(SECRETS[:4], GUESSES), "unfilled", tile=TILE, layout="crop")
    eighth_line = round(TILE * (0.1 + 7 * 1.08))
    asked = given(picture.crop((0, 0, picture.width, eighth_line + sliver)))
    assert [variant.boards for variant in asked.variants] == [2, 4, 8]


def test_a_keyboard_that_carries_on_dordles_grid_is_not_counted_among_its_lines():
    game = turns(SECRETS[2:4], [*GUESSES, "hello", "fever", "swamp"])
    keys = [("qwe t", ("BBBBB", "BBBBB")), ("asdfg", ("BBBBB", "BBBBB"))]
    asked = given(several_boards([*game, *keys], "light", lines=9, layout="crop"))
    assert (asked.certain, asked.variants[0].name, len(asked.puzzle.rows)) == (True, "Dordle", 7)


def test_an_octordle_in_overlapping_screenshots():
    asked = given(scrolled(OCTORDLE, 0, 15.4), 8)  # It ends after two rows of the second pair.
    assert (asked.need, asked.text) == (Need.BOARDS, "I have not seen all of boards 3 to 8.")
    asked = given(scrolled(OCTORDLE, 15.4, 39.8), puzzle=asked.puzzle)  # It starts there.
    assert asked.text == "I have not seen boards 7 and 8."
    advised = given(scrolled(OCTORDLE, 26.8, 53.2), puzzle=asked.puzzle)
    assert list(advised.puzzle.played) == OCTORDLE


def test_the_next_turn_may_come_in_any_order():
    rows = only(OCTORDLE[:3], *range(8))
    for boards in ((6, 7), (0, 1, 2, 3), (4, 5)):
        rows = placed(only(OCTORDLE, *boards), rows, 8)
    assert [row.replies[2:] for row in rows] == [replies[2:] for _, replies in OCTORDLE]


def test_another_game_with_the_same_opener_takes_nothing_from_the_last():
    other = turns(["cabin", "react"], GUESSES[:1])
    (row,) = placed(only(other, 0, 1), only(OCTORDLE, 0, 1, 2, 3), 4)
    assert row.replies == (*other[0][1], "?????", "?????")
