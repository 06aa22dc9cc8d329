"""Delete my data on a large file, in the real process, while other players are guessing."""

import asyncio
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

from tests.benchmarks.load import interaction
from tests.benchmarks.measure import finish, populate, report, report_times
from tests.loopback import Loopback
from tests.loopback.payloads import Seat

RESULTS, ROUNDS, SECONDS = 1_000_000, 1_000, 15
MEMBER, NAME = 111_222_333_444_555_666, "Quentin Xavier"
# A large file is rewritten within the hour. This brings that into the run.
WIPE_SOON = """
import datetime, bot.privacy.service
bot.privacy.service._WIPED_WITHIN = datetime.timedelta(seconds=4)
"""


def add_member(path):
    """With results and a name in ten servers, among other people's."""
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE results SET user_id = ? WHERE user_id = 7 AND guild_id <= 10", (MEMBER,))
        for table in ("names", "known_names"):
            db.executemany(
                f"INSERT INTO {table} (guild_id, user_id, name) VALUES (?, ?, ?)",
                [(guild, MEMBER, NAME) for guild in range(1, 11)],
            )


def traces(path):
    """How often the member's id or name is in the file or its log.

    The note that they deleted their data is not found, as SQLite encodes a row's key otherwise.
    """
    contents = path.read_bytes() + Path(f"{path}-wal").read_bytes()
    return sum(map(contents.count, (MEMBER.to_bytes(8), str(MEMBER).encode(), NAME.encode())))


def count(path, rows):
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as db:
        return db.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]


async def delete(discord):
    await asyncio.sleep(3)
    button = {"custom_id": "winnow:settings-delete-confirmed", "type": 2}
    panel = await discord.slash("settings", user=MEMBER)
    await panel.done.wait()
    pressed = await discord.press(Seat(MEMBER, 1, 10), panel.original, button)
    await pressed.done.wait()
    assert "is deleted" in pressed.text, pressed.text
    return pressed.answered - pressed.sent


async def run(path, rate):
    populate(path, RESULTS, ROUNDS)
    add_member(path)
    report(f"{rate} guesses a second, on a file of", path.stat().st_size / 1e6, "MB")
    random, guesses = Random(0), []
    async with Loopback() as discord, discord.bot(path, prelude=WIPE_SOON), asyncio.timeout(300):
        await discord.ready.wait()
        report("Traces of the member before", traces(path), at_least=1)
        started, deleting = time.perf_counter(), asyncio.create_task(delete(discord))
        for number in range(rate * SECONDS):
            await asyncio.sleep(started + number / rate - time.perf_counter())
            name, options = interaction("guess", random, ROUNDS)
            guesses.append(await discord.slash(name, **options))
        assert not count(path, "timers WHERE kind = 'wipe'"), "The file has not been rewritten."
        await asyncio.gather(*(guess.done.wait() for guess in guesses))
        report("Deleting took", await deleting, "s")
        report("Traces of the member after", traces(path), at_most=0)
    report("Guesses stored", count(path, "turns"), at_least=len(guesses))
    report("Told busy", sum("busy" in guess.text for guess in guesses), at_most=0)
    report_times("Acknowledged", [guess.acknowledged - guess.sent for guess in guesses], worst=1000)
    report_times("Answered", [guess.answered - guess.sent for guess in guesses])


if __name__ == "__main__":
    # Discord's global limit lets a bot answer about 25 guesses a second in shared rounds.
    for rate in map(int, sys.argv[1:] or [20]):
        with tempfile.TemporaryDirectory() as folder:
            asyncio.run(run(Path(folder, "db"), rate))
    finish()
