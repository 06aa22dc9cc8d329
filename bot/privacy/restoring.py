"""Put a backup in the database's place, without undoing what must never be undone.

Members who have deleted their data since the backup stay deleted, and no id is given out twice.
"""

import asyncio
import itertools
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from bot.core import database_file, timers
from bot.core import store as core_store
from bot.core.connection import Record, Session, explained, is_damage
from bot.core.timers import Timer
from bot.errors import HostError
from bot.privacy import store


class Restored(NamedTuple):
    old: Path | None  # Where the replaced database is now, if there was one.
    deleted_again: int  # How many members.
    deletions_unknown: bool  # The replaced database was too damaged to say who they are.


class _Deletion(NamedTuple):
    user_id: int
    at: int
    opted_in: bool  # They have since asked to be recorded again.


def restore(backup: Path, path: Path) -> Restored:
    """It blocks, and runs an event loop of its own. The backup itself is not changed."""
    if not database_file.inspect(backup, called="backup"):
        raise HostError(f"{backup} is empty, so it is not a backup.")
    with database_file.sole_use(path), explained(f"The database {path}"):
        old = None
        deletions: list[_Deletion] | None = []
        last_id = 0
        if path.exists():
            deletions, last_id = _deletions(path), _last_id(path)
            # It also tidies away the empty log that reading leaves.
            database_file.check_unused(path)
            names = (path.with_name(f"{path.name}.replaced-{n}") for n in itertools.count(1))
            old = next(name for name in names if not name.exists())
        with database_file.copy_beside(backup, path) as incoming:
            known = {deletion.user_id: deletion.at for deletion in _deletions(incoming) or ()}
            missed = [one for one in deletions or () if one.at > known.get(one.user_id, 0)]
            if missed:  # Otherwise it keeps its format, which an earlier release can still open.
                database_file.migrate(incoming)
            asyncio.run(_bring_up_to_date(incoming, missed, last_id))
            _move_aside(path, old)
            incoming.replace(path)
    return Restored(old, len(missed), deletions_unknown=deletions is None)


def _rows(path: Path, table: str) -> list[dict[str, Any]] | None:
    """None if damage hides them. Damage elsewhere in the file does not get in the way.

    Any other fault, such as a lock or a lack of permission, is raised: the rows are still there.
    """
    try:
        with closing(database_file.open_read_only(path)) as connection:
            connection.row_factory = Record
            if not connection.execute("SELECT 1 FROM pragma_table_info(?)", (table,)).fetchone():
                return []
            return list(map(dict, connection.execute(f"SELECT * FROM {table}")))
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            return None
        raise


def _deletions(path: Path) -> list[_Deletion] | None:
    if (rows := _rows(path, "forgotten")) is None:
        return None
    # Early formats have no opted_in.
    return [_Deletion(row["user_id"], row["at"], bool(row.get("opted_in"))) for row in rows]


def _last_id(path: Path) -> int:
    """The next start skips to the clock as well. This is for a clock that is behind."""
    return max((int(row["seq"]) for row in _rows(path, "sqlite_sequence") or ()), default=0)


async def _bring_up_to_date(copy: Path, missed: list[_Deletion], last_id: int) -> None:
    with closing(sqlite3.connect(copy, isolation_level=None)) as connection:
        connection.row_factory = Record
        connection.executescript("PRAGMA foreign_keys = ON; BEGIN")
        db = Session(connection)
        await core_store.skip_ids_to(db, last_id)
        for deletion in missed:
            at = datetime.fromtimestamp(deletion.at, UTC)
            await store.forget_member(db, deletion.user_id, at)
            if deletion.opted_in:
                await core_store.opt_in(db, deletion.user_id)
            await timers.put(db, Timer(store.OLD_COPIES, 0, at))
        await db.run("COMMIT")
        if missed:
            await db.run("VACUUM")  # So that none of their bytes reach the database's place.


def _move_aside(path: Path, old: Path | None) -> None:
    """The database's log goes too, as it would be replayed into the new file."""
    for suffix in ("", *database_file.SIDE_FILES):
        file = Path(f"{path}{suffix}")
        if not file.exists():
            continue
        if old and suffix != "-shm":  # That is only an index of the log, which SQLite rebuilds.
            # A copy is kept for a week from when it was made, not from its last write.
            file.replace(f"{old}{suffix}").touch()
        else:
            file.unlink()
