"""Welcome a server once, and set it up with one form: its channel, time zone and daily post."""

import contextlib
import logging
from dataclasses import replace
from datetime import timedelta
from zoneinfo import ZoneInfo

import discord

from bot.app import Winnow
from bot.app.replies import DISCORD_ERRORS
from bot.core.preferences import ServerSettings
from bot.core.server_setting import ServerSetting
from bot.core.time_zones import WhichZoneError, find_zone, zone_label
from bot.core.timers import Timer, Timers
from bot.errors import WinnowError
from bot.posts.digest_service import Posts
from bot.posts.schedule import DAILY_POST, Schedule
from bot.posts.service import Schedules
from cogs.shared.actions import MENU_LIMIT, picked
from cogs.shared.forms import channel_field, menu_field, typed
from cogs.shared.interactions import Interaction, show, will_answer_privately
from cogs.shared.posting import own_permissions
from cogs.shared.screens import Screen, refusal
from cogs.stats import ids, posts
from cogs.stats.access import require_manager
from cogs.stats.importing import NEEDS_INTENT
from cogs.stats.server_state import IS_SET_UP, ServerState, ServerStates

WELCOME = "welcome"  # A kind of timer, for the servers that were joined while the bot was off.
WELCOMED = ServerSetting("welcomed", 0)  # When the bot joined, the last time that it was welcomed.
_NEW_FOR = timedelta(days=7)
_NO_POST = 24  # In place of an hour.
_WELCOME = """\
### 👋 I'm Winnow, for Wordle and other daily games
I keep this server's scores, rank them fairly, and coach from them.
A manager sets that up with one form. Until then I post nothing else.
Anyone can try /play, /assist or /help now."""

_log = logging.getLogger(__name__)


class Welcomer:
    def __init__(self, bot: Winnow, server_settings: ServerSettings, states: ServerStates) -> None:
        self._bot = bot
        self._server_settings = server_settings
        self._states = states

    def watch(self, timers: Timers) -> None:
        self._bot.add_listener(self.on_guild_join)
        timers.handle(WELCOME, self._welcome_all)
        timers.want(WELCOME)

    async def _welcome_all(self, timer: Timer) -> None:
        for guild in self._bot.guilds:
            await self._welcome(guild)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        try:
            await self._welcome(guild)
        except WinnowError as error:
            _log.warning("A new server will be welcomed at the next start: %s", error)

    async def _welcome(self, guild: discord.Guild) -> None:
        joined = guild.me.joined_at if guild.me else None
        if joined is None or discord.utils.utcnow() - joined > _NEW_FOR:
            return
        if await self._server_settings.value(guild.id, WELCOMED) == int(joined.timestamp()):
            return
        await self._server_settings.change(guild.id, WELCOMED, int(joined.timestamp()))
        channels = [it for it in guild.text_channels if own_permissions(it).send_messages]
        if channels and not (await self._states.of(guild.id)).is_set_up:
            best = min(
                channels, key=lambda it: ("wordle" not in it.name, it != guild.system_channel)
            )
            screen = Screen(text=_WELCOME, buttons=[ids.set_up().button("Set up")])
            with contextlib.suppress(*DISCORD_ERRORS):  # /settings and /stats have the button too.
                await best.send(**screen.arguments(editing=False))


