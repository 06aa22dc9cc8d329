"""What the channel is told: how a round ended, and how a race or a challenge stands."""

import contextlib
import logging
from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta
from http import HTTPStatus

import discord

from bot.app import Winnow
from bot.app.replies import DISCORD_ERRORS
from bot.core.timers import Timer, Timers
from bot.errors import RoundError
from bot.rounds.contest import Contest
from bot.rounds.contest_service import Contests
from bot.rounds.contest_text import finish_notice
from bot.rounds.round import Round, State
from bot.rounds.service import CONTEST_END, ROUND_END, SECOND_TRY, Rounds
from bot.rounds.text import grid_text
from cogs.game import ids, messages
from cogs.game.boards import LiveBoards
from cogs.game.channels import DeletedChannels
from cogs.shared.interactions import Interaction
from cogs.shared.posting import Channel, may_have_posted
from cogs.shared.screens import Screen

_LASTING = (HTTPStatus.BAD_REQUEST, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)
_TRIED_FOR = timedelta(days=7)

_Show = Callable[[], Awaitable[None]]

_log = logging.getLogger(__name__)

_EDITING = "standings"


def is_lasting(fault: Exception) -> bool:
    """Whether Discord would refuse the call again, such as an edit in an archived thread."""
    return isinstance(fault, discord.HTTPException) and fault.status in _LASTING


async def _post(
    bot: Winnow, channel_id: int, screen: Screen, nonce: str, tried: datetime | None, pings: int = 0
) -> None:
    """`tried` is when an earlier try may have begun, whose fate is unknown."""
    if tried:
        channel = await bot.fetch_channel(channel_id)
        if isinstance(channel, Channel) and await may_have_posted(bot, channel, screen.text, tried):
            return
    await messages.post_in_channel(bot, channel_id, screen, nonce, pings)


async def _next_try(bot: Winnow, showing: Awaitable[bool], ended: datetime) -> datetime | None:
    """None once it is done or hopeless. A passing fault is raised, so that the timer backs off."""
    is_last_try = discord.utils.utcnow() - ended >= _TRIED_FOR
    try:
        is_shown = await showing
    except DISCORD_ERRORS as fault:
        if not (is_last_try or is_lasting(fault)):
            raise
        _log.info("The end of a round could not be shown: %s", fault)
        return None
    return None if is_shown else discord.utils.utcnow() + SECOND_TRY


