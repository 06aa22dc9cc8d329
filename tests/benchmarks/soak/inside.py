"""Runs in the bot's process: it follows the soak's clock, and logs what the checks need."""

import asyncio
import os
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

import time_machine
from numba.core import event

from bot.app import Winnow
from bot.core.timers import Timers
from bot.privacy import service as privacy_service


def note(kind, what):
    print(f"soak {kind}: {what}", file=sys.stderr, flush=True)


class NoteCompiling(event.Listener):
    def on_start(self, compiling):
        pass

    def on_end(self, compiling):
        if compiling.data["dispatcher"].overloads:  # Or else it was stopped, and left to the child.
            note("compiled", compiling.data["dispatcher"].__name__)


def hours_ahead():
    file = Path(os.environ["SOAK_CLOCK"])
    return int(file.read_text()) if file.exists() else 0


def watch():
    privacy_service.GRACE = timedelta(days=2)  # Far fewer than 30 days pass.
    event.register("numba:compile", NoteCompiling())
    hours = hours_ahead()
    clock = time_machine.travel(datetime.now(UTC) + timedelta(hours=hours)).start()
    handle = Timers.handle

    def handle_and_note(timers, kind, handler):
        async def run(timer):
            due = await handler(timer)
            note("timer run", kind)
            return due

        note("timer", kind)
        handle(timers, kind, run)

    async def follow_the_clock(bot):
        nonlocal hours
        while True:
            await asyncio.sleep(0.1)
            if jump := hours_ahead() - hours:
                hours += jump
                clock.shift(timedelta(hours=jump))
                bot.housekeeping.change_interval(seconds=1)  # As if its sleep had passed too.

    async def on_shard_connect(bot, shard):
        bot.follower = asyncio.create_task(follow_the_clock(bot))
        for name in bot.actions:
            note("action", name)

    Timers.handle, Winnow.on_shard_connect = handle_and_note, on_shard_connect
