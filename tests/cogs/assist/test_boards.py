"""Assist and review on several boards, and against Absurdle's host."""

import re
from functools import cache

import pytest

from bot.core.text import MOST_EMOJI, count_emoji
from bot.shares.registry import SITES
from bot.solver import Solver, adversary
from bot.solver.rules import WORDLE, Row, colours
from bot.solver.words import read
from tests.boards import NAMES, SECRETS, in_pairs, line, share, side_by_side, turns
from tests.cogs.world import (
    answer,
    controls,
    filled_in,
    labels,
    press,
    row,
    suggestion,
    tap_to,
    tiles_on,
    use,
)
from tests.examples import MISSES, emoji
from tests.screenshots.drawing import save, several_boards
from tests.shares.board_shares import board_share

QUORDLE = turns(SECRETS[:4], ["crane", "build"])


def left_on(board):
    """The number of words on each board, or its secret once it is solved."""
    found = re.findall(r"(\d)\ufe0f\u20e3 (?:\*\*([\d,]+) words?|✅ (\w+)|only)", board.content)
    return [word.lower() or int(left.replace(",", "") or 1) for _, left, word in sorted(found)]


@cache
def fitting(secret, *guesses):
    """The classic answers that would have given the same replies."""
    if not guesses:
        return read("classic")
    reply = colours(guesses[-1], secret)
    return [word for word in fitting(secret, *guesses[:-1]) if colours(guesses[-1], word) == reply]


def counted(secrets, guesses):
    return [it if it in guesses else len(fitting(it, *guesses)) for it in secrets]


def advised(game):
    return Solver("classic", boards=len(game[0][1]), familiar=True).advise(game).guess


async def tap_in(player, board, secrets):
    """Enter the suggestion's colours on the boards that are offered. Returns the taps."""
    word, taps = suggestion(board), 0
    while True:
        numbers = re.findall(r"\u20e3 Board (\d)", board.content)
        wanted = "".join(emoji(colours(word, secrets[int(n) - 1])) for n in numbers)
        for place, mark in enumerate(wanted):
            while (tile := controls(board)[place])["label"][0] != mark:
                await player.click(board, custom_id=tile["custom_id"])
                taps += 1
        label = "Submit" if "Submit" in labels(board) else "Next"
        await player.click(board, label=label)
        taps += 1
        if label == "Submit":
            return taps


async def test_a_quordle_by_taps_across_restarts(world):
    board, guesses, taps = await world.slash(world.ann, "assist", game="quordle"), [], []
    assert "Quordle · Classic words" in board.content
    while "Solved" not in board.content:
        guesses.append(suggestion(board))
        taps.append(await tap_in(world.ann, board, SECRETS[:4]))
        assert left_on(board) == counted(SECRETS[:4], guesses)
        if len(guesses) == 2:
            await world.restart()
    assert (len(guesses) <= 9, taps[-1]) == (True, 1)  # The last word's colours are foreseen.
    assert f"## Quordle {len(guesses)}/9" in (await press(world.ann, board, "Review")).content


async def test_taps_survive_turning_back_and_a_foreseen_board_can_be_changed(world):
    game = turns(SECRETS[:4], ["crane", "build", "moths"])
    board = await world.slash(world.ann, "assist", grid=side_by_side(game))
    await world.fill(world.ann, board, "Other word", "fuzzy")
    assert f"Submit also sends:\n1\ufe0f\u20e3{emoji('BBBBB')}" in board.content
    before = labels(board)[:5]
    await press(world.ann, board, "Next")
    await tap_to(world.ann, board, "YBBBB")
    assert labels(await press(world.ann, board, "Back"))[:5] == before
    assert emoji("YBBBB") in board.content
    assert "contradicts" in (await press(world.ann, board, "Submit")).content


