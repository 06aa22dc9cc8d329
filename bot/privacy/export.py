"""A member's data as files: their results for a spreadsheet, and all of it as JSON."""

import csv
import io
import json
import zipfile
from collections.abc import Iterable, Mapping
from datetime import UTC, date, datetime

from bot.scores.results import Result

_HEADER = (
    *("date", "server", "source", "puzzle", "rules", "hard", "won"),
    *("guesses", "own_guesses", "assisted", "bot_guesses", "from_recap", "boards", "grid", "late"),
)
_DATA_FILE = "winnow-data.json"
_LARGEST_FILE = 8_000_000  # Bytes. Discord takes 10 MiB from a bot.

# The database's columns that hold a day's ordinal, and those that hold Unix seconds.
_DAYS = {"before", "day", "done", "sent"}
_TIMES = {"at", "began", "deadline", "due", "ends", "posted", "recorded_at", "touched", "tried"}
_LARGEST_EXACT = 2**53  # Many readers of JSON round a larger number, such as one of Discord's ids.


def results_csv(results: Iterable[Result]) -> bytes:
    """No cell holds text that a user chose, so none can be a spreadsheet formula."""
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(_HEADER)
    for r in results:
        # A spreadsheet would round a bare 19-digit id.
        server = f"id {r.guild_id}" if r.guild_id else "direct messages"
        puzzle = r.number if r.kind.site else None
        game = (r.day, server, r.source, puzzle, r.rules, r.hard, r.won)
        play = (
            r.spent,
            r.own_guesses or r.spent,
            r.assisted,
            r.bot_guesses,
            r.from_recap,
            r.boards,
        )
        writer.writerow((*game, *play, r.grid, r.late))
    return output.getvalue().encode()


def data_file(tables: Mapping[str, Iterable[Mapping[str, object]]]) -> tuple[str, bytes]:
    """A name and contents, for the rows of each table. A file too large to send is zipped."""
    data = {
        table: [{column: _readable(column, value) for column, value in row.items()} for row in rows]
        for table, rows in sorted(tables.items())
    }
    contents = json.dumps(data, ensure_ascii=False, indent=1).encode()
    if len(contents) <= _LARGEST_FILE:
        return _DATA_FILE, contents
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(_DATA_FILE, contents)
    return "winnow-data.zip", zipped.getvalue()


def _readable(column: str, value: object) -> object:
    if isinstance(value, int) and value:
        if column in _DAYS:
            return date.fromordinal(value).isoformat()
        if column in _TIMES:
            return datetime.fromtimestamp(value, UTC).isoformat()
        if abs(value) > _LARGEST_EXACT:
            return str(value)
    return value
