"""Every reader of outside input, and awkward input for it, for the fuzz test and its benchmark."""

import io
import json
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, date, datetime
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from PIL import Image

from bot.assist.pasting import AsChosen, Paste
from bot.assist.puzzle import Puzzle
from bot.assist.review import Played, ReviewQuestion, review_step
from bot.assist.step import Question, step
from bot.core.game import Game
from bot.errors import PasteError
from bot.history import answer_files, feed
from bot.pastes import word_lists
from bot.pastes.spoken import lone_word
from bot.pastes.text import MAX_CHARACTERS
from bot.pastes.word_lists import notes
from bot.scores.sources import NYT
from bot.shares.reading import read_shares
from bot.shares.recaps import read_recap
from bot.shares.several_boards import DORDLE, OCTORDLE, QUORDLE
from bot.sheets import reading as sheets
from bot.solver import RULES
from tests.boards import in_pairs, side_by_side, turns
from tests.examples import reference, share
from tests.screenshots.drawing import play, save, screenshot, several_boards
from tests.shares import board_shares

FRAGMENTS = [
    *"🟩🟨⬛🟧🟪 \n\t.,-_:|*`#@\\/[]\"'0129gybxé́ßİ²٣\0\ufe0f",
    *("crane", "green ", "guess 1", "Wordle ", "1,412 ", "3/6", "X/6", "🟩🟩🟩🟩🟩", "⬛🟨⬛⬛⬛"),
    *("1. ", "a ", "1 ", "1g ", ":green_square:", "http://", "<@1>", "\\u00e9", "```", "\\ud800"),
    *("Daily Dordle #0078 ", "4&X/7", "Quordle ", "Daily Octordle #5\n", "Absurdle 5/∞", "4️⃣", "🟥"),
    *("🕚", "Score: 59", "Board 2:", "⬜⬜🟨⬜⬜ ", "⬛⬛⬛⬛⬛ ", "🟩🟩🟩🟩🟩 ", "\n\n"),
    *("-----", "gy--- ", "m-w.com/games/quordle/", "slate "),
    *(
        "Connections Puzzle #",
        "Strands #9",
        "💡",
        "🔵",
        "nerdlegame ",
        "#Worldle #",
        "🌎 ",
        " 🌍",
        "= 5",
    ),
    *("solved the 10/5/2026 New York Times Mini Crossword in ", "nytimes.com/a/mini", "?d=", "&t="),
    *("yesterday's results:\n", "4/6: ", " @x", "2 day streak"),
    *board_shares.FRAGMENTS,
]
FILE_FRAGMENTS = [
    *" \n\r\t.,;|:-#/\\[]{}\"'=0129aé́ßİıς²٣\0\ufeff",
    *(
        "crane",
        "slate\n",
        "word",
        "date",
        "answer",
        "secrets",
        "Total",
        "#N/A",
        "1. ",
        "```",
        "// ",
    ),
    *("2025-10-13", "13/10/25", "0000-00-00", "31 Feb 9999", "Oct 3rd, 2025", "T23:59:59+99:00"),
    *('"solution": ', '"print_date": ', '"answers": [', "[{", "}]", "null", "1e999", "9" * 30),
    *("\\ud800", "\\u0000", "sep=;"),
]
_WORDS = ["crane", "green", "slate", "toils", "moist", "ghost", "lathe", "puppy", "vivid", "salon"]
_GAMES = [turns(_WORDS[-boards:], ["crane", *_WORDS[-boards:]]) for boards in (1, 2, 4, 8)]
_DAY, _NOW = date(2025, 10, 13), datetime(2026, 11, 1, tzinfo=UTC)


class Reader(NamedTuple):
    read: Callable  # Of text. It gives something true, or raises a named error.
    samples: list[str]  # Sound input, to be damaged.
    longest: int = MAX_CHARACTERS - 40  # Characters, in the test of its speed.
    fragments: list[str] = FRAGMENTS
    read_bytes: Callable | None = None  # If it is given files.


def damaged(random, sample, fragments):
    """Text or bytes with a few stretches dropped, repeated or replaced by fragments."""
    for _ in range(random.randint(1, 3)):
        start = random.randint(0, len(sample))
        end = start + random.choice([0, 1, random.randint(0, 30)])
        middle = random.choice([sample[:0], sample[start:end] * 2, random.choice(fragments)])
        sample = sample[:start] + middle + sample[end:]
    return sample


def awkward_text(random, reader):
    if random.random() < 0.5:
        return damaged(random, random.choice(reader.samples), reader.fragments)
    return "".join(random.choices(reader.fragments, k=random.randint(1, 30)))


