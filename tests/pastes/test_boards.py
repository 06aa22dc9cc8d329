"""Pastes of several boards."""

import re

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from bot.errors import PasteError
from bot.pastes.rows import read_rows
from bot.pastes.which_game import boards_shown, game_named
from bot.solver.rules import WORDLE
from bot.solver.words import built_in, read
from tests.boards import NAMES, SECRETS, in_pairs, share, side_by_side, turns
from tests.examples import emoji

WORDS = built_in("classic")
A, B, C, D, WIN = "🟨🟨⬛⬛⬛", "🟩🟩⬛⬛⬛", "⬛⬛⬛🟨⬛", "⬛🟩⬛⬛⬛", "🟩🟩🟩🟩🟩"
REPLIES = ("YYBBB", "GGBBB", "BBBYB", "BGBBB")


def rows(text, boards, guesses="", solved=()):
    return read_rows(text, guesses, WORDS, WORDLE, boards, list(map(frozenset, solved)))


@st.composite
def games(draw, finished=False):
    boards = draw(st.sampled_from([2, 4, 8]))
    random = draw(st.randoms(use_true_random=True))
    words = random.sample(read("classic"), 2 * boards + 5)
    secrets, found = words[:boards], draw(st.integers(0, boards))
    misses = boards + 5 - found if finished and found < boards else draw(st.integers(1, 5))
    guesses = secrets[:found] + words[boards + 1 : boards + misses]
    random.shuffle(guesses)
    game = turns(secrets, [words[boards], *guesses])
    return [(word, replies) for word, replies in game if any(replies)]


@settings(max_examples=150)
@given(
    games(),
    st.sampled_from([side_by_side, in_pairs]),
    st.sampled_from(
        [
            {},
            {"filler": ""},
            {"marks": "🟧🟦⬛"},
            {"marks": "gyb", "filler": "-"},
            {"marks": "gy-", "filler": ""},
        ]
    ),
    st.booleans(),
)
def test_any_game_in_any_layout_reads_back(game, layout, style, with_words):
    guesses = "" if with_words else " ".join(word for word, _ in game)
    text, boards = layout(game, with_words, **style), len(game[0][1])
    assert rows(text, boards, guesses) == game
    if len(game) > 1:
        assert boards in boards_shown(text, guesses, WORDS)
    if with_words or not style:  # As a slash option passes it on.
        assert rows(text.replace("\n", " "), boards, guesses) == game


@pytest.mark.parametrize("first", range(4))
def test_five_solved_boards_in_a_row_are_not_five_greys(first):
    game = turns(SECRETS, ["crane", *SECRETS[first : first + 5], "slate"])
    assert rows(side_by_side(game, marks="gyb", filler="-"), 8) == game


def test_two_rows_of_a_quordle_in_pairs_are_read_as_quordle_shares_them():
    game = [
        ("trait", ("YYBBB", "BBBYB", "BBGBB", "BBBYB")),
        ("swung", ("BBBBB", "GBBGB", "BBBBB", "BBYBB")),
    ]
    assert rows(in_pairs(game), 4, "trait swung") == game


@settings(max_examples=60)
@given(games(), st.booleans(), st.sampled_from(["\n", " "]))
def test_boards_written_one_at_a_time_read_back(game, by_board, line_end):
    boards = len(game[0][1])
    cells = [
        (board, f"{word} {emoji(reply)}")
        for word, replies in game
        for board, reply in enumerate(replies)
        if reply
    ]
    assume(any(len(set(replies)) > 1 for _, replies in game))
    cells = sorted(cells, key=lambda cell: cell[0]) if by_board else cells
    text = line_end.join(cell for _, cell in cells)
    assert rows(text, boards) == game
    assert boards in boards_shown(text, "", WORDS)


@settings(max_examples=40)
@given(games(finished=True), st.sampled_from(["\n", "\r\n", " "]))
def test_a_share_names_its_game_and_reads_back(game, line_end):
    text, boards = share(game).replace("\n", line_end), len(game[0][1])
    assert game_named(text, WORDS) == NAMES[boards].lower()
    assert rows(text, boards) == [(None, replies) for _, replies in game]
    assert rows(f"{text}\nI played {', '.join(word for word, _ in game)}", boards) == game


