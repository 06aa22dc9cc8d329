"""Answer an interaction in one call to Discord, or in two if the work is slow.

Discord allows three seconds for the first response. That can be the answer itself, or a deferral
that buys 15 minutes and shows "thinking". A handler first says where its answer will go, because a
deferral fixes that, and then does its work. If it has not answered half a second after the
interaction arrived, a timer defers. The player ends up with the same messages either way.
"""

import asyncio
import contextlib
import enum
from collections.abc import Awaitable
from functools import partial
from typing import Any, Protocol

import aiohttp
import discord

# What a call to Discord raises when it is refused or never arrives.
DISCORD_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
DEFER_AFTER = 0.5  # Seconds.
_LARGEST_DIRECT_UPLOAD = 250_000  # Bytes. A larger one might outlast the three seconds.
_ALREADY_ACKNOWLEDGED = 40060  # Discord's code for a second first response.


class Message(Protocol):
    @property
    def upload_size(self) -> int:
        """In bytes."""

    def arguments(self, *, editing: bool) -> dict[str, Any]:
        """For discord.py's calls that send a message, or that edit one."""


class Place(enum.Enum):
    """Where an answer goes."""

    PRESSED = enum.auto()  # In place of the message whose button, menu or form was used.
    PRIVATE = enum.auto()  # In a new message that only the player sees.
    PUBLIC = enum.auto()  # In a new message that the channel sees.


