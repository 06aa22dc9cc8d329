"""The open database: one writer and two readers, which in WAL mode never wait for each other."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path
from typing import Any, Self

import aiosqlite

from bot.errors import BusyError
from bot.storage import files
from bot.storage.faults import explained

Parameters = Sequence[object] | Mapping[str, object]


class Session:
    """A connection inside a transaction."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def all(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        return list(await self._connection.execute_fetchall(sql, parameters))

    async def value(self, sql: str, parameters: Parameters = ()) -> Any:
        """The first column of the first row, or None."""
        rows = await self.all(sql, parameters)
        return rows[0][0] if rows else None

    async def run(self, sql: str, parameters: Parameters = ()) -> None:
        await self.all(sql, parameters)


class _Line:
    """A connection, and the queue of those waiting for their turn with it."""

    def __init__(self, connection: aiosqlite.Connection, begin: str, most_waiting: int) -> None:
        self.connection, self.begin, self.most_waiting = connection, begin, most_waiting
        self.lock = asyncio.Lock()
        self.waiting = 0

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Session]:
        if self.waiting >= self.most_waiting:
            raise BusyError("I am busy right now. Try again in a few seconds.")
        self.waiting += 1
        try:
            async with self.lock:
                with explained("The bot's database"):
                    try:
                        await self.connection.execute_fetchall(self.begin)
                        yield Session(self.connection)
                        await self.connection.commit()
                    except BaseException:
                        await self.connection.rollback()
                        raise
        finally:
            self.waiting -= 1


class Database:
    def __init__(self, writer: _Line, reader: _Line, scanner: _Line) -> None:
        self._writer, self._reader, self._scanner = writer, reader, scanner

    @classmethod
    async def open(cls, path: Path) -> Self:
        await asyncio.to_thread(files.prepare, path)
        # FULL syncs every commit, so what a player was shown survives a power cut too.
        writing = "synchronous = FULL", "foreign_keys = ON", "journal_size_limit = 16000000"
        with explained(f"The database {path}"):
            return cls(
                _Line(await _connect(path, *writing, "secure_delete = ON"), "BEGIN IMMEDIATE", 100),
                _Line(await _connect(path, "query_only = ON"), "BEGIN", 200),
                _Line(await _connect(path, "query_only = ON"), "BEGIN", 30),
            )

    def write(self) -> AbstractAsyncContextManager[Session]:
        """All of the block's changes or none. Writers take turns, so a read here stays true."""
        return self._writer.transaction()

    def read(self) -> AbstractAsyncContextManager[Session]:
        return self._reader.transaction()

    def scan(self) -> AbstractAsyncContextManager[Session]:
        """For long reads, which thus hold up neither a guess nor a look-up."""
        return self._scanner.transaction()

    async def close(self) -> None:
        for line in (self._scanner, self._reader, self._writer):
            async with line.lock:
                await line.connection.close()


async def _connect(path: Path, *pragmas: str) -> aiosqlite.Connection:
    connection = await aiosqlite.connect(path, isolation_level=None, timeout=2)
    await connection.executescript("".join(f"PRAGMA {pragma};" for pragma in pragmas))
    return connection
