"""What a member sees after asking for a score to be recorded."""

import discord

from bot.scores.receipt_text import ONLY_ON_CARD, OPTED_IN, receipt_rule, standing_text
from bot.scores.results import Verdict
from bot.scores.sources import NYT
from bot.scores.stats_service import Stats
from cogs.shared import ids as shared_ids
from cogs.shared.interactions import Interaction
from cogs.shared.screens import Screen
from cogs.stats import ids
from cogs.stats.corrections import OWN
from cogs.stats.names import thats_me
from cogs.stats.recording import Findings
from cogs.stats.views import open_board, open_card


async def receipt(
    stats: Stats, interaction: Interaction, outcome: Findings, *, opted_in: bool
) -> Screen:
    """`opted_in` is whether the member had deleted their data, and is now recorded again."""
    lines, buttons = [outcome.text], []
    kept = [it.kept for it in outcome.recorded if it.kept]
    own = [result for result in kept if result.user_id == interaction.user.id]
    if wordles := [result for result in own if result.kind is NYT and result.grid]:
        latest = max(result.number for result in wordles)
        buttons.append(shared_ids.review_result(latest).button("Review"))
    if kept and interaction.guild_id:
        first = (own or kept)[0]
        if len({result.user_id for result in kept}) == 1 and not first.late:
            standing = standing_text(await stats.standing_on_day(first), first.user_id)
            lines.append(standing if len(kept) == 1 else f"{first.kind.title}: {standing}")
        buttons.append(open_board(first.day, first.kind.number))
    elif kept:
        lines.append(ONLY_ON_CARD)
        buttons.append(open_card(source=kept[0].kind.number))
    if outcome.unknown:
        buttons.append(thats_me(outcome.unknown))
    new = [it.kept for it in outcome.recorded if it.verdict is Verdict.RECORDED and it.kept in own]
    recent = [it for it in new if it and it.may_take_back(discord.utils.utcnow())]
    if len(recent) == 1:
        buttons.append(
            ids.score_remove(OWN, recent[0].kind.number, recent[0].number).button("Take back")
        )
    if opted_in:
        lines.append(OPTED_IN)
    return Screen(
        text="\n".join(filter(None, lines)),
        buttons=buttons,
        small_print=receipt_rule(kept, bool(recent)),
    )
