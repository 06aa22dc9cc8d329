"""`winnow run` as a whole process, against a stand-in for Discord on loopback."""

import asyncio
import contextlib
import logging
import platform
import re
import shutil
import sqlite3
import ssl
import subprocess
import sys

import pytest

from bot.cli import checks
from bot.core import database_file
from bot.core.logs import Redacting
from bot.core.settings import Settings
from bot.errors import HostError
from bot.privacy import restoring
from tests.loopback import TOKEN, Loopback
from tests.loopback.api import Fault


async def test_it_logs_in_rides_out_429_and_500_and_stops_cleanly(tmp_path):
    async with Loopback() as discord, asyncio.timeout(120):
        async with discord.bot(tmp_path / "db", environment={"LOG_LEVEL": "DEBUG"}) as process:
            await discord.ready.wait()
            faults = iter([Fault(500), Fault(429)])
            discord.api.fault = lambda request, exchange: next(faults, None)
            exchange = await discord.slash("assist", grid="crane BYBGB")
            await exchange.done.wait()
            unfinished = await discord.slash("assist", grid="fuzzy BBBBB", user=3)
            while not unfinished.acknowledged:  # noqa: ASYNC110
                await asyncio.sleep(0.005)
        assert "words** left" in unfinished.text  # SIGTERM came while the solver was at work.
        assert "words** left" in exchange.text
    assert (process.returncode, discord.log.splitlines()[-1].endswith("Stopped.")) == (0, True)
    assert (
        "oauth2/authorize?client_id=1&scope=bot+applications.commands&permissions=274878008320"
        in discord.log
    )
    assert not any(text in discord.log for text in (TOKEN, "secret1", "Traceback", "ERROR"))
    assert not (tmp_path / "db-wal").exists()  # The log is folded in.


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="Only glibc has a heap per thread.")
async def test_its_threads_share_one_heap(tmp_path):
    list_heaps = "import atexit, ctypes; atexit.register(ctypes.CDLL(None).malloc_stats)"
    async with (
        Loopback() as discord,
        asyncio.timeout(120),
        discord.bot(tmp_path / "db", prelude=list_heaps),
    ):
        await discord.ready.wait()
    assert re.findall(r"Arena \d+", discord.log) == ["Arena 0"]


@pytest.mark.parametrize(
    ("fault", "advice"),
    [
        ("token", "Discord rejected DISCORD_TOKEN"),
        (4004, "Discord rejected DISCORD_TOKEN"),
        (4011, "Leave SHARD_COUNT unset"),
        (4014, "switch on Message Content Intent"),
        ("network", "Discord cannot be reached"),
        ("database", "is damaged or is not a database"),
    ],
)
async def test_a_failed_start_says_what_to_do(tmp_path, fault, advice):
    environment = {"DISCORD_TOKEN": "wrong.token"} if fault == "token" else {}
    if fault == "database":
        (tmp_path / "db").write_text("not a database" * 99)
    async with Loopback() as discord, asyncio.timeout(120):
        discord.close_code = fault if isinstance(fault, int) else None
        if fault == "network":
            await discord.__aexit__()
        async with discord.bot(tmp_path / "db", environment=environment) as process:
            await process.wait()
    assert (process.returncode, advice in discord.log.splitlines()[-1]) == (1, True)
    assert not any(text in discord.log for text in ("Traceback", "wrong.token", TOKEN))


@pytest.mark.skipif(not shutil.which("openssl"), reason="It makes the certificate.")
async def test_a_certificate_that_cannot_be_verified_is_named(tmp_path):
    make = "req -x509 -newkey ed25519 -nodes -subj /CN=localhost -keyout key -out certificate"
    await asyncio.to_thread(subprocess.run, ["openssl", *make.split()], check=True)
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain("certificate", "key")
    use_tls = "discord.http.Route.BASE = f'https://{address}/api'"
    async with (
        Loopback(tls) as discord,
        asyncio.timeout(120),
        discord.bot(tmp_path / "db", prelude=use_tls) as process,
    ):
        await process.wait()
    assert (process.returncode, "Traceback" in discord.log) == (1, False)
    assert re.search("certificate could not be verified: .*self.signed", discord.log)


