"""What the benchmarks share. Each prints its figures beside their bounds, and fails past one."""

import sqlite3
import sys
from contextlib import closing
from datetime import UTC, datetime
from random import Random

import numpy as np

from bot.core import database_file
from bot.core.game import Game
from bot.rounds.setup import pool
from bot.shares.registry import SITES

SOURCES = ("nyt", "daily", "solo", "together")
_missed = []


def report(name, value, unit="", *, at_most=None, at_least=None):
    met = (at_most is None or value <= at_most) and (at_least is None or value >= at_least)
    bound = f"at most {at_most}" if at_most is not None else f"at least {at_least}"
    target = "" if at_most is at_least is None else f"  ({bound}: {'met' if met else 'MISSED'})"
    print(f"{name}: {round(value, 3 if value < 10 else 1):,} {unit}{target}", flush=True)
    if not met:
        _missed.append(name)


def report_times(name, seconds, *, p95=None, worst=None):
    milliseconds = 1000 * np.array(seconds)
    report(f"{name}, median of {len(seconds):,}", float(np.median(milliseconds)), "ms")
    report(f"{name}, 95th percentile", float(np.percentile(milliseconds, 95)), "ms", at_most=p95)
    report(f"{name}, worst", float(milliseconds.max()), "ms", at_most=worst)


def compare(name, before, now, unit="", **bound):
    """Report the baseline's figure and today's, and hold their ratio to the bound."""
    report(f"{name}, before", before, unit)
    report(f"{name}, now", now, unit)
    report(f"{name}, ratio", now / before, **bound)


def finish():
    sys.exit(f"Missed: {'; '.join(_missed)}" if _missed else 0)


def now():
    return datetime.now(UTC)


def populate(path, results, open_rounds=0, players=200, sources=SOURCES):
    """A tenth of the results are in server 1, among `players`. Round n is in channel n."""
    database_file.prepare(path)
    random, today = Random(0), now().date().toordinal()
    secrets = pool(Game(word_list="classic"))

    def result(number):
        in_first = number % 10 == 0
        guild, user = (
            (1, 1 + number // 10 % players) if in_first else (2 + number % 899, number % 31)
        )
        day = today - number * 10 // (100 * players) if in_first else today - number % 500
        source, won = random.choice(sources), random.random() < 0.95
        boards = SITES[source].boards if source in SITES else 1
        return guild, user, source, 10**7 + number, day, won, random.randint(2, 6), boards

    with closing(sqlite3.connect(path)) as db, db:
        db.executemany(
            """INSERT INTO results (guild_id, user_id, source, number, day, won, spent, boards,
                own_guesses, rules, hard, assisted, bot_guesses, from_recap)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, 1, 'wordle', 0, 0, 3, 0)""",
            sorted(map(result, range(results))),
        )
        db.execute(  # A quarter of the first server's games have been reviewed.
            """INSERT INTO skills (user_id, guild_id, day, secret, words, grid, score, skill, luck,
                helped, source, number, slips)
            SELECT user_id, 1, day, '', '', '', spent, 100 - 5 * spent, 50, 0, source, number, '[]'
            FROM results WHERE guild_id = 1 AND day % 4 = 0"""
        )
        db.executemany(
            """INSERT INTO rounds (id, guild_id, channel_id, starter_id, mode, slot, game, secrets,
                bot_guesses, day, touched, state, assisted, message_id)
            VALUES (?1, 2, ?1, ?1, 'together', 'together ' || ?1, '{"word_list": "classic"}', ?2,
                3, ?3, ?4, 'open', 0, 1)""",
            (
                (n, random.choice(secrets), today, int(now().timestamp()))
                for n in range(1, open_rounds + 1)
            ),
        )
