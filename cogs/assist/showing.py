"""Put the outcome of a step on the player's screen."""

from collections.abc import Coroutine

from bot.assist.merge import Merge
from bot.assist.puzzle import Puzzle
from bot.assist.service import Shown
from bot.assist.step import Advised, Question
from bot.core.game import variant_of
from bot.core.preferences import MemberSettings
from bot.core.text import describe, escape
from bot.rounds.service import Rounds
from bot.rounds.text import advice_notice
from bot.scores.helped import is_disclaimed, may_be_real
from bot.scores.helped_service import Helped
from cogs.assist import screens
from cogs.shared.interactions import Interaction, caller, send, show, will_edit


def _what_happened(shown: Shown, advised: Advised) -> str:
    """Whatever was decided for the player, and how to take it back. Empty if nothing was."""
    puzzle, how = advised.puzzle, advised.how
    name = variant_of(puzzle.game).name
    if shown.outdated:
        return "That button was out of date. This is your board now."
    if shown.resumed:
        return f"Resuming your {name}."
    if how.merge is Merge.REPLACED:
        return f"A new {name}. Undo goes back."
    if how.from_picture and not puzzle.rows:
        return "That screenshot has no guess in it yet."
    if how.merge is Merge.CORRECTED:
        return "I corrected that row. Undo takes it back."
    if how.merge is Merge.REPEATED and how.lone_row and not puzzle.over:
        return "I had that already. For a new row with the same colours, give its word too."
    return ""


def _price(puzzle: Puzzle) -> str:
    """For the small print: what help on this board costs."""
    game = puzzle.game
    if puzzle.over or not may_be_real(game):
        return ""
    if is_disclaimed(game):
        return " · not today's puzzle, so no 💡"
    free = "the first hint is free; more" if puzzle.hints_only else "help"
    return f" · On today's puzzle {free} costs one guess, and others see 💡"


class Presenter:
    def __init__(self, member_settings: MemberSettings, rounds: Rounds, helped: Helped) -> None:
        self._member_settings = member_settings
        self._rounds = rounds
        self._helped = helped

    async def high_contrast(self, interaction: Interaction) -> bool:
        return (await self._member_settings.get(interaction.user.id)).high_contrast

    async def present(
        self, interaction: Interaction, shown: Shown, *, in_place: bool = True
    ) -> None:
        """Without `in_place`, a question comes in a new message, and the board stays in view."""
        outcome, contrast = shown.outcome, await self.high_contrast(interaction)
        if isinstance(outcome, Question):
            screen = screens.question(outcome, shown.saved, contrast)
            await (show if in_place else send)(interaction, screen)
            return
        puzzle = outcome.puzzle
        notes = [_what_happened(shown, outcome), escape(puzzle.game.list_note)]
        small_print = describe(puzzle.game, puzzle.strategy)
        wordless = all(row.assumed for row in puzzle.rows)
        who, is_advised = caller(interaction), puzzle.is_advised
        copied = is_advised and await self._rounds.mark_assisted(who, puzzle.boards, wordless)
        if copied:
            notes.append(advice_notice(copied, who.id))
        else:
            await self._helped.note(
                who.id, shown.saved.first_id, puzzle.game, puzzle.played, advised=is_advised
            )
            small_print += _price(puzzle)
        await show(interaction, screens.board(outcome, shown.saved, contrast, notes, small_print))

    async def present_later(
        self,
        interaction: Interaction,
        shown: Coroutine[object, None, Shown],
        *,
        in_place: bool = True,
    ) -> None:
        """For a press or a form whose answer takes the place of its message."""
        will_edit(interaction)
        await self.present(interaction, await shown, in_place=in_place)
