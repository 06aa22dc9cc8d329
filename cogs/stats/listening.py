"""Record scores as they are posted in the channels that a manager chose, and follow their edits."""

import contextlib
import logging
from collections.abc import Callable, Collection
from datetime import timedelta

import discord

from bot.app import Winnow
from bot.app.replies import DISCORD_ERRORS
from bot.core.preferences import ServerSettings
from bot.errors import NAMED
from bot.scores.recap_service import Recaps
from bot.scores.receipt_text import first_stands
from bot.scores.results import TAKE_BACK_FOR, Result
from bot.scores.service import Recording
from bot.shares.recaps import APP_ID
from cogs.shared.reviews import ReviewActions
from cogs.shared.screens import Screen
from cogs.stats.members import MemberLookup
from cogs.stats.names import thats_me
from cogs.stats.recording import Findings, Reader, Readers, is_edited_late, may_hold_scores

_TICK = "✅"
# A share that is deleted later than this is only being tidied away, and nothing is said.
_WORTH_SAYING_FOR = timedelta(days=2)

_log = logging.getLogger(__name__)


async def _reply(message: discord.Message, screen: Screen) -> None:
    with contextlib.suppress(*DISCORD_ERRORS):  # The scores stand without it.
        await message.reply(**screen.arguments(editing=False), mention_author=False)


class Listener:
    def __init__(
        self,
        bot: Winnow,
        server_settings: ServerSettings,
        recording: Recording,
        recaps: Recaps,
        readers: Readers,
        lookup: MemberLookup,
        review_actions: ReviewActions,
    ) -> None:
        self._bot = bot
        self._server_settings = server_settings
        self._recording = recording
        self._recaps = recaps
        self._readers = readers
        self._lookup = lookup
        self._review_actions = review_actions
        # Called with a server's id, to have its latest messages read again.
        self.read_again: Callable[[int], None] = lambda guild_id: None

    def watch(self) -> None:
        self._bot.add_listener(self.on_raw_message_delete)
        if self._bot.intents.message_content:
            self._bot.add_listener(self.on_message)
            self._bot.add_listener(self.on_raw_message_edit)

    async def on_message(self, message: discord.Message) -> None:
        if message.guild is None or not (message.edited_at or may_hold_scores(message)):
            return
        try:
            if await self._is_tracked(message.guild.id, message.channel.id):
                await self.hear(await self._readers.of(message.guild.id), message)
        except (*NAMED, *DISCORD_ERRORS) as error:
            _log.warning("Channel %d will be read again: %s", message.channel.id, error)
            self.read_again(message.guild.id)

    async def on_raw_message_edit(self, edit: discord.RawMessageUpdateEvent) -> None:
        if edit.message.edited_at:  # Not just a link preview or a pin.
            await self.on_message(edit.message)

    async def hear(self, reader: Reader, message: discord.Message, *, again: bool = False) -> None:
        """With `again` it may have been heard before, so nothing is said that could be a repeat."""
        old = await self._recording.from_message(message.id) if message.edited_at else []
        if not (old or may_hold_scores(message)):
            return
        async with self._bot.request_context(message.author.id):
            follows = bool(old) and not is_edited_late(message)
            outcome = (await reader.record(message, anew=follows)).unasked
            await self._tick(message, outcome, bool(old), follows)
            if follows and not again and len(outcome.recorded) < len(old):
                self.read_again(reader.guild_id)  # As after a deletion.
            if old and not follows and not again:
                await self._say_first_stands(reader, message, old)
            elif not again and not is_edited_late(message):
                await _say_what_went_wrong(message, outcome)
            if names := outcome.unknown and await self._recaps.unnoticed(
                reader.guild_id, outcome.unknown
            ):
                await _reply(
                    message, Screen(text=Findings(unknown=names).text, buttons=[thats_me(names)])
                )
            await self._review_actions.review_worded(outcome.recorded)

    async def _tick(
        self, message: discord.Message, outcome: Findings, had_scores: bool, follows: bool
    ) -> None:
        counts = outcome.nobody_won or any(entry.counts for entry in outcome.recorded)
        is_ticked = any(it.me and it.emoji == _TICK for it in message.reactions)
        with contextlib.suppress(*DISCORD_ERRORS):  # The score stands without its reaction.
            if counts and not is_ticked and not had_scores:
                await message.add_reaction(_TICK)
            elif follows and not counts and self._bot.user:
                await message.remove_reaction(_TICK, self._bot.user)

    async def _say_first_stands(
        self, reader: Reader, message: discord.Message, old: list[Result]
    ) -> None:
        shares = reader.read(message.content, discord.utils.utcnow()).shares
        now = {(share.site.name, share.score) for share in shares}
        changed = [it for it in old if (it.source, it.own_score) not in now]
        if changed and message.author.id != APP_ID:
            await _reply(
                message, Screen(text=first_stands(changed, message.author.display_name, "edited"))
            )

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        age = discord.utils.utcnow() - discord.utils.snowflake_time(event.message_id)
        if event.guild_id is None or age > _WORTH_SAYING_FOR:
            return
        try:
            if not (old := await self._recording.from_message(event.message_id)):
                return
            if age < TAKE_BACK_FOR:
                await self._recording.drop(event.message_id)
                self.read_again(event.guild_id)  # Its player may have posted that puzzle twice.
            elif await self._is_tracked(event.guild_id, event.channel_id):
                text = first_stands(
                    old, await self._lookup.name(event.guild_id, old[0].user_id), "deleted"
                )
                channel = self._bot.get_partial_messageable(event.channel_id)
                await channel.send(**Screen(text=text).arguments(editing=False))
        except (*NAMED, *DISCORD_ERRORS) as error:
            _log.warning(
                "A deleted share in channel %d keeps its score: %s", event.channel_id, error
            )

    async def _is_tracked(self, guild_id: int, channel_id: int) -> bool:
        tracked: Collection[int] = (await self._server_settings.get(guild_id)).tracked_channels
        if not tracked or channel_id in tracked:
            return bool(tracked)
        # An archived thread is not in the cache.
        channel = self._bot.get_channel(channel_id) or await self._bot.fetch_channel(channel_id)
        return isinstance(channel, discord.Thread) and channel.parent_id in tracked


async def _say_what_went_wrong(message: discord.Message, outcome: Findings) -> None:
    """Nothing is said of a recap's scores: the app did not ask."""
    refused = [entry for entry in outcome.recorded if not entry.counts]
    if (refused or outcome.faults) and message.author.id != APP_ID:
        await _reply(message, Screen(text=Findings(refused, outcome.faults).text))
