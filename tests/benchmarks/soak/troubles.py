"""All that goes wrong during the soak, but for the kills."""

import asyncio
import sqlite3
import time
from contextlib import closing
from datetime import timedelta

from bot.core.database import LOCK_WAIT
from tests.benchmarks.soak.record import KICKED
from tests.loopback.api import Fault

SLOWEST = 20  # Seconds.
_RETRY_SECONDS = 3  # Within which discord.py sends a call again, after a first 500.
_JUMPS, _HOURS_IN_A_JUMP = 20, 9
# Each with how many in a thousand calls it strikes.
_FAULTS = {
    Fault(seconds=1): 15,
    Fault(seconds=SLOWEST): 2,
    Fault(seconds=SLOWEST, carried_out=True): 2,
    Fault(429): 15,
    Fault(500): 5,
    Fault(500, carried_out=True): 5,
    Fault(503): 5,
    Fault(400): 5,
}


class Faults:
    def __init__(self, random):
        self._random = random
        self.retry_by = 0  # Until when a post whose reply was lost may be sent again.

    def __call__(self, request, exchange):
        if not exchange and "/channels" not in request.path:  # Logging in has tests of its own.
            return None
        (fault,) = self._random.choices(
            [*_FAULTS, None], [*_FAULTS.values(), 1000 - sum(_FAULTS.values())]
        )
        if fault and exchange:
            if request.path.endswith("/callback") and not _leaves_time(fault, exchange):
                return None
            exchange.troubled = True
        elif fault == Fault(500, carried_out=True) and request.method == "POST":
            self.retry_by = time.perf_counter() + _RETRY_SECONDS
        return fault


def _leaves_time(fault, exchange):
    """Whether any bot could still acknowledge within three seconds."""
    # Suggestions are sent by discord.py alone, which logs any refusal of them with a traceback.
    is_retried = fault.status in (None, 429, 500) and not (fault.status and fault.carried_out)
    is_too_slow = fault.seconds == SLOWEST and not fault.carried_out
    return not (exchange.troubled or is_too_slow) and (is_retried or not exchange.typing)


async def _lock_the_database(record, random, seconds):
    """By turns for less time than a write waits, and for more."""
    while True:
        for length in (LOCK_WAIT + 2, 1, 3.5):
            await asyncio.sleep(random.uniform(0.5, 1) * min(45, seconds / 5))
            await record.discord.ready.wait()
            with closing(sqlite3.connect(record.database, check_same_thread=False)) as other:
                await asyncio.to_thread(other.execute, "BEGIN IMMEDIATE")
                record.done["locks"] += 1
                for _ in range(round(length * 10)):  # A start that finds it locked would give up.
                    await asyncio.sleep(0.1 * record.discord.ready.is_set())


async def _let_days_pass(record, seconds, clock):
    faults = record.discord.api.fault
    for jump in range(1, _JUMPS + 1):
        await asyncio.sleep(seconds / (_JUMPS + 1))
        # Discord drops a retry by its nonce, which it would forget if hours passed in that second.
        while (wait := faults.retry_by - time.perf_counter()) > 0:  # noqa: ASYNC110
            await asyncio.sleep(wait)
        clock.with_suffix(".new").write_text(str(jump * _HOURS_IN_A_JUMP))
        clock.with_suffix(".new").replace(clock)
        record.discord.ahead = timedelta(hours=jump * _HOURS_IN_A_JUMP)


async def _kick_the_bot(record, seconds):
    await asyncio.sleep(seconds / 4)
    record.done["rows of the kicked server"] = record.rows_of(KICKED)
    await record.discord.kick(KICKED)


def all_of(record, random, seconds, clock):
    return [
        _lock_the_database(record, random, seconds),
        _let_days_pass(record, seconds, clock),
        _kick_the_bot(record, seconds),
    ]
