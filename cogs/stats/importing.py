"""Import the scores in the history of a channel and its threads. Doing it again is harmless."""

import contextlib
import math
import time
from collections import Counter
from collections.abc import AsyncIterator
from datetime import datetime

import discord

from bot.app import Winnow
from bot.app.pacing import in_background
from bot.app.replies import DISCORD_ERRORS, Responder
from bot.core.limits import Limit
from bot.errors import BusyError, LockedError, WinnowError
from bot.scores.recap_service import PlainName
from bot.scores.receipt_text import Fault, fault_lines, tally_lines, unknown_names
from bot.scores.results import Verdict
from bot.solver.text import count
from cogs.shared.actions import picked
from cogs.shared.interactions import Interaction, Item, reset_menu, send, show, will_edit, will_send
from cogs.shared.screens import Screen
from cogs.stats import ids
from cogs.stats.access import require_manager
from cogs.stats.members import MemberLookup
from cogs.stats.recording import Reader, Readers, may_hold_scores
from cogs.stats.views import open_board

_KINDS = ("text", "news", "forum", "media", "voice", "stage_voice")
READABLE = [
    discord.ChannelType[it] for it in (*_KINDS, "public_thread", "private_thread", "news_thread")
]
NEEDS_INTENT = (
    "I cannot read chat, so members give their results to /submit. Whoever hosts the bot can "
    "change that with winnow setup."
)
_PERMISSIONS = "I need View Channel and Read Message History there."
_SECONDS_BETWEEN_UPDATES = 3

_BUSY = "I am busy with another import. Try again when it is done."
_in_all, _in_each_server = Limit(2, _BUSY), Limit(1, _BUSY)


async def with_threads(bot: Winnow, channel_id: int, since: datetime | None = None) -> list[int]:
    """The ids of a channel's threads and then its own, less those archived before `since`."""
    channel = bot.get_channel(channel_id) or await bot.fetch_channel(channel_id)
    if not isinstance(channel, discord.TextChannel | discord.ForumChannel):
        return [channel.id]
    threads = {thread.id for thread in channel.threads}

    async def add(archived: AsyncIterator[discord.Thread]) -> None:
        async for thread in archived:  # The latest first.
            if since and thread.archive_timestamp < since:
                return
            threads.add(thread.id)

    await add(channel.archived_threads(limit=None))
    if isinstance(channel, discord.ForumChannel):  # It has no messages of its own.
        return sorted(threads)
    if not (channel.is_news() or since):
        await add(channel.archived_threads(private=True, joined=True, limit=None))
    return [*sorted(threads), channel.id]


