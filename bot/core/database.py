"""The open database: one writer and two readers, which in WAL mode never wait for each other.

A statement that uses an index takes less time than handing it to a thread and back, and each
such trip also waits a turn of the event loop while others queue for the connection. So look-ups
and small changes run at once. Scans, other changes and every commit run in a thread.
"""

import math
import time
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from pathlib import Path
from typing import Self

import filelock

from bot.core.connection import SUBJECT, Connection, Record, Session, Writer, explained
from bot.core.request_context import ActiveRequests

# All in seconds. A write waits this long for another program, its time in the queue included.
LOCK_WAIT = 5.0
_BRIEF_WAIT = 0.1  # For a lock that is held only for a moment. A look-up waits on the event loop.
_LONGEST_QUEUE = 0.2  # More work is refused from here on, as a guess queues several times.
_CATCHING_UP = 5.0  # For the writes that queued while the file was being wiped.

LOG_LOCK = ".log-lock"  # Follows the database's name.


def log_lock(path: Path) -> filelock.BaseFileLock:
    """Held by another process while it writes beside the bot, and by the bot to empty the log.

    Up to SQLite 3.51.2, a checkpoint can corrupt the file if it starts on a log that an earlier
    one has finished, just as another connection's commit resets that log: see "The WAL-Reset Bug"
    in https://sqlite.org/wal.html. So only the bot makes checkpoints. Its automatic ones follow a
    commit of its own, when the log is not finished, and the only other kind takes this lock.
    """
    return filelock.FileLock(f"{path.resolve()}{LOG_LOCK}", thread_local=False)


class Database:
    def __init__(self, path: Path, writer: Writer, reader: Connection, scanner: Connection) -> None:
        self._path = path
        self._writer, self._reader, self._scanner = writer, reader, scanner
        self.requests = ActiveRequests()
        self._wipes = 0  # How many are under way or waiting.
        self._caught_up_at = -math.inf

    @classmethod
    async def open(cls, path: Path) -> Self:
        """Open a database that `database_file.prepare` has brought up to date."""
        # FULL syncs every commit, so what a player was shown survives a power cut too.
        writing = "synchronous = FULL", "foreign_keys = ON", "journal_size_limit = 16000000"
        with explained(f"The database {path}"):
            writer = await Writer.connect(path, *writing, "secure_delete = ON", "busy_timeout = 0")
            reader = await Connection.connect(
                path, "query_only = ON", f"busy_timeout = {_BRIEF_WAIT * 1000:.0f}"
            )
            scanner = await Connection.connect(path, "query_only = ON")
        return cls(path, writer, reader, scanner)

    def check_not_behind(self) -> None:
        """Raise `BusyError` while writes or look-ups are waiting long for their turn.

        Waiting for another program is no overload: reads go on, and a write names the true cause.
        Nor is waiting for a wipe, which soon ends.
        """
        self._reader.waiting.check(longest_hold=_LONGEST_QUEUE)
        behind_wipe = self._wipes > 0 or time.perf_counter() < self._caught_up_at
        if not (self._writer.locked_out or behind_wipe):
            self._writer.waiting.check(longest_hold=_LONGEST_QUEUE)

    @asynccontextmanager
    async def write(self, *, small: bool = False) -> AsyncIterator[Session]:
        """All of the block's changes or none. Writers take turns, so a read here stays true.

        `small` promises that the block touches only a few rows, each found by an index.
        """
        writer, request = self._writer, self.requests.current
        transaction = writer.in_group if small else writer.alone
        async with transaction(time.perf_counter() + LOCK_WAIT) as db:
            if request:
                request.check_not_cancelled()
            before = writer.direct.total_changes
            yield db
            has_changed = writer.direct.total_changes != before
        if request:
            request.saved |= has_changed

    async def empty_log(self) -> bool:
        """Fold the write-ahead log into the file and cut it to nothing, unless it is in use."""
        with (
            explained(SUBJECT),
            suppress(filelock.Timeout),
            log_lock(self._path).acquire(blocking=False),
        ):
            (outcome,) = await self._maintain("PRAGMA wal_checkpoint(TRUNCATE)")
            return not outcome["busy"]
        return False

    async def rewrite(self) -> None:
        """Build every page of the file anew, from the rows that exist."""
        await self._maintain("VACUUM")

    async def _maintain(self, sql: str) -> list[Record]:
        self._wipes += 1
        try:
            return await self._writer.maintain(sql, _BRIEF_WAIT)
        finally:
            self._wipes -= 1
            self._caught_up_at = time.perf_counter() + _CATCHING_UP

    async def size(self) -> int:
        async with self.read() as db:
            return int(await db.value("PRAGMA page_count") * await db.value("PRAGMA page_size"))

    def read(self) -> AbstractAsyncContextManager[Session]:
        """For look-ups by an index. Each statement sees all that has been committed."""
        return self._reader.turn(at_once=True)

    def scan(self) -> AbstractAsyncContextManager[Session]:
        """For long reads, which thus hold up neither a guess nor a look-up."""
        return self._scanner.turn(at_once=False)

    async def close(self) -> None:
        for connection in (self._scanner, self._reader, self._writer):
            await connection.close()
