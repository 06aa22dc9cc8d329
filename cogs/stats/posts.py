"""The forms that switch the daily post and reminders on, and what is shown of each."""

import discord

from bot.core.preferences import ServerSettings
from bot.core.server_setting import TIME_ZONE
from bot.core.text import escape
from bot.core.time_zones import find_zone, zone_label
from bot.errors import WinnowError
from bot.posts.digest_service import Posts
from bot.posts.schedule import DAILY_POST, REMINDER, Schedule
from bot.posts.service import Schedules, UndeliverableError
from cogs.shared.actions import Button, Style
from cogs.shared.forms import channel_field, menu_field, text_field, typed
from cogs.shared.interactions import Interaction, Item, show, will_answer_privately, will_edit
from cogs.shared.posting import own_permissions
from cogs.shared.screens import Screen, refusal
from cogs.stats import ids
from cogs.stats.access import require_manager

GONE = "The channel is gone. Pick another."
NOT_ALLOWED = "I need View Channel and Send Messages in that channel."
HOURS = {str(hour): f"{hour:02}:00" for hour in range(24)}
USUAL_HOUR = {DAILY_POST: 9, REMINDER: 19}

_KINDS = [DAILY_POST, REMINDER]  # A control's id holds a place in this list.
_OFFER = {DAILY_POST: "Daily post", REMINDER: "Remind me"}
_PROMISE = {
    DAILY_POST: "Days with no scores are skipped, and nobody is pinged.",
    REMINDER: "I will send you a direct message on days when you have no score by then.",
}
_EXAMPLE = """\
**It will look like this example:**
> ### Wordle 1,412 · Thu 1 May
> 👑 **3/6** Ann
> **4/6** Bob, Cy
> 🔥 Streaks: Ann **12**"""
_PREVIEW_LINES = 12


def status(kind: str, schedule: Schedule | None) -> str:
    title = kind.capitalize()
    if schedule and schedule.active:
        where = f" in <#{schedule.channel_id}>" if kind == DAILY_POST else ""
        return f"{title}: at **{schedule.hour:02}:00**{where}, `{zone_label(schedule.zone)}` time."
    if schedule and schedule.fault:
        where = f" (<#{schedule.channel_id}>)" if kind == DAILY_POST else ""
        return f"⚠️ {title}{where}: switched off. {escape(schedule.fault)}"
    return f"{title}: off."


def offer(kind: str) -> Button:
    """A button that opens the form."""
    return ids.schedule_form(_KINDS.index(kind)).button(_OFFER[kind])


def stop_button(kind: str) -> Button:
    return ids.schedule_off(_KINDS.index(kind)).button(f"Stop {kind}s", Style.danger)


def way_in(kind: str, schedule: Schedule | None) -> Button:
    """To its panel if it is on, and otherwise to its form."""
    if schedule and schedule.active:
        return ids.schedule(_KINDS.index(kind)).button(kind.capitalize())
    return offer(kind)


def zone_field(label: str, zone: str) -> Item:
    """It is empty until a zone has been chosen, so that nobody keeps UTC by mistake."""
    current = "" if zone == TIME_ZONE.default else zone_label(zone)
    return text_field(label, current, name="zone", example="Eastern Time, Paris or UTC+2", most=80)


def check_may_post(channel: object) -> None:
    if not isinstance(channel, discord.TextChannel):
        raise UndeliverableError(GONE)
    allowed = own_permissions(channel)
    if not (allowed.view_channel and allowed.send_messages):
        raise UndeliverableError(NOT_ALLOWED)


async def preview(posts: Posts, daily: Schedule) -> str:
    if (post := await posts.preview(daily)) is None:
        return _EXAMPLE
    lines = [f"> {line}" for line in post.text.splitlines()[:_PREVIEW_LINES] if len(line) < 280]
    return "\n".join(["**A preview, which only you see:**", *lines])


def _key(interaction: Interaction, kind: str) -> int:
    return require_manager(interaction) if kind == DAILY_POST else interaction.user.id


class PostActions:
    def __init__(self, schedules: Schedules, server_settings: ServerSettings, posts: Posts) -> None:
        self._schedules = schedules
        self._server_settings = server_settings
        self._posts = posts

    @ids.schedule.handler
    async def open_panel(self, interaction: Interaction, number: int) -> None:
        kind = _KINDS[number]
        key = _key(interaction, kind)
        will_answer_privately(interaction)
        await show(interaction, await self._panel(kind, await self._schedules.get(kind, key)))

    async def _panel(self, kind: str, schedule: Schedule | None, mark: str = "") -> Screen:
        if not schedule or not schedule.active:
            return Screen(text=status(kind, schedule), buttons=[offer(kind)])
        when = discord.utils.format_dt(max(schedule.due, discord.utils.utcnow()), "R")
        change = ids.schedule_form(_KINDS.index(kind)).button("Change")
        return Screen(
            text=f"{mark}{status(kind, schedule)}\n{_PROMISE[kind]}",
            panel=[await preview(self._posts, schedule)] if kind == DAILY_POST else (),
            buttons=[change, stop_button(kind)],
            small_print=f"The next is due {when}.",
        )

    @ids.schedule_form.handler
    async def ask(self, interaction: Interaction, number: int) -> None:
        kind = _KINDS[number]
        old = await self._schedules.get(kind, _key(interaction, kind))
        hour, channel_id = (old.hour, old.channel_id) if old else (USUAL_HOUR[kind], 0)
        await self.ask_again(interaction, number, hour, channel_id)

    @ids.schedule_form_again.handler
    async def ask_again(
        self, interaction: Interaction, number: int, hour: int, channel_id: int
    ) -> None:
        """After an error, the hour and channel are those that were chosen."""
        kind = _KINDS[number]
        old = await self._schedules.get(kind, _key(interaction, kind))
        zone = (
            old.zone
            if old
            else await self._server_settings.value(interaction.guild_id or 0, TIME_ZONE)
        )
        label = ("The server's" if kind == DAILY_POST else "Your") + " time zone, or a large city"
        fields = [menu_field("Hour", "hour", HOURS, str(hour)), zone_field(label, zone)]
        if kind == DAILY_POST:
            channel = interaction.client.get_channel(channel_id) or interaction.channel
            fields.insert(0, channel_field("Channel", "channel", channel))
        await ids.schedule_on(number).ask(interaction, kind.capitalize(), *fields)

    @ids.schedule_on.handler
    async def switch_on(self, interaction: Interaction, number: int) -> None:
        kind = _KINDS[number]
        key, hour = _key(interaction, kind), int(typed(interaction, "hour"))
        channel_id, zone = int(typed(interaction, "channel") or 0), typed(interaction, "zone")
        will_answer_privately(interaction)
        try:
            if kind == DAILY_POST:
                check_may_post(interaction.client.get_channel(channel_id))
                zone = await self._server_settings.set_time_zone(key, zone)
            else:
                zone = find_zone(zone)
        except WinnowError as error:
            again = ids.schedule_form_again(number, hour, channel_id)
            await show(interaction, refusal(error, again))
            return
        manager_id = interaction.user.id if kind == DAILY_POST else 0
        schedule = await self._schedules.switch_on(
            Schedule(kind, key, channel_id, hour, zone), manager_id
        )
        await show(interaction, await self._panel(kind, schedule, "✅ "))

    @ids.schedule_off.handler
    async def stop(self, interaction: Interaction, number: int) -> None:
        kind = _KINDS[number]
        key = _key(interaction, kind)
        will_edit(interaction)
        await self._schedules.switch_off(kind, key)
        await show(interaction, await self._panel(kind, None))
