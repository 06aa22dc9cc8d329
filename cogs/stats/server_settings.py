"""What a server's managers can set, and the way to all their tools."""

import discord

from bot.app.replies import DISCORD_ERRORS
from bot.core.preferences import ServerSettings
from bot.core.time_zones import zone_label
from bot.posts.schedule import DAILY_POST
from bot.scores.sources import GAMES_OFF
from cogs.shared.actions import MENU_LIMIT, Button, picked
from cogs.shared.interactions import Interaction, Item, show, will_answer_privately, will_edit
from cogs.shared.screens import Screen
from cogs.stats import ids, posts
from cogs.stats.access import require_manager
from cogs.stats.corrections import GAME_LABELS
from cogs.stats.importing import NEEDS_INTENT, READABLE
from cogs.stats.server_state import ServerState, ServerStates


async def _exists(interaction: Interaction, channel_id: int) -> bool:
    """An archived thread is not in the cache, so Discord is asked."""
    try:
        bot = interaction.client
        return bool(bot.get_channel(channel_id) or await bot.fetch_channel(channel_id))
    except DISCORD_ERRORS as error:
        return not isinstance(error, discord.NotFound)


def _tools(server: ServerState) -> list[Button]:
    """The options of the panel's menu."""
    history = [ids.import_pick().button("Import a channel")] if server.reads_chat else []
    return [
        ids.score_form(0, 0).button("Enter a score"),
        ids.scores_pick_player().button("Correct a score"),
        ids.scores_removed(0).button("Removed scores"),
        ids.names(0).button("Link names"),
        ids.server_games().button("Games to track"),
        *history,
        ids.sheet_form().button("Import a spreadsheet"),
        ids.sheet_export().button("Export scores"),
    ]


class ServerActions:
    def __init__(self, server_settings: ServerSettings, states: ServerStates) -> None:
        self._server_settings = server_settings
        self._states = states

    @ids.server.handler
    async def show_panel(self, interaction: Interaction) -> None:
        guild_id = require_manager(interaction)
        will_answer_privately(interaction)
        server, panel = await self._states.of(guild_id), []
        lines = [
            "## Server settings",
            f"Time zone: `{zone_label(server.zone)}`.",
            posts.status(DAILY_POST, server.daily),
        ]
        if server.reads_chat:
            tracked = [it for it in server.channels if await _exists(interaction, it)]
            channels = " ".join(f"<#{channel_id}>" for channel_id in tracked)
            where = f"{channels}, with any threads" if tracked else "no channel yet"
            lines.append(f"Shares are recorded in: {where}.")
            tracking: Item = discord.ui.ChannelSelect(
                custom_id=ids.server_track().custom_id,
                placeholder="Channels to record shares in",
                channel_types=READABLE,
                min_values=0,
                max_values=MENU_LIMIT,
                default_values=[discord.Object(channel_id) for channel_id in tracked],
            )
            panel.append([tracking])
        else:
            lines.append(NEEDS_INTENT)
        if off := await self._server_settings.value(guild_id, GAMES_OFF):
            lines.append(
                f"Switched off: {', '.join(it for key, it in GAME_LABELS.items() if key in off)}."
            )
        buttons = [ids.set_up().button("Set up"), posts.way_in(DAILY_POST, server.daily)]
        await show(
            interaction,
            Screen(text="\n".join(lines), panel=panel, buttons=buttons, more=_tools(server)),
        )

    @ids.server_track.handler
    async def track(self, interaction: Interaction) -> None:
        guild_id, channel_ids = require_manager(interaction), map(int, picked(interaction))
        will_edit(interaction)
        await self._server_settings.track(guild_id, channel_ids)
        await self.show_panel(interaction)

    @ids.server_games.handler
    async def games(self, interaction: Interaction) -> None:
        off = await self._server_settings.value(require_manager(interaction), GAMES_OFF)
        will_edit(interaction)
        options = [
            discord.SelectOption(label=it, value=key, default=key not in off)
            for key, it in GAME_LABELS.items()
        ]
        menu: Item = discord.ui.Select(
            custom_id=ids.server_games_picked().custom_id,
            options=options,
            min_values=0,
            max_values=len(options),
        )
        text = "### Games to track\nOne that is off is not recorded or shown. Its scores stay."
        await show(
            interaction, Screen(text=text, panel=[[menu]], buttons=[ids.server().button("Back")])
        )

    @ids.server_games_picked.handler
    async def set_games(self, interaction: Interaction) -> None:
        guild_id, off = (
            require_manager(interaction),
            frozenset(GAME_LABELS).difference(picked(interaction)),
        )
        will_edit(interaction)
        await self._server_settings.change(guild_id, GAMES_OFF, off)
        await self.show_panel(interaction)
