"""Send, change and take away the messages of rounds: private ones, and the channel's."""

import contextlib
from collections.abc import Awaitable, Callable
from typing import NamedTuple

import discord
from cachetools import TTLCache

from bot.app import Winnow
from bot.app.replies import DISCORD_ERRORS, Place, Responder
from cogs.shared.interactions import Interaction, send, show
from cogs.shared.screens import Screen

_REMEMBERED = 1000
_TOKEN_SECONDS = 15 * 60
_UNKNOWN_INTERACTION = 10062

_REMEMBERED_OLD = 2000
_TOLD_SECONDS = 3600
_FORM_SECONDS, _REPLY_SECONDS = 180, 300  # How long a player may take over a form, and a reply.
_MOVED = Screen(text="-# This board has moved down.")


# Messages that only one player sees: their board, and the notes under it.
#
# Such a message can be changed only with the token of the interaction that made it, which lasts 15
# minutes. Those are kept here. A message whose token is gone stays until the player dismisses it.


class Sent(NamedTuple):
    webhook: discord.Webhook
    id: int

    async def delete(self) -> None:
        with contextlib.suppress(*DISCORD_ERRORS):  # An old message left does no harm.
            await self.webhook.delete_message(self.id)

    async def edit(self, screen: Screen) -> None:
        await self.webhook.edit_message(self.id, **screen.arguments(editing=True))


class PrivateMessages:
    def __init__(self) -> None:
        # Each by its round's id. A round's notes are by their player's id.
        self.boards: TTLCache[int, Sent] = TTLCache(_REMEMBERED, _TOKEN_SECONDS)
        self._notes: TTLCache[int, dict[int, Sent]] = TTLCache(_REMEMBERED, _TOKEN_SECONDS)

    async def note(
        self,
        interaction: Interaction,
        round_id: int,
        screen: Screen,
        *,
        in_place: bool = False,
    ) -> None:
        """It replaces the player's last note, so that the board stays in view."""
        message_id = await (show if in_place else send)(interaction, screen)
        await self.keep_note(interaction, round_id, message_id)

    async def keep_note(self, interaction: Interaction, round_id: int, message_id: int) -> None:
        new = Sent(interaction.followup, message_id)
        notes = self._notes[round_id] = self._notes.get(round_id, {})
        old, notes[interaction.user.id] = notes.get(interaction.user.id), new
        if old and old.id != new.id:
            await old.delete()

    async def clear_notes(self, round_id: int, user_id: int | None, *, but: int = 0) -> None:
        """One player's, or with None everyone's."""
        notes = self._notes.get(round_id, {})
        for sent in [notes.pop(owner) for owner in list(notes) if user_id in (None, owner)]:
            if sent.id != but:
                await sent.delete()


def is_hopeless(fault: Exception) -> bool:
    """Whether Discord no longer knows the interaction, so that no other answer would arrive."""
    return getattr(fault, "code", None) == _UNKNOWN_INTERACTION


def _pressed(interaction: Interaction) -> discord.Message | None:
    """The message that the answer would change, if it is not to be a new one."""
    is_new = Responder.of(interaction).place in (Place.PRIVATE, Place.PUBLIC)
    return None if is_new else interaction.message


def pressed_in_public(interaction: Interaction) -> int | None:
    """The id of the public message that the answer would change, if there is one."""
    pressed = _pressed(interaction)
    return pressed.id if pressed and not pressed.flags.ephemeral else None


def _pressed_in_private(interaction: Interaction) -> bool:
    pressed = _pressed(interaction)
    return pressed is not None and pressed.flags.ephemeral


async def delete_pressed(interaction: Interaction) -> None:
    await Responder.of(interaction).defer()
    await interaction.delete_original_response()


async def dismiss(interaction: Interaction) -> None:
    """Take away the message that was pressed, if it is private."""
    if _pressed_in_private(interaction):
        with contextlib.suppress(*DISCORD_ERRORS):
            await delete_pressed(interaction)


async def send_below(interaction: Interaction, screen: Screen, *, private: bool) -> int:
    """Answer at the bottom of the channel, in place of a private message that was pressed."""
    if _pressed_in_private(interaction):
        await Responder.of(interaction).defer()
    message_id = await send(interaction, screen, private=private)
    await dismiss(interaction)
    return message_id


def board_may_answer(interaction: Interaction) -> bool:
    """Whether a shared board can be the answer itself, which saves a call: see the note below."""
    is_guess = interaction.command is not None and interaction.command.name == "guess"
    return is_guess and interaction.client.intents.message_content


