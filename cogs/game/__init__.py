"""/play and /guess."""

from bot.app import Winnow
from cogs.game.announcements import Announcements
from cogs.game.boards import LiveBoards
from cogs.game.channels import DeletedChannels
from cogs.game.chat import ChatGuesses
from cogs.game.commands import GameCommands
from cogs.game.contests import ContestActions
from cogs.game.rounds import RoundActions
from cogs.game.routing import GuessRouter
from cogs.shared import actions
from cogs.shared.reviews import ReviewActions


async def setup(bot: Winnow) -> None:
    """Build the cog's parts, and hand each what it uses."""
    services = bot.services
    review_actions = ReviewActions(
        services.games, services.reviews, services.rounds, services.coach
    )
    live = LiveBoards(bot, services.workers, services.rounds, services.contests)
    deleted_channels = DeletedChannels(bot, services.timers, services.rounds)
    announcements = Announcements(
        bot, services.timers, services.rounds, services.contests, live, deleted_channels
    )
    round_actions = RoundActions(
        services.games, services.rounds, services.starts, review_actions, live, announcements
    )
    contest_actions = ContestActions(
        services.games, services.rounds, services.contests, live, announcements
    )
    router = GuessRouter(services.rounds, services.contests, live, announcements, round_actions)
    chat = ChatGuesses(bot, services.rounds, live, router)
    cog = GameCommands(services.games, round_actions, contest_actions, router, chat)

    actions.register(bot, review_actions, round_actions, contest_actions, router, chat)
    announcements.watch()
    await deleted_channels.watch()
    await bot.add_cog(cog)
