"""Find out whether a message arrived, after a kill or a lost reply, so that it is sent once."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta

import discord

from bot.app import Winnow

_CLOCKS_DIFFER = timedelta(minutes=1)  # This machine's and Discord's, at most.
# For this long Discord drops a second message with the same nonce. It says "a few minutes".
_NONCE_LASTS = timedelta(minutes=2)

Channel = discord.TextChannel | discord.VoiceChannel | discord.StageChannel | discord.Thread


def own_permissions(channel: Channel) -> discord.Permissions:
    """None at all while the server is missing from the cache, as it is during an outage."""
    me = channel.guild.me
    return channel.permissions_for(me) if me else discord.Permissions.none()


def text_of(message: discord.Message | discord.MessageSnapshot) -> str:
    """Its content, or else the text in its components."""
    return message.content or "\n".join(_texts(message.components))


def _texts(components: Iterable[object]) -> Iterator[str]:
    for component in components:
        if isinstance(component, discord.TextDisplay):
            yield component.content
        yield from _texts(getattr(component, "children", ()))


async def may_have_posted(
    bot: Winnow, channel: Channel | discord.PartialMessageable, beginning: str, since: datetime
) -> bool:
    """Where history may not be read and the channel has moved on, nobody can tell: so yes."""
    after = discord.Object(discord.utils.time_snowflake(since - _CLOCKS_DIFFER))
    if isinstance(channel, Channel):  # Direct messages may always be read.
        if (channel.last_message_id or 0) < after.id:
            return False
        if not own_permissions(channel).read_message_history:
            return discord.utils.utcnow() - since > _NONCE_LASTS
    async for message in channel.history(limit=500, after=after):
        if message.author == bot.user and text_of(message).startswith(beginning):
            return True
    return False
