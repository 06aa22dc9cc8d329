import pytest

from bot.solver import RULES, Solver
from bot.solver.rules import colours
from tests.cogs.world import (
    HOUR,
    SECRET,
    answer,
    choose,
    labels,
    press,
    row,
    suggestion,
    tap_to,
    use,
    words_on,
)
from tests.examples import GUESS_THE_WORD, emoji, share


async def tap_in(player, board, reply):
    await tap_to(player, board, reply)
    await player.click(board, label="Submit")


@pytest.mark.parametrize("whole_grid", [True, False])
async def test_a_game_by_bare_grids(world, whole_grid):
    board, grid = await world.slash(world.ann, "assist"), []
    while "Solved" not in board.content:
        grid.append(emoji(colours(suggestion(board), SECRET)))
        board = await world.slash(
            world.ann, "assist", grid=" ".join(grid if whole_grid else grid[-1:])
        )
        assert board.ephemeral
        assert board.content.count("(assumed)") == len(grid) <= 6
    assert words_on(board)[-1] == SECRET
    assert words_on(await world.slash(world.ann, "assist")) == []


async def test_a_game_by_words_in_direct_messages_with_its_review(world):
    player, rows = world.ann.user, [row("adieu")]
    while (
        "Solved" not in (board := answer(await player.slash("assist", grid=" ".join(rows)))).content
    ):
        rows.append(row(suggestion(board)))
        assert len(rows) <= 6
    review = await press(player, board, "Review")
    assert words_on(review)[0] == "adieu"
    assert f"{Solver().advise([('adieu', 'BBGBB')]).remaining} words left" in review.content


async def test_a_game_by_buttons_across_restarts(world):
    board = await world.slash(world.ann, "assist")
    for _ in range(6):
        await world.restart()
        await tap_in(world.ann, board, colours(suggestion(board), SECRET))
        if "Solved" in board.content:
            break
    assert words_on(board)[-1] == SECRET


async def test_buttons_and_an_open_form_outlive_timeouts_and_a_restart(world):
    board = await world.slash(world.ann, "assist")
    await world.env.advance_time(HOUR)
    form = await use(world.ann, board, "Paste")
    await world.restart()
    await world.ann.submit_modal(form, {"text": f"{row('crane')}\n{row('adieu')}"})
    assert words_on(board) == ["crane", "adieu"]
    assert words_on(await press(world.ann, board, "New game")) == []
    assert words_on(await press(world.ann, board, "Undo")) == ["crane", "adieu"]
    assert words_on(await press(world.ann, board, "Undo")) == []


async def test_assumed_words_can_be_corrected(world):
    board = await world.slash(world.ann, "assist", grid="⬛⬛⬛⬛⬛")
    await world.fill(world.ann, board, "I played other words", row("crane"))
    assert (words_on(board), "assumed" in board.content) == (["crane"], False)
    await world.slash(world.ann, "assist", grid="⬛🟨⬛⬛⬛")
    assert words_on(await world.slash(world.ann, "assist", guesses="fluid")) == ["crane", "fluid"]


async def test_a_whole_grid_with_only_the_new_word(world):
    await world.slash(world.ann, "assist", grid=row("crane"))
    board = await world.slash(world.ann, "assist", grid="⬛⬛⬛⬛⬛ ⬛⬛🟩⬛⬛", guesses="adieu")
    assert words_on(board) == ["crane", "adieu"]


async def test_another_word_by_buttons_or_paste(world):
    board = await world.slash(world.ann, "assist")
    assert "Did you mean" in (await world.fill(world.ann, board, "Other word", "crnae")).content
    await world.fill(world.ann, board, "Other word", " Adieu")
    await tap_in(world.ann, board, colours("adieu", SECRET))
    await world.fill(world.ann, board, "Other word", "crane")
    await world.fill(world.ann, board, "Paste", "⬛⬛⬛⬛⬛")
    assert words_on(board) == ["adieu", "crane"]


@pytest.mark.parametrize("secret", [SECRET, "radar"])  # The second contradicts the open board.
async def test_a_single_row_can_start_afresh(world, secret):
    await world.slash(world.ann, "assist", grid=row("crane"))
    reply = await world.slash(world.ann, "assist", grid=row("adieu", secret))
    assert words_on(reply) == ["crane", "adieu"]
    assert words_on(await press(world.ann, reply, "It is a new game")) == ["adieu"]