def awkward_file(random, reader):
    encoding = random.choice(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
    data = awkward_text(random, reader).encode(encoding, "replace")
    return damaged(random, data, [random.randbytes(size) for size in (1, 2, 20)])


@cache
def _pictures():
    rows, small = play("moist", "crane", "sloth"), {"tile": 28, "layout": "crop"}
    one_board = [screenshot(rows, format=kind, **small) for kind in ("PNG", "JPEG", "WEBP")]
    return [*one_board, save(several_boards(_GAMES[1][:2], **small), "JPEG")]


def awkward_picture(random):
    """A file with bytes changed, or a sound file of a picture that is cut up or painted over."""
    data = bytearray(random.choice(_pictures()))
    if random.random() < 0.5:
        for _ in range(random.randint(1, 4)):  # Its header says most, so half of them go there.
            data[random.randrange(random.choice([200, len(data)]))] = random.randrange(256)
        return bytes(data[: random.choice([None, None, random.randrange(len(data))])])
    picture = Image.open(io.BytesIO(data))

    def box():
        xs, ys = (sorted(random.sample(range(side + 1), 2)) for side in picture.size)
        return xs[0], ys[0], xs[1], ys[1]

    for _ in range(random.randint(0, 2)):
        picture.paste(random.choice(["white", "#538d4e", "#121213"]), box())
        picture.paste(picture.crop(box()), box()[:2])
    picture = picture.crop(box()) if random.random() < 0.5 else picture
    picture = picture.rotate(random.choice([0, 0, 0, 3, 90]))
    return save(picture.convert(random.choice(["RGB", "RGB", "RGBA", "L", "P", "1"])))


@cache
def _set_up(rules="wordle", boards=1):
    game = Game(word_list="own", own_words=" ".join(_WORDS), rules_name=rules, boards=boards)
    return game.solver(), Puzzle(game=game)


def assist(given, rules="wordle", boards=1):
    """If it is asked which game that is, the last on offer is taken."""
    outcome = step(*_set_up(rules, boards), given)
    if isinstance(outcome, Question) and outcome.variants:
        outcome = step(*_set_up(rules, outcome.variants[-1].boards), AsChosen(outcome.puzzle))
    if isinstance(outcome, Question):
        raise PasteError(outcome.text)
    return outcome


def _rows(rules, boards=1):
    if RULES[rules].coloured:
        stacked = "\n".join(side_by_side(turns([it], _WORDS[:2])) for it in _WORDS[-2:])
        samples = [stacked, *(lay(it, True) for it in _GAMES for lay in (side_by_side, in_pairs))]
    else:
        samples = [" ".join(f"{it} {RULES[rules].score(it, 'moist')}" for it in _WORDS[:3])]
    return Reader(lambda text: assist(Paste(text), rules, boards), samples)


def _review(text):
    """What follows a semicolon stands for the options of the words played and of the answers."""
    played = Played(*text.split(";")[:3])
    outcome = review_step(_set_up()[0], played)
    if isinstance(outcome, ReviewQuestion) and outcome.variants:
        solver, _ = _set_up(boards=outcome.variants[-1].boards)
        outcome = review_step(solver, replace(outcome.played, chosen=True))
    if isinstance(outcome, ReviewQuestion):
        raise PasteError(outcome.text)
    return outcome


def _shares(text):
    shares, faults = read_shares(text, _NOW)
    if not shares:
        raise faults[0]
    return shares


def _spoken(text):
    spoken = lone_word(text, bot_ids={1})
    return spoken is None or spoken.word.split() == [spoken.word]


def _word_list(data):
    return "".join(notes(word_lists.read_word_list(data))).encode()  # As it is sent.


def _answer_file(data):
    with TemporaryDirectory() as folder:
        path = Path(folder, "answers")
        path.write_bytes(data)
        return answer_files.read_answer_file(path)


def _of_files(read, most_bytes, *samples):
    longest = most_bytes // 4  # A character may take four bytes.
    return Reader(lambda text: read(text.encode()), list(samples), longest, FILE_FRAGMENTS, read)


_FOUR = board_shares.board_share(QUORDLE, 78, [2, 3, 4, 5])
READERS = {
    **{f"{rules} rows": _rows(rules) for rules in RULES},
    **{f"rows of {boards} boards": _rows("wordle", boards) for boards in (2, 4, 8)},
    "reviews": Reader(
        _review,
        [
            f"{_FOUR};crane lathe puppy vivid salon",
            ";crane vivid salon;vivid salon",
            side_by_side(_GAMES[1]),
        ],
    ),
    "shares": Reader(
        _shares,
        [
            share(1412, 3),
            *(case["text"] for case in reference("other_games") if "score" in case),
            _FOUR,
            board_shares.board_share(DORDLE, 597, [4, None]),
            board_shares.board_share(OCTORDLE, 553, [3, 5, 6, 7, 10, 11, 13, None], tiles=True),
        ],
    ),
    "recaps": Reader(
        lambda text: read_recap(f"yesterday's results:\n1/6: {text}"),
        ["<@111>\n👑 4/6: <@222> @Blue Fox @red\\_hen\nX/6: <@333>"],
    ),
    "guesses in chat": Reader(_spoken, ["<@1> **crane**", "“Slate”?!"]),
    "word lists": _of_files(
        _word_list,
        word_lists.MAX_BYTES,
        "rank;word;share\n1;crane;0,4\n2;señor;0,3\n3;kırık;0,2",
        json.dumps({"secrets": _WORDS[:3], "guesses": [{"word": "moist"}]}),
        "export const ANSWERS = [\n  'crane',\n  'slate',\n]",
    ),
    "answer files": _of_files(
        _answer_file,
        answer_files.MAX_BYTES,
        "date,answer\n2025-10-13,crane\n2025-10-14,slate",
        "13/10/2025 crane\n14/10/2025 slate",
        json.dumps([{"print_date": str(_DAY), "solution": "crane"}]),
        json.dumps({str(_DAY): "crane"}),
    ),
    "spreadsheets": _of_files(
        lambda data: sheets.read_sheet(data, NYT, _NOW),
        sheets.MAX_BYTES,
        "date,player,score\n2025-10-13,Ann,3\n2025-10-14,Bob,X",
        "League\nPuzzle;Ann;Bob;Average\n1,412;3/6;X;5\n1413;4;;4",
    ),
    "the feed's reply": _of_files(
        lambda data: feed.read_reply(data, _DAY),
        80_000,
        json.dumps({"id": 1, "print_date": str(_DAY), "solution": "crane"}),
    ),
}
