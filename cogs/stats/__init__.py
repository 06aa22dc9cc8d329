"""/stats, /submit, /settings, and the recording of scores from messages."""

from bot.app import Winnow
from bot.posts.schedule import DAILY_POST, REMINDER
from cogs.shared import actions
from cogs.shared.reviews import ReviewActions
from cogs.stats.catching_up import CatchUp
from cogs.stats.commands import StatsCommands
from cogs.stats.corrections import CorrectionActions
from cogs.stats.courier import DiscordCourier
from cogs.stats.importing import Importer
from cogs.stats.leaderboard import LeaderboardActions
from cogs.stats.listening import Listener
from cogs.stats.members import MemberLookup
from cogs.stats.names import NameActions
from cogs.stats.posts import PostActions
from cogs.stats.recording import Readers
from cogs.stats.server_settings import ServerActions
from cogs.stats.server_state import ServerStates
from cogs.stats.setting_up import SetUpActions, Welcomer
from cogs.stats.settings import SettingsActions
from cogs.stats.sheets import SheetActions


async def setup(bot: Winnow) -> None:
    """Build the cog's parts, and hand each what it uses."""
    services = bot.services
    member_settings, server_settings = services.member_settings, services.server_settings
    schedules, recording, recaps = services.schedules, services.recording, services.recaps

    lookup = MemberLookup(bot, services.members)
    states = ServerStates(bot, server_settings, schedules)
    readers = Readers(server_settings, recording, recaps, schedules, lookup)
    reviews = ReviewActions(services.games, services.reviews, services.rounds, services.coach)
    leaderboards = LeaderboardActions(
        services.workers,
        member_settings,
        states,
        services.stats,
        services.rival,
        services.coach,
        lookup,
    )
    settings = SettingsActions(
        member_settings, schedules, states, services.exports, services.erasing
    )
    actions.register(
        bot,
        reviews,
        leaderboards,
        settings,
        CorrectionActions(services.corrections, lookup),
        Importer(lookup, readers),
        NameActions(recaps),
        PostActions(schedules, server_settings, services.posts),
        ServerActions(server_settings, states),
        SetUpActions(server_settings, schedules, services.posts, states),
        SheetActions(services.sheets, lookup),
    )

    courier = DiscordCourier(bot, services.posts, services.reminders, lookup)
    for kind in (DAILY_POST, REMINDER):
        schedules.deliver_by(kind, courier)
    listener = Listener(bot, server_settings, recording, recaps, readers, lookup, reviews)
    listener.watch()
    CatchUp(bot, services.timers, server_settings, readers, listener).watch()
    Welcomer(bot, server_settings, states).watch(services.timers)

    await bot.add_cog(
        StatsCommands(
            bot,
            member_settings,
            server_settings,
            services.stats,
            services.erasing,
            readers,
            reviews,
            leaderboards,
            settings,
        )
    )
