import json
import re

import pytest

from tests.cogs.world import HOUR, labels, press, row, suggestion, tap_to, words_on

TWO = f"{row('crane')} {row('build')}"


def hints_on(message):
    return re.findall("^💡.*", message.content, re.MULTILINE)


def capitals(message):
    """The words that a message names, in its text or on its buttons."""
    buttons = "".join(label[1] for label in labels(message) if len(label) == 2)
    return set(re.findall(r"\b[A-Z]{5}\b", f"{message.content} {buttons}"))


async def test_each_press_tells_a_little_more_and_only_the_last_names_a_word(world):
    best = suggestion(await world.slash(world.bob, "assist", grid=TWO))
    board = await world.slash(world.ann, "hint", grid=TWO)
    assert (board.ephemeral, hints_on(board)) == (True, [])
    for told in ("could be the answer. BUILD was", " ha", "Try "):
        await world.restart()
        hints = hints_on(await press(world.ann, board, "Hint"))
        assert told in hints[-1]
        assert capitals(board) == {"CRANE", "BUILD"}
        assert best not in json.dumps(board.components).lower()
    assert (len(hints), suggestion(await press(world.ann, board, "Reveal"))) == (3, best)
    await world.fill(world.ann, board, "Paste", row("shift"))
    assert (capitals(board), hints_on(board)) == ({"CRANE", "BUILD", "SHIFT"}, [])


async def test_a_double_tap_gives_one_hint(world):
    one, two = [await world.slash(world.ann, "hint", grid=TWO) for _ in range(2)]
    for board in (one, two):
        assert len(hints_on(await press(world.ann, board, "Hint"))) == 1


async def test_trying_a_word_spends_no_row_and_it_can_then_be_played(world):
    board = await world.slash(world.ann, "hint", grid=TWO)
    await press(world.ann, board, "Hint")
    assert "not an allowed" in (await world.fill(world.ann, board, "Try a word", "zzzzz")).content
    await world.fill(world.ann, board, "Try a word", "crane")
    assert "tell you nothing new" in board.content
    await world.fill(world.ann, board, "Try a word", "Shift ")
    assert re.search(r"SHIFT would be an? \w+ guess \(skill \d+\)", board.content)
    assert (capitals(board), len(hints_on(board))) == ({"CRANE", "BUILD", "SHIFT"}, 1)
    await tap_to(world.ann, board, "YBGBG")
    assert words_on(await press(world.ann, board, "Submit")) == ["crane", "build", "shift"]


async def test_a_bare_grid_asks_for_the_words_as_assuming_them_would_spoil(world):
    asked = await world.slash(world.ann, "hint", grid="⬛⬛⬛⬛⬛")
    assert ("Which word did you play?" in asked.content, capitals(asked)) == (True, set())
    assert capitals(await world.fill(world.ann, asked, "Enter words", "crane")) == {"CRANE"}


@pytest.mark.parametrize("button", ["Undo", "New game", "Hint", "Edit"])
async def test_no_button_of_a_folded_board_shows_what_assist_would(world, button):
    await world.slash(world.ann, "assist", grid=row("crane"))
    await world.slash(world.ann, "assist", grid=row("build"))
    folded = await world.slash(world.ann, "hint")
    await press(world.ann, folded, button)
    if button == "Edit":
        await press(world.ann, folded, "Cancel")
    assert capitals(folded) <= {"CRANE", "BUILD"}


async def test_hints_on_ones_own_round_mark_it(world):
    await world.slash(world.ann, "play", mode="solo")
    await world.slash(world.ann, "guess", word="aahed")
    board = await world.slash(world.ann, "hint", grid=row("aahed", world.secret))
    marks = ["as assisted" in (await press(world.ann, board, "Hint")).content for _ in range(2)]
    assert marks == [False, True]  # The count of words left is free.


@pytest.mark.parametrize(
    ("refused", "button"),
    [("biuld ⬛⬛🟩⬛⬛", "Cancel"), ("shift", "Tap its colours"), ("build", "Hint")],
)
async def test_an_open_assist_board_does_not_spoil_a_hint(world, refused, button):
    await world.slash(world.ann, "assist", grid=row("crane"))
    shown = await world.slash(world.ann, "hint", grid=row(refused) if button == "Hint" else refused)
    if button == "Hint":
        await world.slash(world.ann, "assist")
    assert capitals(await press(world.ann, shown, button)) <= {"CRANE", "BUILD", "SHIFT"}


async def test_an_idle_board_keeps_its_rows_and_its_fold_when_pasted_on(world):
    board = await world.slash(world.ann, "hint", grid=TWO)
    await world.env.advance_time(7 * HOUR)
    await world.fill(world.ann, board, "Paste", row("shift"))
    assert capitals(board) == {"CRANE", "BUILD", "SHIFT"}


async def test_a_word_that_was_only_tried_is_not_taken_as_played(world):
    await world.fill(world.ann, await world.slash(world.ann, "hint"), "Try a word", "fuzzy")
    assert "did you play FUZZY" in (await world.slash(world.ann, "hint", grid="⬛⬛⬛⬛⬛")).content


async def test_a_word_that_was_played_is_entered_from_a_button_in_plain_view(world):
    board = await world.slash(world.ann, "hint", grid=TWO)
    assert labels(board) == ["Hint", "I played…", "Paste"]
    await world.fill(world.ann, board, "I played…", "moist")
    assert capitals(board) == {"CRANE", "BUILD", "MOIST"}
    assert "Solved in 3" in (await press(world.ann, board, "Got it")).content


async def test_reveal_shows_the_guess_and_no_other_word(world):
    board = await world.slash(world.ann, "hint", grid=TWO)
    for label in ("Hint", "Hint", "Hint", "Reveal"):
        await press(world.ann, board, label)
    assert capitals(board) == {"CRANE", "BUILD", suggestion(board).upper()}
    assert "that this is it" not in board.content


async def test_a_word_that_fits_but_is_off_the_list_is_unlikely_and_not_impossible(world):
    rows = "moist BGGGG joist BGGGG foist BGGGG"  # HOIST is on the list, and ROIST is not.
    board = await world.slash(world.ann, "hint", grid=rows)
    await world.fill(world.ann, board, "Try a word", "roist")
    assert "It fits, but is an unlikely answer" in board.content
    assert "only likely word" in (await world.slash(world.bob, "assist", grid=rows)).content
    review = await world.slash(world.ann, "review", grid=f"{rows} roist BGGGG hoist GGGGG")
    assert "It was an unlikely answer. HOIST was the only likely one left." in review.content


async def test_undo_takes_back_a_hint_before_it_takes_a_row(world):
    board = await world.slash(world.ann, "hint", grid=TWO)
    for label in ("Hint", "Hint", "Hint", "Reveal", "Undo", "Undo"):
        await press(world.ann, board, label)
    assert (capitals(board), len(hints_on(board))) == ({"CRANE", "BUILD"}, 2)


@pytest.mark.parametrize(("typed", "cause"), [("crane sloth", "one word at"), ("crnae", "CRNAE")])
async def test_a_refused_word_can_be_tried_again(world, typed, cause):
    refusal = await world.fill(world.ann, await world.slash(world.ann, "hint"), "I played…", typed)
    assert cause in refusal.content
    assert capitals(await world.fill(world.ann, refusal, "Try again", "crane")) == {"CRANE"}
