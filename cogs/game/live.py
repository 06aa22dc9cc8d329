"""Keep one live board for each round.

The message that answers the latest move becomes the live board, and the one before is deleted.
So a player always sees their result, and no step needs an old interaction's token.
"""

import asyncio
import contextlib
import logging
from collections import OrderedDict
from collections.abc import Callable, Sequence

import discord

from bot.app import DISCORD_FAULTS, Winnow
from bot.render.pictures import board_png
from bot.render.round import alt_text, round_text
from bot.rounds.round import Round
from bot.services.context import Locks
from cogs.shared.interactions import (
    Attachment,
    Interaction,
    Item,
    Screen,
    acknowledge,
    may_attach,
    send,
    show,
)

_PRIVATE_BOARDS_REMEMBERED = 500
_UNKNOWN_INTERACTION = 10062

_log = logging.getLogger(__name__)


class LiveBoards:
    def __init__(self, bot: Winnow, controls: Callable[[Round], Sequence[Item]]) -> None:
        self._bot, self._controls = bot, controls
        self._locks = Locks()
        self._one_expiry_at_a_time = asyncio.Lock()
        # A private message can be deleted only with the token it was sent with, for 15 minutes.
        self._private: OrderedDict[int, tuple[discord.Webhook, int]] = OrderedDict()

    async def show(self, interaction: Interaction, round_: Round, note: str = "") -> None:
        """Answer with the round as it now stands. Answers take turns, so the last is the latest."""
        game, lock = self._bot.services.game, self._locks[round_.id]
        if lock.locked() and not interaction.response.is_done():
            await acknowledge(interaction, private=round_.private)
        async with lock:
            round_ = await game.get(round_.id)
            contrast = await game.high_contrast(round_, interaction.user.id)
            try:
                screen = await self._screen(round_, contrast, may_attach(interaction), note)
                message_id = await show(interaction, screen, private=round_.private)
            except DISCORD_FAULTS as fault:
                if getattr(fault, "code", None) == _UNKNOWN_INTERACTION:
                    raise
                # The board was deleted, or the picture refused: plain text in a new message.
                screen = await self._screen(round_, contrast, False, note)
                message_id = await send(interaction, screen, private=round_.private)
            with contextlib.suppress(*DISCORD_FAULTS):  # An old board left standing does no harm.
                if round_.private:
                    await self._replace_private(interaction, round_, message_id)
                elif message_id != round_.message_id:
                    await game.set_board(round_.id, message_id)
                    if round_.message_id:
                        await self._message(round_, round_.message_id).delete()

    async def mark_expired(self, round_: Round) -> None:
        """A private board cannot be edited by now; it shows the end when it is next pressed."""
        if round_.private or not round_.message_id:
            return
        async with self._one_expiry_at_a_time, self._locks[round_.id]:
            screen = await self._screen(round_, False, pictured=False)
            try:
                await self._message(round_, round_.message_id).edit(
                    **screen.arguments(editing=True)
                )
            except DISCORD_FAULTS as fault:
                _log.info("The board of expired round %d was not updated: %s", round_.id, fault)

    async def _screen(
        self, round_: Round, contrast: bool, pictured: bool, note: str = ""
    ) -> Screen:
        picture = None
        if pictured:
            data = await self._bot.services.workers.light(lambda: board_png(round_, contrast))
            picture = Attachment("board.png", data, alt_text(round_))
        text = round_text(round_, contrast, pictured=pictured, note=note)
        return Screen(text, [self._controls(round_)], picture)

    def _message(self, round_: Round, message_id: int) -> discord.PartialMessage:
        return self._bot.get_partial_messageable(round_.channel_id).get_partial_message(message_id)

    async def _replace_private(
        self, interaction: Interaction, round_: Round, message_id: int
    ) -> None:
        previous = self._private.pop(round_.id, None)
        if round_.is_open:
            self._private[round_.id] = interaction.followup, message_id
            if len(self._private) > _PRIVATE_BOARDS_REMEMBERED:
                self._private.popitem(last=False)
        if previous and previous[1] != message_id:
            await previous[0].delete_message(previous[1])
