"""From starting the process to its gateway session, with and without the compile cache."""

import asyncio
import os
import shutil
import tempfile
import time
from pathlib import Path

from tests.benchmarks import baseline
from tests.benchmarks.load import megabytes
from tests.benchmarks.measure import compare, finish, populate, report
from tests.loopback import ROOT, Loopback


def install(folder, *, read_only):
    for package in ("bot", "cogs", "data"):
        shutil.copytree(
            ROOT / package, folder / package, ignore=shutil.ignore_patterns("__pycache__")
        )
    if read_only:  # Root may write anywhere, so put a file where each cache folder would go.
        for package in [path for path in folder.rglob("*") if path.is_dir()]:
            (package / "__pycache__").touch()
    return baseline.using(folder)


async def start(name, database, environment):
    """Returns the seconds until it is ready."""
    async with Loopback() as discord, asyncio.timeout(600):
        started = time.perf_counter()
        async with discord.bot(database, environment=environment) as process:
            await discord.ready.wait()
            report(name, ready := time.perf_counter() - started, "s")
            await (await discord.slash("assist", grid="fuzzy BBBBB")).done.wait()
            report("  to the first advice", time.perf_counter() - started, "s")
            report("  peak memory", megabytes(process, "VmHWM"), "MB", at_most=400)
    return ready


async def main(folder):
    normal = install(folder / "normal", read_only=False)
    with baseline.exported() as old:
        before = await start(f"First start of {baseline.COMMIT}", old / "db", baseline.using(old))
    now = await start("First start", folder / "db", normal)
    compare("First start to ready", before, now, "s", at_most=0.5)
    await start("With the cache", folder / "db", normal)
    populate(folder / "large", 1_000_000)
    await start("With the cache and 1,000,000 results", folder / "large", normal)
    locked = install(folder / "locked", read_only=True) | {"XDG_CACHE_HOME": str(folder / "cache")}
    await start("Read-only install, first start", folder / "db", locked)
    await start("Read-only install, cache in the user's folder", folder / "db", locked)
    await start("Nowhere to cache", folder / "db", locked | {"XDG_CACHE_HOME": os.devnull})


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        asyncio.run(main(Path(temporary)))
    finish()
