"""The real process under a steady stream of interactions. Linux only, for the memory figures.

Name the parts to run, such as `cost capacity`; the default is all of them. Where an aim is
missed, the run says so, and fails only if the ratio is clearly worse than in docs/figures.md.
"""

import asyncio
import contextlib
import math
import re
import sys
import tempfile
import time
from functools import cache
from pathlib import Path
from random import Random
from statistics import median

from bot.solver.rules import colours
from bot.solver.vocabulary import read
from tests.benchmarks import baseline
from tests.benchmarks.measure import compare, finish, report, report_times
from tests.loopback import ROOT, Loopback
from tests.screenshots.drawing import draw, play, save

# Runs in the bot's process, and logs each time that the event loop is held up.
WATCH_THE_LOOP = """
import asyncio, time, bot.app
async def watch():
    while True:
        before = time.perf_counter()
        await asyncio.sleep(0.02)
        if (late := time.perf_counter() - before - 0.02) > 0.005:
            print(f"stall {late}", file=sys.stderr)
async def on_shard_connect(self, _):
    self.watcher = asyncio.create_task(watch())
bot.app.Winnow.on_shard_connect = on_shard_connect
"""
MIX = {"guess": 55, "play": 8, "advice": 25, "stats": 10, "costliest": 2}
# Each commit fills a database of its own format.
POPULATE = "import pathlib, tests.benchmarks.measure as m; m.populate(pathlib.Path({!r}), {}, {})"


def interaction(kind, random, rounds):
    user, channel = random.randrange(10**6, 2 * 10**6), random.randint(1, rounds)
    if kind == "guess":
        return "guess", {
            "user": user,
            "guild": 2,
            "channel": channel,
            "word": random.choice(read("allowed")),
        }
    if kind == "play":
        return "play", {"user": user, "guild": 2, "channel": channel}
    if kind == "stats":
        return "stats", {"user": user, "guild": random.choice([1, random.randint(2, 900)])}
    if kind == "costliest":
        grid, name = (
            random.choice(
                ["fuzzy", "xylyl", "qajaq", "mamma", "buzzy", "fluff", "puppy", "civic", "vivid"]
            ),
            random.choice(["nyt", "all"]),
        )
        other = random.choice(read("allowed"))  # So that the advice is seldom remembered.
        rows = f"{grid} BBBBB" if name == "nyt" else f"{other} BBBBB"
        return "assist", {"user": user, "grid": rows, "list": name, "hard": random.random() < 0.5}
    secret, words = (
        random.choice(read("classic")),
        random.sample(read("classic"), random.choice([1, 1, 2])),
    )
    grid = " ".join(f"{word} {colours(word, secret)}" for word in words if word != secret)
    return "assist", {"user": user, "grid": grid}


def megabytes(process, field):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(rf"{field}:\s+(\d+)", status)[1]) / 1024  # VmHWM:   271360 kB


def processor_seconds(process):
    return sum(map(int, Path(f"/proc/{process.pid}/stat").read_text().split()[13:15])) / 100


@cache
def largest_pictures():
    """At the limits, in the usual format and in those that take the most memory to decode."""
    picture = draw([play("moist", "crane", "build")], layout="desktop", tile=200)
    smaller = picture.resize((3840, 2340))
    return {
        "PNG": save(picture.resize((6400, 3900))),
        "lossless WebP": save(smaller, "WEBP", lossless=True, method=0),
        "progressive JPEG": save(smaller, "JPEG", progressive=True, subsampling=0),
    }


class Bot:
    """A running process, and a seeded stream of interactions for it."""

    def __init__(self, discord, process, rounds):
        self.discord, self.process, self._rounds, self._random = discord, process, rounds, Random(0)

    async def stream(self, rate, seconds):
        """Returns the kind and the `Exchange` of each interaction, once all have been answered."""
        started, sent = time.perf_counter(), []
        kinds = self._random.choices(list(MIX), MIX.values(), k=round(rate * seconds))
        for number, kind in enumerate(kinds):
            await asyncio.sleep(started + number / rate - time.perf_counter())
            name, options = interaction(kind, self._random, self._rounds)
            sent.append((kind, await self.discord.slash(name, **options)))
        await asyncio.wait([asyncio.create_task(e.done.wait()) for _, e in sent], timeout=30)
        return sent

    async def cost(self, rate, seconds):
        """The processor time for each interaction, in milliseconds."""
        before = processor_seconds(self.process)
        sent = await self.stream(rate, seconds)
        return 1000 * (processor_seconds(self.process) - before) / len(sent)

    async def send_pictures(self):
        for user, picture in enumerate(largest_pictures().values(), 1):
            exchange = await self.discord.slash("assist", user=user, screenshot=picture)
            await exchange.done.wait()
            assert "BUILD" in exchange.text, exchange.text

    @property
    def peak_memory(self):
        return megabytes(self.process, "VmHWM")


