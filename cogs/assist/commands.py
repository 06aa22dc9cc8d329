"""The commands. They work anywhere, also when a user has installed the app for themselves."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

import discord
from discord import Attachment, app_commands
from discord.ext import commands

from bot.app import Winnow
from bot.assist.pasting import Paste
from bot.assist.review import Played
from bot.assist.service import Puzzles
from bot.coach.service import Coach
from bot.core.game import VARIANTS, WORDLE, variant_of
from bot.errors import PasteError
from bot.lists.game_service import GameOptions, Games
from bot.solver import LISTS, STRATEGIES
from cogs.assist.help import help_screen
from cogs.assist.lists import ListActions
from cogs.assist.showing import Presenter
from cogs.shared.interactions import (
    Interaction,
    caller,
    send,
    will_send,
    with_error_replies,
)
from cogs.shared.options import LIST_LABELS, choices, game_choices, list_name, suggest_lists
from cogs.shared.reviews import ReviewActions
from cogs.shared.uploads import FileReceiver, downloaded, looks_like_picture

_T = TypeVar("_T", bound=Callable[..., Any])

_anywhere = app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
_any_install = app_commands.allowed_installs(guilds=True, users=True)


def _puzzle_options(command: _T) -> _T:
    """What /assist, /hint and /review have in common."""
    command = app_commands.describe(
        screenshot="A screenshot of your game",
        grid="Or your rows as text, like: crane ⬛🟨⬛⬛🟩",
        guesses="The words you played, if the grid has none",
        game="If it is not Wordle: Quordle, Absurdle, Mastermind and more",
        word_list="nyt (the default), classic, all, or your own words",
        hard="Hard mode: every hint must be used",
        file="A text file of your own words",
    )(command)
    command = app_commands.rename(word_list="list")(command)
    return _any_install(_anywhere(app_commands.choices(game=game_choices())(command)))


class Assist(commands.Cog):
    def __init__(
        self,
        bot: Winnow,
        games: Games,
        puzzles: Puzzles,
        coach: Coach,
        receiver: FileReceiver,
        review_actions: ReviewActions,
        presenter: Presenter,
        list_actions: ListActions,
    ) -> None:
        self._bot = bot
        self._games = games
        self._puzzles = puzzles
        self._coach = coach
        self._receiver = receiver
        self._review_actions = review_actions
        self._presenter = presenter
        self._list_actions = list_actions
        # discord.py cannot make a message command of a method by decorator.
        self.menu = app_commands.ContextMenu(
            name="Assist from screenshot", callback=self.of_message
        )
        _any_install(_anywhere(self.menu))

    async def cog_load(self) -> None:
        self._bot.tree.add_command(self.menu)

    async def cog_unload(self) -> None:
        self._bot.tree.remove_command(self.menu.name, type=self.menu.type)

    async def _suggest_lists(
        self, interaction: Interaction, text: str
    ) -> list[app_commands.Choice[str]]:
        return suggest_lists(text, await self._games.saved(caller(interaction)), LIST_LABELS)

    @_puzzle_options
    @app_commands.autocomplete(word_list=_suggest_lists)
    @app_commands.describe(strategy="How to choose the guess")
    @app_commands.choices(strategy=choices({name: name for name in STRATEGIES}))
    @with_error_replies
    async def _advise(
        self,
        interaction: Interaction,
        screenshot: Attachment | None = None,
        grid: str = "",
        guesses: str = "",
        game: str | None = None,
        word_list: str | None = None,
        hard: bool | None = None,
        strategy: str | None = None,
        file: Attachment | None = None,
    ) -> None:
        """Both /assist and /hint."""
        will_send(interaction)
        async with self._receiver.received(interaction, screenshot, file) as files:
            answer = await self._puzzles.command(
                interaction.user.id,
                Paste(grid, guesses, files.picture),
                GameOptions(
                    word_list=list_name(word_list),
                    file=files.word_list,
                    variant=VARIANTS.get(game or ""),
                    hard=hard,
                    guild_id=interaction.guild_id or 0,
                ),
                strategy=strategy,
                hints_only=interaction.command is not None and interaction.command.name == "hint",
            )
        await self._presenter.present(interaction, answer)

    assist = app_commands.command(
        name="assist",
        description="Get the next guess for your puzzle (on today's, that costs one guess)",
    )(_advise)
    hint = app_commands.command(name="hint", description="Get a nudge, without spoilers")(_advise)

    @with_error_replies
    async def of_message(self, interaction: Interaction, message: discord.Message) -> None:
        forwarded = (file for copy in message.message_snapshots for file in copy.attachments)
        pictures = list(filter(looks_like_picture, [*message.attachments, *forwarded]))
        if not pictures:
            raise PasteError("That message has no picture. Use this on a screenshot of a game.")
        if len(pictures) > 1:
            raise PasteError(
                f"That message has {len(pictures)} pictures. Give the one you mean to /assist."
            )
        will_send(interaction)
        async with downloaded(pictures[0]) as files:
            given = Paste(picture=files.picture)
            answer = await self._puzzles.command(interaction.user.id, given, GameOptions())
        await self._presenter.present(interaction, answer)

    @app_commands.command(description="Rate a finished game for skill and luck")
    @_puzzle_options
    @app_commands.autocomplete(word_list=_suggest_lists)
    @app_commands.describe(secret="The answer, or answers, if you did not win")
    @with_error_replies
    async def review(
        self,
        interaction: Interaction,
        screenshot: Attachment | None = None,
        grid: str = "",
        guesses: str = "",
        secret: str = "",
        game: str | None = None,
        word_list: str | None = None,
        hard: bool | None = None,
        file: Attachment | None = None,
    ) -> None:
        user_id, guild_id = interaction.user.id, interaction.guild_id or 0
        options = GameOptions(
            word_list=list_name(word_list),
            variant=VARIANTS.get(game or ""),
            hard=hard,
            guild_id=guild_id,
        )
        last = None
        if not (grid or guesses or screenshot or (file and looks_like_picture(file))):
            finished = await self._puzzles.just_finished(user_id)
            if finished and options.variant in (None, variant_of(finished.puzzle.game)):
                last = finished
            is_wordle = options.variant in (None, WORDLE) and options.word_list in (None, *LISTS)
            share = await self._coach.latest_share(user_id) if is_wordle and not file else None
            if share and not (last and last.touched >= share.recorded_at):
                await self._review_actions.review_share(interaction, share, options, secret)
                return
        will_send(interaction)
        async with self._receiver.received(interaction, screenshot, file) as files:
            options = replace(options, file=files.word_list)
            usual = await self._games.default(user_id)
            played = Played(grid, guesses, secret, files.picture, chosen=game is not None)
            if last and files.picture is None:
                rows = [("" if row.assumed else row.word, row.replies) for row in last.puzzle.rows]
                usual, played = last.puzzle.game, Played.of(last.puzzle.game, rows, secret)
            reviewed = await self._games.with_options(user_id, usual, options)
            await self._review_actions.show_review(
                interaction, reviewed, replace(played, hard=hard), options
            )

    @app_commands.command(description="Save word lists, for this server or for yourself")
    @_anywhere
    @_any_install
    @with_error_replies
    async def lists(self, interaction: Interaction) -> None:
        await send(interaction, await self._list_actions.overview(interaction))

    @app_commands.command(description="What Winnow does, on one screen")
    @_anywhere
    @_any_install
    async def help(self, interaction: Interaction) -> None:
        await send(interaction, help_screen())
