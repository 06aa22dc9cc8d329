"""Every way to give a picture. tests/screenshots/ tests the reading itself."""

import threading

import pytest
from PIL import Image

from bot.assist import reading
from bot.screenshots import MAX_BYTES, Seen, SeenRow
from tests.cogs.world import (
    answer,
    controls,
    labels,
    press,
    row,
    suggestion,
    tap_to,
    use,
    words_on,
)
from tests.screenshots.drawing import draw, play, save, screenshot

ROWS = play("moist", "crane", "build")
PICTURE = ("IMG_0001.png", screenshot(ROWS))
MENU = "Assist from screenshot"


def seen(monkeypatch, *rows):
    """For the questions: whether a row is doubtful is the reader's to say."""
    monkeypatch.setattr(
        reading, "read_screenshot", lambda *_: Seen([[SeenRow(*row) for row in rows]], 6)
    )


@pytest.mark.parametrize("how", ["screenshot", "file", "form", "message"])
async def test_one_picture_gives_the_rows_and_the_advice(world, how):
    best = suggestion(await world.slash(world.bob, "assist", grid=f"{row('crane')} {row('build')}"))
    if how == "form":
        form = await use(world.ann, await world.slash(world.ann, "assist"), "Paste")
        await world.restart()
        board = answer(await world.ann.submit_modal(form, {"picture": PICTURE}))
    elif how == "message":
        message = await world.bob.send(world.channel, attachments=[PICTURE])
        board = answer(await world.ann.context_menu(world.channel, MENU, message))
    else:
        board = await world.slash(world.ann, "assist", **{how: PICTURE})
    assert (board.ephemeral, words_on(board), suggestion(board)) == (True, ["crane", "build"], best)
    assert labels(board)[5:] == ["Submit", "Got it", "Paste"]
    folder = world.env.bot.settings.database_path.parent
    assert not any(b"IDAT" in path.read_bytes() for path in folder.iterdir() if path.is_file())


async def test_hint_and_review_take_a_screenshot(world):
    board = await world.slash(world.ann, "hint", screenshot=PICTURE)
    assert (words_on(board), labels(board)[0]) == (["crane", "build"], "Hint")
    won = ("won.txt", screenshot(play("moist", "crane", "moist"), "light", format="JPEG"))
    assert "## MOIST 2/6" in (await world.slash(world.ann, "review", file=won)).content
    unfinished = await world.slash(world.ann, "review", screenshot=PICTURE)
    assert ("not over" in unfinished.content, "MOIST" in unfinished.content) == (True, False)


async def test_a_later_screenshot_extends_the_game_and_another_game_replaces_it(world):
    await world.slash(world.ann, "assist", game="mastermind")  # Left open, and forgotten.
    for words in (["crane"], ["crane", "build"], ["adieu"]):
        picture = "a.png", screenshot(play("moist", *words), layout="crop")
        board = await world.slash(world.ann, "assist", screenshot=picture)
        assert words_on(board) == words
    assert words_on(await press(world.ann, board, "Undo")) == ["crane", "build"]


async def test_each_doubtful_row_is_asked_about_before_any_advice(world, monkeypatch):
    seen(
        monkeypatch, ("cr?ne", "BB?BB", False), ("build", "BBGBB", True), ("shift", "YBGBG", False)
    )
    asked = await world.slash(world.ann, "assist", screenshot=PICTURE)
    assert ("Row 1 is not clear" in asked.content, "Yes" in labels(asked)) == (True, False)
    await world.fill(world.ann, asked, "Enter the word", "crane")
    assert "cannot see every colour of CRANE" in asked.content
    assert [c.get("disabled") for c in controls(asked) if c.get("label") == "Yes"] == [True]
    await tap_to(world.ann, asked, "BBBBB")
    assert "Row 3: did you play SHIFT" in (await press(world.ann, asked, "Save")).content
    assert words_on(await world.slash(world.ann, "assist")) == []
    await press(world.ann, asked, "Yes")
    assert (words_on(asked), "left" in asked.content) == (["crane", "build", "shift"], True)
    again = await world.slash(world.ann, "assist", screenshot=PICTURE)
    assert "⚠️" not in again.content


