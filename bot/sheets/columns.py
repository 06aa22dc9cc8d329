"""Find the table in a spreadsheet, and what each of its columns holds."""

import csv
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.errors import PasteError
from bot.pastes import dates
from bot.pastes.files import delimiter_of
from bot.scores.sources import SOURCES, Source

HOW = (
    "It needs a column of dates or puzzle numbers, and either columns called Player and Score "
    "or a column of scores under each player's name."
)
PUZZLE = re.compile(r"(?:wordle ?)?#? ?(\d{1,2}[,. ]\d{3}|\d{1,15})(?:\.0)?", re.I)  # "#1,412"
# The headings of each column, in lower case and without their spaces or punctuation.
# If a table has several, the one that comes first here is read.
_HEADINGS = {
    "when": "date dateplayed puzzle puzzlenumber puzzleno puzzleid wordle wordlenumber wordleno "
    "gamenumber game day number no nr num id timestamp played",
    "player": "player name user username member who playername displayname nickname person",
    "member_id": "memberid userid discordid playerid",
    "score": "score guesses tries attempts guesscount mistakes hints result time",
    "outcome": "result outcome won solved",  # Beside a score, which a loss overrules.
    "game": "game source",
    "hard": "hard hardmode",
    "helped": "helped assisted",
    "late": "late",
    "rules": "rules",
}
_HEADING_OF_UNIT = {"guess": "guesses", "mistake": "mistakes", "hint": "hints", "second": "time"}
# Of a column that is no player's, or of a line below the scores: "Avg" or "Weekly total".
SUMMARY = re.compile(
    r"\b(?:average|avg|mean|median|totals?|sum|count|winners?|wins|best|worst|min|max|streaks?"
    r"|rank|par|notes?|comments?|answers?|solution|word|week|weekday|month|year)\b",
    re.IGNORECASE,
)
_SAMPLE = 200  # Cells, by which a column is judged.
Samples = defaultdict[int, list[str]]  # By each column's place.