@pytest.mark.parametrize("boards", NAMES)
async def test_rows_side_by_side_show_their_number_of_boards(world, boards):
    await world.slash(world.ann, "assist", grid=row("adieu"))
    secrets, guesses = SECRETS[:boards], ["crane", "moist"]
    text = side_by_side(turns(secrets, guesses)).replace("\n", " ")
    board = await world.slash(world.ann, "assist", grid=text)
    assert f"A new {NAMES[boards]}" in board.content
    assert suggestion(board) == advised(turns(secrets, guesses))
    last = turns(secrets, [*guesses, "build"])[-1:]
    board = await world.slash(world.ann, "assist", grid=side_by_side(last, filler=""))
    assert left_on(board) == counted(secrets, [*guesses, "build"])
    assert left_on(await press(world.ann, board, "Undo")) == counted(secrets, guesses)
    assert "**ADIEU**" in (await press(world.ann, board, "Undo")).content


@pytest.mark.parametrize("whole_grid", [True, False])
async def test_a_dordle_by_bare_grids(world, whole_grid):
    board, guesses = await world.slash(world.ann, "assist", game="dordle"), []
    while "Solved" not in board.content:
        guesses.append(suggestion(board))
        game = turns(SECRETS[2:4], guesses)
        grid = " ".join(line(replies) for _, replies in (game if whole_grid else game[-1:]))
        board = await world.slash(world.ann, "assist", grid=grid)
        assert left_on(board) == counted(SECRETS[2:4], guesses)


@pytest.mark.parametrize("command", ["assist", "review"])
async def test_a_layout_that_could_be_of_two_games_with_several_boards_is_asked_about(
    world, command
):
    asked = await world.slash(world.ann, command, grid=in_pairs(turns(SECRETS[:4], ["slant"])))
    assert labels(asked)[:2] == ["Dordle", "Quordle"]
    await world.restart()
    await press(world.ann, asked, "Quordle")
    if command == "review":
        assert "needs the words that you played" in asked.content
    else:
        assert re.search("If you played.*Quordle", asked.content, re.DOTALL), asked.content


@pytest.mark.parametrize("rows", [2, 4])
async def test_bare_rows_on_one_line_are_wordle_unless_the_game_is_named(world, rows):
    grid = line(turns(SECRETS[:rows], ["slate"])[0][1])
    board = await world.slash(world.ann, "assist", grid=grid.replace("🟩", "⬛"))
    assert (len(tiles_on(board)), "New York Times" in board.content) == (rows, True)
    board = await world.slash(world.bob, "assist", grid=grid, game=NAMES[rows].lower())
    assert NAMES[rows] in board.content


async def test_a_wordle_row_on_a_forgotten_quordle_gets_advice_and_one_press_goes_back(world):
    await world.slash(world.ann, "assist", grid=side_by_side(QUORDLE))
    board = await world.slash(world.ann, "assist", grid=row("adieu"))
    assert "New York Times words" in board.content
    await world.ann.click(board, label="Undo")
    assert left_on(board) == counted(SECRETS[:4], ["crane", "build"])


async def test_the_list_is_classic_unless_chosen_and_hard_mode_is_refused(world):
    text = side_by_side(QUORDLE)
    board = await world.slash(world.ann, "assist", grid=text, list="nyt")
    assert "Quordle · New York Times words" in board.content
    await world.slash(world.bob, "assist", hard=True, strategy="entropy")
    assert (
        "Quordle · Classic words ·" in (await world.slash(world.bob, "assist", grid=text)).content
    )
    refusal = await world.slash(world.bob, "assist", game="quordle", hard=True)
    assert "Hard mode is for one" in refusal.content


async def test_a_contradiction_names_its_board_and_offers_a_correction(world):
    wrong = [QUORDLE[0], ("build", (*QUORDLE[1][1][:3], "BGBBB")), *turns(SECRETS[:4], ["humph"])]
    wrong[2] = ("humph", (*wrong[2][1][:3], "BBBGB"))
    asked = await world.slash(world.ann, "assist", grid=side_by_side(wrong))
    assert "Board 4: Row 3 contradicts" in asked.content
    await press(world.ann, asked, f"Row 3: {emoji('BGBGB')}")
    assert left_on(asked) == counted(SECRETS[:4], ["crane", "build", "humph"])


async def test_a_win_by_a_slip_is_repaired_and_the_colours_after_it_asked_for(world):
    slip = turns(["moist", "hoist"], ["hoist", "crane"])
    board = await world.slash(world.ann, "assist", grid=side_by_side(slip))
    for label in ("Edit", "1. HOIST", f"2. {emoji('GGGGG')}"):
        await press(world.ann, board, label)
    await tap_to(world.ann, board, colours("hoist", "ghost"))
    assert "not seen all of board 2" in (await press(world.ann, board, "Save")).content
    await tap_to(world.ann, await press(world.ann, board, "Tap them in"), "BBBBB")
    await press(world.ann, board, "Save")
    assert left_on(board) == counted(SECRETS[:2], ["hoist", "crane"])


