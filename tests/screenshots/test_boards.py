"""Pictures of games, as players send them."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from PIL import Image, ImageChops, ImageDraw

from bot.errors import PasteError
from bot.screenshots import read_screenshot
from bot.solver.words import built_in
from tests.screenshots.drawing import FONTS, NYT_THEMES, THEMES, draw, play, save, screenshot

WORDS = built_in("nyt")
ROWS = play("moist", "crane", "sloth", "foist")
# In the "crop" layout with the default tile, the board starts here and a tile follows each step.
MARGIN, STEP = 6, 67


def read(picture, kind="PNG", **options):
    return read_screenshot(save(picture, kind, **options), WORDS).boards


def sure(rows):
    return [(word, reply, True, True) for word, reply in rows]


def crop_of(rows=ROWS, theme="dark", **options):
    return draw([rows], theme, layout="crop", **options)


@pytest.mark.parametrize("theme", THEMES)
def test_each_theme_is_read_without_its_keyboard_or_typed_row(theme):
    assert read(draw([ROWS], theme, typed="hoi")) == [sure(ROWS)]


@pytest.mark.parametrize("font", FONTS)
def test_the_whole_alphabet_is_read_in_each_font(font):
    rows = play("query", "fjord", "glyph", "vixen", "waltz", "mucks", "burqa")
    assert read(crop_of(rows, font=font, tile=44), "JPEG") == [sure(rows)]


@pytest.mark.parametrize(
    ("layout", "tile", "kind"),
    [("crop", 24, "WEBP"), ("desktop", 50, "PNG"), ("phone", 240, "JPEG")],
)
def test_sizes_and_formats(layout, tile, kind):
    assert read(draw([ROWS], "light", layout=layout, tile=tile), kind, method=0) == [sure(ROWS)]


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("rows", [[], play("moist", "bleak"), ROWS])
@pytest.mark.parametrize("typed", ["", "hoist"])
def test_a_grey_row_counts_and_a_typed_word_does_not(theme, rows, typed):
    assert read(crop_of(rows, theme, typed=typed, tile=40)) == [sure(rows)]


def test_a_last_row_that_may_only_be_typed_is_asked_about():
    [rows] = read(draw([ROWS], "unfilled", typed="bleak"))
    assert rows == [*sure(ROWS), ("bleak", "BBBBB", True, False)]


@pytest.mark.parametrize("lines", [1, 3])
def test_a_crop_flush_with_the_entered_rows(lines):
    rows = ROWS[-lines:]
    picture = crop_of(rows).crop((MARGIN, MARGIN, 5 * STEP, lines * STEP))
    assert read(picture) == [sure(rows)]


@pytest.mark.parametrize("theme", NYT_THEMES)
@pytest.mark.parametrize("light", ["#ffd9a8", "#666666"], ids=["night filter", "dimmed"])
def test_tinted_and_dimmed(theme, light):
    picture = crop_of(theme=theme, tile=40)
    picture = ImageChops.multiply(picture, Image.new("RGB", picture.size, light))
    assert read(picture, "JPEG") == [sure(ROWS)]


def test_the_small_boards_of_other_players_are_left_out():
    picture = draw([ROWS], layout="desktop")
    for top in (100, 300):
        picture.paste(crop_of(play("moist", "adieu", "moist"), tile=22, letters=False), (60, top))
    assert read(picture) == [sure(ROWS)]


@pytest.mark.parametrize(("count", "across"), [(4, 2), (8, 4)])
def test_several_boards_come_in_reading_order(count, across):
    secrets = ["moist", "crane", "puppy", "lathe", "vivid", "ghost", "salon", "baker"][:count]
    boards = [play(it, "crane", *["sloth"] * (it != "crane")) for it in secrets]
    assert read(draw(boards, "wide", tile=40, across=across)) == list(map(sure, boards))


@pytest.mark.parametrize("words", [("lamp", "palm"), ("notebook", "keyboard")])
def test_a_board_of_another_width_is_read_but_unsure(words):
    rows = play(words[1], *words)
    assert read(draw([rows])) == [[(*row, False, False) for row in rows]]


def test_a_clear_word_that_is_not_in_the_list_is_not_corrected():
    rows = play("moist", "crane", "slotx")
    assert read(draw([rows])) == [[(*rows[0], True, True), (*rows[1], False, True)]]


def test_another_alphabet_is_unsure_even_where_it_looks_english():
    [rows] = read(draw([play("жизнь", "дождь", "тоаѕт")], font="roboto"))
    assert [(row.word[:4], row.sure) for row in rows] == [("?o??", False), ("toas", False)]


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("toast", ["Genius", "Not enough letters", "Guess must contain S, T and O"])
def test_a_row_under_a_toast_is_asked_for(theme, toast):
    [[first, *others]] = read(crop_of(theme=theme, toast=toast))
    assert not first.sure
    assert first.word[2] == "?"
    assert others == sure(ROWS[1:])


def test_a_letter_partly_covered_in_its_own_colour_is_not_taken_for_another():
    rows = play("moist", "crane", "elate")
    picture = crop_of(rows)
    ImageDraw.Draw(picture).rectangle((0, STEP + 43, STEP, 2 * STEP + 4), "#3a3a3c")
    assert read(picture)[0][1] == ("?late", rows[1][1], False, True)


def test_a_row_covered_from_side_to_side_keeps_its_place():
    picture = crop_of()
    ImageDraw.Draw(picture).rectangle((0, STEP + 16, 400, 2 * STEP - 8), "white")
    [rows] = read(picture)
    assert (rows[1].word, rows[1].sure) == ("?????", False)
    assert rows[::2] == sure(ROWS[::2])


@pytest.mark.parametrize(("top", "bottom", "cut"), [(40, 400, 0), (0, 2 * STEP + 36, 2)])
def test_a_row_cut_by_the_edge_is_asked_for(top, bottom, cut):
    expected = sure(ROWS)
    expected[cut] = ("?????", ROWS[cut][1], False, True)
    [rows] = read(crop_of().crop((0, top, 340, bottom)))
    assert [(row.word, row.sure) for row in rows] == [(word, it) for word, _, it, _ in expected]


def test_a_column_cut_by_the_edge_is_asked_for():
    [rows] = read(crop_of().crop((40, 0, 340, 400)))
    assert [(row.word, row.sure) for row in rows] == [("?" + word[1:], False) for word, _ in ROWS]


def test_colours_that_are_lost_or_strange_are_asked_about():
    strange = replace(THEMES["light"], correct="purple", present="deepskyblue")
    for picture in (crop_of(theme="light").convert("L"), crop_of(theme=strange)):
        [rows] = read(picture)
        assert [(row.word, row.sure) for row in rows] == [(word, False) for word, _ in ROWS]


def test_a_first_row_that_is_wholly_covered_is_asked_for():
    picture = draw([ROWS])
    ImageDraw.Draw(picture).rectangle((20, 110, 380, 188), "white")
    assert read(picture) == [[("?????", "?????", False, False), *sure(ROWS[1:])]]


def test_a_board_split_by_a_dialog_is_one_unsure_board():
    picture = crop_of(play("moist", "crane", "sloth", "foist", "hoist", "joist", "moist"))
    ImageDraw.Draw(picture).rectangle((0, 2 * STEP + 3, 400, 4 * STEP + 3), "white")
    [rows] = read(picture)
    assert [row.sure for row in rows] == [False] * 4


def test_when_one_of_two_boards_is_partly_missing_the_other_is_unsure():
    picture = draw([ROWS, play("lathe", "crane", "sloth", "foist")], layout="crop")
    assert read(picture.crop((STEP + 3, 0, *picture.size)))[-1][0] == (
        "crane",
        "BBYBG",
        False,
        False,
    )


def test_buttons_above_one_of_two_boards_are_not_a_row():
    picture = draw([ROWS, [("    ?", "BBBBB"), *ROWS]], layout="crop")
    assert read(picture) == [sure(ROWS)] * 2


def test_a_row_still_turning_over_is_the_only_one_asked_about():
    [rows] = read(crop_of([*ROWS[:2], ("foist", "BG...")]))
    assert rows == [*sure(ROWS[:2]), ("foist", "BG???", True, False)]


def test_letters_that_are_scribbled_out_are_asked_for():
    [rows] = read(crop_of([ROWS[0], ("     ", ROWS[1][1]), ROWS[2]]))
    assert rows == [*sure(ROWS[:1]), ("?????", ROWS[1][1], False, True), *sure(ROWS[2:])]


def test_round_tiles_and_boards_close_together():
    assert read(draw([ROWS], replace(THEMES["slate"], rounding=0.5))) == [sure(ROWS)]
    other = play("lathe", "crane", "sloth", "foist")
    picture = Image.new("RGB", (690, 410), "#121213")
    picture.paste(crop_of(), (0, 0))
    picture.paste(crop_of(other), (5 * STEP + 7, 0))
    assert read(picture) == [sure(ROWS), sure(other)]


@pytest.mark.parametrize("rows", [[], ROWS])
def test_a_keyboard_right_under_a_board_is_not_a_taller_row(rows):
    picture = draw([rows], "light")
    picture.paste(picture.crop((0, 545, *picture.size)), (0, 525))
    picture.paste(picture.crop((0, 525, picture.width, 582)).resize((picture.width, 70)), (0, 525))
    assert read_screenshot(save(picture), WORDS) == ([sure(rows)], 6, False)


def test_a_share_grid_has_no_letters():
    with pytest.raises(PasteError, match="tiles but no letters"):
        read(crop_of(letters=False, lines=3))


def test_how_to_play_is_no_board():
    page = Image.new("RGB", (400, 520), "white")
    for number, row in enumerate([("wordy", "G...."), ("light", ".Y..."), ("rogue", "...B.")]):
        page.paste(crop_of([row], "light", lines=1), (20, 40 + 150 * number))
    with pytest.raises(PasteError, match="no Wordle board"):
        read(page)


def test_a_keyboard_is_no_board():
    picture = draw([ROWS])
    with pytest.raises(PasteError, match="no Wordle board"):
        read(picture.crop((0, 530, *picture.size)))


def test_threads_do_not_disturb_each_other():
    games = [play("moist", word) for word in ("crane", "sloth", "foist", "hoist")]
    pictures = [screenshot(rows, layout="crop") for rows in games]
    with ThreadPoolExecutor(4) as pool:
        seen = list(pool.map(read_screenshot, pictures, [WORDS] * 4))
    assert [picture.boards for picture in seen] == [[sure(rows)] for rows in games]
