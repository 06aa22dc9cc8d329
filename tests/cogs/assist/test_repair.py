"""Mistakes and second thoughts on the assist board."""

import pytest

from bot.solver.rules import colours
from tests.cogs.world import (
    HOUR,
    SECRET,
    answer,
    choose,
    controls,
    filled_in,
    labels,
    more,
    press,
    row,
    suggestion,
    tap_to,
    tiles_on,
    use,
    words_on,
)
from tests.examples import emoji

THREE = " ".join(row(word) for word in ("crane", "build", "zoppo"))
# No game that follows Winnow's own guesses begins like this.
OTHER_WORDS = ("mamma", "sissy", "motto", "hoist")
BARE = "\n".join(emoji(colours(word, SECRET)) for word in OTHER_WORDS)


async def test_pasting_the_right_row_corrects_a_wrong_tile(world):
    board = await world.slash(world.ann, "assist")
    word = suggestion(board)
    await tap_to(world.ann, board, "BBBBB")
    await press(world.ann, board, "Submit")
    await world.fill(world.ann, board, "Paste", f"{word} 🟨⬛⬛⬛⬛")
    assert (words_on(board), tiles_on(board)) == ([word], ["🟨⬛⬛⬛⬛"])
    assert tiles_on(await press(world.ann, board, "Undo")) == ["⬛⬛⬛⬛⬛"]


async def test_any_rows_tiles_or_word_can_be_changed_or_the_row_removed(world):
    ann, board = world.ann, await world.slash(world.ann, "assist", grid=THREE)
    await press(ann, await press(ann, board, "Edit"), "2. BUILD")
    await world.restart()
    await tap_to(ann, board, "BBGBY")
    assert tiles_on(await press(ann, board, "Save"))[1] == "⬛⬛🟩⬛🟨"
    await press(ann, await press(ann, board, "Edit"), "2. BUILD")
    assert "Did you mean" in (await world.fill(ann, board, "Change word", "fliud")).content
    assert words_on(await world.fill(ann, board, "Change word", "Guild"))[1] == "guild"
    await press(ann, await press(ann, board, "Edit"), "1. CRANE")
    assert words_on(await press(ann, board, "Remove row")) == ["guild", "zoppo"]
    for _ in range(3):
        await press(ann, board, "Undo")
    assert (words_on(board), tiles_on(board)[1]) == (["crane", "build", "zoppo"], "⬛⬛🟩⬛⬛")


async def test_an_edit_that_is_cancelled_or_impossible_changes_nothing(world):
    ann, board = world.ann, await world.slash(world.ann, "assist", grid=THREE)
    before = tiles_on(board)
    for button in ("Cancel", "Save"):
        await press(ann, await press(ann, board, "Edit"), "1. CRANE")
        await tap_to(ann, board, "BBGBB")
        await press(ann, board, button)
    assert "Row 2 contradicts row 1" in board.content
    assert tiles_on(await press(ann, board, "Cancel")) == before


async def test_undo_works_on_an_idle_board(world):
    board = await world.slash(world.ann, "assist", grid=THREE)
    await world.env.advance_time(7 * HOUR)
    assert words_on(await press(world.ann, board, "Undo")) == ["crane", "build"]


async def test_a_finished_or_idle_board_can_still_be_edited(world):
    board = await world.slash(world.ann, "assist", grid="hoist GGGGG")
    await world.env.advance_time(7 * HOUR)
    await tap_to(world.ann, await press(world.ann, board, "Edit"), "BGGGG")
    assert "words** left" in (await press(world.ann, board, "Save")).content


@pytest.mark.parametrize(
    "refused", ["🟨🟨🟩🟩🟨", "sotry 🟨🟨🟨⬛⬛", "stare 🟨🟨🟨⬛⬛", "stry 🟨🟨🟨⬛⬛"]
)
async def test_words_sent_after_a_refusal_go_to_the_refused_paste(world, refused):
    await world.slash(world.ann, "assist", grid=f"{row('crane')} {row('build')}")
    assert "⚠️" in (await world.slash(world.ann, "assist", grid=refused)).content
    reply = await world.slash(world.ann, "assist", guesses="story")
    assert words_on(reply) == ["crane", "build", "story"]


