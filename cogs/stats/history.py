"""Import the scores in a channel's history. Doing it again is harmless."""

import contextlib
import logging
import time
from collections import Counter

import discord

from bot.app import DISCORD_FAULTS
from bot.errors import BusyError, PasteError, WinnowError
from bot.render.recording import skipped_text, tally_text
from bot.scores.verdict import Verdict
from bot.solver.words import count
from cogs.shared.interactions import Interaction, Screen, show
from cogs.stats.messages import Reader, may_hold_scores

_MOST_AT_ONCE = 2  # Imports, over all servers.
_SECONDS_BETWEEN_UPDATES = 3

_running: set[int] = set()
_log = logging.getLogger(__name__)


async def import_history(interaction: Interaction, guild_id: int, channel_id: int) -> None:
    if guild_id in _running or len(_running) >= _MOST_AT_ONCE:
        raise BusyError("I am busy with another import. Try again when it is done.")
    _running.add(guild_id)
    try:
        summary = await _import(interaction, guild_id, channel_id)
    finally:
        _running.discard(guild_id)
    _log.info("An import of channel %d has ended.", channel_id)
    try:
        await show(interaction, Screen(summary))
    except DISCORD_FAULTS:  # A long import outlives the interaction's 15 minutes.
        await interaction.user.send(summary)


async def _import(interaction: Interaction, guild_id: int, channel_id: int) -> str:
    channel = interaction.client.get_partial_messageable(channel_id, guild_id=guild_id)
    reader = Reader(interaction.client, guild_id)
    verdicts: Counter[Verdict] = Counter()
    seen, updated = 0, -float("inf")

    def status(state: str) -> str:
        return f"{state} <#{channel_id}>: {count(seen, 'message')} read.\n{tally_text(verdicts)}"

    state = "✅ Imported"
    try:
        # Oldest first, so that a player's first score for a puzzle is the one kept.
        async for message in channel.history(limit=None, oldest_first=True):
            seen += 1
            if may_hold_scores(message):
                with contextlib.suppress(PasteError):
                    verdicts.update(entry.verdict for entry in await reader.record(message))
            if (
                time.perf_counter() - updated > _SECONDS_BETWEEN_UPDATES
                and not interaction.is_expired()
            ):
                updated = time.perf_counter()
                with contextlib.suppress(*DISCORD_FAULTS):
                    await show(interaction, Screen(status("⏳ Importing")))
    except (discord.Forbidden, discord.NotFound) as error:
        raise WinnowError(
            "I cannot read that channel. I need View Channel and Read Message History there."
        ) from error
    except (*DISCORD_FAULTS, BusyError):
        state = "⚠️ Interrupted; import again to finish"
    if not seen and state.startswith("✅"):  # Discord's answer when history may not be read.
        return "I found no messages there. Check that I have Read Message History."
    return (
        "\n".join([status(state), skipped_text(reader.skipped)])
        if reader.skipped
        else status(state)
    )