async def test_rows_edited_as_text_read_back_the_same(world):
    guesses = ["crane", "ghost", "moist", "build"]
    board = await world.slash(world.ann, "assist", grid=in_pairs(turns(SECRETS[:4], guesses), True))
    form = await use(world.ann, await press(world.ann, board, "Edit"), "Edit as text")
    await world.ann.submit_modal(form, {"text": filled_in(form).rpartition("\n")[0]})
    assert left_on(board) == counted(SECRETS[:4], guesses[:3])


async def test_hints_and_ratings_name_no_word_and_foresee_no_colour(world):
    guesses = ["crane", "build", "moths"]
    board = await world.slash(world.ann, "hint", grid=side_by_side(turns(SECRETS[:4], guesses)))
    for _ in range(3):
        await press(world.ann, board, "Hint")
    left = counted(SECRETS[:4], guesses)
    assert re.findall(r"(\d+) on board", board.content) == list(map(str, left))
    assert f"Board {left.index(min(left)) + 1}: Try" in board.content
    await world.fill(world.ann, board, "Try a word", "moist")
    assert "MOIST would be" in board.content
    assert set(re.findall("[A-Z]{5}", board.content.replace("MOIST", ""))) == {
        guess.upper() for guess in guesses
    }
    # On board 1 only MOIST is left, but its rows show only where three of its letters go.
    assert "".join(label[0] for label in labels(board)[:5]) == emoji("GGGBB")


async def test_a_screenshot_of_all_the_boards(world):
    picture = "a.png", save(several_boards(QUORDLE))
    board = await world.slash(world.ann, "assist", screenshot=picture)
    assert (suggestion(board), "Quordle" in board.content) == (advised(QUORDLE), True)
    review = await world.slash(
        world.ann, "review", screenshot=picture, secret=" ".join(SECRETS[:4])
    )
    assert "## Quordle unfinished after 2 guesses" in review.content


async def test_boards_out_of_view_are_asked_for(world):
    top, foot = (
        ("a.png", save(several_boards([(word, it[at : at + 2]) for word, it in QUORDLE], lines=9)))
        for at in (0, 2)
    )
    asked = await world.slash(world.ann, "assist", screenshot=top)
    assert labels(asked) == ["Quordle", "Octordle", "Cancel"]
    await press(world.ann, asked, "Quordle")
    assert "not seen boards 3 and 4" in asked.content
    again = await world.slash(world.ann, "assist", screenshot=top)
    assert "not seen boards 3 and 4" in again.content
    form = await use(world.ann, asked, "Paste")
    board = answer(await world.ann.submit_modal(form, {"picture": foot}))
    assert left_on(board) == counted(SECRETS[:4], ["crane", "build"])


@pytest.mark.parametrize("boards", NAMES)
async def test_a_share_is_reviewed_once_its_words_are_given(world, boards):
    guesses = ["crane", "build", *SECRETS[:boards]]
    text = share(turns(SECRETS[:boards], guesses)).replace("\n", " ")
    asked = await world.slash(world.ann, "assist", grid=text)
    review = await world.fill(world.ann, asked, "Review", " ".join(guesses))
    assert review.content.startswith(f"## {NAMES[boards]} {boards + 2}/{boards + 5}")
    posted = await press(world.ann, review, "Share")
    assert (NAMES[boards] in posted.content, re.findall("[A-Z]{5}", posted.content)) == (True, [])


