"""The real bot, cogs and SQLite inside SimCord's browser preview."""

import asyncio
import contextlib
import signal
import tempfile
from pathlib import Path

import discord
import simcord

from bot.app import create_bot
from bot.core.settings import Settings
from bot.demo.scene import set_scene
from bot.errors import HostError


async def run_demo(port: int | None) -> None:
    """Its database is temporary, and none of the host's settings are read."""
    running = asyncio.current_task()
    assert running is not None
    with contextlib.suppress(NotImplementedError):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, running.cancel)
    print("Starting. The first start compiles the solver, which takes a little while.", flush=True)
    with (
        tempfile.TemporaryDirectory(prefix="winnow-demo-") as folder,
        contextlib.suppress(asyncio.CancelledError),
    ):
        database = Path(folder, "demo.sqlite3")
        bot = create_bot(
            Settings.model_construct(database_path=database, message_content_intent=True)
        )
        stand_in = discord.Client(intents=discord.Intents(guilds=True))
        async with simcord.run(stand_in, check_errors=False, settle_timeout=30) as env:
            channel, visitor, friend, screenshot = await set_scene(env, bot, Path(folder))
            try:
                async with env.preview(
                    channel, viewers=[visitor, friend], layout="channel", port=port
                ) as preview:
                    print(f"A screenshot to try: {screenshot}")
                    print(f"Open this address. Ctrl+C stops.\n{preview.url}", flush=True)
                    await preview.wait_closed()
            except (OSError, simcord.SetupError) as error:
                raise HostError(f"The demo cannot open its page: {error}") from error
