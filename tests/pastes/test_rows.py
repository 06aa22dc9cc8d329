import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import NAMED, PasteError
from bot.pastes.rows import read_rows
from bot.solver import RULES, Solver
from bot.solver.words import built_in, own, read
from tests.examples import MASTERMIND, reference

A, B = "🟨🟨⬛⬛⬛", "🟩🟩⬛⬛⬛"
BOTH = [("crane", "YYBBB"), ("toils", "GGBBB")]


def rows(text, guesses="", rules="wordle", words=None):
    found = read_rows(text, guesses, words or built_in("nyt"), RULES[rules])
    return [(word, reply) for word, (reply,) in found]


@pytest.mark.parametrize("line_end", ["\n", " "], ids=["form", "slash option"])
@pytest.mark.parametrize("case", reference("pastes"), ids=lambda case: case["form"])
def test_reference_forms(case, line_end):
    case = case | {"text": case["text"].replace("\n", line_end)}
    if "rows" in case:
        assert rows(case["text"], case.get("guesses", "")) == list(map(tuple, case["rows"]))
        return
    with pytest.raises(NAMED) as caught:
        Solver().advise(rows(case["text"], case.get("guesses", "")))
    for part in case["error"].split("; offers "):
        assert part.lower() in str(caught.value).lower()


@pytest.mark.parametrize(
    "text",
    [
        f"1. crane {A}\n2. toils {B}",
        f"1) crane {A} 2) toils {B}",
        f"1 crane {A} 2 toils {B}",
        f"1️⃣ crane {A}\n2️⃣ toils {B}",
        f"Guess 1: crane {A}\nGuess 2: toils {B}",
        f"Row 1 - crane {A} Row 2 - toils {B}",
        f"> crane {A}\n> toils {B}",
        f"```text\ncrane {A}\ntoils {B}\n```",
        f"```crane\n{A}\ntoils\n{B}```",
        f"- **crane** → {A}\n- _toils_ → {B}",
        f"“crane”,{A};'toils'\t{B}",
        f"crane{A}toils{B}",
        f"{A} crane lol\n{B} toils!",
        f"help crane {A} but toils {B} I'm stuck",
        f"here is mine: crane got {A}, toils was {B}",
        f"Wordle 1,412 first crane {A} second toils {B}",
        f"crane 1/6 {A}\ntoils 2/6 {B}",
        f"hey guys, crane {A} toils {B}",
        f"{A} crane {B} toils help me out",
        f"crane? {A} toils? {B}",
        f"Ann: crane {A}\nAnn: toils {B}",
        f"{A} ||CRANE|| 120 left\n{B} ||TOILS|| 4 left",
        f"crane toils\n{A}\n{B}",
        f"{A}\n{B}\ncrane, toils",
        f"{A}\ncrane\n{B}\ntoils",
        f"C R A N E\n{' '.join(A)}\nT O I L S\n{' '.join(B)}",
        f"help please! today's rows:\ncrane {A}\nthen toils {B}\nany good ideas?",
        f"ｃｒａｎｅ\u00a0{A}\u200b toils {B}",
        "crane 🟡🟡⚫⚫⚫ toils 💚💚🤍🤍🤍",
        "1. crane yybbb 2. toils ggbbb.",
        "1.crane-yyxxx 2.toils-ggxxx",
        "crane y y b b b, toils G,G,B,B,B",
        "crane 1 1 0 0 0\ntoils 2 2 0 0 0",
        "1. crane 11000\n2. toils 22000",
        "crane yy—- toils gg…",
        "crane - yy___ / toils - gg...",
        "craneyybbb toilsggbbb",
        "crane yybbb\n-----\ntoils ggbbb .....",
        "|---|-----|\n| crane | yybbb |\n| toils | ggbbb |",
        "_crane_ _yy---_ toils g g - - -",
        f"C-R-A-N-E {A} [T][O][I][L][S] {B}",
        f"🇨 🇷 🇦 🇳 🇪 {A} **T**O**I**LS {B}",
        f"/assist grid:crane {A} (12 words) toils {B} :smile: thanks 💛",
        f"my first guess was crane {A} then toils {B} what should I guess next?",
        f"Round 1: crane {A}\nRound 2: toils {B} 9 words left",
        "crane yellow yellow grey grey grey\ntoils green, green, black, black, black",
        '[["crane", "YYBBB"], ["toils", "GGBBB"]]',
    ],
)
def test_their_kin(text):
    assert rows(text) == BOTH


