"""The commands."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.app import Winnow
from bot.core.preferences import MemberSettings, ServerSettings
from bot.core.time_zones import zones_like
from bot.privacy.service import Erasing
from bot.scores.periods import PERIODS
from bot.scores.sources import SOURCES
from bot.scores.stats_service import Query, Stats
from cogs.shared.interactions import Interaction, caller, show, will_send, with_error_replies
from cogs.shared.options import LIST_LABELS, choices
from cogs.shared.reviews import ReviewActions
from cogs.stats import settings
from cogs.stats.access import is_manager, require_manager
from cogs.stats.leaderboard import LeaderboardActions
from cogs.stats.members import names_of
from cogs.stats.receipts import receipt
from cogs.stats.recording import Findings, Readers
from cogs.stats.settings import SettingsActions

# Rounds with several boards are left to the menu, which offers only those that were played.
_SOURCE_CHOICES = {name: s.title for name, s in SOURCES.items() if name == s.stored_as}


async def _suggest_zones(interaction: Interaction, text: str) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=place.label, value=place.zone) for place in zones_like(text)]


class StatsCommands(commands.Cog, name="Stats"):
    def __init__(
        self,
        bot: Winnow,
        member_settings: MemberSettings,
        server_settings: ServerSettings,
        stats: Stats,
        erasing: Erasing,
        readers: Readers,
        review_actions: ReviewActions,
        leaderboard_actions: LeaderboardActions,
        settings_actions: SettingsActions,
    ) -> None:
        self._bot = bot
        self._member_settings = member_settings
        self._server_settings = server_settings
        self._stats = stats
        self._erasing = erasing
        self._readers = readers
        self._review_actions = review_actions
        self._leaderboard_actions = leaderboard_actions
        self._settings_actions = settings_actions
        # discord.py cannot make a message command of a method by decorator.
        self.menu = app_commands.ContextMenu(name="Record Wordle score", callback=self.record)
        app_commands.guild_only(self.menu)

    async def cog_load(self) -> None:
        self._bot.tree.add_command(self.menu)

    async def cog_unload(self) -> None:
        self._bot.tree.remove_command(self.menu.name, type=self.menu.type)

    @app_commands.command(description="The server's leaderboard, or a player's card")
    @app_commands.describe(
        user="Whose card to show",
        period="Which days",
        source="Which game",
        day="One past day: a date, a weekday or a puzzle's number",
    )
    @app_commands.choices(
        period=choices({key: title for key, (title, _) in PERIODS.items()}),
        source=choices(_SOURCE_CHOICES),
    )
    @with_error_replies
    async def stats(
        self,
        interaction: Interaction,
        user: discord.User | None = None,
        period: str = "30-days",
        source: str | None = None,
        day: str | None = None,
    ) -> None:
        await self._leaderboard_actions.open_stats(interaction, user, Query(period, source), day)

    @app_commands.command(description="Record your Wordle, Connections or other daily game")
    @app_commands.describe(result="Tap Share in the game, then paste it here")
    @with_error_replies
    async def submit(self, interaction: Interaction, result: str) -> None:
        who = caller(interaction)
        reader = await self._readers.of(who.guild_id)
        shares, faults = reader.read(result, discord.utils.utcnow())
        if not shares and len(faults) == 1:
            raise faults[0]
        will_send(interaction)
        was_out, recorded = await self._erasing.is_opted_out(who.id), []
        if shares:
            recorded = await reader.recording.shares(
                who.guild_id, who.player, shares, other_names=names_of(interaction.user)
            )
        await self._show_outcome(interaction, Findings(recorded, faults), was_out)

    @with_error_replies
    async def record(self, interaction: Interaction, message: discord.Message) -> None:
        will_send(interaction)
        who = caller(interaction)
        was_out = await self._erasing.is_opted_out(who.id)
        reader = await self._readers.of(who.guild_id, who.id, is_manager=is_manager(interaction))
        await self._show_outcome(interaction, await reader.record(message), was_out)

    @app_commands.command(name="settings", description="Your colours, defaults, reminder and data")
    # Wherever any command can store data, as this is the way to export and delete it.
    @app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    @app_commands.allowed_installs(guilds=True, users=True)
    @app_commands.describe(
        palette="The colours of your tiles",
        word_list="The list that /assist starts with",
        hard="Hard mode by default, in /assist and your private rounds",
        timezone="Managers: when this server's day starts. Type a city",
    )
    @app_commands.rename(word_list="list")
    @app_commands.choices(palette=choices(settings.PALETTES), word_list=choices(LIST_LABELS))
    @app_commands.autocomplete(timezone=_suggest_zones)
    @with_error_replies
    async def change_settings(
        self,
        interaction: Interaction,
        palette: str | None = None,
        word_list: str | None = None,
        hard: bool | None = None,
        timezone: str | None = None,
    ) -> None:
        will_send(interaction)
        if timezone is not None:
            await self._server_settings.set_time_zone(require_manager(interaction), timezone)
        contrast = None if palette is None else palette == settings.HIGH_CONTRAST
        given = {"high_contrast": contrast, "word_list": word_list, "hard": hard}
        if changes := {key: value for key, value in given.items() if value is not None}:
            await self._member_settings.change(interaction.user.id, **changes)
        await show(interaction, await self._settings_actions.screen(interaction))

    async def _show_outcome(
        self, interaction: Interaction, outcome: Findings, was_out: bool
    ) -> None:
        """`was_out` is whether the user had deleted their data, and had not opted in."""
        opted_in = was_out and not await self._erasing.is_opted_out(interaction.user.id)
        await show(interaction, await receipt(self._stats, interaction, outcome, opted_in=opted_in))
        own = [it for it in outcome.recorded if it.player.id == interaction.user.id]
        await self._review_actions.review_worded(own)