def test_a_token_in_a_traceback_is_hidden():
    error = ValueError(f"{TOKEN} at /webhooks/1/abc-def/messages")
    record = logging.makeLogRecord({"msg": "failed", "exc_info": (ValueError, error, None)})
    assert Redacting(TOKEN).format(record).endswith("[hidden] at /webhooks/1/[hidden]/messages")


def winnow(*arguments, prelude=""):
    """Another command, as a process of its own on the test's database."""
    script = f"{prelude}\nfrom bot.cli import main\nmain()"
    command = [sys.executable, "-c", script, *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=100)


async def test_what_may_and_may_not_run_beside_the_bot(tmp_path):
    database, link = Settings().database_path, tmp_path / "link"
    (tmp_path / "answers.csv").write_text("2025-10-01,cigar\n")
    link.symlink_to(database)
    async with Loopback() as discord, asyncio.timeout(120), discord.bot(database) as first:
        await discord.ready.wait()
        async with discord.bot(link) as second:
            await second.wait()
        assert (second.returncode, "Traceback" in discord.log) == (1, False)
        assert "in use by another Winnow process" in discord.log.splitlines()[-1]
        database_file.back_up(database, tmp_path / "copy")
        with pytest.raises(HostError, match="Stop the bot first"):
            restoring.restore(tmp_path / "copy", database)
        assert "is sound" in checks._database()
        assert (await asyncio.to_thread(winnow, "history", "import", "answers.csv")).returncode == 0
        first.kill()
        await first.wait()
        # A kill leaves no stale lock.
        assert (await asyncio.to_thread(restoring.restore, tmp_path / "copy", database)).old


# The signal comes when the temporary copy is complete, but not yet renamed.
_SIGNAL_MID_COPY = """
import os, pathlib, signal
pathlib.Path.replace = lambda *_: os.kill(os.getpid(), signal.{})
"""


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_sigterm_leaves_no_temporary_copy(tmp_path, command):
    database_file.prepare(database := Settings().database_path)
    database_file.back_up(database, tmp_path / "old")
    file = "old" if command == "restore" else "new"
    ended = winnow(command, file, prelude=_SIGNAL_MID_COPY.format("SIGTERM"))
    assert (ended.returncode, ended.stderr) == (143, "")
    assert [p.name for p in tmp_path.iterdir() if not p.name.startswith(database.name)] == ["old"]


def test_the_next_backup_removes_what_a_killed_one_left(tmp_path):
    database_file.prepare(database := Settings().database_path)
    winnow("backup", "new", prelude=_SIGNAL_MID_COPY.format("SIGKILL"))
    assert list(tmp_path.glob(".new*"))
    database_file.back_up(database, tmp_path / "new")
    assert not list(tmp_path.glob(".new*"))


async def test_a_press_on_a_button_that_an_edit_has_just_removed_is_answered(tmp_path):
    async with Loopback() as discord, asyncio.timeout(120), discord.bot(tmp_path / "db"):
        await discord.ready.wait()
        started = await discord.slash("play", mode="solo")
        await started.done.wait()
        guess = started.message["components"][-1]["components"][0]
        pressed = await discord.press(started.seat, started.message | {"components": []}, guess)
        await asyncio.wait_for(pressed.done.wait(), 30)
    assert pressed.form


async def test_a_player_is_not_left_waiting_when_the_reply_to_an_answer_is_lost(tmp_path):
    async with Loopback() as discord, asyncio.timeout(120), discord.bot(tmp_path / "db"):
        await discord.ready.wait()
        faults = iter([Fault(500, carried_out=True)])
        discord.api.fault = lambda request, exchange: next(faults, None)
        exchange = await discord.slash("play", mode="solo")
        await asyncio.wait_for(exchange.done.wait(), 30)
    assert exchange.text.startswith("**Solo round** · guess 1 of 6")


async def test_work_that_waits_for_the_database_is_deferred_and_then_answered(tmp_path):
    async with Loopback() as discord, asyncio.timeout(120), discord.bot(tmp_path / "db"):
        await discord.ready.wait()
        with contextlib.closing(sqlite3.connect(tmp_path / "db")) as other:
            other.execute("BEGIN IMMEDIATE")
            exchange = await discord.slash("settings", hard=True)
            while not exchange.acknowledged:  # noqa: ASYNC110
                await asyncio.sleep(0.05)
            assert not exchange.answered
        await exchange.done.wait()
    assert exchange.text.startswith("## Settings")
