"""The answers that have been added to the shipped history."""

import sqlite3
from collections.abc import Iterable, Mapping
from contextlib import closing
from datetime import date
from pathlib import Path

from bot.core.connection import Session, explained
from bot.core.database import log_lock
from bot.core.solvers import Answer, by_day

_SINCE = "SELECT revision, day, word FROM answers WHERE revision > ? ORDER BY revision"
_ADD = "INSERT INTO answers (day, word) VALUES (?, ?)"
_LONGEST_WAIT = 60  # Seconds, for the bot to finish a write. It may be rewriting a large file.


def _answers(rows: Iterable[tuple[int, int, str]]) -> list[Answer]:
    return [Answer(revision, date.fromordinal(day), word) for revision, day, word in rows]


async def since(db: Session, revision: int = 0) -> list[Answer]:
    return _answers(await db.all(_SINCE, (revision,)))


async def add(db: Session, answers: Mapping[date, str]) -> None:
    for day, word in answers.items():
        await db.run(_ADD, (day.toordinal(), word))


def add_beside_bot(path: Path, answers: Mapping[date, str]) -> None:
    """From another process than the bot's, whether or not that is running. This blocks."""
    with (
        explained(f"The database {path}"),
        log_lock(path),
        closing(sqlite3.connect(path, timeout=_LONGEST_WAIT)) as db,
        db,
    ):
        db.execute("PRAGMA wal_autocheckpoint = 0")  # See `log_lock`.
        db.executemany(_ADD, [(day.toordinal(), word) for day, word in answers.items()])


def peek(path: Path) -> dict[date, str]:
    """The answers in a database file, which is not made, upgraded or changed. This blocks."""
    with explained(f"The database {path}"):
        if not path.exists():
            return {}
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as db:
            if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'answers'").fetchone():
                return {}
            return by_day(_answers(db.execute(_SINCE, (0,))))
