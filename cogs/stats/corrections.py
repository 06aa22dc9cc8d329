"""A member takes back a recent score. A manager removes, restores, clears and enters any."""

import discord

from bot.core.text import escape, name, plain_name
from bot.errors import PasteError
from bot.scores.correction_service import Corrections, Key
from bot.scores.results import Result
from bot.scores.sources import NYT, SOURCES
from bot.scores.text import TAKE_BACK_RULE, result_label
from bot.shares.registry import SITES
from cogs.shared.actions import MENU_LIMIT, Button, Style, picked
from cogs.shared.forms import menu_field, text_field, typed
from cogs.shared.interactions import Interaction, Item, show, will_edit
from cogs.shared.screens import Screen
from cogs.stats import ids
from cogs.stats.access import require_manager
from cogs.stats.members import MemberLookup, chosen_member
from cogs.stats.views import source_numbered

OWN = 0  # In place of a player's id: the scores of whoever presses, who need not be a manager.
GAME_LABELS = {site.name: site.title for site in SITES.values()}


def _whose(interaction: Interaction, player: int) -> tuple[int, int]:
    """The server's id and the player's."""
    if player == OWN:
        return interaction.guild_id or 0, interaction.user.id
    return require_manager(interaction), player


def _label(result: Result) -> str:
    return result_label(result) + (" 💡" if result.assisted else "")


def _back(player: int) -> Button:
    return (ids.settings() if player == OWN else ids.server()).button("Back")