class SheetLine(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass
class Columns:
    """The place of each, if the table has it."""

    named: dict[str, int] = field(default_factory=dict)  # By the keys of `_HEADINGS`.
    date: int | None = None
    puzzle: int | None = None
    players: dict[int, str] = field(default_factory=dict)  # Where each has a column.
    ignored: list[str] = field(default_factory=list)  # The headings of any others.


def source_named(text: str) -> Source | None:
    key = text.strip().lower()
    return SOURCES.get(key) or next(
        (it for it in SOURCES.values() if key == it.title.lower()), None
    )


def find_table(
    text: str, is_score: Callable[[str], bool], unit: str
) -> tuple[Columns, list[SheetLine]]:
    """The columns, and the lines below the headings. Titles and empty lines are left out.

    `unit` is the game's, such as "mistake". A column that is named after it may hold the scores.
    """
    raw = text.splitlines()
    reader = csv.reader(raw, delimiter=delimiter_of(raw) or ",", skipinitialspace=True)
    try:
        lines = [SheetLine(reader.line_num, [cell.strip() for cell in row]) for row in reader]
    except csv.Error as error:
        raise PasteError(f"Line {reader.line_num} is not CSV: {error}.") from error
    lines = [line for line in lines if any(line.cells)]
    first = next((at for at, line in enumerate(lines[:_SAMPLE]) if _is_data(line, is_score)), None)
    if first is None:
        raise PasteError(f"I found no scores in that file. {HOW}")
    above = [at for at in range(first) if sum(map(bool, lines[at].cells[1:]))]
    if not above:
        return _by_looks(lines[first]), lines[first:]
    at = max(above, key=lambda at: (any(map(_is_known, lines[at].cells)), at))
    body = [line for line in lines[at + 1 :] if line.cells != lines[at].cells]
    return _by_headings(lines[at].cells, body, is_score, unit), body


def _plain(heading: str) -> str:
    """So that "Puzzle No." is read as "puzzleno"."""
    return re.sub(r"[\W_]", "", heading.lower()) or ("number" if "#" in heading else "")


def _is_known(heading: str) -> bool:
    return any(_plain(heading) in names.split() for names in _HEADINGS.values())


def _headed(headings: list[str], key: str) -> list[int]:
    """The places of the columns that may be that one, the likeliest first."""
    plain = list(map(_plain, headings))
    return [at for name in _HEADINGS[key].split() for at, it in enumerate(plain) if it == name]


def _is_when(cell: str) -> bool:
    return bool(PUZZLE.fullmatch(cell) or dates.readings(cell))


def _is_data(line: SheetLine, is_score: Callable[[str], bool]) -> bool:
    """Whether one cell tells the day, and another is a score or a game."""
    return any(
        _is_when(cell)
        and any(is_score(it) or source_named(it) for it in line.cells[:at] + line.cells[at + 1 :])
        for at, cell in enumerate(line.cells)
    )


def _samples(lines: Sequence[SheetLine]) -> Samples:
    """The first cells of each column that are not empty. A player may have joined late."""
    samples: Samples = defaultdict(list)
    for line in lines:
        for at, cell in enumerate(line.cells):
            if cell and len(samples[at]) < _SAMPLE:
                samples[at].append(cell)
    return samples


def _mostly(sample: Sequence[str], test: Callable[[str], object]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in sample) >= len(sample) > 0


def _day_columns(headings: list[str], samples: Samples) -> tuple[int | None, int | None]:
    """The places of the date and of the puzzle's number."""
    when = [at for at in _headed(headings, "when") if _mostly(samples[at], _is_when)]
    # With no such heading it is the first column, whose numbers could otherwise be a player's.
    if not when and not _is_known(headings[0]):
        when = [0]
    date = next((at for at in when if _mostly(samples[at], dates.readings)), None)
    numbered = (at for at in when if at != date and _mostly(samples[at], PUZZLE.fullmatch))
    return date, next(numbered, None)


def _by_headings(
    headings: list[str], lines: list[SheetLine], is_score: Callable[[str], bool], unit: str
) -> Columns:
    samples = _samples(lines)
    date, puzzle = _day_columns(headings, samples)

    def has_scores(at: int) -> bool:
        return _mostly(samples[at], is_score)

    headed = {key: _headed(headings, key) for key in _HEADINGS if key != "when"}
    best = "score", _HEADING_OF_UNIT.get(unit)
    headed["score"].sort(key=lambda at: (not has_scores(at), _plain(headings[at]) not in best))
    taken, named = {date, puzzle}, {}
    for key, places in headed.items():
        if free := [at for at in places if at not in taken]:
            named[key] = free[0]
            taken.add(free[0])
    others = {
        at: it for at, it in enumerate(headings) if it and at not in taken and not _is_known(it)
    }
    scores = [at for at, heading in others.items() if not _is_summary(heading) and has_scores(at)]
    has_players = not named.keys().isdisjoint(("player", "member_id"))
    if has_players and "score" not in named and len(scores) == 1:  # Such as "Your Wordle score".
        named["score"] = scores[0]
    is_one_score_a_line = "score" in named and (has_players or has_scores(named["score"]))
    players = {} if is_one_score_a_line else {at: headings[at] for at in scores}
    if not (players or (has_players and "score" in named)):
        raise PasteError(f"I cannot tell whose scores those are. {HOW}")
    if date is None and puzzle is None:
        raise PasteError(f"I cannot tell which days those scores are for. {HOW}")
    taken |= {*named.values(), *players}
    ignored = [heading for at, heading in enumerate(headings) if heading and at not in taken]
    return Columns(named, date, puzzle, players, ignored)


def _is_summary(heading: str) -> bool:
    """If it could be a player's name, it is taken for one, which the manager may leave unlinked."""
    last = heading.split()[-1]
    return bool(SUMMARY.fullmatch(last)) and last.lower() not in ("best", "max", "min")


def _by_looks(line: SheetLine) -> Columns:
    """With no headings, only lines such as "2026-01-31,Ann,4" can be read."""
    when, player, score, *_ = [*line.cells, "", ""]
    if not (_is_when(when) and any(map(str.isalpha, player)) and len(player) > 1 and score):
        raise PasteError(f"That file has no headings. {HOW}")
    columns = Columns({"player": 1, "score": 2})
    columns.date, columns.puzzle = (0, None) if dates.readings(when) else (None, 0)
    return columns
