"""/stats, /submit, /settings, and the recording of scores from messages."""

from bot.app import Winnow
from cogs.shared import actions
from cogs.stats.commands import Stats


async def setup(bot: Winnow) -> None:
    actions.install(bot)
    await bot.add_cog(Stats(bot))
