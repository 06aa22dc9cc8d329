"""Read scores from a spreadsheet: a line for each score, or a column for each player."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import NamedTuple

from bot.errors import PasteError
from bot.pastes import dates
from bot.pastes.files import decode
from bot.pastes.text import plain
from bot.scores.results import Result
from bot.scores.sources import Source
from bot.sheets.columns import PUZZLE, SUMMARY, Columns, SheetLine, find_table, source_named
from bot.solver import RULES
from bot.solver.text import quote

MAX_BYTES, MAX_SCORES, MAX_PLAYERS = 10_000_000, 100_000, 5000
_NOT_PLAYED = ("", "-", "–", "—", ".", "n/a", "na", "dnp", "none")
_YES = ("yes", "y", "true", "1", "x", "*")
# In a column such as Result or Won. The second kind could also be a tick or a day not played, so
# it is a loss only beside the last guess.
_LOST = ("loss", "lost", "lose", "l", "fail", "failed", "dnf")
_MAY_BE_LOST = ("x", "❌", "no", "n", "false", "0")
_MEMBER_ID = re.compile(r"(?:id |<@!?)?([1-8]?\d{15,18})>?")  # "id 1211781489931452447"

# A date cell that has lost its format is saved as the days since this one: 46053 is 2026-01-31.
_DAY_ZERO, _DAY_NUMBERS = date(1899, 12, 30), range(40_000, 80_000)


class AmbiguousDatesError(PasteError):
    """No date in the file shows whether the day or the month comes first. It names one."""


class Who(NamedTuple):
    name: str
    user_id: int = 0  # If the file gives it.


class SheetScore(NamedTuple):
    who: Who
    source: Source
    number: int
    day: date
    score: int
    hard: bool
    helped: bool
    late: bool
    rules: str

    def result(self, guild_id: int, user_id: int) -> Result:
        return Result(
            *(guild_id, user_id, self.source.stored_as, self.number, self.day, True, 0),
            rules=self.rules,
            hard=self.hard,
            assisted=self.helped,
            boards=self.source.boards,
            late=self.late,
        ).with_score(self.score)


class Sheet(NamedTuple):
    entries: list[SheetScore]
    faults: list[str]  # Each names its line.
    ignored: list[str]  # The headings of columns that were not read.


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise PasteError(f"That file is over {MAX_BYTES // 1_000_000} MB, which is the limit.")


def read_sheet(data: bytes, source: Source, now: datetime, order: str | None = None) -> Sheet:
    """`source` is the game of lines that name none. `order` answers `AmbiguousDatesError`."""
    check_size(len(data))
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise PasteError("That is a workbook. Save it as CSV, and send that.")
    if data.count(b"\n") > 2 * MAX_SCORES:
        raise _too_many()

    def is_score(cell: str) -> bool:
        """A 0 shows a column of scores even in a game without one. It is then named as a fault."""
        with suppress(PasteError):
            is_blank = cell.lower() in (*_NOT_PLAYED[1:], "0")
            return is_blank or source.scoring.read(cell.rstrip("*")) >= 0
        return False

    text = plain(decode(data).text) if data.strip() else ""
    columns, lines = find_table(text, is_score, source.scoring.unit)
    order = order or dates.order_shown(dates.readings(line.cell(columns.date)) for line in lines)
    sheet, people = Sheet([], [], columns.ignored), dict[Who, Who]()
    for line in lines:
        for who, cell in _scores(columns, line):
            try:
                who = people.setdefault(who, who)  # One copy of each saves much memory.
                sheet.entries.append(_entry(columns, line, who, cell, source, order, now))
            except AmbiguousDatesError:
                raise
            except PasteError as error:
                if (fault := f"Line {line.number}: {error}") not in sheet.faults[-1:]:
                    sheet.faults.append(fault)
        if len(sheet.entries) + len(sheet.faults) > MAX_SCORES or len(people) > MAX_PLAYERS:
            raise _too_many()
    if not sheet.entries:
        raise PasteError(" ".join(["I could read no score in that file.", *sheet.faults[:1]]))
    return sheet


def _too_many() -> PasteError:
    return PasteError(
        f"A file may hold {MAX_SCORES:,} scores of {MAX_PLAYERS:,} players. Split it."
    )


def _scores(columns: Columns, line: SheetLine) -> Iterator[tuple[Who, str]]:
    """Each score on a line, as it is written, with whose it is."""
    when = line.cell(columns.date) + line.cell(columns.puzzle) or line.cell(0)
    if SUMMARY.search(when):
        return
    cells = [(Who(name), line.cell(at)) for at, name in columns.players.items()]
    if not cells:
        name, member, score = (
            line.cell(columns.named.get(it)) for it in ("player", "member_id", "score")
        )
        if line.cell(columns.named.get("outcome")).lower() in _LOST:
            score = "X"
        found = _MEMBER_ID.fullmatch(member or name)
        cells = [(Who(_unguarded(name), int(found[1]) if found else 0), score)]
    yield from ((who, cell) for who, cell in cells if cell.lower() not in _NOT_PLAYED)


def _unguarded(name: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from taking a name for a formula."""
    return name[1:] if name[:1] == "'" and not name[1:2].isalnum() else name


def _entry(
    columns: Columns,
    line: SheetLine,
    who: Who,
    cell: str,
    usual: Source,
    order: str | None,
    now: datetime,
) -> SheetScore:
    game, rules, hard, helped, late, outcome = (
        line.cell(columns.named.get(key)).lower()
        for key in ("game", "rules", "hard", "helped", "late", "outcome")
    )
    if not any(who):
        raise PasteError("It names no player.")
    if not (source := source_named(game) if game else usual):
        raise PasteError(f"{quote(game)} is not a game that I track.")
    number, day = _when(columns, line, source, order)
    if source.site:
        source.site.check_is_out(number, now)
        day = source.site.day_of(number)
    elif day is None or day.toordinal() > now.toordinal() + 1:
        raise PasteError("A round needs its number and a date that has come.")
    score = source.scoring.read(cell.rstrip("*"))
    if outcome in _MAY_BE_LOST and score == source.scoring.worst and source.scoring.can_be_lost:
        score = source.scoring.loss
    flags = hard in _YES or cell.endswith("*"), helped in _YES, late in _YES
    return SheetScore(
        who, source, number, day, score, *flags, rules if rules in RULES else "wordle"
    )


def _when(
    columns: Columns, line: SheetLine, source: Source, order: str | None
) -> tuple[int, date | None]:
    """The puzzle's number, and the date if the line has one. A date says more than a number."""
    written, numbered = line.cell(columns.date), PUZZLE.fullmatch(line.cell(columns.puzzle))
    number = int(re.sub(r"\D", "", numbered[1])) if numbered else None
    found = dates.readings(written)
    days = {found[order]} if order in found else set(found.values())
    if not source.site:
        return number or 0, days.pop() if len(days) == 1 and number else None
    if number is not None and number in _DAY_NUMBERS and not days:
        days = {_DAY_ZERO + timedelta(days=number)}
    by_date = {source.site.puzzle_of(day) for day in days}
    # A score may be logged on the day before or after its puzzle's, in another time zone.
    if number is not None and (not days or any(abs(number - it) <= 1 for it in by_date)):
        return number, None
    if len(by_date) > 1:
        raise AmbiguousDatesError(written)
    if not by_date:
        shown = quote(written or line.cell(columns.puzzle)) or "A blank"
        raise PasteError(f"{shown} is not a date with its year, or a puzzle's number.")
    return by_date.pop(), None
