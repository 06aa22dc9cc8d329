"""Two rules that hold in every test of the cogs, whatever else it is about.

An interaction's timer is running before it opens a write, and no lock is held across a call to
Discord. Breaking either shows only when the database is locked or Discord is slow.
"""

import asyncio
import traceback
from contextvars import ContextVar

from discord import app_commands
from simcord.http.client import FakeHTTPClient, FakeWebhookAdapter

from bot.app.replies import Responder
from bot.core.database import Database
from cogs.shared import actions

_interaction = ContextVar("interaction", default=None)


def _is_safe(interaction):
    return interaction.response.is_done() or Responder.of(interaction).place


def install(monkeypatch):
    """Returns a list, to which each breach is added with the place where it happened."""
    breaches, holders = [], {}

    def breach(rule):
        ours = [f for f in traceback.extract_stack() if "site-packages" not in f.filename]
        places = [f"{f.filename}:{f.lineno}" for f in ours if f.filename != __file__]
        breaches.append("\n".join([rule, *places[-6:]]))

    def wrap(owner, name):
        """Put the decorated function in the place of another, which it is given first."""
        real = getattr(owner, name)
        return lambda new: monkeypatch.setattr(owner, name, lambda *a, **k: new(real, *a, **k))

    @wrap(app_commands.CommandTree, "_call")
    async def command(real, tree, interaction):
        _interaction.set(interaction)
        await real(tree, interaction)

    @wrap(actions, "_dispatch")
    async def action(real, interaction, *rest):
        _interaction.set(interaction)
        await real(interaction, *rest)

    @wrap(Database, "write")
    def write(real, *arguments, **options):
        if (interaction := _interaction.get()) and not _is_safe(interaction):
            breach("A write was opened with no timer to defer its interaction.")
        return real(*arguments, **options)

    @wrap(asyncio.Lock, "acquire")
    async def acquire(real, lock):
        acquired = await real(lock)
        holders[lock] = asyncio.current_task()
        return acquired

    @wrap(asyncio.Lock, "release")
    def release(real, lock):
        holders.pop(lock, None)
        real(lock)

    async def request(real, *arguments, **options):
        if asyncio.current_task() in holders.values():
            breach("A lock or a transaction was held across a call to Discord.")
        return await real(*arguments, **options)

    for transport in (FakeHTTPClient, FakeWebhookAdapter):
        wrap(transport, "request")(request)
    return breaches