class Announcements:
    """An ending is shown at once if that works, or else by its timer."""

    def __init__(
        self,
        bot: Winnow,
        timers: Timers,
        rounds: Rounds,
        contests: Contests,
        live: LiveBoards,
        channels: DeletedChannels,
    ) -> None:
        self._bot = bot
        self._timers = timers
        self._rounds = rounds
        self._contests = contests
        self._live = live
        self._channels = channels

    async def _once(self, kind: str, key: int, show: _Show) -> bool:
        """Show an ending unless that has been done. False if someone is at it right now."""
        in_hand = self._live.in_hand
        if (kind, key) in in_hand:
            return False
        in_hand.add((kind, key))
        try:
            if await self._rounds.is_owed(kind, key):
                await show()
                await self._rounds.settle(kind, key)
        finally:
            in_hand.discard((kind, key))
        return True

    async def grid(self, round_: Round) -> Screen:
        contrast = await self._rounds.high_contrast(round_, round_.starter.id)
        join = [ids.daily().button("Play the server word")] if round_.mode.daily else []
        return Screen(text=grid_text(round_, contrast), buttons=join)

    async def show_end(self, round_: Round, *, tried: datetime | None = None) -> bool:
        """Tell a challenge's setter, post a private round's grid, or redraw a shared board."""

        async def show() -> None:
            if round_.mode.word_is_set:
                await self._tell_setter(round_, tried)
            elif round_.mode.private:
                await _post(
                    self._bot, round_.channel_id, await self.grid(round_), f"g{round_.id}", tried
                )
            else:
                await self._live.redraw(round_, attach=False)

        return await self._once(ROUND_END, round_.id, show)

    async def _tell_setter(self, entry: Round, tried: datetime | None) -> None:
        contest = await self._contests.get(entry.contest_id)
        words = ids.words(contest.id).button("Their words")
        screen = Screen(text=finish_notice(contest, entry), buttons=[words])
        setter = contest.starter.id
        await _post(self._bot, contest.channel_id, screen, f"g{entry.id}", tried, pings=setter)

    async def _close_boards(self, contest: Contest) -> None:
        """Those of players who were cut short. One that is out of reach says so when pressed."""
        for entry in contest.entries:
            if entry.state is State.EXPIRED:
                with contextlib.suppress(*DISCORD_ERRORS):
                    await self._live.redraw(entry, attach=False)

    async def show_results(self, contest: Contest, *, tried: datetime | None = None) -> bool:
        """Below the players' boards, in place of the first message."""
        channel_id, message_id = contest.channel_id, contest.message_id

        async def show() -> None:
            screen = await self._live.standings_screen(contest)
            try:
                await _post(self._bot, channel_id, screen, f"r{contest.id}", tried)
            except discord.Forbidden:  # Where the bot may not post, it may still edit.
                if not message_id:
                    raise
                await messages.edit_in_channel(self._bot, channel_id, message_id, screen)
            else:
                if message_id:
                    await self._live.old.retire(self._bot, channel_id, message_id)
            await self._close_boards(contest)

        return await self._once(CONTEST_END, contest.id, show)

    async def _round_timer(self, timer: Timer) -> datetime | None:
        try:
            round_ = await self._rounds.get(timer.key)
        except RoundError:  # It has been deleted.
            return None
        return await _next_try(
            self._bot, self.show_end(round_, tried=round_.touched), round_.touched
        )

    async def _contest_timer(self, timer: Timer) -> datetime | None:
        try:
            before = await self._contests.get(timer.key)
            if before.is_open:
                await self._channels.check(before.guild_id, before.channel_id)
            contest = await self._contests.end_if_due(timer.key)
        except RoundError:
            return None
        if contest.is_open:
            return contest.ends
        showing = self.show_results(contest, tried=None if before.is_open else contest.ends)
        return await _next_try(self._bot, showing, contest.ends)

    def watch(self) -> None:
        self._timers.handle(ROUND_END, self._round_timer)
        self._timers.handle(CONTEST_END, self._contest_timer)

    async def post_standings(self, interaction: Interaction, contest: Contest) -> bool:
        """At the bottom of the channel. Returns whether the interaction is still unanswered."""
        screen = await self._live.standings_screen(contest)
        message_id, is_waiting = await messages.post_for(interaction, screen)
        if replaced := await self._contests.offer_message(contest.id, message_id):
            await self._live.old.retire(self._bot, contest.channel_id, replaced)
        await self.update_standings(contest.id, shown=screen.text)
        return is_waiting

    async def update_standings(self, contest_id: int, shown: str = "") -> None:
        """One edit is sent at a time, with all the moves so far, so a busy race makes few calls.

        `shown` is the text that the message is known to have.
        """
        in_hand = self._live.in_hand
        contest = await self._contests.get(contest_id)
        if contest.is_open and (_EDITING, contest_id) not in in_hand:
            in_hand.add((_EDITING, contest_id))
            try:
                seen = None
                while contest.is_open and contest.message_id and contest != seen:
                    screen, seen = await self._live.standings_screen(contest), contest
                    if screen.text != shown:
                        with contextlib.suppress(*DISCORD_ERRORS):  # The next move tries again.
                            await messages.edit_in_channel(
                                self._bot, contest.channel_id, contest.message_id, screen
                            )
                    shown, contest = screen.text, await self._contests.get(contest_id)
            finally:
                in_hand.discard((_EDITING, contest_id))
        elif not contest.is_open:
            with contextlib.suppress(*DISCORD_ERRORS):  # Its timer tries again.
                await self.show_results(contest)