@pytest.mark.parametrize(
    "text",
    [
        f"crane {A} {B} {C} {D}",
        f"{A} | {B} | {C} | {D} CRANE",
        f"crane\n{A} {B}\n{C} {D}",
        f"crane\n{A}\n{B}\n{C}\n{D}",
        f"crane {A}{B}{C}{D}",
        f"1. crane: {A}, {B}, {C}, {D}",
        f"crane\nBoard 1: {A}\nBoard 2: {B}\nBoard 3: {C}\nBoard 4: {D}",
        f"help with my quordle please: crane {A} {B} {C} {D} thanks!",
        "crane 11000 22000 00010 02000",
        "crane yy... gg... ...y. .g...",
    ],
)
def test_one_row_of_four_boards(text):
    assert rows(text, 4) == [("crane", REPLIES)]


def test_rows_that_carry_on_may_leave_out_the_boards_solved_before():
    solved = [{0, 2}, {2}]
    assert rows(f"crane {A} {B}", 4, solved=solved) == [("crane", (None, "YYBBB", None, "GGBBB"))]
    assert rows(f"{A} {B} {D}", 4, solved=solved) == [(None, ("YYBBB", "GGBBB", None, "BGBBB"))]
    assert [replies for _, replies in rows(f"{A}\n{B}", 2, solved=[{0}])] == [
        (None, "YYBBB"),
        (None, "GGBBB"),
    ]


@pytest.mark.parametrize(
    ("text", "guesses", "likely"),
    [
        (f"crane {A} toils {B}", "", [1]),
        (f"{A}\n{B}\n{C}\n{D}", "", [1]),
        (f"{A} {B} {C}", "", [1]),
        (f"{A} {B} {C} {WIN}", "", [1]),
        (f"{A} {B}", "crane toils", [1]),
        (f"crane {A} toils {B} crane {A} toils {B}", "", [1]),
        (f"crane {A} toils {B} crane {C} slate {D}", "", [1]),
        (f"crane {A} toils {B} crane {C}", "", [1]),
        (f"crane {A} crane {B}", "", [2]),
        (f"Board 1: crane {A} toils {B} Board 2: crane {C} toils {D}", "", [2]),
        (f"{A} {B}", "", [1]),
        (f"{A}{B}", "", [1]),
        (f"crane {A} {B}", "", [1]),
        (f"crane {A} {WIN}", "", [1]),
        ("crane yy--- -----", "", [1]),
        (f"{A} {B} {C} {D}", "", [1]),
        (f"{A} {B} {C} {D}", "crane", [1]),
        (f"{A} {B}\n\n{C} {D}", "", [2, 4]),
        (f"crane\n{A} {B}\n{C} {D}", "", [4]),
        (f"{A} {B}\n{C} {D}", "", [2]),
        (f"{A} {B} {C} {D}", "crane toils", [1]),
        (f"crane {A} {B} toils {C} {D}", "", [2]),
        (f"crane {WIN} {B}\ntoils {C}", "", [2]),
        (f"crane {A} {B} {C} {D}", "", [4]),
        (f"{A} {B}\n{C} {D}\n\n{A} {B}\n{C} {D}", "", [4]),
        (f"crane {A} {B} {C} {D} {A} {B} {C} {D}", "", [8]),
    ],
)
def test_how_many_boards_a_paste_may_have(text, guesses, likely):
    assert boards_shown(text, guesses, WORDS) == likely


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"crane {A} {B} {C}", "Row 1 has colours for 3 boards, but this game has 4"),
        (f"crane {WIN} {A} {B} {C}\ntoils {A} {B}", "Row 2 has colours for 2 boards"),
        (f"crane {WIN} {A} {B} {C}\ntoils {A} {B} {C} {D}", "goes on after it is solved"),
        (f"crane {A} {B} {C} {D}\ntoils {A} {B} 🟩🟩⬛⬛ {D}", "Row 2, board 3 has 4 tiles"),
        (f"crane {A} {B}\ntoils {C} {D}", "Row 1 has two words: CRANE and TOILS"),
        (f"{A} {B} {C} {D}\n" * 17, "more than 16 rows"),
    ],
)
def test_rows_that_do_not_make_four_boards(text, message):
    with pytest.raises(PasteError, match=re.escape(message)):
        rows(text, 4)


@pytest.mark.parametrize(
    ("width", "boards", "message"),
    [(3, 1, "3 boards, but a game has 1, 2, 4 or 8"), (4, 2, "4 boards, but this game has 2")],
)
def test_too_many_replies_to_each_word_do_not_become_rows(width, boards, message):
    replies = " ".join([A, B, C, D][:width])
    with pytest.raises(PasteError, match=message):
        rows(f"crane {replies} toils {replies}", boards)