async def answer_first(interaction: Interaction, text: str) -> None:
    """Answer a command before a post to the channel, which then comes below the answer.

    Discord demands an answer, and a short one takes a call less than one that is deleted again.
    """
    if interaction.message or board_may_answer(interaction) or not may_post(interaction):
        return
    with contextlib.suppress(*DISCORD_ERRORS):  # The post matters more.
        await send(interaction, Screen(text=text))


async def finish(interaction: Interaction, is_waiting: bool, note: str) -> int:
    """After a post to the channel: leave the player `note` under it, or else nothing at all.

    Returns the note's id.
    """
    screen = Screen(text=f"-# {note}")
    if not is_waiting:
        return await send(interaction, screen) if note else 0
    if note:
        return await send_below(interaction, screen, private=True)
    await dismiss(interaction)
    return 0


# Messages that the whole channel sees.
#
# They are ordinary messages, not answers to a command. An answer would show the command's options,
# which may be a secret, and without the Message Content intent Discord hides what is replied to
# one. So only with that intent does a board answer /guess, whose word it shows anyway.


def may_post(interaction: Interaction) -> bool:
    allowed = interaction.app_permissions
    in_thread = isinstance(interaction.channel, discord.Thread)
    may_send = allowed.send_messages_in_threads if in_thread else allowed.send_messages
    return allowed.view_channel and may_send


async def post_in_channel(
    bot: Winnow, channel_id: int, screen: Screen, nonce: str | None = None, pings: int = 0
) -> int:
    """For a few minutes Discord drops a second message with the same nonce.

    `pings` is the id of the one member whom a mention may notify.
    """
    arguments = screen.arguments(editing=False)
    arguments["nonce"] = nonce
    if pings:
        arguments["allowed_mentions"] = discord.AllowedMentions(users=[discord.Object(pings)])
    return int((await bot.get_partial_messageable(channel_id).send(**arguments)).id)


async def post_for(
    interaction: Interaction,
    screen: Screen,
    plain: Callable[[], Awaitable[Screen]] | None = None,
    *,
    may_answer: bool = False,
) -> tuple[int, bool]:
    """Returns the message's id, and whether the interaction has yet to be answered.

    Where the bot may not post, or Discord refuses, it comes as that answer. `plain` makes the
    screen for a second try, in case the picture was the trouble. `may_answer` is for a board.
    """
    bot, channel_id = interaction.client, interaction.channel_id or 0
    try:
        if may_answer and board_may_answer(interaction):
            return await send(interaction, screen, private=False), False
        if may_post(interaction):
            return await post_in_channel(bot, channel_id, screen), True
    except DISCORD_ERRORS as fault:
        if is_hopeless(fault):
            return await post_in_channel(bot, channel_id, screen), False
        screen = await plain() if plain else screen
    return await send_below(interaction, screen, private=False), False


async def edit_in_channel(bot: Winnow, channel_id: int, message_id: int, screen: Screen) -> None:
    message = bot.get_partial_messageable(channel_id).get_partial_message(message_id)
    await message.edit(**screen.arguments(editing=True))


class OldMessages:
    """Takes away a board once there is a newer one below it."""

    def __init__(self) -> None:
        # By its player's id, the message that each open form came from.
        self._forms: TTLCache[int, int] = TTLCache(_REMEMBERED_OLD, _FORM_SECONDS)
        # The rounds of refusals and of boards that have just gone, as each may get a reply.
        self.round_of: TTLCache[int, int] = TTLCache(_REMEMBERED_OLD, _REPLY_SECONDS)
        self._told: TTLCache[int, bool] = TTLCache(_REMEMBERED_OLD, _TOLD_SECONDS)

    def tell_once(self, user_id: int) -> bool:
        """Whether it is the first time in an hour that this player's reply was hidden."""
        is_new = user_id not in self._told
        self._told.setdefault(user_id, True)
        return is_new

    def form_opened(self, interaction: Interaction) -> None:
        if interaction.message:
            self._forms[interaction.user.id] = interaction.message.id

    def form_closed(self, user_id: int) -> None:
        """Discord never says that a form was cancelled, but any move by its player shows it."""
        self._forms.pop(user_id, None)

    async def retire(self, bot: Winnow, channel_id: int, message_id: int) -> None:
        message = bot.get_partial_messageable(channel_id).get_partial_message(message_id)
        with contextlib.suppress(*DISCORD_ERRORS):  # An old message left does no harm.
            if message_id in self._forms.values():
                # Discord refuses a form whose message has been deleted, so that waits.
                await message.delete(delay=_FORM_SECONDS)
                await edit_in_channel(bot, channel_id, message_id, _MOVED)
            else:
                await message.delete()
