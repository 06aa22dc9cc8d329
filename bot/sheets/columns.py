"""Find the table in a spreadsheet, and what each of its columns holds."""

import csv
import re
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
_HEADINGS = {
    "when": "date day puzzle number no nr num wordle game id puzzlenumber puzzleno wordlenumber "
    "wordleno gamenumber puzzleid timestamp played dateplayed",
    "player": "player name user username member who playername displayname nickname person",
    "member_id": "memberid userid discordid playerid",
    "score": "score guesses result tries attempts guesscount time mistakes hints",
    "game": "game source",
    "hard": "hard hardmode",
    "helped": "helped assisted",
    "late": "late",
    "rules": "rules",
}
# Of a column that is no player's, or of a line below the scores: "Avg" or "Weekly total".
SUMMARY = re.compile(
    r"\b(?:average|avg|mean|median|totals?|sum|count|winners?|wins|best|worst|min|max|streaks?"
    r"|rank|par|notes?|comments?|answers?|solution|word|week|weekday|month|year)\b",
    re.IGNORECASE,
)
_SAMPLE = 200  # Lines, by which a column is judged.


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


def find_table(text: str, is_score: Callable[[str], bool]) -> tuple[Columns, list[SheetLine]]:
    """The columns, and the lines below the headings. Titles and empty lines are left out."""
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
    at = max(above, key=lambda at: (any(_keys(cell) for cell in lines[at].cells), at))
    body = [line for line in lines[at + 1 :] if line.cells != lines[at].cells]
    return _by_headings(lines[at].cells, body[:_SAMPLE], is_score), body


def _keys(heading: str) -> list[str]:
    """The columns that a heading may name. "Puzzle No." is read as "puzzleno"."""
    plain = re.sub(r"[\W_]", "", heading.lower()) or ("number" if "#" in heading else "")
    return [key for key, headings in _HEADINGS.items() if plain in headings.split()]


def _is_when(cell: str) -> bool:
    return bool(PUZZLE.fullmatch(cell) or dates.readings(cell))


def _is_data(line: SheetLine, is_score: Callable[[str], bool]) -> bool:
    """Whether one cell tells the day, and another is a score or a game."""
    return any(
        _is_when(cell)
        and any(is_score(it) or source_named(it) for it in line.cells[:at] + line.cells[at + 1 :])
        for at, cell in enumerate(line.cells)
    )


def _mostly(lines: Sequence[SheetLine], column: int, test: Callable[[str], object]) -> bool:
    cells = [cell for line in lines if (cell := line.cell(column))]
    return 2 * sum(bool(test(cell)) for cell in cells) >= len(cells) > 0


def _by_headings(
    headings: list[str], sample: list[SheetLine], is_score: Callable[[str], bool]
) -> Columns:
    columns, others = Columns(), {}
    # With no such heading it is the first column, whose numbers could otherwise be a player's.
    is_day_headed = any(
        "when" in _keys(heading) and _mostly(sample, at, _is_when)
        for at, heading in enumerate(headings)
    )
    for at, heading in enumerate(headings):
        keys = _keys(heading)
        may_tell_day = "when" in keys if is_day_headed else at == 0 and not keys
        if may_tell_day and columns.date is None and _mostly(sample, at, dates.readings):
            columns.date = at
        elif may_tell_day and columns.puzzle is None and _mostly(sample, at, PUZZLE.fullmatch):
            columns.puzzle = at
        elif keys and keys[-1] != "when":
            columns.named.setdefault(keys[-1], at)
        elif heading:
            others[at] = heading
    if "score" not in columns.named or columns.named.keys().isdisjoint(("player", "member_id")):
        for at, heading in others.items():
            if not (_keys(heading) or SUMMARY.fullmatch(heading.split()[-1])) and _mostly(
                sample, at, is_score
            ):
                columns.players[at] = heading
        if not columns.players:
            raise PasteError(f"I cannot tell whose scores those are. {HOW}")
    if columns.date is None and columns.puzzle is None:
        raise PasteError(f"I cannot tell which days those scores are for. {HOW}")
    columns.ignored = [heading for at, heading in others.items() if at not in columns.players]
    return columns


def _by_looks(line: SheetLine) -> Columns:
    """With no headings, only lines such as "2026-01-31,Ann,4" can be read."""
    when, player, score, *_ = [*line.cells, "", ""]
    if not (_is_when(when) and any(map(str.isalpha, player)) and len(player) > 1 and score):
        raise PasteError(f"That file has no headings. {HOW}")
    columns = Columns({"player": 1, "score": 2})
    columns.date, columns.puzzle = (0, None) if dates.readings(when) else (None, 0)
    return columns
