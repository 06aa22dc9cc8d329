"""Run the soak, and check what came of it."""

import argparse
import asyncio
import tempfile
import time
from pathlib import Path
from random import Random

from tests.benchmarks.load import megabytes
from tests.benchmarks.measure import finish, populate
from tests.benchmarks.soak import checks, inputs, troubles
from tests.benchmarks.soak.players import PLAYERS, SERVERS, Player
from tests.benchmarks.soak.record import Life, Record
from tests.history.feed import stand_in
from tests.loopback import Loopback

# When each process is ended, as a share of the run. The last lives long, to show its memory.
ENDINGS = [(0.08, "kill"), (0.16, "kill"), (0.24, "terminate"), (0.32, "kill"), (0.4, "kill")]
_PRELUDE = "from tests.benchmarks.soak.inside import watch; watch()"
_SECONDS_TO_SETTLE = troubles.SLOWEST + 5


async def wait_until_ready(discord, process):
    while not discord.ready.is_set():
        if process.returncode is not None:
            raise RuntimeError("The bot did not start.")
        await asyncio.sleep(0.05)


async def watch_memory(process, life, until):
    while time.perf_counter() < until and process.returncode is None:
        life.memory.append(megabytes(process, "VmRSS"))
        life.peak = megabytes(process, "VmHWM")
        await asyncio.sleep(0.25)


async def soak(folder, seconds, seed, feed):
    database, random = folder / "db", Random(seed)
    populate(database, 100_000)
    inputs.pictures()
    environment = {
        **{"MESSAGE_CONTENT_INTENT": "true", "ANSWER_FEED": "true", "ANSWER_FEED_URL": feed.url},
        **{"PYTHONPATH": str(Path(__file__).parents[3]), "SOAK_CLOCK": str(folder / "clock")},
        "NUMBA_CACHE_DIR": str(folder),  # So that the first start has to compile.
    }
    feed.fault = lambda day: random.choice([None, None, "hang", "drop"])
    async with Loopback() as discord:
        record, tasks, started = Record(discord, database, inputs.wrong_guesses(random)), [], None
        discord.servers = dict(SERVERS)
        discord.api.fault = troubles.Faults(Random(random.random()))
        for share, ending in [*ENDINGS, (1, "terminate")]:
            async with discord.bot(database, prelude=_PRELUDE, environment=environment) as process:
                await wait_until_ready(discord, process)
                record.lives.append(life := Life(ending))
                if started is None:
                    started = time.perf_counter()
                    players = [Player(record, Random(random.random())) for _ in range(PLAYERS)]
                    work = [player.keep_visiting() for player in players]
                    work += troubles.all_of(record, random, seconds, folder / "clock")
                    tasks = [asyncio.create_task(job) for job in work]
                until = max(started + share * seconds, time.perf_counter() + 3)
                await watch_memory(process, life, until)
                if share == 1:
                    for task in tasks:
                        task.result() if task.done() else task.cancel()
                    discord.api.fault = lambda request, exchange: None
                    await asyncio.sleep(_SECONDS_TO_SETTLE)
                    life.peak = megabytes(process, "VmHWM")
                discord.ready.clear()
                life.ended = time.perf_counter()
                getattr(process, ending)()
                await process.wait()
            life.log, life.exit_code = discord.log, process.returncode
    return record


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--seconds", type=int, default=600)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--log", type=Path, help="Where to save the bot's log.")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary, stand_in() as answer_feed:
        outcome = asyncio.run(soak(Path(temporary), given.seconds, given.seed, answer_feed))
        if given.log:
            given.log.write_text(outcome.log)
        checks.check_all(outcome, given.seconds)
    finish()
