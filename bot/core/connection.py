"""Connections to SQLite: their errors, their statements, and taking turns with one."""

import asyncio
import json
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Collection, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import aiosqlite

from bot.core.limits import Limit
from bot.errors import BusyError, HostError, LockedError

DAMAGED = "is damaged or is not a database. Restore a sound backup with winnow restore"
_CAUSES = {
    sqlite3.SQLITE_FULL: "cannot grow because the disk is full. Free some space",
    sqlite3.SQLITE_IOERR: "cannot be read or written. Check that the disk is sound and not full",
    sqlite3.SQLITE_READONLY: "is read-only. Let the bot write to the file and its folder",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check DATABASE_PATH and its folder's permissions",
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
    sqlite3.SQLITE_BUSY: "is in use by another program, which must finish or be stopped",
}

Parameters = Sequence[object] | Mapping[str, object]
Record = aiosqlite.Row  # A row of a query, whose columns are found by name.

SUBJECT = "The bot's database"  # Of error messages, which players may see.
_MOST_WAITING = 200


# Turn SQLite's errors into messages that say what to do.


def _code(error: sqlite3.Error) -> int:
    """SQLite's primary result code, which is the low byte of the extended one."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_damage(error: sqlite3.Error) -> bool:
    return _CAUSES.get(_code(error)) == DAMAGED


@contextmanager
def explained(subject: str) -> Iterator[None]:
    """Faults of the file or disk become `HostError`s. Faults in our own SQL stay as they are."""
    try:
        yield
    except sqlite3.Error as error:
        if (code := _code(error)) not in _CAUSES:
            raise
        kind = LockedError if code == sqlite3.SQLITE_BUSY else HostError
        raise kind(f"{subject} {_CAUSES[code]}.") from error
    except OSError as error:
        raise HostError(f"{subject} cannot be used: {error.strerror}.") from error


# Statements on a connection.


class Session:
    """A connection, for as long as it is one's turn with it."""

    def __init__(self, connection: sqlite3.Connection | aiosqlite.Connection) -> None:
        self._connection = connection
        self.when_committed: list[Callable[[], object]] = []

    def after_commit(self, callback: Callable[[], object]) -> None:
        """Call it if this write is committed, before the next transaction begins."""
        self.when_committed.append(callback)

    async def records(self, sql: str, parameters: Parameters = ()) -> list[Record]:
        if isinstance(self._connection, sqlite3.Connection):
            return self._connection.execute(sql, parameters).fetchall()
        return list(await self._connection.execute_fetchall(sql, parameters))

    async def all(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        """The rows, as tuples."""
        return list(map(tuple, await self.records(sql, parameters)))

    async def value(self, sql: str, parameters: Parameters = ()) -> Any:
        """The first column of the first row, or None."""
        rows = await self.all(sql, parameters)
        return rows[0][0] if rows else None

    async def run(self, sql: str, parameters: Parameters = ()) -> None:
        await self.records(sql, parameters)

    async def tables_with(self, *columns: str) -> list[str]:
        """The names of the tables that have all of these columns."""
        sql = """SELECT tables.name
            FROM sqlite_master AS tables, pragma_table_info(tables.name) AS info
            WHERE tables.type = 'table' AND info.name IN (SELECT value FROM json_each(?))
            GROUP BY tables.name HAVING count(*) = ?"""
        return [table for (table,) in await self.all(sql, (json.dumps(columns), len(columns)))]

    async def insert(self, table: str, /, **values: object) -> int:
        """Add a row, and return its id. (RETURNING needs SQLite 3.35, which RHEL 9 lacks.)"""
        await self.run(f"INSERT {_into(table, values)}", values)
        return int(await self.value("SELECT last_insert_rowid()"))

    async def put(self, table: str, /, **values: object) -> None:
        """Add a row, in place of any with the same key."""
        await self.run(f"REPLACE {_into(table, values)}", values)

    async def update(self, table: str, row_id: int, /, **values: object) -> None:
        changes = ", ".join(f"{column} = :{column}" for column in values)
        await self.run(f"UPDATE {table} SET {changes} WHERE id = :id", {**values, "id": row_id})


def _into(table: str, columns: Collection[str]) -> str:
    return f"INTO {table} ({', '.join(columns)}) VALUES (:{', :'.join(columns)})"


# A connection, and the queue of those waiting for their turn with it.


class Connection:
    def __init__(self, direct: sqlite3.Connection, connection: aiosqlite.Connection) -> None:
        self.direct, self.connection = direct, connection  # The second runs the first in a thread.
        self.waiting = Limit(_MOST_WAITING)
        self._lock = asyncio.Lock()
        self._closed = False

    @classmethod
    async def connect(cls, path: Path, *pragmas: str) -> Self:
        direct = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        direct.row_factory = Record
        connection = await aiosqlite.Connection(lambda: direct, iter_chunk_size=64)
        await connection.executescript("".join(f"PRAGMA {pragma};" for pragma in pragmas))
        return cls(direct, connection)

    @asynccontextmanager
    async def turn(self, *, at_once: bool) -> AsyncIterator[Session]:
        """`at_once` runs the statements on the event loop, and not in the thread."""
        with self.waiting.hold():
            await self._lock.acquire()
        try:
            if self._closed:
                raise BusyError("I am restarting. Try again in a minute.")
            with explained(SUBJECT):
                yield Session(self.direct if at_once else self.connection)
        finally:
            self._lock.release()

    async def close(self) -> None:
        async with self._lock:
            self._closed = True
            await self.connection.close()


# The one connection that writes.
#
# A commit waits for the disk, and takes far longer than a move. So small writes that are queueing
# together share a transaction, each under a savepoint of its own. Their commit joins the back of
# the queue, and none of them returns before it is done.


@dataclass
class _Group:
    """Small writes that share a transaction."""

    sessions: list[Session] = field(default_factory=list)
    fault: BaseException | None = None  # Why none of them was saved.
    commit: asyncio.Task[None] = field(init=False)  # A task, which no caller's end can cancel.


class Writer(Connection):
    locked_out = False  # Whether the last write had to wait for another program.
    _group: _Group | None = None  # The one whose transaction is open.

    @asynccontextmanager
    async def alone(self, deadline: float) -> AsyncIterator[Session]:
        """A transaction of its own, in the thread."""
        async with self._turn_after_group() as db:
            try:
                await self._begin(deadline)
                yield db
                await self.connection.commit()
            except BaseException:
                await self.connection.rollback()
                raise
            _call_back(db)

    @asynccontextmanager
    async def in_group(self, deadline: float) -> AsyncIterator[Session]:
        """A refusal waits for the commit too, as its cause may be another write of the group."""
        group = None
        try:
            async with self.turn(at_once=True) as db:
                group = self._group or await self._open_group(deadline)
                try:
                    self.direct.execute("SAVEPOINT one")
                    yield db
                    self.direct.execute("RELEASE one")
                except BaseException as error:
                    self._take_back(group, error)
                    raise
                group.sessions.append(db)
        finally:
            if group:
                await asyncio.shield(group.commit)
        if group.fault:
            with explained(SUBJECT):
                raise group.fault

    async def maintain(self, sql: str, seconds: float) -> list[Record]:
        """Run a statement that cannot be part of a transaction."""
        async with self._turn_after_group():
            return await self._run_waiting(sql, seconds)

    async def close(self) -> None:
        async with self._lock:
            self._closed, group = True, self._group
        if group:
            await asyncio.wait([group.commit])
        await super().close()

    @asynccontextmanager
    async def _turn_after_group(self) -> AsyncIterator[Session]:
        async with self.turn(at_once=False) as db:
            if self._group:
                early = asyncio.create_task(self._commit_group())
                try:
                    await asyncio.shield(early)
                finally:  # Even if this is cancelled, the turn must last until the commit is done.
                    await asyncio.wait([early])
            yield db

    async def _open_group(self, deadline: float) -> _Group:
        try:
            await self._begin(deadline)
        except BaseException:  # If this was cancelled, the thread may have begun all the same.
            await self.connection.rollback()
            raise
        group = self._group = _Group()
        group.commit = asyncio.create_task(self._queue_commit(group))
        return group

    def _take_back(self, group: _Group, error: BaseException) -> None:
        if self.direct.in_transaction:
            self.direct.execute("ROLLBACK TO one")
            self.direct.execute("RELEASE one")
        else:  # After some faults, such as a full disk, SQLite drops the whole transaction.
            group.fault, self._group = error, None

    async def _queue_commit(self, group: _Group) -> None:
        async with self._lock:
            if self._group is group:
                await self._commit_group()

    async def _commit_group(self) -> None:
        if not (group := self._group):
            return
        try:
            await self.connection.commit()
        except sqlite3.Error as error:
            group.fault = error
            await self.connection.rollback()
        self._group = None
        if not group.fault:
            for db in group.sessions:
                _call_back(db)

    async def _begin(self, deadline: float) -> None:
        """Take the write lock. Only if another program has it is there a wait, in the thread."""
        try:
            self.direct.execute("BEGIN IMMEDIATE")
            self.locked_out = False
        except sqlite3.OperationalError:
            self.locked_out = True
            await self._run_waiting("BEGIN IMMEDIATE", deadline - time.perf_counter())

    async def _run_waiting(self, sql: str, seconds: float) -> list[Record]:
        """In the thread, which is the only place where the writer may wait for a lock."""
        session = Session(self.connection)
        try:
            await session.run(f"PRAGMA busy_timeout = {max(0, round(seconds * 1000))}")
            return await session.records(sql)
        finally:
            await session.run("PRAGMA busy_timeout = 0")


def _call_back(db: Session) -> None:
    for callback in db.when_committed:
        callback()
