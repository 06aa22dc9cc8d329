"""A user's own settings and data."""

from bot.core.preferences import MemberSettings
from bot.core.time_zones import zone_label
from bot.posts.schedule import DAILY_POST, REMINDER
from bot.posts.service import Schedules
from bot.privacy.service import Erasing, Exports
from bot.solver.text import count
from cogs.shared.actions import Button, Style, picked
from cogs.shared.interactions import (
    Attachment,
    Interaction,
    send,
    show,
    will_edit,
    will_send,
)
from cogs.shared.options import LIST_LABELS
from cogs.shared.screens import Screen
from cogs.stats import ids, posts
from cogs.stats.access import is_guest, is_manager
from cogs.stats.corrections import OWN
from cogs.stats.server_state import ServerStates

HIGH_CONTRAST = "high-contrast"
PALETTES = {"standard": "🟩🟨 Standard colours", HIGH_CONTRAST: "🟧🟦 High-contrast colours"}
_HARD = {"off": "Hard mode off", "on": "Hard mode on"}
_FAMILIAR = {"on": "Suggest familiar words", "off": "Suggest any allowed word"}


class SettingsActions:
    def __init__(
        self,
        member_settings: MemberSettings,
        schedules: Schedules,
        states: ServerStates,
        exports: Exports,
        erasing: Erasing,
    ) -> None:
        self._member_settings = member_settings
        self._schedules = schedules
        self._states = states
        self._exports = exports
        self._erasing = erasing

    async def screen(self, interaction: Interaction) -> Screen:
        user_id, small_print = interaction.user.id, ""
        mine = await self._member_settings.get(user_id)
        reminder = await self._schedules.get(REMINDER, user_id)
        lines = [
            "## Settings",
            "Your colours, and what /assist and your private rounds start with.",
        ]
        buttons: list[Button] = []
        more: list[Button] = []
        # Where only the member has installed Winnow, there are no scores and no server to set up.
        keeps_scores = not is_guest(interaction)
        if keeps_scores and interaction.guild_id:
            server = await self._states.of(interaction.guild_id)
            small_print = f"This server's day starts at midnight, `{zone_label(server.zone)}` time."
            if is_manager(interaction):
                buttons += [] if server.is_set_up else [ids.set_up().button("Set up")]
                buttons.append(ids.server().button("Server settings"))
                lines.append(posts.status(DAILY_POST, server.daily))
        if keeps_scores or (reminder and reminder.active):
            lines.append(posts.status(REMINDER, reminder))
            (more if len(buttons) > 1 else buttons).append(posts.way_in(REMINDER, reminder))
        if await self._erasing.is_opted_out(user_id):
            lines.append("You deleted your data, so your shares and recaps are not recorded.")
            buttons.append(ids.settings_opt_in().button("Record my scores again"))
        elif keeps_scores:
            more.append(ids.scores_of(OWN, 0).button("Remove a score"))
        data = [
            ids.settings_export().button("Export my data"),
            ids.settings_delete().button("Delete my data"),
        ]
        menus = [
            ids.settings_palette().menu(
                PALETTES, HIGH_CONTRAST if mine.high_contrast else "standard"
            ),
            ids.settings_list().menu(LIST_LABELS, mine.word_list),
            ids.settings_hard().menu(_HARD, "on" if mine.hard else "off"),
            ids.settings_familiar().menu(_FAMILIAR, "on" if mine.familiar else "off"),
        ]
        return Screen(
            text="\n".join(lines),
            panel=[[menu] for menu in menus],
            buttons=buttons,
            more=[*data, *more],
            small_print=small_print,
        )

    async def _prefer(self, interaction: Interaction, **changes: object) -> None:
        will_edit(interaction)
        await self._member_settings.change(interaction.user.id, **changes)
        await show(interaction, await self.screen(interaction))

    @ids.settings_palette.handler
    async def palette(self, interaction: Interaction) -> None:
        await self._prefer(interaction, high_contrast=picked(interaction) == [HIGH_CONTRAST])

    @ids.settings_list.handler
    async def word_list(self, interaction: Interaction) -> None:
        await self._prefer(interaction, word_list=picked(interaction)[0])

    @ids.settings_hard.handler
    async def hard(self, interaction: Interaction) -> None:
        await self._prefer(interaction, hard=picked(interaction) == ["on"])

    @ids.settings_familiar.handler
    async def familiar(self, interaction: Interaction) -> None:
        await self._prefer(interaction, familiar=picked(interaction) == ["on"])

    @ids.settings_export.handler
    async def export(self, interaction: Interaction) -> None:
        will_send(interaction)
        mine = await self._exports.export(interaction.user.id)
        text = "All that I keep about you, from every server."
        await show(interaction, Screen(text=text, download=Attachment(*mine.everything)))
        if mine.results:
            text = f"Your {count(mine.results, 'result')} again, for a spreadsheet."
            file = Attachment("winnow-results.csv", mine.results_csv)
            await send(interaction, Screen(text=text, download=file))

    @ids.settings_delete.handler
    async def delete(self, interaction: Interaction) -> None:
        text = (
            "Delete your results, reviews, rounds, boards, lists, reminder and settings, "
            "in every server? Rounds on your own lists go too. This cannot be undone."
        )
        buttons = [
            ids.settings_delete_confirmed().button("Yes, delete it all", Style.danger),
            ids.settings().button("Cancel"),
        ]
        await show(interaction, Screen(text=text, buttons=buttons))

    @ids.settings_delete_confirmed.handler
    async def confirm_delete(self, interaction: Interaction) -> None:
        will_edit(interaction)
        await self._erasing.forget(interaction.user.id)
        text = (
            "Your data is deleted, and nobody is told. I will not record your shares or recaps "
            "until you use /submit, or ask for it in /settings."
        )
        await show(interaction, Screen(text=text))

    @ids.settings_opt_in.handler
    async def opt_in(self, interaction: Interaction) -> None:
        will_edit(interaction)
        await self._erasing.opt_in(interaction.user.id)
        await show(interaction, await self.screen(interaction))

    @ids.settings.handler
    async def back(self, interaction: Interaction) -> None:
        await show(interaction, await self.screen(interaction))