async def test_one_word_alone_is_the_next_word_and_overwrites_none(world):
    await world.slash(world.ann, "assist", grid=row("crane"))
    board = await world.slash(world.ann, "assist", guesses="story")
    assert (words_on(board), suggestion(board)) == (["crane"], "story")


async def test_a_word_with_no_colours_can_have_them_tapped(world):
    await world.slash(world.ann, "assist", grid=row("crane"))
    asked = await world.slash(world.ann, "assist", grid="story")
    assert "STORY has no colours" in asked.content
    await press(world.ann, asked, "Tap its colours")
    assert words_on(await press(world.ann, asked, "Submit")) == ["crane", "story"]


async def test_the_same_grid_with_its_word_replaces_the_assumed_one(world):
    await world.slash(world.ann, "assist", grid="⬛⬛🟨⬛⬛")
    board = await world.slash(world.ann, "assist", grid="⬛⬛🟨⬛⬛", guesses="adieu")
    assert (words_on(board), "assumed" in board.content) == (["adieu"], False)


@pytest.mark.parametrize("by_form", [True, False])
async def test_a_bare_grid_under_hint_asks_for_its_words(world, by_form):
    asked = await world.slash(world.ann, "hint", grid=BARE)
    assert ("Which words did you play?" in asked.content, words_on(asked)) == (True, [])
    assert tiles_on(asked) == BARE.split()
    typed = "Mamma, sissy, motto and hoist"
    board = await (
        world.fill(world.ann, asked, "Enter words", typed)
        if by_form
        else world.slash(world.ann, "assist", guesses=typed)
    )
    assert tuple(words_on(board)) == OTHER_WORDS


async def test_too_many_words_are_kept_and_can_be_put_right(world):
    asked = await world.slash(world.ann, "assist", grid=BARE)
    await world.fill(world.ann, asked, "I played other words", "crane mamma sissy motto hoist")
    assert "5 words for 4 rows" in asked.content
    form = await use(world.ann, asked, "Edit")
    await world.ann.submit_modal(form, {"text": filled_in(form).removeprefix("crane ")})
    assert tuple(words_on(asked)) == OTHER_WORDS


async def test_a_word_in_a_sentence_is_asked_about(world):
    asked = await world.slash(world.ann, "assist", grid="got this, stuck 🟨🟨⬛⬛⬛")
    assert "did you play STUCK" in asked.content
    assert words_on(await world.slash(world.ann, "assist")) == []
    assert (words_on(await press(world.ann, asked, "Yes")), "⚠️" in asked.content) == (
        ["stuck"],
        False,
    )


@pytest.mark.parametrize("refused", ["build ⬛⬛🟩⬛", "carve 🟩⬛⬛⬛⬛"])
async def test_editing_an_older_error_keeps_the_rows_added_since(world, refused):
    ann = world.ann
    await world.slash(ann, "assist", grid=row("crane"))
    error = await world.slash(ann, "assist", grid=refused)
    await world.slash(ann, "assist", grid=row("shift"))
    if "contradicts" in error.content:
        await press(ann, error, "Edit")
        await world.fill(ann, error, "Edit as text", f"{row('crane')}\n{row('build')}")
    else:
        await world.fill(ann, error, "Edit", row("build"))
    assert words_on(error) == ["crane", "build", "shift"]


async def test_six_losing_rows_end_the_game_and_offer_a_review(world):
    grid = " ".join(f"{letter}ight BGGGG" for letter in "lmnrst")
    board = await world.slash(world.ann, "assist", grid=grid)
    assert ("Out of guesses" in board.content, "Play" in board.content) == (True, False)
    review = await press(world.ann, board, "Review")
    assert "## X/6" in review.content
    form = await world.ann.click(review, label="Add the answer")
    await world.ann.submit_modal(form, {"text": filled_in(form), "secret": "fight"})
    assert "## FIGHT X/6" in review.content
    assert words_on(await world.slash(world.ann, "assist", grid=row("crane"))) == ["crane"]


async def test_other_word_is_the_heading_until_it_is_undone(world):
    board = await world.slash(world.ann, "assist")
    opener = suggestion(board)
    assert suggestion(await world.fill(world.ann, board, "Other word", "adieu")) == "adieu"
    assert suggestion(await press(world.ann, board, "Undo")) == opener


