"""Colours that cannot be trusted, and pictures that only look like an empty board."""

from dataclasses import replace

import pytest
from PIL import Image, ImageDraw

from bot.errors import PasteError
from tests.screenshots.drawing import THEMES, draw, play
from tests.screenshots.test_boards import MARGIN, ROWS, STEP, crop_of, read, sure

WON = play("moist", "crane", "sloth", "moist")


def faded(picture, share, colour="white"):
    return Image.blend(picture, Image.new("RGB", picture.size, colour), share)


def doubts(picture):
    """Each row's word, and whether its colours are sure."""
    [rows] = read(picture)
    return [(row.word, row.colours_sure) for row in rows]


def test_a_board_that_is_a_little_faded_is_still_sure():
    assert read(faded(crop_of(WON, "light"), 0.4)) == [sure(WON)]


def test_a_faded_board_keeps_green_from_yellow_and_is_asked_about():
    assert read(faded(crop_of(WON, "light"), 0.64)) == [[(*row, True, False) for row in WON]]


def test_a_row_faded_to_nearly_nothing_is_not_taken_for_a_typed_one():
    picture = faded(crop_of(ROWS[1:2], "light"), 0.85, "#888")
    assert [row.colours_sure for row in read(picture)[0]] == [False]


def test_a_last_row_that_is_fading_in_is_asked_about():
    picture = crop_of([ROWS[1], ROWS[0]], "light")
    picture.paste(faded(picture, 0.6).crop((0, STEP + 3, *picture.size)), (0, STEP + 3))
    assert doubts(picture)[1:] == [("crane", False)]


def test_pure_black_and_white_is_not_all_absent():
    picture = crop_of(ROWS[1:2], "light").convert("L").point(lambda grey: 255 if grey > 220 else 0)
    assert doubts(picture) == [("sloth", False)]


def test_a_grey_picture_keeps_its_winning_row():
    assert doubts(crop_of(WON, "light").convert("L")) == [(word, False) for word, _ in WON]


def test_two_tones_of_green_are_asked_about():
    rows = play("moist", "salad", "brown", "foxed")  # Read as green, the first two fit STOIC.
    theme = replace(THEMES["light"], present="#9fd39a")
    assert doubts(crop_of(rows, theme)) == [(word, False) for word, _ in rows]


def test_a_tile_a_little_off_its_colour_puts_only_its_row_in_doubt():
    picture = crop_of(theme="light")
    ImageDraw.floodfill(picture, (MARGIN + 5, MARGIN + 5), (122, 136, 126))
    assert doubts(picture) == [("crane", False), ("sloth", True), ("foist", True)]


def test_a_tile_under_a_bouncing_one_does_not_take_its_colour():
    picture = crop_of(WON, "light")
    top = MARGIN + 2 * STEP
    tile = picture.crop((MARGIN, top, STEP + 1, top + 62))
    picture.paste("white", (MARGIN, top, STEP + 1, top + 62))
    picture.paste(tile, (MARGIN, top - 28))
    assert [row.colours_sure for row in read(picture)[0]] == [True, False, False]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_tiles_that_have_yet_to_turn_over_are_not_absent(theme):
    assert doubts(crop_of([("moldy", "GG...")], theme)) == [("moldy", False)]


def test_a_toast_that_leaves_the_colours_in_view_hides_only_the_word():
    first = read(crop_of(toast="Genius"))[0][0]
    assert first == ("cr?ne", "BBBBB", False, True)


NOT_EMPTY_BOARDS = {
    "the foot of a board": lambda: crop_of(ROWS[:2]).crop((0, 2 * STEP + 3, 342, 409)),
    "a table of another width": lambda: draw([[("       ", ".......")]], layout="crop"),
    "letters lost in the dark": lambda: faded(crop_of(ROWS[:1], "light"), 0.9, "black"),
}


@pytest.mark.parametrize("name", NOT_EMPTY_BOARDS)
def test_only_an_empty_grid_is_an_empty_board(name):
    with pytest.raises(PasteError, match="no Wordle board"):
        read(NOT_EMPTY_BOARDS[name]())
