"""Buttons, menus and forms that hold no state, so that they survive a restart.

Each carries an id of the form `winnow:<action>:<number>:<number>...`, which names an
`Action` and its arguments. Those ids live on in old messages, so rename an action when the
meaning of its numbers changes. An id that is not known is answered with the command to run.

To add one, name it in the cog's `ids.py`, and mark a method as its handler:

    undo = Action[int]("assist-undo")

    @ids.undo.handler
    async def undo(self, interaction: Interaction, puzzle_id: int) -> None: ...

`ids.undo(7).button("Undo")` is then a button that runs it.
"""

import contextlib
import inspect
import re
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, cast

import discord

from bot.app import Winnow
from bot.app.replies import Responder
from bot.errors import WinnowError
from cogs.shared.interactions import Interaction, Item

_P = ParamSpec("_P")
_Owner = TypeVar("_Owner")
_Handler = Callable[Concatenate[_Owner, Interaction, _P], Awaitable[None]]
_HANDLES = "handles_action"  # The attribute in which a handler carries its action's name.
# An id: "winnow:assist-tile:7:2:0"
_ID = re.compile(r"winnow:(?P<name>[a-z-]+)(?P<numbers>(?::\d{1,19})*)")

Style = discord.ButtonStyle
Button = discord.ui.Button[Any]
MENU_LIMIT = 25  # Discord's own, on a menu's options.
MORE_MENU = "winnow:more"  # The id of a menu whose options' values are the ids of actions.
# What to do instead of pressing a button that is not known, by the first word of its action's name.
_WAYS_BACK = {
    "assist": "/assist or /hint brings back your puzzle.",
    "review": "/review rates your game again.",
    "round": "/play brings back your round.",
    "contest": "/play brings back a race, or starts a challenge.",
    "stats": "/stats brings back the leaderboard.",
    "list": "/lists brings back your word lists.",
}


class Target:
    """An action with its arguments, ready to be put behind a control."""

    def __init__(self, custom_id: str) -> None:
        self.custom_id = custom_id

    def button(
        self,
        label: str,
        style: Style = Style.secondary,
        *,
        emoji: str | None = None,
        disabled: bool = False,
    ) -> Button:
        return discord.ui.Button(
            label=label, style=style, emoji=emoji, disabled=disabled, custom_id=self.custom_id
        )

    def menu(
        self, labels: Mapping[str, str], current: str | None = None, prompt: str | None = None
    ) -> Item:
        """`labels` maps each value to what is shown for it."""
        options = [
            discord.SelectOption(label=label, value=value, default=value == current)
            for value, label in labels.items()
        ]
        return discord.ui.Select(options=options, placeholder=prompt, custom_id=self.custom_id)

    def member_menu(self, prompt: str) -> Item:
        return discord.ui.UserSelect(placeholder=prompt, custom_id=self.custom_id)

    async def ask(self, interaction: Interaction, title: str, *fields: Item) -> None:
        """Open a form. `cogs.shared.forms` makes its fields, and reads them in the action."""
        # A phone refills a form from its cache if it has seen the id before, so each gets its own.
        form = discord.ui.Modal(title=title, custom_id=f"{self.custom_id}#{interaction.id}")
        for field in fields:
            form.add_item(field)
        form.stop()  # `_on_interaction` takes the answer, so discord.py need not keep the form.
        await Responder.of(interaction).open_form(form)


class Action(Generic[_P]):
    """A name, and the numbers that it takes. Calling it with them gives a `Target`."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __call__(self, *numbers: _P.args, **_: _P.kwargs) -> Target:
        return Target(":".join(["winnow", self.name, *map(str, numbers)]))

    def handler(self, method: _Handler[_Owner, _P]) -> _Handler[_Owner, _P]:
        """Mark the method that this action runs. Its object must be given to `register`."""
        setattr(method, _HANDLES, self.name)
        return method


def picked(interaction: Interaction) -> list[str]:
    """The values chosen in a menu."""
    return list(cast("dict[str, Any]", interaction.data).get("values", []))


def _handler_for(bot: Winnow, name: str, numbers: list[int]) -> Callable[..., Awaitable[None]]:
    with contextlib.suppress(KeyError, TypeError):  # No such action, or not with those numbers.
        inspect.signature(bot.actions[name]).bind("interaction", *numbers)
        return bot.actions[name]
    way_back = _WAYS_BACK.get(name.partition("-")[0], "/settings and /stats have the new ones.")
    raise WinnowError(f"That button is from an earlier version of Winnow. {way_back}")


async def _dispatch(interaction: Interaction, custom_id: str) -> None:
    if not (found := _ID.fullmatch(custom_id)):
        return
    bot = interaction.client
    try:
        async with bot.handling(interaction):
            bot.admit()
            numbers = list(map(int, found["numbers"].split(":")[1:]))
            await _handler_for(bot, found["name"], numbers)(interaction, *numbers)
    except Exception as error:  # discord.py would log it and leave the player waiting.
        await bot.report(interaction, error)


async def _on_interaction(interaction: Interaction) -> None:
    """discord.py's `DynamicItem` would drop a press on a button that an edit has just removed."""
    custom_id = cast("dict[str, Any]", interaction.data or {}).get("custom_id", "")
    if custom_id == MORE_MENU:
        (custom_id,) = picked(interaction)
    await _dispatch(interaction, custom_id.partition("#")[0])


def register(bot: Winnow, *owners: object) -> None:
    """From now on, each action runs the method of `owners` that is marked as its handler."""
    for owner in owners:
        for _, method in inspect.getmembers(owner, inspect.ismethod):
            if name := getattr(method, _HANDLES, None):
                bot.actions[name] = method
    # Every cog calls this, and one listener serves them all.
    bot.remove_listener(_on_interaction, "on_interaction")
    bot.add_listener(_on_interaction, "on_interaction")
