"""The one error handler."""

import contextlib
import logging
from typing import Any, NamedTuple

import discord
from discord import app_commands

from bot.app.mentions import with_mentions
from bot.app.replies import DISCORD_ERRORS, Responder
from bot.core.request_context import RequestContext
from bot.core.text import escape
from bot.errors import NAMED, BusyError, HostError

_log = logging.getLogger(__name__)


class _Notice(NamedTuple):
    text: str
    upload_size: int = 0

    def arguments(self, *, editing: bool) -> dict[str, Any]:
        return {"content": with_mentions(self.text)}


def explain(error: BaseException, saved: bool) -> str:
    """What went wrong, and what became of the player's request. Also logs what the host needs."""
    if isinstance(error, DISCORD_ERRORS):
        _log.warning("A call to Discord failed: %s", error)
        cause, next_step = "Discord did not take my reply.", "Please try again."
    elif isinstance(error, HostError):
        _log.error("%s", error)
        cause, next_step = str(error), "Please tell whoever hosts the bot."
    elif not isinstance(error, NAMED):
        _log.error("Unexpected error in an interaction.", exc_info=error)
        cause, next_step = "Something went wrong on my side, and it has been logged.", "Try again."
    elif isinstance(error, BusyError) and saved:
        cause, next_step = "I was too busy to finish that.", ""
    else:
        return str(error)
    if saved:
        return f"{cause} What I had done by then is saved, so check before you repeat it."
    return f"{cause} Nothing was changed. {next_step}"


async def report(interaction: discord.Interaction, error: BaseException) -> None:
    """A named error is explained; any other is logged and admitted."""
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    request: RequestContext | None = interaction.extras.get(RequestContext)
    notice = _Notice(f"⚠️ {escape(explain(error, saved=bool(request and request.saved))[:800])}")
    responder = Responder.of(interaction)
    # An interaction that has expired cannot be answered at all.
    with contextlib.suppress(*DISCORD_ERRORS):
        await responder.reset_menu()
    for _ in range(2):  # This may be the only answer that the player gets, so it has a second try.
        with contextlib.suppress(*DISCORD_ERRORS):
            await responder.send(notice)
            return