@pytest.mark.parametrize(
    ("text", "guesses", "expected"),
    [
        (f"{A}\ntoils {B}", "", [(None, "YYBBB"), BOTH[1]]),
        (f"crane {A} {B}", "", [BOTH[0], (None, "GGBBB")]),
        (f"{A}{B}", "crane", [BOTH[0], (None, "GGBBB")]),
        (f"crane {A}\n{B}", "toils", BOTH),
        (f"crane {A}\n{B}", "1. crane and 2. toils", BOTH),
        (f"tough one\nWordle 1,412 X/6\n{A}\n{B}", "", [(None, "YYBBB"), (None, "GGBBB")]),
        ("crane y-y-y", "", [("crane", "YBYBY")]),
        ("----- crane gg--- toils", "", [("crane", "BBBBB"), ("toils", "GGBBB")]),
        ("green green green grey grey grey", "", [("green", "GGBBB")]),
        ("crane -----", "", [("crane", "BBBBB")]),
        (f"crane {A}\nmoist all grey", "", [BOTH[0], ("moist", "BBBBB")]),
        (f"Wordle 1,412 X/6\n{A}\n{B}\nI played crane and toils", "", BOTH),
        (f"crane toils Wordle 1,412 X/6 {A} {B}", "", BOTH),
        (f"{A} {B}", "I played crane, then toils", BOTH),
        (f"help\n{A}\n{B}", "", [(None, "YYBBB"), (None, "GGBBB")]),
        (f"{A} thanks", "", [(None, "YYBBB")]),
        (f"{A} {B} tough one today", "", [(None, "YYBBB"), (None, "GGBBB")]),
        (f"Great start! Lewdle 🍆 31 2/6 {A}", "", [(None, "YYBBB")]),
        (f"got this, stuck {A}", "crane", BOTH[:1]),
        (f"-----\n{A}", "", [(None, "YYBBB")]),
    ],
)
def test_words_find_their_rows(text, guesses, expected):
    assert rows(text, guesses) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"cran {A}", "CRAN has 4 letters, not 5"),
        (f"cranes\n{A}", "CRANES has 6 letters"),
        (f"stuck on crane\n{A}", "cannot tell if CRANE is what you played"),
        (f"crane! {A}", "cannot tell if CRANE"),
        (f"crane {A} so close toils {B}", "cannot tell if TOILS"),
        (f"I'm stuck. {A}", "cannot tell if STUCK"),
        (f"crane earned me {A}", "cannot tell if CRANE"),
        (f"crane {A}\ngot this, stuck {B}", "cannot tell if STUCK"),
        (f"my picks crane toils {A} {B}", "cannot tell if CRANE, TOILS"),
        (f"{A} crane\n{B} toil", "TOIL has 4 letters"),
        (f"{A} toils {B}", "cannot tell which row TOILS"),
        (f"crane {A} toils", "TOILS has no colours"),
        (f"{A}\ncrane {B}\ntoils", "TOILS has no colours"),
        (f"{A} 🟩🟩⬛⬛ ⬛{B}", "Row 2 has 4 tiles"),
        (f"crane {A}⬛", "Row 1 has 6 tiles"),
        ("crane ??---", "CRANE has no colours"),
        ("crane yybb", "Row 1 has 4 tiles"),
        ("crane 🟩🟧⬛⬛⬛", "mixes 🟩 with 🟧"),
        ("hello there, bot", "has no colours"),
        ("??", "no rows"),
        (A * 17, "more than 16 rows"),
        ("x" * 4001, "limit is 4,000"),
    ],
)
def test_doubt_is_an_error(text, message):
    with pytest.raises(PasteError, match=re.escape(message)):
        rows(text)


@pytest.mark.parametrize(
    "text",
    [
        "crane 1,2 toils 0,1",
        "crane (1, 2), toils (0, 1)",
        "1. crane 1 2\n2. toils 0/1",
        "1) crane 1,2 2) toils 0,1",
        "crane 2y 1g toils 0g1y",
        "crane: 1 green, 2 yellows\ntoils: 0🟩 1🟨",
        "crane 12 toils 01",
        "crane 1 black 2 white toils 1 white",
        "crane: 2 white pegs and 1 black peg\ntoils: 0 blacks, 1 white",
        "crane 1b2w toils 0B 1W",
        "crane ⚫⚪⚪ toils ⚪",
        "crane ⚪ 🔴 ⚪\ntoils ⚪️",
        "crane 1⚫ 2⚪, toils 1⚪",
        "1 crane 1,2\n2 - toils 0,1",
        "crane yellows: 2, greens: 1\ntoils greens 0 yellows 1",
        "1🟧 2🟦  **CRANE**\n0🟧 1🟦  **TOILS** *(assumed)*",
    ],
)
def test_counts(text):
    assert rows(text, rules="counts") == [("crane", "1,2"), ("toils", "0,1")]