class Responder:
    """Makes all the responses to one interaction."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._due = asyncio.get_running_loop().time() + DEFER_AFTER
        self._timer: asyncio.TimerHandle | None = None
        self._deferring: asyncio.Task[None] | None = None
        self.place: Place | None = None  # As the handler has announced.
        # What Discord calls the original response, which the first response fixes.
        self._original: Place | None = None
        self._is_thinking = False  # Whether that is still a placeholder.

    @staticmethod
    def of(interaction: discord.Interaction) -> "Responder":
        if Responder not in interaction.extras:
            interaction.extras[Responder] = Responder(interaction)
        responder: Responder = interaction.extras[Responder]
        return responder

    def expect(self, place: Place) -> None:
        """Announce where `show` will put the answer, and start the timer. The first call counts."""
        if self.place is None and self._original is None:
            self.place = place
            self._timer = asyncio.get_running_loop().call_at(self._due, self._defer_late)

    async def show(self, message: Message, *, private: bool = True) -> int:
        """Put the answer in its place, over any that was shown before. Returns its id."""
        interaction, place = self._interaction, self._place_or(private)
        await self._prepare_for(message)
        if self._original is None:
            return await self._answer(message, place)
        if self._original is not place:
            if place is Place.PRESSED:
                raise RuntimeError("To change the pressed message, call `show` before `send`.")
            return await self.send(message, private=place is Place.PRIVATE)
        edited = await interaction.edit_original_response(**message.arguments(editing=True))
        self._is_thinking = False
        return edited.id

    async def send(self, message: Message, *, private: bool = True) -> int:
        """Answer with a new message, which takes the place of "thinking". Returns its id."""
        interaction, place = self._interaction, Place.PRIVATE if private else Place.PUBLIC
        await self._prepare_for(message)
        if self._original is None:
            return await self._answer(message, place)
        if self._is_thinking and self._original is place:
            edited = await interaction.edit_original_response(**message.arguments(editing=True))
            self._is_thinking = False
            return edited.id
        # A placeholder that is seen by the wrong people is filled first, or Discord would put the
        # message in its place.
        if in_the_way := self._is_thinking:
            await interaction.edit_original_response(content="…")
        arguments = message.arguments(editing=False)
        sent = await interaction.followup.send(**arguments, ephemeral=private, wait=True)
        if in_the_way:
            self._is_thinking = False
            with contextlib.suppress(*DISCORD_ERRORS):
                await interaction.delete_original_response()
        return int(sent.id)

    async def edit(self, message_id: int, message: Message) -> None:
        """Change a message that `show` or `send` made, within 15 minutes of the interaction."""
        await self._interaction.followup.edit_message(message_id, **message.arguments(editing=True))

    async def open_form(self, form: discord.ui.Modal) -> None:
        """Only a first response can do that, so its handler must not call `expect`."""
        await self._stop_timer()
        await self._interaction.response.send_modal(form)
        self._original = Place.PRESSED

    async def defer(self) -> None:
        """Defer at once, unless there has been a response. The pressed message stays in reach."""
        await self._stop_timer()
        if self._original is None:
            await self._defer(self._place_or(private=True))

    async def reset_menu(self) -> None:
        """If a menu was used, redraw it. Until then Discord will not send the same choice again."""
        interaction, pressed = self._interaction, self._interaction.message
        if pressed is None or "values" not in (interaction.data or {}):
            return
        kind = discord.ui.LayoutView if pressed.flags.components_v2 else discord.ui.View
        view = kind.from_message(pressed, timeout=None)
        view.stop()  # Choices reach their handlers by id, so discord.py need not keep the view.
        await self._stop_timer()
        if self._original is None:
            await self._respond(interaction.response.edit_message(view=view), Place.PRESSED)
        elif interaction.response.type is discord.InteractionResponseType.deferred_message_update:
            await interaction.edit_original_response(view=view)

    async def finish(self) -> None:
        """After the handler: if it had nothing to say, leave no "thinking" and no failure."""
        await self._stop_timer()
        with contextlib.suppress(*DISCORD_ERRORS):
            if self._original is None and self.place:
                await self._defer(Place.PRESSED if self._interaction.message else Place.PRIVATE)
            if self._is_thinking:
                self._is_thinking = False
                await self._interaction.delete_original_response()

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _place_or(self, private: bool) -> Place:
        if place := self.place or self._original:
            return place
        if self._interaction.message:
            return Place.PRESSED
        return Place.PRIVATE if private else Place.PUBLIC

    async def _prepare_for(self, message: Message) -> None:
        await (self.defer() if message.upload_size > _LARGEST_DIRECT_UPLOAD else self._stop_timer())

    async def _stop_timer(self) -> None:
        """Before any response, so that a deferral never races with it."""
        self.close()
        if self._deferring:
            await self._deferring

    def _defer_late(self) -> None:
        async def defer() -> None:
            # If Discord refuses, the answer is tried as the first response.
            with contextlib.suppress(*DISCORD_ERRORS):
                await self._defer(self._place_or(private=True))

        self._deferring = asyncio.create_task(defer())

    async def _defer(self, place: Place) -> None:
        """It has a second try, as without it the player sees "This interaction failed"."""
        thinking, private = place is not Place.PRESSED, place is Place.PRIVATE
        call = partial(self._interaction.response.defer, ephemeral=private, thinking=thinking)
        try:
            await self._respond(call(), place)
        except DISCORD_ERRORS:
            await self._respond(call(), place)
        self._is_thinking = thinking

    async def _answer(self, message: Message, place: Place) -> int:
        """Make `message` the first response. Returns its id."""
        interaction = self._interaction
        if place is Place.PRESSED and interaction.message:
            edit = interaction.response.edit_message(**message.arguments(editing=True))
            await self._respond(edit, place)
            return interaction.message.id
        arguments = message.arguments(editing=False)
        send = interaction.response.send_message(**arguments, ephemeral=place is Place.PRIVATE)
        response = await self._respond(send, place)
        return (response and response.message_id) or (await interaction.original_response()).id

    async def _respond(
        self, call: Awaitable[discord.InteractionCallbackResponse[Any] | None], place: Place
    ) -> discord.InteractionCallbackResponse[Any] | None:
        response = None
        try:
            response = await call
        except discord.HTTPException as error:
            # discord.py repeats a call whose reply was lost, and so learns that it had arrived.
            if error.code != _ALREADY_ACKNOWLEDGED:
                raise
        self._original = place
        return response
