"""Who is asking, and how to answer them."""

import functools
import io
from collections.abc import Callable, Coroutine
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

import discord

from bot.app import Winnow
from bot.app.replies import Message, Place, Responder
from bot.core.player import Caller, Player

Interaction = discord.Interaction[Winnow]
Item = discord.ui.Item[Any]

_P = ParamSpec("_P")
_Cog = TypeVar("_Cog")
_Command = Callable[Concatenate[_Cog, Interaction, _P], Coroutine[Any, Any, None]]


def caller(interaction: Interaction) -> Caller:
    player = Player(interaction.user.id, interaction.user.display_name)
    return Caller(player, interaction.guild_id or 0, interaction.channel_id or 0)


def with_error_replies(command: _Command[_Cog, _P]) -> _Command[_Cog, _P]:
    """Answer the player with the cause if the bot is too busy, or the command is refused."""

    @functools.wraps(command)
    async def run(
        cog: _Cog, interaction: Interaction, /, *args: _P.args, **kwargs: _P.kwargs
    ) -> None:
        async with interaction.client.handling(interaction):
            interaction.client.admit()
            await command(cog, interaction, *args, **kwargs)

    return run


class Attachment(NamedTuple):
    name: str
    data: bytes
    description: str | None = None  # For screen readers.

    def as_file(self) -> discord.File:
        return discord.File(io.BytesIO(self.data), self.name, description=self.description)


def will_send(interaction: Interaction, *, private: bool = True) -> None:
    """Before any work: `show` will make a new message. See `bot.app.replies`."""
    Responder.of(interaction).expect(Place.PRIVATE if private else Place.PUBLIC)


def will_edit(interaction: Interaction) -> None:
    """Before any work: `show` will replace the pressed message, or else make a private one."""
    Responder.of(interaction).expect(Place.PRESSED if interaction.message else Place.PRIVATE)


def will_answer_privately(interaction: Interaction) -> None:
    """Before any work: `show` will replace a private message that was pressed, or else make one."""
    is_private = interaction.message and interaction.message.flags.ephemeral
    Responder.of(interaction).expect(Place.PRESSED if is_private else Place.PRIVATE)


async def show(interaction: Interaction, screen: Message, *, private: bool = True) -> int:
    """Make `screen` the answer, in place of the pressed message if any. Returns its id."""
    return await Responder.of(interaction).show(screen, private=private)


async def send(interaction: Interaction, screen: Message, *, private: bool = True) -> int:
    """Answer with a new message. Returns its id."""
    return await Responder.of(interaction).send(screen, private=private)


async def reset_menu(interaction: Interaction) -> None:
    """Before a menu's choice is answered in a new message, so that it can be chosen again."""
    await Responder.of(interaction).reset_menu()


def may_attach(interaction: Interaction) -> bool:
    return interaction.guild_id is None or interaction.app_permissions.attach_files
