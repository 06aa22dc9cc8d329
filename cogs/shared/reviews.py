"""Showing, correcting and sharing a review, which both puzzles and rounds offer."""

import contextlib
from collections.abc import Iterable
from dataclasses import replace

from bot.assist.review import Played, ReviewQuestion
from bot.assist.review_service import Reviews
from bot.assist.review_text import about, review_text
from bot.coach.service import Coach
from bot.core.game import WITH_BOARDS, Game
from bot.core.text import escape, name
from bot.errors import NAMED, WinnowError
from bot.lists.game_service import GameOptions, Games
from bot.rounds.service import Rounds
from bot.rounds.text import advice_notice
from bot.scores.results import Recorded, Result, Verdict
from bot.shares.grids import WON
from bot.solver import LISTS
from bot.solver.text import count
from bot.solver.turns import board_of
from cogs.shared import ids
from cogs.shared.forms import text_field, typed
from cogs.shared.interactions import (
    Interaction,
    caller,
    send,
    show,
    will_edit,
    will_send,
)
from cogs.shared.screens import Screen

_MOST_SHOWN = 240  # Characters of the rows that were read, which keeps them under 190 emoji.
# A form's id carries the options of /review as places in these lists.
_HARD, _LISTS = [None, False, True], [None, *LISTS]


def _question(review_id: int, asked: ReviewQuestion) -> Screen:
    buttons = [ids.review_boards(review_id, it.boards).button(it.name) for it in asked.variants]
    if asked.yes:
        buttons.append(ids.review_confirm(review_id).button(asked.yes))
    rows = f"\n\n{escape(asked.played.text[:_MOST_SHOWN])}" if asked.shows_rows else ""
    text = f"⚠️ {escape(asked.text)}{rows}"
    return Screen(text=text, buttons=[*buttons, ids.review_edit(review_id).button("Edit")])