async def test_bad_input_loses_neither_the_board_nor_the_text(world):
    await world.slash(world.ann, "assist", grid=row("crane"))
    refusal = await world.slash(world.ann, "assist", grid="adieu ⬛⬛🟩⬛")
    assert (refusal.ephemeral, "Row 1 has 4 tiles" in refusal.content) == (True, True)
    assert words_on(await world.slash(world.ann, "assist")) == ["crane"]
    form = await use(world.ann, refusal, "Edit")
    assert form.modal["components"][0]["component"]["value"] == "adieu ⬛⬛🟩⬛"
    await world.ann.submit_modal(form, {"text": row("adieu")})
    assert words_on(refusal) == ["crane", "adieu"]


async def test_a_contradiction_offers_one_tile_corrections(world):
    refusal = await world.slash(world.ann, "assist", grid="crane 🟩⬛⬛⬛⬛ cloud ⬛⬛⬛⬛⬛")
    assert "Row 2 contradicts row 1 about C" in refusal.content
    board = await press(world.ann, refusal, "Row 2: 🟩⬛⬛⬛⬛")
    assert suggestion(board) == Solver().advise([("crane", "GBBBB"), ("cloud", "GBBBB")]).guess


async def test_an_old_button_changes_nothing(world):
    old = await world.slash(world.ann, "assist")
    await world.slash(world.ann, "assist", grid=row("crane"))
    await world.ann.click(old, label="Submit")
    assert (words_on(old), "out of date" in old.content) == (["crane"], True)


async def test_boards_are_personal_and_close_when_idle(world):
    board = await world.slash(world.ann, "assist", grid=row("crane"))
    assert words_on(await world.slash(world.bob, "assist")) == []
    await world.env.advance_time(7 * HOUR)
    assert "closed" in (await press(world.ann, board, "Submit")).content
    assert words_on(await world.slash(world.ann, "assist")) == []


async def test_a_finished_share_closes_the_board_whatever_was_played(world):
    await world.slash(world.ann, "assist", grid=row("crane"))
    assert "Solved in 4" in (await world.slash(world.ann, "assist", grid=share(1412, 4))).content
    assert words_on(await world.slash(world.ann, "assist")) == []


async def test_six_rows_and_widening_are_said(world):
    grid = " ".join(
        row(word, "kefir") for word in ("crane", "moist", "build", "fiery", "refit", "weird")
    )
    board = await world.slash(world.ann, "assist", grid=grid, list="classic")
    assert (
        "All six rows are used up" in (await press(world.ann, board, "Show another guess")).content
    )
    assert "widened" in board.content


async def test_guess_the_word_from_a_file(world):
    file = ("words.txt", GUESS_THE_WORD.replace(" ", "\r\n").encode("utf-16"))
    board = await world.slash(world.ann, "assist", file=file, game="guess-the-word")
    await world.restart()
    while "Solved" not in board.content:
        reply = RULES["matches"].score(suggestion(board), "pcldos")
        await choose(world.ann, board, reply, menu="The result of")
    assert words_on(board)[-1] == "pcldos"


async def test_a_pasted_list_and_counts(world):
    board = await world.slash(
        world.ann, "assist", list="año, ave, sol", game="mastermind", grid="año 1,0"
    )
    assert suggestion(board) == "ave"


async def test_help_names_every_command_and_assist_can_be_user_installed(world):
    text = (await world.slash(world.ann, "help")).content
    (synced,) = (request.json for request in world.env.http_requests if request.method == "PUT")
    installs = {c["name"]: c["integration_types"] for c in synced if c["type"] == 1}
    assert all(f"/{name}" in text for name in installs if name != "help")
    assert (installs["assist"], installs["play"]) == ([0, 1], [0])
    assert labels(await world.slash(world.ann, "assist"))[5:] == [
        "Submit",
        "Other word",
        "Paste",
    ]


async def test_the_switch_for_familiar_words_holds_from_the_next_new_board(world):
    board = await world.slash(world.ann, "assist", list="classic", grid=row("crane"))
    await choose(world.ann, await world.slash(world.ann, "settings"), "off", menu="familiar")
    assert suggestion(await world.slash(world.ann, "assist")) == suggestion(board)
    assert suggestion(await press(world.ann, board, "New game")) == "tarse"
    assert suggestion(await world.slash(world.bob, "assist", list="classic")) != "tarse"
