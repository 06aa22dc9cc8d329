"""The bot: wiring, intents, the one error handler, start and stop."""

from bot.app.client import COGS, Winnow, create_bot
from bot.app.serving import serve

__all__ = ["COGS", "Winnow", "create_bot", "serve"]
