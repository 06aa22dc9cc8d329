"""Ask Discord about a server's members. Neither kind of search needs a privileged intent."""

import asyncio
import contextlib
import random
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from typing import Any, cast

import discord

from bot.app import Winnow
from bot.app.replies import DISCORD_ERRORS
from bot.core.player import Player
from bot.errors import BusyError, WinnowError
from bot.scores.member_service import Members
from cogs.shared.interactions import Interaction

_SEARCH_LIMIT = 100  # Discord's own, on the members of one search.
_PATIENCE = 3  # Seconds.

User = discord.User | discord.Member


def names_of(user: User) -> list[str]:
    """The one on show first."""
    return list(dict.fromkeys(filter(None, (user.display_name, user.global_name, user.name))))


def chosen_member(interaction: Interaction) -> Player:
    """The one who was picked in a menu, or in a form."""
    resolved = cast("dict[str, Any]", interaction.data)["resolved"]
    ((user_id, user),) = resolved["users"].items()
    if user.get("bot"):
        raise WinnowError("That is a bot. Pick a member.")
    nick = resolved.get("members", {}).get(user_id, {}).get("nick")
    return Player(int(user_id), nick or user.get("global_name") or user["username"])


class NameFinder:
    """Finds whose plain names are, and remembers what Discord has answered.

    A name is a member's if it has been linked to them, or if they alone have it or have had it.
    """

    def __init__(self, members: Members, guild_id: int, guild: discord.Guild | None) -> None:
        self._members, self._guild_id, self._guild = members, guild_id, guild
        self._searched: dict[str, int] = {}  # How many members each search found.
        self._holders: dict[str, set[int]] = defaultdict(set)  # By name, case-folded.
        self._asked: dict[int, discord.Member | None] = {}  # None for someone who has left.

    def saw(self, users: Iterable[User]) -> None:
        """Discord cannot search display names, so those are learnt from the authors of messages."""
        for user in users:
            for name in () if user.bot else names_of(user):
                self._holders[name.casefold()].add(user.id)

    async def players(
        self, names: Collection[str], when: datetime | None = None, *, search: bool = True
    ) -> dict[str, Player]:
        """With `when`, nobody is matched who joined after it: the name was someone else's then."""
        if not names:
            return {}
        links = await self._members.links(self._guild_id)
        known = await self._members.by_known_name(self._guild_id)
        for name in names if search else ():
            if name not in links:
                await self._search(name)
        # "@Al @Work" is two players, unless a member is called "Al @Work".
        wholes = (whole for whole in (*known, *self._holders) if " @" in whole)
        parts = {part for whole in wholes for part in whole.split(" @")}

        def holders(name: str) -> set[int]:
            if name in links:
                return {links[name]} - {0}
            if (key := name.casefold()) in parts or self._searched.get(name) == _SEARCH_LIMIT:
                return set()
            return known.get(key, set()) | self._holders.get(key, set())

        await self._ask_about({user_id for name in names for user_id in holders(name)})
        found = {}
        for name in names:
            if len(ids := [it for it in holders(name) if self._was_member(it, when)]) == 1:
                member = self._asked.get(ids[0])
                found[name] = Player(ids[0], member.display_name if member else name)
        return found

    def _was_member(self, user_id: int, when: datetime | None) -> bool:
        if user_id not in self._asked:  # Discord did not answer.
            return True
        member = self._asked[user_id]
        return member is not None and not (when and member.joined_at and member.joined_at > when)

    async def _search(self, name: str) -> None:
        """Discord searches the start of user names and nicknames."""
        if name and name not in self._searched and self._guild:
            with contextlib.suppress(*DISCORD_ERRORS):
                found = await self._guild.query_members(name, limit=_SEARCH_LIMIT, cache=False)
                self._searched[name] = len(found)
                self._asked |= {member.id: member for member in found}
                self.saw(found)

    async def _ask_about(self, user_ids: set[int]) -> None:
        if (new := list(user_ids - self._asked.keys())[:_SEARCH_LIMIT]) and self._guild:
            with contextlib.suppress(*DISCORD_ERRORS):
                found = await self._guild.query_members(
                    user_ids=new, limit=_SEARCH_LIMIT, cache=False
                )
                self._asked |= dict.fromkeys(new) | {member.id: member for member in found}


class MemberLookup:
    def __init__(self, bot: Winnow, members: Members) -> None:
        self._bot = bot
        self._members = members

    async def name(self, guild_id: int, user_id: int) -> str:
        """Only players' names are stored, so Discord is asked for anyone else's."""
        if stored := await self._members.name(guild_id, user_id):
            return stored
        with contextlib.suppress(*DISCORD_ERRORS):
            if guild := self._bot.get_guild(guild_id):
                return (await guild.fetch_member(user_id)).display_name
        with contextlib.suppress(*DISCORD_ERRORS):
            return (await self._bot.fetch_user(user_id)).display_name
        return ""

    async def check_members(self, guild_id: int, user_ids: Sequence[int]) -> bool:
        """Note who has left, come back or been renamed, and say if anyone has.

        The bot is not told of these things, so it asks about the first of `user_ids` and some of
        those who had left. If Discord is slow or has been asked too often, what is known stands.
        """
        guild = self._bot.get_guild(guild_id)
        if guild is None or guild.unavailable:
            return False
        gone = list(await self._members.departed(guild_id))
        asked = list({*random.sample(gone, min(len(gone), 20)), *user_ids[: _SEARCH_LIMIT - 20]})
        if not asked:
            return False
        try:
            self._members.spend_check(guild_id)
            async with asyncio.timeout(_PATIENCE):
                found = await guild.query_members(user_ids=asked, limit=_SEARCH_LIMIT, cache=False)
        except (*DISCORD_ERRORS, BusyError):
            return False
        return await self._members.update(guild_id, asked, {m.id: names_of(m) for m in found})

    def name_finder(self, guild_id: int) -> NameFinder:
        return NameFinder(self._members, guild_id, self._bot.get_guild(guild_id))