class _Import:
    """Find the pages of history that hold scores, then read those again from the oldest.

    A player's first score for a puzzle is thus the one kept, and only one page is in memory.
    """

    def __init__(self, interaction: Interaction, channel_id: int, reader: Reader) -> None:
        self._interaction, self._bot = interaction, interaction.client
        self._channel_id, self._reader = channel_id, reader
        self._verdicts: Counter[Verdict] = Counter()
        self._faults: list[Fault] = []
        self._unknown: list[PlainName] = []
        self.players: set[int] = set()
        self._seen = self._late = 0
        self._updated = -math.inf
        self._report: int | None = None

    async def run(self) -> Screen:
        try:
            for channel_id in await with_threads(self._bot, self._channel_id):
                pages = await self._pages_with_scores(channel_id)
                for done, before in enumerate(reversed(pages), 1):
                    for message in reversed(await self._page(channel_id, before)):
                        await self._record(message)
                    await self._show_progress(f"recording, {100 * done // len(pages)}%")
        except (discord.Forbidden, discord.NotFound) as error:
            raise WinnowError(f"I cannot read that channel. {_PERMISSIONS}") from error
        except (*DISCORD_ERRORS, BusyError, LockedError):
            again = ids.import_history(self._channel_id).button("Import again")
            return Screen(text=self._status("⚠️ Import again to finish"), buttons=[again])
        if not self._seen:  # Also Discord's answer when history may not be read.
            return Screen(text=f"I found no messages in <#{self._channel_id}>. {_PERMISSIONS}")
        link = [ids.names(0).button("Link names")] if self._unknown else []
        return Screen(text=self._status("✅ Imported"), buttons=[open_board("all"), *link])

    async def _record(self, message: discord.Message) -> None:
        if may_hold_scores(message):
            outcome = await self._reader.record(message)
            self._verdicts.update(entry.verdict for entry in outcome.recorded)
            new = (it.kept for it in outcome.recorded if it.verdict is Verdict.RECORDED)
            self._late += sum(result.late for result in new if result)
            self.players.update(entry.player.id for entry in outcome.recorded)
            self._faults += [Fault(str(it), message.jump_url) for it in outcome.unasked.faults]
            self._unknown += outcome.unknown

    async def _pages_with_scores(self, channel_id: int) -> list[int]:
        """Newest first, each as the id that its messages come before."""
        pages, before = [], self._interaction.id
        while page := await self._page(channel_id, before):
            self._reader.finder.saw(message.author for message in page)
            if any(map(may_hold_scores, page)):
                pages.append(before)
            self._seen, before = self._seen + len(page), page[-1].id
            await self._show_progress(f"back to {page[-1].created_at:%B %Y}")
        return pages

    async def _page(self, channel_id: int, before: int) -> list[discord.Message]:
        channel = self._bot.get_partial_messageable(channel_id, guild_id=self._reader.guild_id)
        return [m async for m in channel.history(limit=100, before=discord.Object(before))]

    async def show(self, screen: Screen) -> None:
        if self._report:
            await Responder.of(self._interaction).edit(self._report, screen)
        else:
            self._report = await send(self._interaction, screen)

    async def _show_progress(self, step: str) -> None:
        due = time.perf_counter() - self._updated > _SECONDS_BETWEEN_UPDATES
        if due and not self._interaction.is_expired():
            self._updated = time.perf_counter()
            late = "If this takes over 15 minutes, the count comes as a direct message."
            with contextlib.suppress(*DISCORD_ERRORS):
                await self.show(
                    Screen(text=self._status(f"⏳ Importing ({step})"), small_print=late)
                )

    def _status(self, state: str) -> str:
        lines = [f"{state} <#{self._channel_id}>: {count(self._seen, 'message')} read."]
        lines += tally_lines(self._verdicts, self._late)
        if self._unknown:
            names = unknown_names({it.name for it in self._unknown})
            lines.append(f"- {len(self._unknown):,} waiting for a member. {names}")
        return "\n".join([*lines, *fault_lines(self._faults)])


class Importer:
    def __init__(self, lookup: MemberLookup, readers: Readers) -> None:
        self._lookup = lookup
        self._readers = readers

    @ids.import_pick.handler
    async def ask_which(self, interaction: Interaction) -> None:
        require_manager(interaction)
        will_edit(interaction)
        menu: Item = discord.ui.ChannelSelect(
            custom_id=ids.import_picked().custom_id, placeholder="Import…", channel_types=READABLE
        )
        text = "### Which channel's history?\nI read all of it, with its threads."
        await show(
            interaction, Screen(text=text, panel=[[menu]], buttons=[ids.server().button("Back")])
        )

    @ids.import_picked.handler
    async def picked(self, interaction: Interaction) -> None:
        await reset_menu(interaction)
        await self.start(interaction, int(picked(interaction)[0]))

    @ids.import_history.handler
    async def start(self, interaction: Interaction, channel_id: int) -> None:
        guild_id = require_manager(interaction)
        if not interaction.client.intents.message_content:
            raise WinnowError(NEEDS_INTENT)
        will_send(interaction)
        job = _Import(interaction, channel_id, await self._readers.of(guild_id, is_import=True))
        with _in_all.hold(), _in_each_server.hold(guild_id):
            await job.show(Screen(text=f"⏳ Importing <#{channel_id}>."))
            with in_background():
                summary = await job.run()
        await self._lookup.check_members(guild_id, list(job.players))  # For nicknames.
        try:
            await job.show(summary)
        except DISCORD_ERRORS:  # A long import outlives the interaction's 15 minutes.
            await interaction.user.send(**Screen(text=summary.text).arguments(editing=False))