async def test_a_second_press_of_undo_on_the_same_screen_takes_back_no_more(world):
    await world.slash(world.ann, "assist", grid=row("crane"))
    one, two = [await world.slash(world.ann, "assist", grid=row("build")) for _ in range(2)]
    for board in (one, two):
        assert words_on(await press(world.ann, board, "Undo")) == ["crane"]


async def test_counts_of_long_words_can_be_picked_and_edited(world):
    options = {"list": "abcdef abcdfe fedcba aabbcc", "game": "mastermind"}
    board = await world.slash(world.ann, "assist", **options)
    await world.fill(world.ann, board, "Other word", "abcdef")
    offered = [option["value"] for menu in controls(board) for option in menu.get("options", ())]
    assert len(set(offered) - set(more(board).values())) == 28
    assert "Solved in 1" in (await choose(world.ann, board, "6,0", menu="to 6🟩")).content
    await press(world.ann, board, "Edit")
    assert suggestion(await choose(world.ann, board, "4,2", menu="0🟩 0🟨 to")) == "abcdfe"


@pytest.mark.parametrize("options", [{"list": "cat dog"}, {"game": "guess-the-word"}])
async def test_one_pick_leaves_an_own_list_or_other_rules(world, options):
    board = await world.slash(world.ann, "assist", **options)
    await press(world.ann, board, "Back to Wordle")
    assert (len(suggestion(board)), "Back to Wordle" in more(board)) == (5, False)
    assert "Back to Wordle" in more(await press(world.ann, board, "Undo"))


async def test_no_one_else_can_change_a_board(world):
    mine = await world.slash(world.ann, "assist", grid=row("crane"))
    edit = more(mine)["Edit"]
    assert "gone" in answer(await world.press_id(world.bob, edit.removeprefix("winnow:"))).content


async def test_two_rows_taken_for_a_new_game_can_join_the_last(world):
    await world.slash(world.ann, "assist", grid=row("crane"))
    board = await world.slash(world.ann, "assist", grid=f"{row('build')} {row('shift')}")
    assert words_on(board) == ["build", "shift"]
    joined = await press(world.ann, board, "Add to the last game")
    assert words_on(joined) == ["crane", "build", "shift"]


async def test_undo_takes_back_a_win_by_a_slip(world):
    board = await world.slash(world.ann, "assist", grid=row("crane"))
    await world.ann.click(board, label="Got it")
    await world.ann.click(board, label="Undo")
    assert (words_on(board), "Submit" in labels(board)) == (["crane"], True)


async def test_colours_that_cannot_be_the_shown_words_are_asked_about(world):
    await world.slash(world.ann, "assist")
    asked = await world.slash(world.ann, "assist", grid="🟨🟨🟨🟩🟩")
    assert "I assumed that you played SLATE" in asked.content


async def test_back_from_editing_a_refused_paste_keeps_it(world):
    asked = await world.slash(world.ann, "assist", grid="crane GBBBB cloud BBBBB")
    question = asked.content
    for label in ("Edit", "1. CRANE", "Back"):
        await press(world.ann, asked, label)
    assert asked.content == question


async def test_an_edit_of_an_earlier_game_takes_no_rows_from_one_with_the_same_opener(world):
    old = await world.slash(world.ann, "assist", grid=THREE)
    await world.slash(world.ann, "assist", grid=f"{row('crane', 'share')} {row('toils', 'share')}")
    for label in ("Edit", "3. ZOPPO", "Remove row"):
        await press(world.ann, old, label)
    assert words_on(old) == ["crane", "build"]


async def test_a_remark_that_was_no_guess_gives_way_to_the_suggestion(world):
    opener = suggestion(await world.slash(world.ann, "assist"))
    asked = await world.slash(world.ann, "assist", grid="I'm stuck ⬛⬛⬛⬛⬛")
    assert words_on(await press(world.ann, asked, "No, your word")) == [opener]


async def test_words_go_to_the_board_once_it_has_been_shown_again(world):
    await world.slash(world.ann, "assist", grid="⬛⬛⬛⬛⬛")
    await world.slash(world.ann, "assist", grid="🟩🟩🟩")
    await world.slash(world.ann, "assist")
    assert words_on(await world.slash(world.ann, "assist", guesses="crane")) == ["crane"]