async def test_the_longest_game_fits_discord_on_every_screen(world):
    guesses = [*MISSES, "mamma", "fuzzy", "moist"]
    game = turns(SECRETS, guesses)
    board = await world.slash(world.ann, "assist", grid=side_by_side(game[:12]), list="all")
    assert left_on(await world.slash(world.ann, "hint")) == []
    board = await world.slash(world.ann, "assist", grid=side_by_side(game))
    assert board.content.startswith("# Out of guesses")
    review = await press(world.ann, board, "Review")
    assert review.content.startswith("## Octordle X/13")
    for label in ("Edit", "13. MOIST", f"8. {emoji(colours('moist', 'crown'))}"):
        await press(world.ann, board, label)
    assert len(re.findall("[🟩🟨⬛]{5}", board.content)) == 13
    words = {"guesses": " ".join(guesses), "secret": " ".join(SECRETS)}
    assert (
        "Winnow's game"
        in (await world.slash(world.bob, "review", game="octordle", **words)).content
    )


async def test_a_lost_game_needs_only_the_answers_that_were_missed(world):
    game = turns(SECRETS[:2], ["moist", *MISSES[:6]])
    review = await world.slash(world.ann, "review", grid=side_by_side(game), secret="ghost")
    assert review.content.startswith("## Dordle X/7\nMOIST · GHOST")


async def test_absurdle_is_won_in_four_and_another_host_is_followed(world):
    words = Solver("classic").words
    board, rows = await world.slash(world.ann, "assist", game="absurdle"), ()
    while "Solved" not in board.content:
        guess = suggestion(board)
        rows += (Row(guess, adversary.reply(words, WORDLE, rows, guess)),)
        board = await world.slash(world.ann, "assist", grid=f"{guess} {rows[-1].reply}")
        assert "Or try" not in board.content or len(rows) > 2
    assert (len(rows), "Absurdle · Classic words" in board.content) == (4, True)
    review = await world.slash(world.ann, "review")
    assert ("4/∞" in review.content, "luck" in review.content.lower()) == (True, False)

    board = await world.slash(world.bob, "assist", grid=f"Absurdle 5/∞\n{row('crane')}")
    other = Solver("classic", adversary=True, familiar=True).advise(
        [("crane", colours("crane", "moist"))]
    )
    assert (suggestion(board), "Absurdle" in board.content) == (other.guess, True)


@pytest.mark.parametrize("boards", NAMES)
async def test_the_buttons_stay_on_a_phones_screen(world, boards):
    guesses = ["crane", "build", "moths", "fuzzy", *SECRETS[: boards - 1]]
    for played in (guesses[:size] for size in range(2, len(guesses) + 1)):
        grid = side_by_side(turns(SECRETS[:boards], played))
        board = await world.slash(world.ann, "assist", grid=grid)
        assert left_on(board) == counted(SECRETS[:boards], played)
        assert len(board.content.splitlines()) <= {2: 14, 4: 18, 8: 21}[boards]
        assert count_emoji(board.content) <= MOST_EMOJI


async def test_the_number_of_answers_tells_a_review_its_game(world):
    words = "crane moist ghost"
    review = await world.slash(world.ann, "review", guesses=words, secret="moist, ghost")
    assert review.content.startswith("## Dordle 3/7")
    assert ("263 + 263 left" in review.content, "✓" in review.content) == (True, False)
    asked = await world.slash(world.ann, "review", guesses=words, secret="moist maybe")
    assert labels(asked) == ["Dordle", "Edit"]


async def test_a_share_with_no_tiles_is_reviewed_from_its_words(world):
    guesses = [*MISSES[:6], "lathe", "moist", "ghost"]
    text = board_share(SITES["quordle"], 78, [8, 9, 7, None])
    assert "share has no tiles" in (await world.slash(world.ann, "assist", grid=text)).content
    asked = await world.slash(world.ann, "review", grid=text)
    assert "the 9 words that you played" in asked.content
    fields = {"text": text, "guesses": " ".join(guesses)}
    for secret, outcome in (
        ("", "misses 1 board"),
        ("puppy", "X/9\nMOIST · GHOST · LATHE · PUPPY"),
    ):
        form = await use(world.ann, asked, "Edit")
        await world.ann.submit_modal(form, fields | {"secret": secret})
        assert outcome in asked.content


async def test_a_review_names_all_that_it_lacks(world):
    asked = await world.slash(world.ann, "review", grid=side_by_side(QUORDLE))
    assert "the answers of boards 1 to 4" in asked.content
    await world.slash(world.ann, "assist", grid=row("moist"))
    assert (
        "Give me a finished game" in (await world.slash(world.ann, "review", game="dordle")).content
    )
