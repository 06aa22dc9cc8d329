from datetime import UTC, datetime

import pytest

from bot.errors import PasteError
from bot.shares.reading import read_shares
from bot.shares.recaps import read_recap, who_is_playing
from bot.shares.site import NotAShareError, Share
from bot.shares.wordle import WORDLE
from tests.examples import reference, share

NOW = datetime(2026, 12, 25, 9, tzinfo=UTC)  # Puzzle 2,015; it is 23:00 where days start first.
THREE = share(1412, 3)


def scores(text, now=NOW):
    """The puzzle, the guesses or None for a loss, and whether it was in hard mode."""
    found = (it for it in read_shares(text, now).shares if it.site is WORDLE)
    return [(it.puzzle, it.score if it.score <= 6 else None, it.hard) for it in found]


def fault(text, now=NOW):
    (only,) = read_shares(text, now).faults
    return only


@pytest.mark.parametrize("one_line", [False, True], ids=["posted", "submitted"])
@pytest.mark.parametrize("case", reference("shares"), ids=lambda case: case["form"])
def test_reference_forms(case, one_line):
    now = datetime.fromisoformat(f"{case['posted']}T12:00Z") if "posted" in case else NOW
    text = case["text"].replace("\n", " ") if one_line else case["text"]
    assert scores(text, now) == ([tuple(case["score"].values())] if case["score"] else [])
    shares, faults = read_shares(text, now)
    assert (bool(shares or faults), any(it.replay for it in shares)) == (True, "Archive M" in text)


@pytest.mark.parametrize(
    "text",
    [
        THREE.lower().replace("\n", "\r\n"),
        THREE.replace("Wordle 1,412 3/6", "**Wordle 1,412 3/6**"),
        THREE.replace("🟩", "🟧").replace("🟨", "🟦").replace("⬛", "⬜\ufe0f"),
        THREE.replace("🟩", ":green_square: ").replace("⬛", ":black_large_square:"),
        f"> {share(1411, 2).replace(chr(10), ' ')}\n{THREE}",
        f">_< {THREE}",
        f"my old {THREE}",
        THREE.replace("3/6", "3/6 (yesterday 5/6, took 1 1/2 hours, 5/5)"),
        f"```\n{THREE}\n``` 💚",
        THREE.replace("\n", ""),
        THREE.replace("3/6", "3/6 💚 on 12/25") + "💚",
        THREE.replace("Wordle 1,412 3/6", "*Wordle 1,412 3/6*"),
        THREE + "\n\nConnections\n🟨🟨🟨🟨\n🟪🟦🟪🟪",
    ],
)
def test_their_kin(text):
    assert read_shares(text, NOW) == (
        [Share(WORDLE, 1412, 3, grid=("BYBBB", "BYBBB", "GGGGG"))],
        [],
    )


def test_each_of_several_is_read_or_named():
    text = "\n".join([THREE, share(1413, 4).replace("4/6", "2/6"), share(1414, None)])
    assert scores(text) == [(1412, 3, False), (1414, None, False)]
    assert "Wordle 1,413 says 2/6, but its grid has 4 rows" in str(fault(text))


@pytest.mark.parametrize(
    ("text", "cause", "is_talk"),
    [
        (f">>> look\n{THREE}", "is quoted", False),
        (THREE[:-1], "Row 3 of Wordle 1,412", False),
        (f"Frisian {share(112, 3)}", "another game", True),
        (f"frisian {share(112, 3).lower()}", "another game", True),
        (f"**Frisian** {share(112, 3)}", "another game", True),
        (f"Frisian **{share(112, 3).replace('/6', '/6**')}", "another game", True),
        (f"__**frisian {share(112, 3).replace('/6', '/6**__')}", "another game", True),
        ("Wordle 1,412 1/6 lol\n#Tradle 1/6\n🟩🟩🟩🟩🟩", "no grid", True),
        ("Wordle 1,412 3/6 all 🟩 at last", "Row 1", True),
    ],
)
def test_why_not(text, cause, is_talk):
    assert (cause in str(fault(text)), isinstance(fault(text), NotAShareError)) == (True, is_talk)


def test_a_puzzle_is_out_once_it_is_out_anywhere():
    assert "not out yet" in str(fault(share(2016, 3)))
    assert scores(share(2016, 3), NOW.replace(hour=10)) == [(2016, 3, False)]


def test_a_recap_that_nobody_won_holds_no_loss():
    text = "Nobody got yesterday's Wordle... but today is a new day <@111> <@222> 🌞"
    assert read_recap(text) == (0, ())


def test_recap():
    recap = read_recap(
        "**Your group is on a 23 day streak!** 🔥 Here are yesterday's results:\n"
        "👑 2/6: <@111>\n4/6: <@222> @Blue Fox @red\\_hen\nX/6: <@333>"
    )
    assert recap.streak == 23
    scores = [(line.player, line.score) for line in recap.lines]
    assert scores == [(111, 2), (222, 4), ("Blue Fox", 4), ("red_hen", 4), (333, 7)]
    with pytest.raises(PasteError, match="not its daily recap"):
        read_recap("Alice is playing")


@pytest.mark.parametrize(
    "text",
    [
        f"NYT {share(1412, 3)}",
        f"that day's {share(1412, 3)}",
        f"zaratustra.itch.io/dordle {share(1412, 3)}",
        f"Archive {share(1412, 3)}",
        share(1412, 3).replace("3/6", "3/6 (beats my terrible 5/6)"),
    ],
)
def test_the_times_own_name_and_a_word_before_a_fraction_are_no_other_game(text):
    assert [found[1:3] for found in read_shares(text, NOW).shares] == [(1412, 3)]


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (["⬛🟨⬛⬛⬛ ||CRANE||", "🟩🟩🟩🟩🟩 ||moist||"], ("crane", "moist")),
        (["⬛🟨⬛⬛⬛", "🟩🟩🟩🟩🟩", "||crane, moist||"], ("crane", "moist")),
        (["⬛🟨⬛⬛⬛ CRANE 120", "🟩🟩🟩🟩🟩 MOIST"], ("crane", "moist")),
        (["⬛🟨⬛⬛⬛", "🟩🟩🟩🟩🟩 ||moist||"], ()),
        (["⬛🟨⬛⬛⬛ lucky", "🟩🟩🟩🟩🟩 start"], ()),
    ],
)
def test_words_are_taken_only_if_each_row_has_one(rows, words):
    (found,) = read_shares("\n".join(["Wordle 1,412 2/6", *rows]), NOW).shares
    assert found.words == words


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Salt and Pepper is playing", ["Salt and Pepper"]),
        ("Ann, red\\_hen and 2 others were playing", ["Ann", "red_hen"]),
        ("Ann shared a result", []),
    ],
)
def test_who_the_app_says_is_playing(text, names):
    assert who_is_playing(text) == names