class SetUpActions:
    def __init__(
        self,
        server_settings: ServerSettings,
        schedules: Schedules,
        posts: Posts,
        states: ServerStates,
    ) -> None:
        self._server_settings = server_settings
        self._schedules = schedules
        self._posts = posts
        self._states = states

    @ids.set_up.handler
    async def ask(self, interaction: Interaction) -> None:
        server = await self._states.of(require_manager(interaction))
        hour = _NO_POST if server.is_set_up else posts.USUAL_HOUR[DAILY_POST]
        if server.daily and (server.daily.active or server.daily.fault):
            hour = server.daily.hour
        await self.ask_again(interaction, next(iter(server.channels), 0), hour)

    @ids.set_up_again.handler
    async def ask_again(self, interaction: Interaction, channel_id: int, hour: int) -> None:
        server = await self._states.of(require_manager(interaction))
        channel = interaction.client.get_channel(channel_id) or interaction.channel
        hours = {str(_NO_POST): "No daily post"} | {
            key: f"At {at}" for key, at in posts.HOURS.items()
        }
        await ids.set_up_done().ask(
            interaction,
            "Set up Winnow",
            channel_field("The channel where you share scores", "channel", channel),
            posts.zone_field("Your time zone, or a large city", server.zone),
            menu_field("A daily post of yesterday's results", "hour", hours, str(hour)),
        )

    @ids.set_up_done.handler
    async def form_sent(self, interaction: Interaction) -> None:
        channel_id, hour = int(typed(interaction, "channel")), int(typed(interaction, "hour"))
        await self._set_up(interaction, channel_id, hour, typed(interaction, "zone"))

    @ids.set_up_zone.handler
    async def zone_picked(self, interaction: Interaction, channel_id: int, hour: int) -> None:
        await self._set_up(interaction, channel_id, hour, picked(interaction)[0])

    async def _set_up(
        self, interaction: Interaction, channel_id: int, hour: int, typed_zone: str
    ) -> None:
        guild_id = require_manager(interaction)
        will_answer_privately(interaction)
        server = await self._states.of(guild_id)
        post_in = _channel_for_post(server, channel_id)
        try:
            posts_there = hour != _NO_POST and post_in == channel_id
            _check_channel(interaction.client, channel_id, posts_there=posts_there)
            find_zone(typed_zone)
        except WinnowError as error:
            await show(interaction, _refusal(error, channel_id, hour))
            return
        zone = await self._server_settings.set_time_zone(guild_id, typed_zone)
        others = server.channels if len(server.channels) > 1 else []  # The form shows only one.
        await self._server_settings.track(guild_id, {channel_id, *others})
        await self._server_settings.change(guild_id, IS_SET_UP, True)
        daily = None
        if hour == _NO_POST:
            await self._schedules.switch_off(DAILY_POST, guild_id)
        else:
            wanted = Schedule(DAILY_POST, guild_id, post_in, hour, zone)
            daily = await self._schedules.switch_on(wanted, interaction.user.id)
        clock = discord.utils.utcnow().astimezone(ZoneInfo(zone))
        recorded = f"Scores shared in <#{channel_id}> are recorded from now on."
        lines = [
            "### ✅ Winnow is set up",
            recorded if server.reads_chat else NEEDS_INTENT,
            f"Time zone: `{zone_label(zone)}`, where it is {clock:%H:%M}.",
            posts.status(DAILY_POST, daily),
        ]
        panel, buttons = (
            [await posts.preview(self._posts, daily)] if daily else [],
            [ids.set_up().button("Change")],
        )
        if server.reads_chat:
            panel.append(f"**Shall I import the scores that are already in <#{channel_id}>?**")
            buttons.insert(0, ids.import_history(channel_id).button("Import history"))
        screen = Screen(
            text="\n".join(lines), panel=panel, buttons=buttons, small_print="/settings has more."
        )
        await show(interaction, screen)


def _channel_for_post(server: ServerState, chosen: int) -> int:
    """The form does not show it, so it moves only along with the channel for scores."""
    if not (server.daily and server.daily.active):
        return chosen
    moves = server.daily.channel_id in server.channels and chosen not in server.channels
    return chosen if moves else server.daily.channel_id


def _check_channel(bot: Winnow, channel_id: int, *, posts_there: bool) -> None:
    channel = bot.get_channel(channel_id)
    if posts_there or not isinstance(channel, discord.TextChannel):
        posts.check_may_post(channel)
    assert isinstance(channel, discord.TextChannel)
    if bot.intents.message_content and not own_permissions(channel).read_message_history:
        raise WinnowError("I need View Channel and Read Message History in that channel.")


def _refusal(error: WinnowError, channel_id: int, hour: int) -> Screen:
    """It keeps the channel and the hour, and offers the zones that may have been meant."""
    zones = error.zones[:MENU_LIMIT] if isinstance(error, WhichZoneError) else []
    menu = ids.set_up_zone(channel_id, hour).menu(
        {zone: zone for zone in zones}, prompt="Did you mean…"
    )
    screen = refusal(error, ids.set_up_again(channel_id, hour))
    return replace(screen, panel=[[menu]]) if zones else screen
