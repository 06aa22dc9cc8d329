"""Say whose a name in the Wordle app's recaps is: a member for themselves, a manager for anyone."""

from collections.abc import Sequence

from bot.core.player import Player
from bot.core.text import name, plain_name
from bot.errors import WinnowError
from bot.scores.recap_service import PlainName, Recaps
from bot.solver.text import count
from cogs.shared.actions import MENU_LIMIT, Button, picked
from cogs.shared.interactions import Interaction, caller, show, will_answer_privately
from cogs.shared.screens import Screen
from cogs.stats import ids
from cogs.stats.access import require_manager
from cogs.stats.members import chosen_member
from cogs.stats.views import open_card

_JOINED_RULE = "Scores from before you joined are left out. A manager can link those."


def thats_me(names: Sequence[PlainName]) -> Button:
    return ids.claim(names[0].id if len(names) == 1 else 0).button("That's me")


def _whose(user_id: int) -> str:
    return f"<@{user_id}>" if user_id else "❓ nobody"


def _label(it: PlainName) -> str:
    return f"{plain_name(it.name)} · {count(it.scores, 'score')}"


class NameActions:
    def __init__(self, recaps: Recaps) -> None:
        self._recaps = recaps

    @ids.claim.handler
    async def claim(self, interaction: Interaction, name_id: int) -> None:
        will_answer_privately(interaction)
        who, member = caller(interaction), interaction.user
        if not name_id:
            free = [it for it in await self._recaps.plain_names(who.guild_id) if not it.user_id]
            if not free:
                raise WinnowError(
                    "Every name has its member now. If yours is wrong, ask a manager."
                )
            menu = ids.claim_picked().menu(
                {str(it.id): _label(it) for it in free[:MENU_LIMIT]}, prompt="Your name"
            )
            await show(interaction, Screen(text="Which of these is you?", panel=[[menu]]))
            return
        joined = getattr(member, "joined_at", None) or member.created_at
        claimed, scores = await self._recaps.claim(who.guild_id, name_id, who.player, joined)
        text = (
            f"✅ **{name(claimed)}** is you from now on. That brings in {count(scores, 'score')}."
        )
        small_print = "If that was a slip, a manager can unlink it." if scores else _JOINED_RULE
        await show(interaction, Screen(text=text, buttons=[open_card()], small_print=small_print))

    @ids.claim_picked.handler
    async def claim_picked(self, interaction: Interaction) -> None:
        await self.claim(interaction, int(picked(interaction)[0]))

    @ids.names.handler
    async def overview(self, interaction: Interaction, skip: int) -> None:
        await self._show_names(interaction, skip)

    async def _show_names(self, interaction: Interaction, skip: int = 0, news: str = "") -> None:
        guild_id = require_manager(interaction)
        will_answer_privately(interaction)
        names = await self._recaps.plain_names(guild_id)
        shown = names[skip : skip + MENU_LIMIT]
        lines = [news or "### Names in the Wordle app's recaps"]
        lines += [f"- {name(it.name)} → {_whose(it.user_id)}" for it in shown]
        menu = ids.name_picked().menu(
            {str(it.id): _label(it) for it in shown}, prompt="Link or unlink a name"
        )
        buttons = [ids.server().button("Back")]
        if names[skip + MENU_LIMIT :]:
            buttons.append(ids.names(skip + MENU_LIMIT).button("More names"))
        text = "\n".join(lines if shown else [*lines, "None so far: it has tagged every player."])
        await show(interaction, Screen(text=text, panel=[[menu]] if shown else (), buttons=buttons))

    @ids.name_picked.handler
    async def pick(self, interaction: Interaction) -> None:
        guild_id, name_id = require_manager(interaction), int(picked(interaction)[0])
        will_answer_privately(interaction)
        menu = ids.name_link(name_id).member_menu("Its member")
        who = name(await self._recaps.name(guild_id, name_id))
        text = f"### Who is {who}?\nAll its scores go to them."
        buttons = [ids.names(0).button("Back"), ids.name_unlink(name_id).button("Nobody")]
        await show(interaction, Screen(text=text, panel=[[menu]], buttons=buttons))

    @ids.name_link.handler
    async def link(self, interaction: Interaction, name_id: int) -> None:
        await self._give(interaction, name_id, chosen_member(interaction))

    @ids.name_unlink.handler
    async def unlink(self, interaction: Interaction, name_id: int) -> None:
        await self._give(interaction, name_id, Player(0, ""))

    async def _give(self, interaction: Interaction, name_id: int, player: Player) -> None:
        guild_id = require_manager(interaction)
        will_answer_privately(interaction)
        linked, scores = await self._recaps.link(guild_id, name_id, player)
        whose = _whose(player.id)
        await self._show_names(
            interaction, news=f"✅ **{name(linked)}** is {whose}. {count(scores, 'score')} moved."
        )
