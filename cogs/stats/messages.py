"""Record the scores in a Discord message: a player's share, or the Wordle app's recap."""

import discord

from bot.app import DISCORD_FAULTS, Winnow
from bot.errors import PasteError
from bot.pastes.recaps import APP_ID, read_recap
from bot.pastes.shares import read_shares
from bot.rounds.round import Player
from bot.scores.verdict import Recorded
from bot.services.recording import Posting

_SEARCH_LIMIT = 100  # Discord's own, on members found by name.


def may_hold_scores(message: discord.Message) -> bool:
    """A quick test that spares most chat any further work."""
    return message.author.id == APP_ID or (not message.author.bot and "/6" in message.content)


class Reader:
    """Reads messages of one server, and remembers the names it has looked up."""

    def __init__(self, bot: Winnow, guild_id: int) -> None:
        self._recording, self._guild_id = bot.services.recording, guild_id
        self._guild = bot.get_guild(guild_id)
        self._by_name: dict[str, Player | None] = {}
        self._parts_of_names: set[str] = set()
        self.skipped: set[str] = set()

    async def record(
        self, message: discord.Message, *, by_author: bool = False, by_manager: bool = False
    ) -> list[Recorded]:
        author = message.author
        if author.id == APP_ID:
            return await self._recap(message, by_manager)
        if author.bot:
            raise PasteError("That message is from a bot. I record players and the Wordle app.")
        shares = read_shares(message.content, message.created_at)
        player, posted = Player(author.id, author.display_name), message.created_at
        return await self._recording.shares(
            self._guild_id, player, shares, None if by_author else posted, by_manager=by_manager
        )

    async def _recap(self, message: discord.Message, by_manager: bool) -> list[Recorded]:
        recap = read_recap(message.content)
        mentioned = {user.id: user.display_name for user in message.mentions}
        lines = []
        for line in recap.lines:  # Look all names up first: one may turn out to hold another.
            if isinstance(line.player, str):
                await self._named(line.player)
        for line in recap.lines:
            if isinstance(line.player, int):
                lines.append((Player(line.player, mentioned.get(line.player, "")), line))
                continue
            # Someone who appears twice, or who is also mentioned, is not the one this name means.
            player = await self._named(line.player)
            appearances = [other.player for other in recap.lines]
            if player and appearances.count(line.player) == 1 and player.id not in appearances:
                lines.append((player, line))
            else:
                self.skipped.add(line.player)
        posting = Posting(self._guild_id, message.channel.id, message.id, message.created_at)
        return await self._recording.recap(posting, recap.streak, lines, by_manager=by_manager)

    async def _named(self, name: str) -> Player | None:
        """The one member with that name. A search by name needs no privileged intent."""
        if name not in self._by_name and self._guild and name:
            try:
                found = await self._guild.query_members(name, limit=_SEARCH_LIMIT, cache=False)
            except DISCORD_FAULTS:
                return None
            # "@Al @Work" is two players, unless a member is called "Al @Work".
            for whole in {other for member in found for other in _names(member) if " @" in other}:
                self._parts_of_names.update(whole.split(" @"))
            exact = [m for m in found if name.casefold() in _names(m) and not m.bot]
            certain = len(exact) == 1 and len(found) < _SEARCH_LIMIT
            self._by_name[name] = Player(exact[0].id, exact[0].display_name) if certain else None
        return None if name.casefold() in self._parts_of_names else self._by_name.get(name)


def _names(member: discord.Member) -> set[str]:
    return {name.casefold() for name in (member.name, member.global_name, member.nick) if name}
