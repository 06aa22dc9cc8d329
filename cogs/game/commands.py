"""The slash commands, and the listener for guesses in chat."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.core.game import VARIANTS, WORDLE
from bot.lists.game_service import Games
from bot.rounds.modes import ABSURD, MODES, mode_for
from bot.rounds.setup import Setup
from cogs.game.chat import ChatGuesses
from cogs.game.contests import ContestActions
from cogs.game.rounds import RoundActions
from cogs.game.routing import GuessRouter
from cogs.shared.interactions import Interaction, caller, will_send, with_error_replies
from cogs.shared.options import ROUND_LIST_LABELS, choices, game_choices, list_name, suggest_lists

# Absurdle's mode is not among them: it is chosen as a game.
_MODE_LABELS = {
    name: f"{name}: {mode.summary}" for name, mode in MODES.items() if mode is not ABSURD
}


class GameCommands(commands.Cog, name="Game"):
    def __init__(
        self,
        games: Games,
        round_actions: RoundActions,
        contest_actions: ContestActions,
        router: GuessRouter,
        chat: ChatGuesses,
    ) -> None:
        self._games = games
        self._round_actions = round_actions
        self._contest_actions = contest_actions
        self._router = router
        self._chat = chat

    async def _suggest_lists(
        self, interaction: Interaction, text: str
    ) -> list[app_commands.Choice[str]]:
        return suggest_lists(text, await self._games.saved(caller(interaction)), ROUND_LIST_LABELS)

    @app_commands.command(description="Start a round, or bring the open one back into view")
    @app_commands.rename(word_list="list")
    @app_commands.describe(
        mode="Who plays",
        game="Wordle, or one of its relatives",
        hard="Hard mode: every hint must be used",
        word_list="The words to play with, if not this server's usual ones",
        turns="In a shared round, nobody guesses twice in a row",
    )
    @app_commands.choices(mode=choices(_MODE_LABELS), game=game_choices())
    @app_commands.autocomplete(word_list=_suggest_lists)
    @with_error_replies
    async def play(
        self,
        interaction: Interaction,
        mode: str | None = None,
        game: str = WORDLE.key,
        hard: bool | None = None,
        word_list: str | None = None,
        turns: bool = False,
    ) -> None:
        variant = VARIANTS[game]
        chosen = mode_for(variant, MODES.get(mode or ""), interaction.guild_id or 0)
        setup = Setup(chosen, variant.rules_name, hard, variant.boards, list_name(word_list), turns)
        start = self._contest_actions.start if chosen.contest else self._round_actions.start
        await start(interaction, setup)

    @app_commands.command(description="Guess a word in your open round")
    @app_commands.describe(word="Your guess")
    @with_error_replies
    async def guess(self, interaction: Interaction, word: str) -> None:
        will_send(interaction)
        await self._router.guess_anywhere(interaction, word)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        await self._chat.hear(message)
