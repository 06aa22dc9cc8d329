"""The slash commands, and the end of rounds that nobody came back to."""

from discord import app_commands
from discord.ext import commands

from bot.app import Winnow
from bot.render.round import title
from bot.rounds.round import Mode, Round
from cogs.game import moves
from cogs.game.live import LiveBoards
from cogs.shared.interactions import Interaction, caller, guarded
from cogs.shared.options import choices, rules_choices

_MODES = {
    Mode.TOGETHER: "together: everyone in this channel",
    Mode.SOLO: "solo: a private board",
    Mode.DAILY: "daily: today's secret for this server",
}


class Game(commands.Cog):
    def __init__(self, bot: Winnow) -> None:
        self.boards = LiveBoards(bot, moves.controls)

    @app_commands.command(description="Start a round, or bring the open one back into view")
    @app_commands.describe(
        mode="Who plays", rules="What a reply tells you", hard="Hard mode: every hint must be used"
    )
    @app_commands.choices(mode=choices({m.value: _MODES[m] for m in Mode}), rules=rules_choices())
    @guarded
    async def play(
        self,
        interaction: Interaction,
        mode: str | None = None,
        rules: str = "wordle",
        hard: bool | None = None,
    ) -> None:
        usual = Mode.TOGETHER if interaction.guild_id else Mode.SOLO
        await moves.start(interaction, Mode(mode or usual), rules, hard)

    @app_commands.command(description="Guess in your private round, or else in this channel's")
    @app_commands.describe(word="A five-letter word")
    @guarded
    async def guess(self, interaction: Interaction, word: str) -> None:
        chosen, *others = await interaction.client.services.game.reachable(
            caller(interaction), word
        )
        note = (
            f"/guess goes to your latest private round: {title(chosen)}. "
            "For another round, use its Guess button."
        )
        await moves.play_word(interaction, chosen.id, word, note if others else "")

    @commands.Cog.listener()
    async def on_round_expired(self, round_: Round) -> None:
        await self.boards.mark_expired(round_)
