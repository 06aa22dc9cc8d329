from datetime import UTC, date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.shares.grids import WON, boards_of
from bot.shares.reading import read_shares
from bot.shares.several_boards import DORDLE, OCTORDLE, QUORDLE
from bot.shares.site import NotAShareError
from tests.examples import share
from tests.shares.board_shares import FRAGMENTS, board_share, games

NOW = datetime(2026, 1, 10, 9, tzinfo=UTC)  # Puzzle 1,447 of all three.
TWO = board_share(DORDLE, 597, [4, 6])
FOUR = board_share(QUORDLE, 78, [6, 4, 8, 7])
EIGHT = "Daily Octordle #553\r\n🔟7️⃣\r\n6️⃣8️⃣\r\n3️⃣5️⃣\r\n9️⃣🕚\r\nScore: 59"


def solved_on(found):
    return [board.index(WON) + 1 if WON in board else None for board in boards_of(found.grid)]


def test_each_games_numbers_fall_on_their_days():
    assert DORDLE.day_of(24) == date(2022, 2, 17)
    assert QUORDLE.day_of(1447) == OCTORDLE.day_of(1447) == NOW.date()


@given(
    st.lists(games(), min_size=1, max_size=3, unique_by=lambda game: game[:2]),
    st.sampled_from(["\n", " ", "\r\n"]),
)
def test_any_games_in_one_message_are_read_as_played(played, line_end):
    texts = [board_share(*game) for game in played]
    text = "\n".join([*texts[:1], share(1412, 3), *texts[1:]]).replace("\n", line_end)
    shares, faults = read_shares(text, NOW)
    assert (shares.pop(1)[1:3], faults) == ((1412, 3), [])
    for found, (site, puzzle, solved, tiles) in zip(shares, played, strict=True):
        assert (found.site, found.puzzle, solved_on(found)) == (site, puzzle, solved)
        assert found.score == (max(solved) if all(solved) else site.scoring.loss)
        assert not (tiles and "?" in "".join(found.grid))


@given(games(), st.data())
def test_a_damaged_share_is_refused_or_is_still_a_possible_game(game, data):
    text = board_share(*game)
    start = data.draw(st.integers(0, len(text)))
    end, added = start + data.draw(st.integers(0, 6)), data.draw(st.sampled_from(["", *FRAGMENTS]))
    shares, faults = read_shares(text[:start] + added + text[end:], NOW)
    assert shares or faults
    for found in shares:
        wins = list(filter(None, solved_on(found)))
        assert len(set(wins)) == len(wins)
        assert len(found.grid) == min(found.score, found.site.scoring.worst)


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        (TWO.replace("0597", "#0597").lower(), TWO),
        (TWO.replace("🟩", "🟧").replace("🟨", "🟦"), TWO),
        (TWO.replace("Daily Dordle 0597 4&6/7", "**Daily Dordle 0597** 4 & 6/7 phew ⬜"), TWO),
        (f"{TWO}\nConnections\n🟨🟨🟨🟨\n🟩🟩🟩🟩", TWO),
        (FOUR.replace("78", "#78").replace("m-w.com/games/quordle/", "quordle.com"), FOUR),
        (FOUR.replace("\n", ""), FOUR),
        ("Daily Quordle 78\n:six::four:\n:eight: :seven:", FOUR),
        ("Daily Quordle 78\n6️⃣4️⃣ ||HARDY - EXTRA||\n8️⃣7️⃣ ||STUFF - GAUDY||", FOUR),
        (f"my daily quordle, after a free quordle\n{FOUR}\nFramed #1677\n🎥 🟥 🟩 ⬛", FOUR),
        (f"> {TWO.replace(chr(10), ' ')}\n{FOUR}", FOUR),
        ("Quordle 1,447 6️⃣4️⃣ 8️⃣7️⃣", FOUR.replace("78", "1447")),
        *((FOUR.replace("78", f"1{it}447"), FOUR.replace("78", "1447")) for it in ".’\u202f"),
        (EIGHT.replace("3️⃣", "oof 3️⃣").replace("🔟", ":keycap_ten:"), EIGHT),
        (EIGHT.replace("Score: 59", "Waffle #12 Score: 3"), EIGHT),
        (board_share(QUORDLE, 78, [6, 4, 8, 7], tiles=True)[:-30], FOUR),
    ],
)
def test_the_ways_that_they_are_pasted(text, clean):
    (expected,) = read_shares(clean, NOW).shares
    shares, faults = read_shares(text, NOW)
    assert (shares, [it for it in faults if not isinstance(it, NotAShareError)]) == ([expected], [])


@pytest.mark.parametrize(
    "heading",
    [
        *("Daily Sequence Octordle #563", "Daily Rescue Octordle #1447", "Daily Tiny Octordle #9"),
        *("Daily Chill 511", "Daily Extreme 1447", "Daily Rescue 42", "Daily Sequence 1447"),
        *("Weekly Quordle Challenge 143", "Practice Quordle", "Free Octordle", "Quordle 12"),
        *("Daily Quordle Sequence 1447", "Free Dordle 4&6/7"),
    ],
)
def test_a_variant_is_named_and_not_counted(heading):
    shares, (fault,) = read_shares(f"{FOUR}\n🥵 {heading}\n7️⃣4️⃣\n6️⃣5️⃣", NOW)
    assert (shares, type(fault)) == (read_shares(FOUR, NOW).shares, NotAShareError)
    assert str(fault).startswith(heading.rstrip(" #&/0123456789") + " is not the same game")


@pytest.mark.parametrize(
    ("text", "cause", "is_talk"),
    [
        (EIGHT.replace("59", "49"), "says Score: 49, but its boards add up to 59", False),
        (EIGHT.replace("9️⃣", ""), "Octordle 553 shows 7 boards, but Octordle has 8", False),
        (EIGHT.replace("Octordle", "Quordle"), "shows 8 boards, but Quordle has 4", False),
        (FOUR.replace("8️⃣", "🔟"), "on guess 10, but Quordle has guesses 1 to 9", False),
        (FOUR.replace("8️⃣", "0️⃣"), "on guess 0", False),
        (FOUR.replace("8️⃣", "4️⃣"), "two boards solved on guess 4", False),
        (FOUR.replace("78", "1449"), "Quordle 1,449 is not out yet", False),
        (
            board_share(QUORDLE, 78, [6, 4, 8, 7], tiles=True).replace("7️⃣", "3️⃣"),
            "says board 4 was solved on guess 3, but its tiles show it solved on guess 7",
            False,
        ),
        (TWO.replace("4&6", "2&3"), "solved on guess 2, but its tiles show it not solved", False),
        (TWO.replace("4&6", "4&X"), "took 7 guesses, but its grid has 6 whole rows", False),
        (TWO.replace("/7", "/9"), "Dordle allows 7", False),
        (f">>> {FOUR}", "Quordle 78 is quoted", False),
        ("Daily Dordle 0597 4&6/7", "no grid", True),
        ("Daily Dordle 0597 was hard", "no score for each board", True),
        ("Daily Quordle 78 was hard", "no numbers", True),
        ("I tried octordle 2 times", "I found no Octordle result", True),
    ],
)
def test_why_not(text, cause, is_talk):
    shares, (fault,) = read_shares(text, NOW)
    assert cause in str(fault)
    assert (shares, isinstance(fault, NotAShareError)) == ([], is_talk)


def test_a_wordle_with_no_grid_does_not_borrow_a_dordles():
    shares, (fault,) = read_shares(f"Wordle 1,412 4/6\n{TWO}", NOW)
    assert ([found.site for found in shares], "no grid" in str(fault)) == ([DORDLE], True)
