"""The tracked games that are not played as Wordle is, and the games that look like them."""

from datetime import UTC, date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import PasteError
from bot.shares.reading import may_hold_share, read_shares
from bot.shares.registry import SITES
from bot.shares.site import NotAShareError
from tests.examples import reference, share

NOW = datetime(2026, 10, 8, 12, tzinfo=UTC)
CASES = reference("other_games")
TRACKED = [case for case in CASES if "score" in case]
UNTRACKED = [case for case in CASES if "score" not in case]
SOLVED_THE_MINI = "I solved the 10/5/2026 New York Times Mini Crossword in"
SPELLINGS = {
    "posted": lambda text: text,
    "submitted": lambda text: text.replace("\n", " "),
    "windows": lambda text: text.replace("\n", "\r\n"),
    "remarks": lambda text: f"phew, close one\n{text}\nnever again",
}


def read(text):
    return [(it.site.title, it.puzzle, it.score) for it in read_shares(text, NOW).shares]


def meaning(case):
    (site,) = (it for it in SITES.values() if it.title == case["game"])
    puzzle = case["puzzle"]
    if not site.numbered:
        puzzle = site.puzzle_of(date.fromisoformat(puzzle))
    return site.title, puzzle, case["score"]


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize("case", TRACKED, ids=lambda case: case["game"])
def test_each_form_gives_its_puzzle_and_score(case, spelling):
    text = SPELLINGS[spelling](case["text"])
    assert (may_hold_share(text), read(text)) == (True, [meaning(case)])


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize("case", UNTRACKED, ids=lambda case: case["game"])
def test_another_game_is_never_recorded_or_answered_in_chat(case, spelling):
    shares, faults = read_shares(SPELLINGS[spelling](case["text"]), NOW)
    assert (shares, {type(fault) for fault in faults}) == ([], {NotAShareError})


@pytest.mark.parametrize("game", ["Waffle", "Framed", "Pips", "Queens", "Travle", "Contexto"])
def test_a_game_that_is_known_but_not_tracked_is_named(game):
    (fault,) = read_shares(next(it["text"] for it in CASES if it["game"] == game), NOW).faults
    assert str(fault) == f"That is {game}, which I do not track."


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Strands #940 is brutal today 😭😭😭😭", []),
        ("Strands #940\n“Shed”\n🔵🔵🟡🔵\n🔵🔵\n💡 try the corners", [("Strands", 940, 0)]),
        ("Strands #940\n“Shed”\n🔵🔵🟡🔵\n🔵🔵\n\n💡🎉", [("Strands", 940, 0)]),
        ("Strands #853\n“Night”\n🎆💡🎆🇺🇸\n🎆💡🎆", [("Strands", 853, 2)]),
        ("Strands #940\n“Shed”\nthat was awful 😭😭😭😭", []),
        ("Strands #940\n“Shed”\n||💡🔵💡🔵||\n||🟡🔵🔵💡||\n||🔵||", [("Strands", 940, 3)]),
        (share(1412, 3).replace("3/6", "3/6 easier than spelling bee"), [("Wordle", 1412, 3)]),
        (share(1412, 3).replace("3/6", "3/6 🟩"), [("Wordle", 1412, 3)]),
        (f"{SOLVED_THE_MINI} 1m 5s", []),
        (f"{SOLVED_THE_MINI} 12 minutes and 5 seconds", []),
        (f"{SOLVED_THE_MINI} 47 my best", [("The Mini", 4428, 47)]),
        ("🌎 Feb 26, 2022 🌍\nToday's guesses: 17\nAverage guesses: 16.5", [("Globle", 56, 17)]),
    ],
)
def test_remarks_and_rewording_give_the_right_score_or_none(text, found):
    assert read(text) == found


@given(st.lists(st.sampled_from(CASES), max_size=4, unique_by=str), st.sampled_from("\n "))
def test_games_in_one_message_take_nothing_from_each_other(cases, between):
    text = between.join([*(case["text"] for case in cases), share(1412, 3)])
    expected = [meaning(case) for case in cases if case in TRACKED]
    assert read(text) == [*expected, ("Wordle", 1412, 3)]


@given(st.sampled_from(TRACKED), st.data())
def test_a_damaged_share_is_refused_or_has_a_possible_score(case, data):
    start = data.draw(st.integers(0, len(case["text"])))
    added = data.draw(st.sampled_from(["", "9", "0", "X", "🟩", ":", "/", "99999999"]))
    text = case["text"][:start] + added + case["text"][start + data.draw(st.integers(0, 4)) :]
    shares, faults = read_shares(text, NOW)
    assert shares or faults
    for found in shares:
        assert found.site.scoring.best <= found.score <= found.site.scoring.loss
        assert 0 <= found.puzzle <= found.site.latest(NOW)


@pytest.mark.parametrize(
    ("game", "puzzle", "day"),
    [
        ("connections", 1148, date(2026, 8, 2)),
        ("strands", 1, date(2024, 3, 4)),
        ("worldle", 1718, date(2026, 10, 5)),
        ("nerdle", 1, date(2022, 1, 20)),
    ],
)
def test_calendars(game, puzzle, day):
    assert SITES[game].day_of(puzzle) == day


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Connections Puzzle #1201 🟩🟩🟩🟩 🟨🟨🟨🟨", "ends before its fourth group"),
        (
            "nerdlegame 1720 1/6 🟪⬛⬛🟪⬛🟩⬛🟪 🟩🟩🟩🟩🟩🟩🟩🟩",
            "says 1/6, but its grid does not",
        ),
        ("#Worldle #1718 1/6 🟩🟩🟩🟨⬛⬅️ 🟩🟩🟩🟩🟩🎉", "row 1 is no win"),
        ("I solved the 1/5/2027 New York Times Mini Crossword in 0:47!", "not out yet"),
    ],
)
def test_a_share_that_contradicts_itself_is_named(text, cause):
    shares, (fault,) = read_shares(text, NOW)
    assert (shares, cause in str(fault)) == ([], True)


@pytest.mark.parametrize(
    ("game", "typed", "shown"),
    [
        *(("nyt", typed, "3/6") for typed in ("3", " 3/6", "3.0", "3 guesses")),
        *(("nyt", typed, "X/6") for typed in ("x", "X/6", "7", "Fail")),
        *(("mini", typed, "2:34") for typed in ("2:34", "154", "154s", "00:02:34")),
        ("connections", "0", "0 mistakes"),
        ("strands", "1", "1 hint"),
    ],
)
def test_a_typed_score(game, typed, shown):
    scoring = SITES[game].scoring
    assert scoring.text(scoring.read(typed)) == shown


@pytest.mark.parametrize(("game", "typed"), [("nyt", "0"), ("nyt", "3/7"), ("mini", "X")])
def test_a_score_that_the_game_cannot_have(game, typed):
    with pytest.raises(PasteError, match="is not a score in this game"):
        SITES[game].scoring.read(typed)
