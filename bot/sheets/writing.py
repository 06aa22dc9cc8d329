"""Write a server's scores as CSV, in the form that `reading.py` takes back."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping

from bot.scores.results import Result
from bot.scores.sources import NYT

_HEADINGS = (
    "date",
    "game",
    "puzzle",
    "player",
    "member id",
    "score",
    "hard",
    "helped",
    "late",
    "rules",
)
_LARGEST_FILE = 5_000_000  # Bytes. That is fewer scores than an import may hold.


def lines(results: Iterable[Result], names: Mapping[int, str]) -> Iterator[bytes]:
    for result in results:
        kind, flags = result.kind, (result.hard, result.assisted, result.late)
        game = "wordle" if kind is NYT else kind.name
        # A spreadsheet would round a bare id of 19 digits.
        who = _as_text(names.get(result.user_id, "")), f"id {result.user_id}"
        # A spreadsheet would take 0:47 for 47 minutes, so a time is in seconds.
        score = result.score if result.won else "X"
        rules = "" if result.rules == "wordle" else result.rules
        marks = ("yes" if flag else "" for flag in flags)
        yield _line([result.day, game, result.number, *who, score, *marks, rules])


def files(all_lines: Iterable[bytes]) -> Iterator[bytes]:
    """As many as it takes for each to be small enough to send, and to import."""
    start = "\ufeff".encode() + _line(_HEADINGS)  # By that mark, Excel knows that it is UTF-8.
    file = bytearray(start)
    for line in all_lines:
        if len(file) + len(line) > _LARGEST_FILE:
            yield bytes(file)
            file = bytearray(start)
        file += line
    yield bytes(file)


def _line(cells: Iterable[object]) -> bytes:
    output = io.StringIO()
    csv.writer(output).writerow(cells)
    return output.getvalue().encode()


def _as_text(name: str) -> str:
    """A name that starts with anything but a letter or a digit could be a formula."""
    return name if name[:1].isalnum() or not name else f"'{name}"
