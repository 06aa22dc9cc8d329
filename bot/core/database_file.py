"""The database as a file: inspect, migrate, back up. These calls block."""

import glob
import os
import re
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

import filelock

from bot.core.connection import DAMAGED, explained
from bot.core.database import LOG_LOCK
from bot.core.store import list_id
from bot.errors import HostError
from bot.solver import RULES

MIGRATIONS = Path(__file__).with_name("migrations")
_APPLICATION_ID = int.from_bytes(b"Winn")
SIDE_FILES, _LOCK = ("-wal", "-shm"), ".lock"
# What follows the database's name, as in .format-9.bak, .replaced-1 or .replaced-1-wal.
_OLD_COPY = re.compile(r"\.(format-\d+\.bak|replaced-\d+)(-wal|-shm)?")


def _scripts(migrations: Path) -> list[Path]:
    return sorted(migrations.glob("[0-9][0-9][0-9]_*.sql"))


def open_read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)


def exists(path: Path) -> bool:
    with explained(f"The database {path}"):
        return path.exists()


def inspect(path: Path, migrations: Path = MIGRATIONS, *, called: str = "database") -> int:
    """The format version of a sound database that this release can open. Changes nothing."""
    subject = f"The {called} {path}"
    with explained(subject):
        if not path.is_file():
            raise HostError(
                f"{subject} " + ("is a folder." if path.is_dir() else "does not exist.")
            )
        with closing(open_read_only(path)) as connection:
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            (owner,) = connection.execute("PRAGMA application_id").fetchone()
            (tables,) = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
            if owner != _APPLICATION_ID and (tables or version):
                raise HostError(f"{subject} belongs to another program. Check DATABASE_PATH.")
            if version > (known := len(_scripts(migrations))):
                raise HostError(
                    f"{subject} is from a newer release (format {version}; this one reads up to "
                    f"{known}). Upgrade Winnow, or restore an older backup."
                )
            if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise HostError(f"{subject} {DAMAGED}.")
    return int(version)


def check_writable(path: Path) -> None:
    with explained(f"The database {path}"):
        folder = next(parent for parent in path.absolute().parents if parent.exists())
        exists = path.exists()
    if not os.access(folder, os.W_OK) or (exists and not os.access(path, os.W_OK)):
        raise HostError(
            f"The database {path} is read-only. Let the bot write to the file and its folder."
        )


@contextmanager
def sole_use(path: Path) -> Iterator[None]:
    """For the bot and for a restore. The system drops the lock if the process is killed."""
    with explained(f"The database {path}"):
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = filelock.FileLock(f"{path.resolve()}{_LOCK}", thread_local=False)
        try:
            lock.acquire(blocking=False)
        except filelock.Timeout:
            raise HostError(
                f"The database {path} is in use by another Winnow process. Stop the bot first, "
                "or set another DATABASE_PATH."
            ) from None
        except OSError:
            check_writable(path)  # It names the usual cause.
            raise
    try:
        yield
    finally:
        lock.release()


def prepare(path: Path, migrations: Path = MIGRATIONS) -> None:
    """Create the database or bring it up to date: a backup first, then one transaction."""
    with explained(f"The database {path}"):
        check_writable(path)
        version = inspect(path, migrations) if path.exists() else 0
        if 0 < version < len(_scripts(migrations)):
            check_unused(path)  # An older release may still be running.
            back_up(path, path.with_name(f"{path.name}.format-{version}.bak"), overwrite=True)
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)  # It holds the secrets of open rounds.
        # Now, so that it belongs to the bot's user even if root is the first to take the lock.
        Path(f"{path.resolve()}{LOG_LOCK}").touch()
        with closing(sqlite3.connect(path)) as connection:
            connection.execute("PRAGMA journal_mode = WAL")
        migrate(path, migrations)


def migrate(path: Path, migrations: Path = MIGRATIONS) -> None:
    """Run the migrations that the database lacks, all or none."""
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if pending := _scripts(migrations)[version:]:
            connection.create_function("list_id", 1, list_id)
            connection.create_function("reply", 3, _reply)
            steps = "\n".join(script.read_text(encoding="utf-8") for script in pending)
            connection.executescript(
                f"BEGIN IMMEDIATE;\n{steps}\nPRAGMA application_id = {_APPLICATION_ID};"
                f"PRAGMA user_version = {version + len(pending)}; COMMIT;"
            )


def delete_old_copies(path: Path, made_by: datetime) -> datetime | None:
    """Delete what upgrades and restores had set aside by that time. Say when the next was made."""
    left = []
    with explained(f"A copy of the database {path}"):
        for copy in path.parent.glob(f"{glob.escape(path.name)}.*"):
            if not _OLD_COPY.fullmatch(copy.name.removeprefix(path.name)):
                continue
            if (made := datetime.fromtimestamp(int(copy.stat().st_mtime), UTC)) <= made_by:
                copy.unlink()
            else:
                left.append(made)
    return min(left, default=None)


def _reply(rules: str, guess: str, secret: str) -> str:
    """For the migration that stores the replies of rounds which had only their guesses."""
    return RULES[rules].score(guess, secret)


def _check_target(path: Path, target: Path, overwrite: bool) -> None:
    endings = "", _LOCK, LOG_LOCK, *SIDE_FILES
    if target.resolve() in (Path(f"{path.resolve()}{ending}") for ending in endings):
        raise HostError(f"{target} is the database itself. Choose another name.")
    if target.is_dir():
        raise HostError(f"{target} is a folder. Name a file.")
    if target.exists() and not overwrite:
        raise HostError(f"{target} exists. Choose another name, or add --force to replace it.")


@contextmanager
def copy_beside(path: Path, target: Path) -> Iterator[Path]:
    """One consistent state of `path`, in a temporary file that can be renamed to `target`."""
    prefix = f".{target.name}.partial-"
    for killed in target.parent.glob(f"{glob.escape(prefix)}*"):  # SIGKILL allows no tidying up.
        shutil.rmtree(killed, ignore_errors=True)
    with tempfile.TemporaryDirectory(prefix=prefix, dir=target.parent) as folder:
        partial = Path(folder, "copy")
        partial.touch(mode=0o600)
        with closing(open_read_only(path)) as source, closing(sqlite3.connect(partial)) as copy:
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")  # One file, with nothing beside it.
        yield partial


def back_up(path: Path, target: Path, *, overwrite: bool = False) -> None:
    """It is safe while the bot writes. `target` is never left partial."""
    with explained(f"The copy {target}"):
        _check_target(path, target, overwrite)
        with copy_beside(path, target) as copy:
            copy.replace(target)


def check_unused(path: Path) -> None:
    try:
        with closing(sqlite3.connect(path, timeout=0)) as connection:
            connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
    except sqlite3.Error as error:  # Any other fault is the reason for restoring.
        if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
            raise HostError(f"The database {path} is in use. Stop the bot first.") from error
