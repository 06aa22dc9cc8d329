"""/assist, /hint, /review, /lists and /help."""

from bot.app import Winnow
from cogs.assist.board import BoardActions
from cogs.assist.commands import Assist
from cogs.assist.help import MentionHelp
from cogs.assist.lists import ListActions
from cogs.assist.showing import Presenter
from cogs.shared import actions
from cogs.shared.reviews import ReviewActions
from cogs.shared.uploads import FileReceiver


async def setup(bot: Winnow) -> None:
    """Build the cog's parts, and hand each what it uses."""
    services = bot.services
    receiver = FileReceiver(services.workers)
    review_actions = ReviewActions(
        services.games, services.reviews, services.rounds, services.coach
    )
    presenter = Presenter(services.member_settings, services.rounds, services.helped)
    board_actions = BoardActions(services.puzzles, review_actions, presenter)
    list_actions = ListActions(services.workers, services.lists, receiver)
    cog = Assist(
        bot,
        services.games,
        services.puzzles,
        services.coach,
        receiver,
        review_actions,
        presenter,
        list_actions,
    )

    actions.register(bot, receiver, review_actions, board_actions, list_actions)
    bot.add_listener(MentionHelp(bot).on_message)
    await bot.add_cog(cog)
