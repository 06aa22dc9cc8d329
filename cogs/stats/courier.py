"""Send daily posts and reminders. `bot.posts.service` decides when, and that it is once."""

import contextlib
from collections.abc import Iterator
from datetime import date, datetime
from typing import Any

import discord

from bot.app import Winnow
from bot.app.mentions import with_mentions
from bot.app.replies import DISCORD_ERRORS
from bot.core.text import escape
from bot.posts.digest_service import Posts
from bot.posts.reminder_service import Reminders
from bot.posts.schedule import DAILY_POST, REMINDER, Schedule
from bot.posts.service import UndeliverableError
from bot.posts.text import Post
from cogs.shared.interactions import Attachment
from cogs.shared.posting import may_have_posted, own_permissions
from cogs.shared.screens import Screen
from cogs.stats.members import MemberLookup
from cogs.stats.posts import GONE, NOT_ALLOWED, check_may_post, offer, stop_button
from cogs.stats.views import open_board

_DMS_CLOSED = "I could not message you. Allow direct messages from a server that I am in."

_Channel = discord.TextChannel | discord.PartialMessageable


@contextlib.contextmanager
def _lasting_faults(schedule: Schedule) -> Iterator[None]:
    """Any other fault, such as an outage, is left to the timer, which tries again."""
    try:
        yield
    except (discord.Forbidden, discord.NotFound) as error:
        cause = GONE if isinstance(error, discord.NotFound) else NOT_ALLOWED
        raise UndeliverableError(cause if schedule.kind == DAILY_POST else _DMS_CLOSED) from error


def _reminder(post: Post) -> dict[str, Any]:
    """The arguments of `send`. It is ordinary text, which a phone's notification can show."""
    view = discord.ui.View(timeout=None).add_item(stop_button(REMINDER))
    view.stop()  # A press reaches its action by id, so discord.py need not keep the view.
    return {"content": with_mentions(post.text), "view": view}


def _daily_post(post: Post, channel: discord.TextChannel) -> Screen:
    chart = post.chart if own_permissions(channel).attach_files else None
    return Screen(
        text=post.text,
        picture=Attachment("champions.png", chart, post.chart_text) if chart else None,
        buttons=[open_board(source=post.source), offer(REMINDER)],
        small_print=post.small_print,
    )


class DiscordCourier:
    def __init__(
        self, bot: Winnow, posts: Posts, reminders: Reminders, lookup: MemberLookup
    ) -> None:
        self._bot = bot
        self._posts = posts
        self._reminders = reminders
        self._lookup = lookup

    async def compose(self, schedule: Schedule, day: date) -> Post | None:
        if schedule.kind != DAILY_POST:
            reads_chat = self._bot.intents.message_content
            return await self._reminders.reminder(schedule, day, reads_chat=reads_chat)
        guild = self._bot.get_guild(schedule.key)
        if guild and not guild.unavailable:  # So that a loss shows on a quiet day too.
            check_may_post(guild.get_channel(schedule.channel_id))
        post = await self._posts.daily(schedule, day)
        if post and await self._lookup.check_members(schedule.key, post.players):
            return await self._posts.daily(schedule, day)
        return post

    async def open_dm(self, schedule: Schedule) -> int:
        with _lasting_faults(schedule):
            return (await self._bot.create_dm(discord.Object(schedule.key))).id

    async def _channel(self, schedule: Schedule) -> _Channel:
        """A server's is fetched, since the cache does not follow a channel's last message."""
        if schedule.kind != DAILY_POST:
            return self._bot.get_partial_messageable(schedule.channel_id)
        channel = await self._bot.fetch_channel(schedule.channel_id)
        if not isinstance(channel, discord.TextChannel):
            raise UndeliverableError(GONE)
        return channel

    async def may_have_sent(self, schedule: Schedule, post: Post, since: datetime) -> bool:
        with _lasting_faults(schedule):
            heading = post.text.partition("\n")[0]
            return await may_have_posted(self._bot, await self._channel(schedule), heading, since)

    async def send(self, schedule: Schedule, day: date, post: Post) -> int:
        with _lasting_faults(schedule):
            channel = await self._channel(schedule)
            # For a few minutes Discord drops a second message with the same nonce.
            nonce = f"{schedule.key:x}-{day.toordinal():x}"
            if isinstance(channel, discord.TextChannel):
                arguments = _daily_post(post, channel).arguments(editing=False)
            else:
                arguments = _reminder(post)
            return int((await channel.send(**arguments, nonce=nonce)).id)

    async def edit(self, schedule: Schedule, post: Post) -> None:
        with _lasting_faults(schedule):
            channel = await self._channel(schedule)
            assert isinstance(channel, discord.TextChannel)  # Only a daily post is completed.
            arguments = _daily_post(post, channel).arguments(editing=True)
            await channel.get_partial_message(schedule.message_id).edit(**arguments)

    async def tell_manager(self, schedule: Schedule, user_id: int) -> None:
        """Or else the server's owner. If neither can be reached, /settings still says it."""
        if (guild := self._bot.get_guild(schedule.key)) is None:
            return
        text = (
            f"⚠️ The daily post in **{escape(guild.name)}** has switched itself off. "
            f"{escape(schedule.fault)} Then use /settings there to switch it on again."
        )
        for reader in filter(None, dict.fromkeys((user_id, guild.owner_id))):
            with contextlib.suppress(*DISCORD_ERRORS):
                channel = await self._bot.create_dm(discord.Object(reader))
                await channel.send(with_mentions(text))
                return
