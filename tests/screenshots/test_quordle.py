"""Screens with wide tiles and a taller row for the next guess."""

import pytest

from bot.errors import PasteError
from bot.screenshots import Seen, read_screenshot
from bot.solver.words import built_in
from tests.screenshots.drawing import save
from tests.screenshots.quordle import LOOKS, boards_of, dithered, quordle

WORDS = built_in("nyt")
SECRETS = ["moist", "crane", "lathe", "puppy", "vivid", "ghost", "salon", "baker"]
GUESSES = ["slate", "crane", "build"]
BOARDS = boards_of(SECRETS[:4], GUESSES)


def read(picture, kind="PNG", **options):
    return read_screenshot(save(picture, kind, **options), WORDS)


def sure(boards):
    return [[(*row, True, True) for row in rows] for rows in boards]


@pytest.mark.parametrize("look", LOOKS)
def test_each_look_is_read_with_all_nine_lines(look):
    assert read(quordle(BOARDS, look, typed="mo"), "JPEG") == Seen(sure(BOARDS), 9)


@pytest.mark.parametrize(
    ("shape", "played"), [(0.5, 0), (0.5, 1), (0.75, 0), (0.75, 1), (0.75, 3), (1, 1), (1, 3)]
)
def test_a_word_typed_in_the_taller_row_is_left_out(shape, played):
    boards = boards_of(SECRETS[:4], GUESSES[:played])
    picture = quordle(boards, screen="phone", shape=shape, typed="moist", bars=played == 1)
    assert read(picture) == Seen(sure(boards), 9)


def test_a_first_word_with_no_colour_on_any_board_may_only_be_typed():
    seen = read(quordle([[]] * 4, "dark", shape=1, typed="moist", bars=False))
    assert seen.boards == [[("moist", "BBBBB", True, False)]] * 4


def test_a_board_that_starts_lower_than_the_one_beside_it_has_lost_a_row():
    picture = quordle(BOARDS)
    picture.paste("white", (278, 46, 548, 82))
    assert not any(row.sure for rows in read(picture).boards for row in rows)


def test_a_board_that_is_lost_puts_the_places_of_the_others_in_doubt():
    picture = quordle(BOARDS)
    picture.paste("white", (552, 42, 830, 378))
    assert [row.colours_sure for rows in read(picture).boards for row in rows] == [False] * 9


@pytest.mark.parametrize("count", [2, 8])
def test_dordle_and_octordle_with_such_tiles(count):
    boards = boards_of(SECRETS[:count], GUESSES)
    assert read(quordle(boards, "dark", bars=False)) == Seen(sure(boards), count + 5)


@pytest.mark.parametrize("look", ["light", "dark"])
def test_a_dithered_frame(look):
    assert read(dithered(quordle(BOARDS, look))) == Seen(sure(BOARDS), 9)


def test_a_first_guess_with_blurred_outlines_is_found_from_the_row_below():
    boards = boards_of(["ember", "elegy"], ["flesh"])
    assert read(quordle(boards, "dark"), "JPEG", quality=65).boards == sure(boards)


@pytest.mark.parametrize("window", [187, 192, 200])
def test_boards_that_run_under_the_keyboard_may_have_more_lines(window):
    seen = read(quordle(BOARDS, screen="phone", window=window))
    assert (seen.boards, seen.is_cut) == (sure(BOARDS[:2]), True)


def test_boards_scrolled_under_the_heading_are_not_a_dordle():
    boards = boards_of(SECRETS[2:6], GUESSES)
    seen = read(quordle(boards, screen="phone", scroll=55, window=190))
    assert seen == Seen(sure([rows[2:] for rows in boards[:2]]), 7, is_cut=True)


def test_the_unused_rows_of_boards_that_are_scrolled_away_are_no_boards():
    seen = read(quordle(BOARDS, screen="phone", bars=False, scroll=130, window=370))
    assert seen[:2] == (sure(BOARDS[2:]), 9)


def test_unused_rows_alone_are_no_empty_board():
    with pytest.raises(PasteError, match="no Wordle board"):
        read(quordle(BOARDS, screen="phone", bars=False, scroll=125, window=115))


@pytest.mark.parametrize("shape", [0.64, 1])
@pytest.mark.parametrize("fading", [0.1, 0.3, 0.6])
def test_a_guess_that_is_still_taking_its_colours_is_never_sure_and_wrong(shape, fading):
    boards = boards_of(SECRETS[:4], ["slate", "point"])
    seen = read(quordle(boards, shape=shape, fading=fading)).boards
    assert [rows[0][:2] for rows in seen] == [rows[0] for rows in boards]
    for rows, truth in zip(seen, boards, strict=True):
        assert {row[:2] for row in rows if row.colours_sure} <= set(truth)
