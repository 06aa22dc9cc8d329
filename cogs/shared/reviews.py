"""Showing, correcting and sharing a review, which both puzzles and rounds offer."""

import contextlib
from collections.abc import Iterable
from dataclasses import replace

from bot.assist.review import Played, ReviewQuestion
from bot.assist.review_service import Reviewed, Reviews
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
        who = caller(interaction)
        review_id, game, outcome, contrast = await self._review(who.id, game, played, options)
        if isinstance(outcome, ReviewQuestion):
            await show(interaction, _question(review_id, outcome))
            return
        await self._coach.record(who.id, who.guild_id, game, outcome, corrects=played.reviewed_as)
        text = review_text(outcome, game, contrast)
        # A review says what the bot would play, which helps with a round that is still open.
        boards = [board_of(outcome.turns, index) for index in range(game.boards)]
        if copied := await self._rounds.mark_assisted(who, boards, wordless=False):
            text += f"\n{advice_notice(copied, who.id)}"
        buttons = [
            ids.review_share(review_id).button("Share"),
            ids.review_edit(review_id).button("Edit" if all(outcome.secrets) else "Add the answer"),
        ]
        await show(
            interaction, Screen(text=text, buttons=buttons, small_print=about(outcome, game))
        )

    async def _review(
        self, user_id: int, game: Game, played: Played, options: GameOptions | None
    ) -> Reviewed:
        """A game whose share is recorded is judged as it was played, however it was given."""
        reviewed = await self._reviews.review(user_id, game, played, options)
        _, game, outcome, _ = reviewed
        if isinstance(outcome, ReviewQuestion) or game.is_unusual:
            return reviewed
        if not (share := await self._coach.share_like(user_id, outcome)):
            return reviewed
        hard = share.hard if played.hard is None else played.hard
        if (as_played := replace(self._coach.game_of(share, game), hard=hard)) == game:
            return reviewed
        played = Played.of(game, outcome.turns, outcome.secret).after(played)
        return await self._reviews.review(user_id, as_played, played)

    # A share that has been recorded. Its tiles are known, so only its words are asked for.

    @ids.review_result.handler
    async def review_result(self, interaction: Interaction, puzzle: int) -> None:
        await self.review_share(interaction, await self._share(interaction, puzzle), GameOptions())

    async def review_share(
        self, interaction: Interaction, share: Result, options: GameOptions, secret: str = ""
    ) -> None:
        """It may open a form, so nothing must have been announced."""
        words, known_secret = await self._coach.known_of(share)
        if words:
            given = Played(guesses=words, secret=secret or known_secret)
            await self._review_words(interaction, share, given, options)
            return
        rows, opener = len(share.grid.split()), await self._coach.opener(share.user_id)
        label = f"Your {count(rows, 'word')}, in order" if rows > 1 else "Your word"
        fields = [text_field(label, f"{opener} " if opener and rows > 1 else "", most=100)]
        if not share.grid.endswith(WON):
            label = "The answer, if you know it"
            fields.append(text_field(label, secret, name="secret", most=30, required=False))
        places = _HARD.index(options.hard), _LISTS.index(options.word_list)
        form = ids.review_result_words(share.number, *places)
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
        played = replace(tiles, guesses=given.guesses, secret=given.secret, hard=options.hard)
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
        game, before = await self._reviews.given(interaction.user.id, review_id)
        played = Played(
            typed(interaction), typed(interaction, "guesses"), typed(interaction, "secret")
        )
        await self.show_review(interaction, game, played.after(before))

    @ids.review_share.handler
    async def share(self, interaction: Interaction, review_id: int) -> None:
        will_edit(interaction)
        heading = f"Winnow review for **{name(interaction.user.display_name)}**:"
        who = caller(interaction)
        async with self._reviews.sharing(who.id, review_id, who.guild_id or who.channel_id) as text:
            await send(interaction, Screen(text=f"{heading} {text}"), private=False)
        _, played = await self._reviews.given(who.id, review_id)
        await self._coach.mark_shared(who.id, who.guild_id, played.reviewed_as)