async def test_a_review_asks_about_a_doubtful_row(world, monkeypatch):
    seen(monkeypatch, ("crane", "BBBBB", False), ("moist", "GGGGG", True))
    asked = await world.slash(world.ann, "review", screenshot=PICTURE)
    assert ("CRANE in row 1?" in asked.content, "moist 🟩🟩🟩🟩🟩" in asked.content) == (True, True)
    assert "## MOIST 2/6" in (await press(world.ann, asked, "Yes")).content


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: save(Image.new("RGB", (400, 400), "teal")), "board"),
        (lambda: screenshot(play("moist", "sloth", "moist"), letters=False), "no letters"),
        (lambda: save(draw([ROWS, ROWS], layout="crop")), "2 boards. Others may be out of view"),
        (lambda: screenshot(play("bottle", "planet")), "6 letters in a row"),
        (lambda: PICTURE[1] + bytes(MAX_BYTES), "10 MB"),
        (lambda: save(Image.new("1", (6000, 5000))), "25 megapixels"),
        (lambda: b"crane", "picture"),
    ],
)
async def test_a_picture_that_cannot_be_used_says_why_and_keeps_the_board(world, make, cause):
    await world.slash(world.ann, "assist", grid=row("adieu"))
    reply = await world.slash(world.ann, "assist", screenshot=("a.png", make()))
    assert (reply.content[:2], cause in reply.content) == ("⚠️", True)
    assert words_on(await world.slash(world.ann, "assist")) == ["adieu"]


async def test_the_message_command_needs_one_picture(world):
    for attachments, cause in (([], "no picture"), ([PICTURE] * 2, "2 pictures")):
        message = await world.bob.send(world.channel, "look", attachments=attachments)
        assert cause in answer(await world.ann.context_menu(world.channel, MENU, message)).content


async def test_pictures_are_read_one_at_a_time_off_the_event_loop(world, monkeypatch):
    threads = []
    monkeypatch.setattr(
        reading,
        "read_screenshot",
        lambda *_: threads.append(threading.current_thread()) or Seen([[]], 6),
    )
    for command in ("assist", "review"):
        await world.slash(world.ann, command, screenshot=PICTURE)
    assert [thread.name for thread in threads] == ["winnow-screenshots_0"] * 2


async def test_the_message_command_gives_the_guess_although_hints_are_open(world):
    await world.slash(world.ann, "hint", grid=row("crane"))
    message = await world.bob.send(world.channel, attachments=[PICTURE])
    board = answer(await world.ann.context_menu(world.channel, MENU, message))
    assert (words_on(board), len(suggestion(board))) == (["crane", "build"], 5)


@pytest.mark.parametrize("by_command", [True, False])
async def test_giving_a_rows_word_does_not_settle_its_colours(world, monkeypatch, by_command):
    seen(monkeypatch, ("crane", "BBBBY", False, False))
    asked = await world.slash(world.ann, "assist", screenshot=PICTURE)
    if by_command:
        asked = await world.slash(world.ann, "assist", guesses="crate")
    else:
        await world.fill(world.ann, asked, "Change word", "crate")
    assert "not sure of the colours of CRATE" in asked.content
    assert words_on(await press(world.ann, asked, "Yes")) == ["crate"]
    assert "⚠️" not in asked.content


async def test_no_button_takes_away_a_word_that_was_given_for_a_picture(world, monkeypatch):
    seen(monkeypatch, ("ho?se", "BGBGB", False), ("cr?ne", "BB?BB", False))
    asked = await world.slash(world.ann, "assist", screenshot=PICTURE)
    for word in ("horse", "crane"):
        await world.fill(world.ann, asked, "Enter the word", word)
    assert "every colour of CRANE" in asked.content
    assert labels(asked)[5:] == ["Yes", "Change word", "Cancel"]
