"""What Winnow does, on one screen of a phone: for /help, and for a bare mention of the bot."""

import contextlib
import re

import discord
from cachetools import TTLCache

from bot.app import Winnow
from bot.app.replies import DISCORD_ERRORS
from cogs.shared.screens import Screen

_HELP = """\
**Keep score**
/submit records Wordle, Connections and other daily games. /stats ranks them.
**Get better**
/review rates your last game. After five, your card in /stats has a **Coach**.
**Get help**, in private
Give a screenshot or your rows to /hint for a nudge, or to /assist for the next guess.
**Play here**
/play starts a round, race or challenge. /guess plays a word in it.
**More**
/settings has colours, a reminder and your data. /lists saves your own words."""
_GAMES = "The `game` option has Quordle, Absurdle, Mastermind and more."
_BARE_MENTION = re.compile(r"\s*<@[!&]?(\d+)>[\s?!.]*")  # "<@123>" or "<@&456> ?"


def help_screen() -> Screen:
    return Screen(text=_HELP, small_print=_GAMES)


class MentionHelp:
    def __init__(self, bot: Winnow) -> None:
        self._bot = bot
        self._answered: TTLCache[tuple[int, int], bool] = TTLCache(1000, 60)  # By channel and user.

    async def on_message(self, message: discord.Message) -> None:
        """Typing @Winnow offers both the bot and the role that Discord made for it."""
        found = _BARE_MENTION.fullmatch(message.content)
        if not found or message.author.bot or message.attachments or not self._bot.user:
            return
        roles = message.guild.me.roles if message.guild and message.guild.me else []
        is_own = int(found[1]) in {self._bot.user.id, *(role.id for role in roles if role.managed)}
        if is_own and (asker := (message.channel.id, message.author.id)) not in self._answered:
            self._answered[asker] = True
            with contextlib.suppress(*DISCORD_ERRORS):
                await message.channel.send(**help_screen().arguments(editing=False))
