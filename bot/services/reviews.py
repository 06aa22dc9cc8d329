"""Reviews of finished games."""

from typing import NamedTuple

from bot.boards.board import Options
from bot.boards.finished import read_game
from bot.errors import WinnowError
from bot.render import review as render
from bot.services.context import Service
from bot.services.workers import solver_for
from bot.solver import Row
from bot.solver.review import Review, review
from bot.storage import boards, users


class Reviewed(NamedTuple):
    review: Review
    text: str
    share_id: int


class Reviews(Service):
    async def of_text(
        self, user_id: int, options: Options, grid: str, guesses: str, secret: str
    ) -> Reviewed:
        rows = await self.workers.solve(
            user_id, lambda: read_game(solver_for(options), grid, guesses, secret), heavy=True
        )
        return await self.of_rows(user_id, options, rows, secret)

    async def of_rows(
        self, user_id: int, options: Options, rows: tuple[Row, ...], secret: str = ""
    ) -> Reviewed:
        found = await self.workers.solve(
            user_id, lambda: review(solver_for(options), rows, secret), heavy=True
        )
        async with self.db.write() as db:
            contrast = (await users.preferences(db, user_id)).high_contrast
            shared = render.share_text(found, contrast)
            share_id = await boards.save_review(db, user_id, shared, self.now())
        return Reviewed(found, render.review_text(found, options, contrast), share_id)

    async def share_text(self, user_id: int, share_id: int) -> str:
        async with self.db.read() as db:
            text = await boards.review_text(db, user_id, share_id)
        if text is None:
            raise WinnowError("That review is gone. Make another with /review.")
        return text
