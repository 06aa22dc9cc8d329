"""Kill a writing process at 100 random moments, and look for every move that it confirmed."""

import asyncio
import itertools
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

from bot.app.services import Services
from bot.core import database_file
from bot.core.settings import Settings
from bot.rounds.modes import SOLO
from bot.rounds.setup import Setup
from tests.benchmarks.measure import finish, now, report
from tests.examples import MISSES, person

KILLS = 100
# Finished rounds with a guess but no result, and results whose round is open.
HALF_DONE = """SELECT count(*) FROM rounds
    WHERE (state != 'open') != (id IN (SELECT number FROM results))"""


async def write_until_killed(path, first_user):
    services = await Services.start(Settings(database_path=path), now)

    async def play(users):
        for user in map(person, users):
            round_, _ = await services.starts.start(user, Setup(SOLO))
            for word in [*MISSES[: user.id % 6], round_.secret]:
                round_ = await services.rounds.guess(user, round_.id, word)
                sys.stdout.write(f"{round_.id} {word} {round_.is_open}\n")
                sys.stdout.flush()

    await asyncio.gather(*(play(itertools.count(first_user + n, 4)) for n in range(4)))


def main(path):
    random, confirmed, lost, unsound = Random(0), [], 0, 0
    for kill in range(KILLS):
        command = [sys.executable, "-m", __spec__.name, str(path), str(1 + kill * 10**6)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as writer:
            first = writer.stdout.readline()
            time.sleep(random.uniform(0, 0.3))
            writer.kill()
            confirmed += [line.split() for line in [first, *writer.stdout]]
        database_file.prepare(path)
        with closing(sqlite3.connect(path)) as db:
            turns = set(db.execute("SELECT round_id, word FROM turns"))
            results = {number for (number,) in db.execute("SELECT number FROM results")}
            unsound += db.execute("PRAGMA integrity_check").fetchall() != [("ok",)]
            unsound += db.execute(HALF_DONE).fetchone()[0]
        for round_id, word, still_open in confirmed:
            lost += (int(round_id), word) not in turns
            lost += still_open == "False" and int(round_id) not in results
    report(f"Guesses confirmed over {KILLS} kills", len(confirmed), at_least=KILLS)
    report("Guesses or results lost", lost, at_most=0)
    report("Failed integrity checks and half-finished rounds", unsound, at_most=0)


if __name__ == "__main__":
    if sys.argv[1:]:
        asyncio.run(write_until_killed(Path(sys.argv[1]), int(sys.argv[2])))
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder, "db"))
    finish()