class CorrectionActions:
    def __init__(self, corrections: Corrections, lookup: MemberLookup) -> None:
        self._corrections = corrections
        self._lookup = lookup

    async def _name(self, interaction: Interaction, user_id: int) -> str:
        return f"**{name(await self._lookup.name(interaction.guild_id or 0, user_id), user_id)}**"

    @ids.scores_pick_player.handler
    async def ask_whose(self, interaction: Interaction) -> None:
        require_manager(interaction)
        will_edit(interaction)
        menu = ids.scores_player_picked().member_menu("A member")
        text = "### Whose score?\nYou can remove it, or clear its 💡."
        await show(
            interaction, Screen(text=text, panel=[[menu]], buttons=[ids.server().button("Back")])
        )

    @ids.scores_player_picked.handler
    async def player_picked(self, interaction: Interaction) -> None:
        await self.scores(interaction, int(picked(interaction)[0]), 0)

    @ids.scores_of.handler
    async def scores(self, interaction: Interaction, player: int, skip: int) -> None:
        whose, buttons = _whose(interaction, player), [_back(player)]
        will_edit(interaction)
        if player == OWN:
            found = await self._corrections.to_take_back(*whose, MENU_LIMIT)
            text = (
                "Pick the score to take back."
                if found
                else "You have shared no score here in the past hour."
            )
        else:
            found = await self._corrections.latest(*whose, skip, MENU_LIMIT + 1)
            who = await self._name(interaction, player)
            text = f"Pick a score of {who}." if found else f"{who} has no scores here."
        if skip:
            buttons.append(ids.scores_of(player, max(0, skip - MENU_LIMIT)).button("Newer"))
        if len(found) > MENU_LIMIT:
            buttons.append(ids.scores_of(player, skip + MENU_LIMIT).button("Older"))
        labels = {f"{it.kind.name} {it.number}": _label(it) for it in found[:MENU_LIMIT]}
        panel = [[ids.score_picked(player).menu(labels, prompt="The score")]] if found else []
        rule = TAKE_BACK_RULE if player == OWN else ""
        await show(interaction, Screen(text=text, panel=panel, buttons=buttons, small_print=rule))

    @ids.score_picked.handler
    async def pick(self, interaction: Interaction, player: int) -> None:
        whose, (source, number) = _whose(interaction, player), picked(interaction)[0].split()
        will_edit(interaction)
        result = await self._corrections.get(Key(*whose, SOURCES[source], int(number)))
        this = player, result.kind.number, result.number
        buttons = [ids.score_remove(*this).button("Remove", Style.danger)]
        if result.assisted and player != OWN:
            buttons.insert(0, ids.score_clear_mark(*this).button("Clear 💡"))
        buttons.append(ids.scores_of(player, 0).button("Cancel"))
        text = f"{await self._name(interaction, result.user_id)}: {_label(result)}"
        await show(interaction, Screen(text=text, buttons=buttons))

    @ids.score_remove.handler
    async def remove(self, interaction: Interaction, player: int, source: int, number: int) -> None:
        key = Key(*_whose(interaction, player), source_numbered(source), number)
        will_edit(interaction)
        removed = await self._corrections.remove(key, by_player=player == OWN)
        text = f"✅ Removed: {result_label(removed.result)}."
        if removed.instead:
            text += f" The Wordle app's record of that game, {removed.instead.label}, stands."
        buttons = [
            ids.score_restore(player, removed.id).button("Undo"),
            ids.scores_of(player, 0).button("Remove another"),
        ]
        await show(interaction, Screen(text=text, buttons=buttons))

    @ids.score_clear_mark.handler
    async def clear_mark(
        self, interaction: Interaction, player: int, source: int, number: int
    ) -> None:
        key = Key(require_manager(interaction), player, source_numbered(source), number)
        will_edit(interaction)
        cleared = await self._corrections.clear_mark(key)
        text = f"✅ No longer marked as helped: {result_label(cleared)}."
        await show(interaction, Screen(text=text, buttons=[_back(player)]))

    @ids.score_restore.handler
    async def restore(self, interaction: Interaction, player: int, removal_id: int) -> None:
        guild_id, user_id = _whose(interaction, player)
        will_edit(interaction)
        result = await self._corrections.restore(
            guild_id, removal_id, user_id if player == OWN else None
        )
        await show(
            interaction,
            Screen(text=f"✅ Restored: {result_label(result)}.", buttons=[_back(player)]),
        )

    @ids.scores_removed.handler
    async def removed(self, interaction: Interaction, skip: int) -> None:
        guild_id, buttons = require_manager(interaction), [ids.server().button("Back")]
        will_edit(interaction)
        found = await self._corrections.removed(guild_id, skip, MENU_LIMIT + 1)
        labels = {
            f"{it.user_id} {key}": f"{plain_name(who)[:20] or 'Someone'} · {result_label(it)}"
            for key, (it, who) in list(found.items())[:MENU_LIMIT]
        }
        if len(found) > MENU_LIMIT:
            buttons.append(ids.scores_removed(skip + MENU_LIMIT).button("Older"))
        text = "### Removed scores\n" + ("Pick one to restore it." if found else "There are none.")
        panel = [[ids.removed_picked().menu(labels, prompt="Restore…")]] if found else []
        await show(interaction, Screen(text=text, panel=panel, buttons=buttons))

    @ids.removed_picked.handler
    async def restore_picked(self, interaction: Interaction) -> None:
        await self.restore(interaction, *map(int, picked(interaction)[0].split()))

    @ids.score_form.handler
    async def ask_for_score(self, interaction: Interaction, player: int, source: int) -> None:
        """The member and the game are those of the last entry, if there was one."""
        require_manager(interaction)
        chosen = [discord.Object(player)] if player else []
        member: Item = discord.ui.UserSelect(
            custom_id="member", default_values=chosen, required=True
        )
        await ids.score_entered().ask(
            interaction,
            "Enter a score",
            discord.ui.Label(text="Member", component=member),
            menu_field(
                "Game", "game", GAME_LABELS, source_numbered(source).name if source else NYT.name
            ),
            text_field(
                "Day or puzzle number",
                name="day",
                example="Today, if empty",
                most=40,
                required=False,
            ),
            text_field("Score", name="score", example="4, X or 0:47", most=12),
        )

    @ids.score_entered.handler
    async def enter(self, interaction: Interaction) -> None:
        guild_id, player = require_manager(interaction), chosen_member(interaction)
        will_edit(interaction)
        site, day, score = (
            SITES[typed(interaction, "game")],
            typed(interaction, "day"),
            typed(interaction, "score"),
        )
        again = ids.score_form(player.id, SOURCES[site.name].number)
        try:
            result, replaced = await self._corrections.enter(guild_id, player, site, day, score)
        except PasteError as error:
            text, label = f"⚠️ {escape(str(error))}", "Try again"
        else:
            instead = f", in place of {replaced.label}" if replaced else ""
            who = name(player.name, player.id)
            text = f"✅ Recorded for **{who}**: {result_label(result)}{instead}."
            label = "Enter another"
        await show(interaction, Screen(text=text, buttons=[again.button(label), _back(player.id)]))
