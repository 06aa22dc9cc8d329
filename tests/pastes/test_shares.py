from datetime import UTC, datetime

import pytest

from bot.errors import PasteError
from bot.pastes.recaps import read_recap
from bot.pastes.shares import read_shares
from tests.examples import reference, share

NOW = datetime(2026, 12, 25, 9, tzinfo=UTC)  # Puzzle 2,015; it is 23:00 where days start first.
THREE = share(1412, 3)


@pytest.mark.parametrize("case", reference("shares"), ids=lambda case: case["form"])
def test_reference_forms(case):
    if case["score"] is None:
        with pytest.raises(PasteError):
            read_shares(case["text"], NOW)
    else:
        assert [found._asdict() for found in read_shares(case["text"], NOW)] == [case["score"]]


@pytest.mark.parametrize(
    "text",
    [
        THREE.lower().replace("\n", "\r\n"),
        THREE.replace("Wordle 1,412 3/6", "**Wordle 1,412 3/6**"),
        THREE.replace("🟩", "🟧").replace("🟨", "🟦").replace("⬛", "⬜\ufe0f"),
        THREE.replace("🟩", ":green_square: ").replace("⬛", ":black_large_square:"),
        "> " + THREE.replace("\n", "\n> "),
        f"```\n{THREE}\n``` 💚",
        THREE.replace("\n", ""),
        THREE.replace("3/6", "3/6 💚 on 12/25") + "💚",
        THREE.replace("Wordle 1,412 3/6", "*Wordle 1,412 3/6*"),
        THREE + "\n\nConnections\n🟨🟨🟨🟨\n🟪🟦🟪🟪",
    ],
)
def test_their_kin(text):
    assert read_shares(text, NOW) == [(1412, 3, False)]


def test_several_in_one_message():
    assert read_shares(f"{THREE}\n{share(1413, None)}", NOW) == [
        (1412, 3, False),
        (1413, None, False),
    ]


def test_a_puzzle_is_out_once_it_is_out_anywhere():
    with pytest.raises(PasteError, match="not out yet"):
        read_shares(share(2016, 3), NOW)
    assert read_shares(share(2016, 3), NOW.replace(hour=10))[0].puzzle == 2016


def test_another_games_grid_is_not_borrowed():
    with pytest.raises(PasteError, match="no grid"):
        read_shares("Wordle 1,412 1/6 lol\n#Tradle 1/6\n🟩🟩🟩🟩🟩", NOW)


def test_recap():
    recap = read_recap(
        "**Your group is on a 23 day streak!** 🔥 Here are yesterday's results:\n"
        "👑 2/6: <@111>\n4/6: <@222> @Blue Fox @red\\_hen\nX/6: <@333>"
    )
    assert recap.streak == 23
    scores = [(line.player, line.guesses) for line in recap.lines]
    assert scores == [(111, 2), (222, 4), ("Blue Fox", 4), ("red_hen", 4), (333, None)]
    with pytest.raises(PasteError, match="not its daily recap"):
        read_recap("Alice is playing")
