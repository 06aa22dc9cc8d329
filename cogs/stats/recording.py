"""Record the scores in a Discord message: a player's share, or what the Wordle app posts."""

import contextlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

import discord

from bot.app.replies import DISCORD_ERRORS
from bot.core.player import Player
from bot.core.preferences import ServerSettings
from bot.core.server_setting import TIME_ZONE
from bot.core.time_zones import local_day
from bot.errors import PasteError
from bot.posts.service import Schedules
from bot.scores.recap_service import PlainName, Posting, Recaps
from bot.scores.receipt_text import NOBODY_WON, Fault, recorded_text
from bot.scores.results import TAKE_BACK_FOR, Recorded, Verdict
from bot.scores.service import Origin, Recording
from bot.shares.reading import Reading, may_hold_share, read_shares
from bot.shares.recaps import APP_ID, Recap, read_recap, who_is_playing
from bot.shares.site import NotAShareError
from cogs.shared.posting import text_of
from cogs.stats.members import MemberLookup, NameFinder, User, names_of

_FORWARDED = "That is forwarded, so it may be someone else's. If it is yours, paste it instead."


class Findings(NamedTuple):
    recorded: Sequence[Recorded] = ()
    faults: Sequence[PasteError] = ()
    unknown: Sequence[PlainName] = ()  # Names in a recap that fit no one member.
    nobody_won: bool = False

    @property
    def unasked(self) -> "Findings":
        """Without what only someone who asked needs to hear of."""
        return self._replace(
            recorded=[it for it in self.recorded if it.verdict is not Verdict.SWITCHED_OFF],
            faults=[fault for fault in self.faults if not isinstance(fault, NotAShareError)],
        )

    @property
    def text(self) -> str:
        faults, names = [Fault(str(it)) for it in self.faults], [it.name for it in self.unknown]
        return NOBODY_WON if self.nobody_won else recorded_text(self.recorded, faults, names)


def may_hold_scores(message: discord.Message) -> bool:
    texts = [message.content, *(forward.content for forward in message.message_snapshots)]
    if message.author.id == APP_ID:
        return True
    return not message.author.bot and any(map(may_hold_share, texts))


def is_edited_late(message: discord.Message) -> bool:
    return bool(message.edited_at and message.edited_at - message.created_at >= TAKE_BACK_FOR)


@dataclass(frozen=True)
class Reader:
    """Reads messages of one server."""

    recording: Recording
    recaps: Recaps
    schedules: Schedules
    finder: NameFinder
    guild_id: int
    zone: str
    asker: int | None = None  # Whoever asked for that, if anyone did.
    is_manager: bool = False
    is_import: bool = False

    async def record(self, message: discord.Message, *, anew: bool = False) -> Findings:
        """`anew` is for an edit that the message's scores are to follow."""
        try:
            if message.author.id == APP_ID:
                return await self._from_app(message)
            return await self._from_member(message, anew)
        except PasteError as error:
            return Findings(faults=[NotAShareError(str(error))])

    def read(self, text: str, posted: datetime, *, needs_grid: bool = True) -> Reading:
        return read_shares(text, posted, local_day(posted, self.zone), needs_grid=needs_grid)

    async def _from_member(self, message: discord.Message, anew: bool) -> Findings:
        if message.author.bot:
            raise PasteError("That message is from a bot. I record players and the Wordle app.")
        posted = message.created_at
        for forward in message.message_snapshots:
            if self.read(text_of(forward), posted, needs_grid=bool(forward.content)).shares:
                return Findings(faults=[PasteError(_FORWARDED)])
        if message.edited_at and is_edited_late(message) and not self.is_import:
            posted = message.edited_at  # Or an old message could be made to hold a replay.
        origin = Origin(posted, message.id)
        return await self._shares(message.author, self.read(message.content, posted), origin, anew)

    async def _shares(
        self, user: User, reading: Reading, origin: Origin, anew: bool = False
    ) -> Findings:
        if not (reading.shares or anew):
            return Findings(faults=reading.faults)
        recorded = await self.recording.shares(
            self.guild_id,
            Player(user.id, user.display_name),
            reading.shares,
            origin._replace(by_player=user.id == self.asker, by_manager=self.is_manager),
            other_names=names_of(user),
            is_member=isinstance(user, discord.Member),  # History comes without nicknames.
            anew=anew,
        )
        return Findings(recorded, reading.faults)

    async def _from_app(self, message: discord.Message) -> Findings:
        text, command, posted = text_of(message), message.interaction_metadata, message.created_at
        if command and (reading := self.read(text, posted, needs_grid=False)).shares:
            return await self._shares(
                command.user, reading, Origin(posted, message.id, by_app=True)
            )
        self.finder.saw([*message.mentions, *([command.user] if command else [])])
        if (playing := who_is_playing(text)) and not self.is_import:
            found = await self.finder.players(playing)
            await self.schedules.seen_playing((player.id for player in found.values()), posted)
        recap = read_recap(text)
        if not recap.lines:
            return Findings(nobody_won=True)
        posting = Posting(self.guild_id, message.channel.id, message.id, posted)
        players = await self._players(message, recap)
        recorded, unknown = await self.recaps.record(
            posting, recap, players, by_manager=self.is_manager
        )
        faults = [
            PasteError(f"Two players in a recap are called {who}, so neither score has an owner.")
            for who, times in Counter(line.player for line in recap.lines).items()
            if times > 1
        ]
        return Findings(recorded, faults, unknown)

    async def _players(self, message: discord.Message, recap: Recap) -> dict[int | str, Player]:
        names = {line.player for line in recap.lines if isinstance(line.player, str)}
        named = await self.finder.players(names, message.created_at)
        if names - named.keys() and not self.is_import:  # They may have chatted here lately.
            with contextlib.suppress(*DISCORD_ERRORS):
                self.finder.saw([other.author async for other in message.channel.history()])
            named = await self.finder.players(names, message.created_at)
        # Someone who would appear twice is not the one whom the name means.
        everyone = [line.player for line in recap.lines] + [player.id for player in named.values()]
        players: dict[int | str, Player] = {
            it.id: Player(it.id, it.display_name) for it in message.mentions
        }
        return players | {name: it for name, it in named.items() if everyone.count(it.id) == 1}


class Readers:
    def __init__(
        self,
        server_settings: ServerSettings,
        recording: Recording,
        recaps: Recaps,
        schedules: Schedules,
        lookup: MemberLookup,
    ) -> None:
        self._server_settings, self._lookup = server_settings, lookup
        self._services = recording, recaps, schedules

    async def of(
        self,
        guild_id: int,
        asker: int | None = None,
        *,
        is_manager: bool = False,
        is_import: bool = False,
    ) -> Reader:
        zone = await self._server_settings.value(guild_id, TIME_ZONE)
        finder = self._lookup.name_finder(guild_id)
        return Reader(*self._services, finder, guild_id, zone, asker, is_manager, is_import)