@contextlib.asynccontextmanager
async def running(tree, rounds=10_000, results=100_000, prelude=""):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "db")
        await asyncio.to_thread(
            baseline.python, tree, "-c", POPULATE.format(str(path), results, rounds)
        )
        async with (
            Loopback() as discord,
            discord.bot(path, prelude=prelude, environment=baseline.using(tree)) as process,
        ):
            await asyncio.wait_for(discord.ready.wait(), 300)
            # This measures the process. At these rates the guesses alone pass Discord's limit.
            discord.api.global_limit = math.inf
            bot = Bot(discord, process, rounds)
            await bot.stream(10, 3)  # Until the solver is compiled and the caches are filled.
            yield bot


def percent_refused(sent):
    return 100 * sum("busy" in e.text or not e.answered for _, e in sent) / len(sent)


async def steady(_old):
    """A large bot's minute. Nobody may be refused, or miss Discord's three seconds."""
    print("\n10,000 open rounds, 1,000,000 results, 50 a second for a minute")
    async with running(ROOT, results=1_000_000, prelude=WATCH_THE_LOOP) as bot:
        sent = await bot.stream(50, 60)
        report("Peak memory", bot.peak_memory, "MB", at_most=400)
        await bot.send_pictures()
        report("Peak memory after the largest screenshots", bot.peak_memory, "MB", at_most=512)
    report("Never answered", sum(not e.answered for _, e in sent), at_most=0)
    report("Told busy", percent_refused(sent), "%", at_most=1)
    waits = [e.acknowledged - e.sent for _, e in sent if e.acknowledged]
    report_times("First response", waits, worst=3000)
    for kind in MIX:
        times = [e.answered - e.sent for its, e in sent if its == kind and e.answered]
        report_times(f"Answer to {kind}", times)
    log = bot.discord.log
    stalls = map(float, re.findall(r"stall (\S+)", log))  # stall 0.012
    report("Longest event-loop stall", 1000 * max(stalls, default=0), "ms")
    faults = [line for line in log.splitlines() if "ERROR" in line or "WARNING" in line]
    print(*faults[:5], sep="\n")
    report("Errors and warnings logged", len(faults), at_most=0)


async def cost(old):
    """Both serve the same stream at the same moment, so whatever slows one slows the other."""
    print(f"\nBeside {baseline.COMMIT}, 30 a second each for 30 s")
    async with running(old) as before, running(ROOT) as now:
        costs = await asyncio.gather(before.cost(30, 30), now.cost(30, 30))
        compare("Processor time for an interaction", *costs, "ms", at_most=1.1)
        print(f"  The aim of 0.6 is {'met' if costs[1] <= 0.6 * costs[0] else 'missed'}.")
        compare("Peak memory", before.peak_memory, now.peak_memory, "MB", at_most=1)
        for bot in (before, now):
            await bot.send_pictures()
        compare(
            "Peak memory with screenshots", before.peak_memory, now.peak_memory, "MB", at_most=1
        )


async def capacity(old):
    """They take turns. Each one's rate rises while under 1% are refused, and falls otherwise.

    So it comes to swing about the limit, and the figure is the median of the last few rates.
    """
    print(f"\nIn turns with {baseline.COMMIT}, 14 runs of 5 s each")
    async with running(old) as before, running(ROOT) as now:
        rates = {before: [80], now: [120]}
        for factor in (1.4, 1.4, 1.3, 1.2, 1.2, 1.1, 1.1, 1.1, *[1.05] * 6):
            for bot, tried in rates.items():
                coped = percent_refused(await bot.stream(tried[-1], 5)) < 1
                tried.append(tried[-1] * factor if coped else tried[-1] / factor)
    limits = [median(tried[-6:]) for tried in rates.values()]
    compare("Interactions a second with under 1% told busy", *limits, at_least=0.6)
    print(f"  The aim of 1.6 is {'met' if limits[1] >= 1.6 * limits[0] else 'missed'}.")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (cost, capacity, steady)}
    with baseline.exported() as old_tree:
        for chosen in sys.argv[1:] or parts:
            asyncio.run(parts[chosen](old_tree))
    finish()