class ReviewActions:
    def __init__(self, games: Games, reviews: Reviews, rounds: Rounds, coach: Coach) -> None:
        self._games = games
        self._reviews = reviews
        self._rounds = rounds
        self._coach = coach

    async def review_anew(self, interaction: Interaction, game: Game, played: Played) -> None:
        """In a message of its own."""
        will_send(interaction)
        await self.show_review(interaction, game, played)

    async def show_review(
        self,
        interaction: Interaction,
        game: Game,
        played: Played,
        options: GameOptions | None = None,
    ) -> None:
        review_id, game, outcome, contrast = await self._reviews.review(
            interaction.user.id, game, played, options
        )
        if isinstance(outcome, ReviewQuestion):
            await show(interaction, _question(review_id, outcome))
            return
        await self._coach.record(interaction.user.id, interaction.guild_id or 0, game, outcome)
        text = review_text(outcome, game, contrast)
        # A review says what the bot would play, which helps with a round that is still open.
        boards = [board_of(outcome.turns, index) for index in range(game.boards)]
        if copied := await self._rounds.mark_assisted(caller(interaction), boards, wordless=False):
            text += f"\n{advice_notice(copied, interaction.user.id)}"
        buttons = [ids.review_share(review_id).button("Share")]
        if not all(outcome.secrets):
            buttons.append(ids.review_edit(review_id).button("Add the answer"))
        await show(
            interaction, Screen(text=text, buttons=buttons, small_print=about(outcome, game))
        )

    # A share that has been recorded. Its tiles are known, so only its words are asked for.

    @ids.review_result.handler
    async def review_result(self, interaction: Interaction, puzzle: int) -> None:
        await self.review_share(interaction, await self._share(interaction, puzzle), GameOptions())

    async def review_share(
        self, interaction: Interaction, share: Result, options: GameOptions
    ) -> None:
        """It may open a form, so nothing must have been announced."""
        words, opener = await self._coach.words_for(share)
        if words:
            await self._review_words(interaction, share, Played(guesses=words), options)
            return
        rows = len(share.grid.split())
        label = f"Your {count(rows, 'word')}, in order" if rows > 1 else "Your word"
        fields = [text_field(label, f"{opener} " if opener and rows > 1 else "", most=100)]
        if not share.grid.endswith(WON):
            fields.append(
                text_field("The answer, if you know it", name="secret", most=30, required=False)
            )
        word_list = _LISTS.index(options.word_list) if options.word_list in _LISTS else 0
        form = ids.review_result_words(share.number, _HARD.index(options.hard), word_list)
        await form.ask(interaction, f"Review Wordle {share.number:,}", *fields)

    @ids.review_result_words.handler
    async def words_given(
        self, interaction: Interaction, puzzle: int, hard: int, word_list: int
    ) -> None:
        given = Played(guesses=typed(interaction), secret=typed(interaction, "secret"))
        options = GameOptions(hard=_HARD[hard], word_list=_LISTS[word_list])
        await self._review_words(
            interaction, await self._share(interaction, puzzle), given, options
        )

    async def _share(self, interaction: Interaction, puzzle: int) -> Result:
        if share := await self._coach.share(interaction.user.id, puzzle):
            return share
        raise WinnowError("That score is no longer recorded. Give its tiles to /review.")

    async def _review_words(
        self, interaction: Interaction, share: Result, given: Played, options: GameOptions
    ) -> None:
        will_send(interaction)
        await self.show_review(interaction, *await self._as_played(share, given, options))

    async def _as_played(
        self, share: Result, given: Played, options: GameOptions
    ) -> tuple[Game, Played]:
        game = self._coach.game_of(share, await self._games.default(share.user_id))
        tiles = Played.of(game, [("", reply) for reply in share.grid.split()])
        played = replace(tiles, guesses=given.guesses, secret=given.secret)
        return await self._games.with_options(share.user_id, game, options), played

    async def review_worded(self, recorded: Iterable[Recorded]) -> None:
        """A new share that holds its words is reviewed for the coach. Nothing is shown or said."""
        new = (it.kept for it in recorded if it.verdict is Verdict.RECORDED)
        if share := next((it for it in new if it and it.words), None):
            with contextlib.suppress(*NAMED):
                game, played = await self._as_played(
                    share, Played(guesses=share.words), GameOptions()
                )
                outcome = (await self._reviews.review(share.user_id, game, played)).outcome
                if not isinstance(outcome, ReviewQuestion):
                    await self._coach.record(share.user_id, share.guild_id, game, outcome)

    # A review, or a question about one, that is on screen.

    @ids.review_confirm.handler
    async def confirm(self, interaction: Interaction, review_id: int) -> None:
        will_edit(interaction)
        game, played = await self._reviews.given(interaction.user.id, review_id)
        await self.show_review(interaction, game, played)

    @ids.review_boards.handler
    async def choose(self, interaction: Interaction, review_id: int, boards: int) -> None:
        will_edit(interaction)
        user_id = interaction.user.id
        game, played = await self._reviews.given(user_id, review_id)
        game = await self._games.with_options(
            user_id, game, GameOptions(variant=WITH_BOARDS[boards])
        )
        await self.show_review(interaction, game, replace(played, chosen=True))

    @ids.review_edit.handler
    async def edit(self, interaction: Interaction, review_id: int) -> None:
        game, played = await self._reviews.given(interaction.user.id, review_id)
        answer = "The answer" if game.boards == 1 else "The answers that you missed, in order"
        await ids.review_edited(review_id).ask(
            interaction,
            "Your game",
            text_field("Your rows", played.text, lines=True, required=False),
            text_field(
                "Your words, if the rows have none", played.guesses, name="guesses", required=False
            ),
            text_field(answer, played.secret, name="secret", most=30 * game.boards, required=False),
        )

    @ids.review_edited.handler
    async def edited(self, interaction: Interaction, review_id: int) -> None:
        will_edit(interaction)
        game, _ = await self._reviews.given(interaction.user.id, review_id)
        played = Played(
            typed(interaction), typed(interaction, "guesses"), typed(interaction, "secret")
        )
        await self.show_review(interaction, game, played)

    @ids.review_share.handler
    async def share(self, interaction: Interaction, review_id: int) -> None:
        will_edit(interaction)
        heading = f"Winnow review for **{name(interaction.user.display_name)}**:"
        async with self._reviews.sharing(interaction.user.id, review_id) as text:
            await send(interaction, Screen(text=f"{heading} {text}"), private=False)
        _, played = await self._reviews.given(interaction.user.id, review_id)
        await self._coach.mark_shared(
            interaction.user.id, interaction.guild_id or 0, played.first_words
        )
