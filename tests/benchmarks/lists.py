"""Taps and guesses while 50 saved lists of 20,000 words are in use, each in turn.

Times are processor time, of all threads.
"""

import asyncio
import multiprocessing
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from random import Random
from string import ascii_lowercase

from bot.app.services import Services
from bot.assist.inputs import Tap
from bot.assist.pasting import Paste
from bot.core.settings import Settings
from bot.lists.game_service import GameOptions
from bot.lists.saved import Owner
from bot.rounds.modes import SOLO
from bot.rounds.pictures import board_png
from bot.rounds.setup import Setup
from bot.solver.words import MAX_WORDS
from tests.benchmarks.load import megabytes
from tests.benchmarks.measure import finish, now, report, report_times
from tests.examples import person

LISTS = 50
CYRILLIC = "".join(map(chr, range(ord("а"), ord("я") + 1)))
TARGETS = {"A tap": 10, "A guess, with its picture": 25}  # Milliseconds, at the 95th percentile.
times = defaultdict(list)


def words_of(number):
    """One list in five is of the largest kind: ten letters, of two bytes each."""
    random, words = Random(number), set()
    alphabet, length = (CYRILLIC, 10) if number % 5 == 0 else (ascii_lowercase, 5)
    while len(words) < MAX_WORDS:
        words.add("".join(random.choices(alphabet, k=length)))
    return sorted(words)


async def timed(name, work):
    start = time.process_time()
    result = await work
    times[name].append(time.process_time() - start)
    return result


async def set_up(services, number):
    """A server with a list, and a member who has a puzzle and a round on it."""
    player, text = person(number, guild_id=number), "\n".join(words_of(number))
    await timed("Saving a list", services.lists.save(number, Owner(guild_id=number), "ours", text))
    options = GameOptions(word_list="ours", guild_id=number)
    answer = await timed("The first advice", services.puzzles.command(number, Paste(), options))
    round_, _ = await timed("/play", services.starts.start(player, Setup(SOLO, words="ours")))
    misses = [word for word in round_.game.words.guesses[-6:] if word != round_.secrets[0]]
    return player, (number, answer.saved.id), round_.id, misses


async def guess(services, player, round_id, word):
    """It loads the round as often as /guess does."""
    await services.rounds.choices(player)
    await services.rounds.guess(player, round_id, word)
    assert board_png(await services.rounds.get(round_id), False)


async def main(path):
    services = await Services.start(Settings(database_path=path), now)
    try:
        before = megabytes(multiprocessing.current_process(), "VmRSS")
        games = [await set_up(services, number) for number in range(1, LISTS + 1)]
        for turn in range(5):
            for player, puzzle, round_id, misses in games:
                await timed("A tap", services.puzzles.press(*puzzle, Tap(turn)))
                await timed(
                    "A guess, with its picture", guess(services, player, round_id, misses[turn])
                )
        for name, seconds in times.items():
            report_times(name, seconds, p95=TARGETS.get(name))
        grown = megabytes(multiprocessing.current_process(), "VmRSS") - before
        report("Memory added, the solver's working space included", grown, "MB", at_most=100)
    finally:
        await services.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder, "db")))
    finish()
