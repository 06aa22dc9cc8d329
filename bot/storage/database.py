"""The open database: one writer and two readers, which in WAL mode never wait for each other."""

import asyncio
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path
from typing import Any, Self

import aiosqlite

from bot.errors import BusyError
from bot.storage import files
from bot.storage.faults import explained

_MOST_WAITING = 200
Parameters = Sequence[object] | Mapping[str, object]


class Session:
    """A connection, for as long as it is one's turn with it."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def all(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        return list(await self._connection.execute_fetchall(sql, parameters))

    async def value(self, sql: str, parameters: Parameters = ()) -> Any:
        """The first column of the first row, or None."""
        rows = await self.all(sql, parameters)
        return rows[0][0] if rows else None

    async def insert(self, sql: str, parameters: Parameters) -> int:
        """The new row's id. RETURNING needs SQLite 3.35, which RHEL 9 and Debian 11 lack."""
        row = await self._connection.execute_insert(sql, parameters)
        assert row is not None
        return int(row[0])

    async def run(self, sql: str, parameters: Parameters = ()) -> None:
        await self.all(sql, parameters)


class _Line:
    """A connection, and the queue of those waiting for their turn with it."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self.connection = connection
        self.lock = asyncio.Lock()
        self._arrivals: list[float] = []

    @property
    def delay(self) -> float:
        """How long the first in the queue has been waiting."""
        return time.perf_counter() - self._arrivals[0] if self._arrivals else 0.0

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[Session]:
        if len(self._arrivals) >= _MOST_WAITING:
            raise BusyError
        self._arrivals.append(arrival := time.perf_counter())
        try:
            await self.lock.acquire()
        finally:
            self._arrivals.remove(arrival)
        try:
            with explained("The bot's database"):
                yield Session(self.connection)
        finally:
            self.lock.release()


class Database:
    def __init__(self, writer: _Line, reader: _Line, scanner: _Line) -> None:
        self._writer, self._reader, self._scanner = writer, reader, scanner

    @classmethod
    async def open(cls, path: Path) -> Self:
        await asyncio.to_thread(files.prepare, path)
        # FULL syncs every commit, so what a player was shown survives a power cut too.
        writing = "synchronous = FULL", "foreign_keys = ON", "journal_size_limit = 16000000"
        with explained(f"The database {path}"):
            writer = await _connect(path, *writing, "secure_delete = ON")
            reader, scanner = [await _connect(path, "query_only = ON") for _ in range(2)]
        return cls(_Line(writer), _Line(reader), _Line(scanner))

    @property
    def delay(self) -> float:
        """Seconds that a write or a look-up is waiting for its turn."""
        return max(self._writer.delay, self._reader.delay)

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Session]:
        """All of the block's changes or none. Writers take turns, so a read here stays true."""
        async with self._writer.turn() as db:
            try:
                await db.run("BEGIN IMMEDIATE")
                yield db
                await db.run("COMMIT")
            except BaseException:
                await self._writer.connection.rollback()
                raise

    def read(self) -> AbstractAsyncContextManager[Session]:
        """Each statement sees all that has been committed."""
        return self._reader.turn()

    def scan(self) -> AbstractAsyncContextManager[Session]:
        """For long reads, which thus hold up neither a guess nor a look-up."""
        return self._scanner.turn()

    async def close(self) -> None:
        for line in (self._scanner, self._reader, self._writer):
            async with line.lock:
                await line.connection.close()


async def _connect(path: Path, *pragmas: str) -> aiosqlite.Connection:
    connection = await aiosqlite.connect(path, isolation_level=None, timeout=2)
    await connection.executescript("".join(f"PRAGMA {pragma};" for pragma in pragmas))
    return connection
