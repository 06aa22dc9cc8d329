"""/assist, /review and /help."""

from bot.app import Winnow
from cogs.assist.commands import Assist
from cogs.shared import actions


async def setup(bot: Winnow) -> None:
    actions.install(bot)
    await bot.add_cog(Assist())
