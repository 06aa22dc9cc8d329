"""Reviews of finished games, and sharing them."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

from bot.assist import store
from bot.assist.review import Played, ReviewQuestion, review_step
from bot.assist.review_text import share_text
from bot.core import store as core_store
from bot.core.game import Game
from bot.core.service import Context, Service
from bot.errors import WinnowError
from bot.lists.game_service import GameOptions, Games
from bot.pastes.text import check_length
from bot.shares.reading import read_shares
from bot.shares.site import Share
from bot.shares.wordle import WORDLE
from bot.solver.review import Review

_KEPT_FOR = timedelta(days=8)
_GONE = "That review is gone. Make another with /review."


class Reviewed(NamedTuple):
    id: int
    game: Game
    outcome: Review | ReviewQuestion
    high_contrast: bool


def _for_editing(game: Game, played: Played, review: Review) -> Played:
    """One board's words are kept apart from its tiles, where they are easier to change."""
    words = " ".join(turn.guess for turn in review.turns)
    if game.boards == 1 and review.secret:
        kept = replace(Played.of(game, [("", it.replies) for it in review.turns]), guesses=words)
    else:
        kept = Played.of(game, review.turns)
    secret = "" if review.won else played.secret
    return replace(kept, secret=secret, hard=played.hard, reviewed_as=words)


class Reviews(Service):
    def __init__(self, context: Context, games: Games) -> None:
        super().__init__(context)
        self._games = games

    async def review(
        self, user_id: int, game: Game, played: Played, options: GameOptions | None = None
    ) -> Reviewed:
        """If `played` shows itself to be another variant, `options` apply to that too."""
        for text in (played.text, played.guesses, played.secret):
            check_length(text)
        if share := self._wordle_in(played.text):
            game = replace(game, revision=self.solvers.revision_before(WORDLE.day_of(share.puzzle)))
            if played.hard is None:
                game = replace(game, hard=share.hard and game.can_be_hard)
        outcome = await self.solvers.run(
            user_id,
            game,
            lambda solver: review_step(solver, played),
            heavy=True,
            reads_picture=played.picture is not None,
        )
        if isinstance(outcome, ReviewQuestion) and outcome.certain:
            options = replace(options or GameOptions(), variant=outcome.variants[0])
            game = await self._games.with_options(user_id, game, options)
            return await self.review(
                user_id, game, replace(outcome.played.after(played), chosen=True)
            )
        async with self.db.write() as db:
            contrast = (await core_store.get_preferences(db, user_id)).high_contrast
            if isinstance(outcome, ReviewQuestion):
                kept, shared = outcome.played.after(played), ""
            else:
                kept = _for_editing(game, played, outcome)
                shared = share_text(outcome, game, contrast)
            review_id = await store.insert_review(db, user_id, game, kept, shared, self.now())
        return Reviewed(review_id, game, outcome, contrast)

    def _wordle_in(self, text: str) -> Share | None:
        """A share tells how it was played: on which day, and by a star whether in hard mode."""
        return next((it for it in read_shares(text, self.now()).shares if it.site is WORDLE), None)

    async def given(self, user_id: int, review_id: int) -> tuple[Game, Played]:
        """What a review, or a question about one, was made from."""
        async with self.db.read() as db:
            found = await store.review_input(db, user_id, review_id)
        if found is None:
            raise WinnowError(_GONE)
        return found

    @asynccontextmanager
    async def sharing(self, user_id: int, review_id: int, place_id: int) -> AsyncIterator[str]:
        """Give the text to post, once for each server or DM, unless the block fails to post it."""
        async with self.db.write() as db:
            found = await store.review_to_share(db, user_id, review_id, place_id)
            if found is None:
                raise WinnowError(_GONE)
            text, shared = found
            if shared:
                raise WinnowError("You have shared that game already.")
            await store.set_shared(db, review_id, place_id)
        try:
            yield text
        except Exception:
            async with self.db.write() as db:
                await store.set_shared(db, review_id, 0)
            raise

    async def prune(self) -> None:
        async with self.db.write() as db:
            await store.prune_reviews(db, self.now() - _KEPT_FOR)