def test_matches():
    assert rows("1. crane: 2\n2. toils = 0.", rules="matches") == [("crane", "2"), ("toils", "0")]
    for text in ("crane 2/5 toils 0 out of 5", "1. crane (2) toils (0)", "2🟩 CRANE\n0🟩 TOILS"):
        assert rows(text, rules="matches") == [("crane", "2"), ("toils", "0")]
    assert rows("guess 1 round 2", rules="matches") == [("guess", "1"), ("round", "2")]
    with pytest.raises(PasteError, match="1 word with 2 results"):
        rows("crane 2 3", rules="matches")
    assert rows("2, 0", rules="matches") == [(None, "2"), (None, "0")]
    with pytest.raises(PasteError, match="For tiles, choose Wordle"):
        rows(f"crane {A}", rules="matches")


def test_words_that_look_like_replies():
    assert rows("bbbb bbgg", words=own(MASTERMIND)) == [("bbbb", "BBGG")]
    assert rows("1122 1,2", rules="counts", words=own(["1122", "3456"])) == [("1122", "1,2")]


@given(
    st.lists(
        st.tuples(st.sampled_from(read("allowed")), st.text("GYB", min_size=5, max_size=5)),
        min_size=1,
        max_size=6,
    ),
    st.sampled_from(["🟩🟨⬛", "🟧🟦⬜", "GYB", "210", "gy-", "gy."]),
    st.sampled_from(["{w} {r}", "{r} {w}", "{n}. {w}: {r}", "> ||{w}|| `{r}`", "{w}={r}"]),
    st.sampled_from(["\n", "\r\n", " ", ", ", " | ", ";"]),
)
def test_any_game_in_any_style_reads_back(game, marks, form, separator):
    lines = (
        form.format(n=n, w=word.upper(), r=reply.translate(str.maketrans("GYB", marks)))
        for n, (word, reply) in enumerate(game, 1)
    )
    assert rows(separator.join(lines)) == game


def test_the_name_of_a_colour_can_be_a_guess_where_results_are_numbers():
    found = read_rows("crane 1,2 green 0,1 white 2,0", "", built_in("nyt"), RULES["counts"])
    assert found == [("crane", ("1,2",)), ("green", ("0,1",)), ("white", ("2,0",))]


OTHER_GAMES = {
    "Connections": "Connections \nPuzzle #1202\n🟦🟪🟦🟦\n🟦🟦🟦🟦\n🟨🟨🟩🟨\n🟨🟨🟨🟨",
    "Strands": "Strands #941\n“Spare parts”\n🔵🔵🟡🔵🔵\n💡🔵🔵",
    "Nerdle": "nerdlegame 1720 2/6\n\n🟪⬛⬛🟪⬛🟩⬛🟪\n🟩🟩🟩🟩🟩🟩🟩🟩",
    "Worldle": "#Worldle #1718 (05.10.2026) 2/6 (100%)\n🟩🟩🟩🟨⬛⬅️\n🟩🟩🟩🟩🟩🎉",
    "Waffle": "#waffle1718 2/5\n\n🟩🟩🟩🟩🟩\n🟩⭐🟩⬜🟩\n🟩🟩🟩🟩🟩",
    "Globle": "🌎 Oct 5, 2026 🌍\n🔥 2 | Avg. Guesses: 7.5\n⬜🟨🟧🟥🟩 = 5",
    "Framed": "Framed #1660\n🎥 🟥 🟩 ⬛ ⬛ ⬛ ⬛",
}


@pytest.mark.parametrize("line_end", ["\n", " "])
@pytest.mark.parametrize("name", OTHER_GAMES)
def test_another_daily_game_is_passed_over_beside_a_wordle_and_named_alone(name, line_end):
    wordle, other = f"Wordle 1,657 X/6\n\n{A}\n{B}", OTHER_GAMES[name]
    for text in (f"{wordle}\n\n{other}", f"{other}\n\n{wordle}", f"{other}\n{wordle}\n{other}"):
        assert rows(text.replace("\n", line_end), "crane toils") == BOTH
    with pytest.raises(PasteError, match=f"It is from {name}"):
        rows(other.replace("\n", line_end))


def test_rows_with_no_heading_may_follow_connections():
    assert rows(f"{OTHER_GAMES['Connections']}\ncrane {A}\ntoils {B}") == BOTH
