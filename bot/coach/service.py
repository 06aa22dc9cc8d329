"""Keep each reviewed game, tie it to the result that it is about, and coach from them all.

Anyone can review a made-up game. So only a review that fits a recorded result is ranked, and a
game's first words are the ones that stay. Reviewing those again, with other options, replaces it,
and so does correcting them.
"""

import json
from dataclasses import replace
from datetime import date, datetime, timedelta

from bot.coach import store
from bot.coach.habits import Habit, Judged, Slip, slips
from bot.coach.reviewed import ReviewedGame, usual_opener
from bot.core.connection import Session
from bot.core.game import Game
from bot.core.service import Context, Service
from bot.core.time_zones import DAY
from bot.core.timers import Timer, Timers
from bot.rounds import store as rounds_store
from bot.scores import helped_store, rival_store
from bot.scores import store as scores_store
from bot.scores.helped import leads_to, may_be_real
from bot.scores.ledger import OnChange
from bot.scores.results import Result
from bot.scores.sources import NYT
from bot.shares.wordle import WORDLE
from bot.solver import SolverError
from bot.solver.review import Review, review

JUDGE_AGAIN = "judge again"  # A kind of timer.
MOST_GAMES = 50  # That the coach looks back on. Older ones say little of a player as they are now.
_SAME_GAME = timedelta(days=60)  # Within this time, the same secret is the same game.
_REVIEWED_WITHIN = timedelta(days=7)
_OPENERS = 10  # Games, in which to look for a usual opener.


class Coach(Service):
    def __init__(self, context: Context, timers: Timers, on_news: OnChange) -> None:
        """`on_news` is called with a result whose review may change its day's post."""
        super().__init__(context)
        self._on_news = on_news
        timers.handle(JUDGE_AGAIN, self._judge_again)

    async def record(
        self, user_id: int, guild_id: int, game: Game, review: Review, *, corrects: str = ""
    ) -> None:
        """`corrects` are the words of a review that the player has edited into this one."""
        over = review.won or len(review.moves) >= game.limit
        is_legal = not any(move.judgement.breaks_hard_mode for move in review.moves)
        if not (may_be_real(game) and game.boards == 1 and over and is_legal):
            return
        rows = [move.row for move in review.moves]
        words = " ".join(row.guess for row in rows)
        async with self.db.scan() as db:
            rounds = await rounds_store.rounds_played_so(
                db, guild_id, user_id, review.secret, words
            )
        async with self.db.write() as db:
            new = ReviewedGame(
                user_id=user_id,
                guild_id=guild_id,
                day=await self.today(db, guild_id),
                secret=review.secret,
                words=words,
                grid=" ".join(row.reply for row in rows[: game.limit]),
                score=min(len(rows), NYT.loss) if review.won else NYT.loss,
                skill=review.skill,
                luck=review.luck,
                slips=json.dumps(slips(review)),
            )
            earlier = await store.reviewed_since(db, user_id, new.day - _SAME_GAME)
            wrong = next((it for it in earlier if it.words == corrects and it.is_puzzle), None)
            if old := next(
                (it for it in earlier if (it.words, it.grid) == (words, new.grid)), None
            ):
                await store.put_reviewed(db, old.judged_as(new, new.secret or old.secret))
            elif rounds:
                await _of_round(db, new, rounds)
            elif wrong:
                await self._correct(db, wrong.judged_as(new, new.secret))
            elif not any(it.secret and it.secret == new.secret for it in earlier):
                await self._of_puzzle(db, new)

    async def _correct(self, db: Session, game: ReviewedGame) -> None:
        """One that is tied to a result changes only if it still fits that."""
        if game.source is None:
            await self._of_puzzle(db, game)
        elif any(map(game.fits, await _copies(db, game))):
            await self._keep(db, game)

    async def _of_puzzle(self, db: Session, new: ReviewedGame) -> None:
        recently = (self.now() - _REVIEWED_WITHIN).timestamp()
        results = await _recent_wordles(db, new.user_id, new.day)
        replay = await scores_store.latest_share(db, new.user_id, NYT.name, int(recently))
        for result in filter(None, [replay, *results]):
            if new.fits(result) and not await store.review_of(db, result):
                await self._keep(db, new.tied_to(result))
                return
        notes = await helped_store.notes_of(db, new.user_id)
        helped = any(leads_to(it, new.grid) and it.at > self.now() - DAY for it in notes)
        await store.put_reviewed(db, new._replace(helped=new.helped or helped))

    async def on_result(self, db: Session, result: Result) -> None:
        """For a result that has been recorded, changed or removed. A review may have come first."""
        if result.kind is not NYT:
            return
        await rival_store.drop_member_answer(db, result.guild_id, result.day, result.user_id)
        if tied := await store.review_of(db, result):
            if result.grid in ("", tied.grid):
                await self._keep(db, tied.tied_to(result))
                return
            await store.delete_reviewed(db, tied)  # It was of a share that has been corrected.
        for game in await store.reviewed_since(db, result.user_id, result.day - 2 * DAY):
            in_time = game.day <= result.day + _REVIEWED_WITHIN
            if game.source is None and in_time and game.fits(result):
                await self._keep(db, game.tied_to(result))
                return

    async def _keep(self, db: Session, game: ReviewedGame) -> None:
        """A win gives its day's answer to each server in which it is recorded."""
        await store.put_reviewed(db, game)
        for copy in await _copies(db, game):
            if game.score < NYT.loss:
                await rival_store.add_member_answer(
                    db, copy.guild_id, copy.day, copy.user_id, game.secret
                )
            await self._on_news(db, copy)

    async def mark_shared(self, user_id: int, guild_id: int, words: str) -> None:
        async with self.db.write() as db:
            since = await self.today(db, guild_id) - _SAME_GAME
            for game in await store.reviewed_since(db, user_id, since):
                if game.words == words and not game.shared_in:
                    await store.put_reviewed(db, game._replace(shared_in=guild_id))
                    for copy in await _copies(db, game):
                        await self._on_news(db, copy)

    async def latest_share(self, user_id: int) -> Result | None:
        """Their last Wordle with tiles, if it was in the past week."""
        since = int((self.now() - _REVIEWED_WITHIN).timestamp())
        async with self.db.scan() as db:
            return await scores_store.latest_share(db, user_id, NYT.name, since)

    async def share(self, user_id: int, puzzle: int) -> Result | None:
        """Their Wordle of that number, if it is recorded anywhere with its tiles."""
        async with self.db.read() as db:
            copies = await scores_store.real_puzzles(db, user_id, NYT.name, puzzle, puzzle)
        return max((it for it in copies if it.grid), key=lambda it: it.words, default=None)

    async def share_like(self, user_id: int, review: Review) -> Result | None:
        """Their Wordle of the past week that has the tiles of that review."""
        grid = " ".join(move.row.reply for move in review.moves)
        async with self.db.read() as db:
            found = await _recent_wordles(db, user_id, self.now().date())
        return next((it for it in found if it.grid == grid), None)

    async def known_of(self, share: Result) -> tuple[str, str]:
        """Its words and its answer. Either is empty if it is not known."""
        async with self.db.read() as db:
            tied = await store.review_of(db, share)
        return (tied.words, tied.secret) if tied and tied.grid == share.grid else (share.words, "")

    async def opener(self, user_id: int) -> str:
        """Empty unless they have a usual one."""
        async with self.db.read() as db:
            return usual_opener(await store.latest(db, user_id, _OPENERS))

    def game_of(self, share: Result, usual: Game) -> Game:
        """As it was played: in hard mode if it has a star, and before its answer was history."""
        return replace(usual, hard=share.hard, revision=self.solvers.revision_before(share.day))

    async def games(self, user_id: int) -> list[Judged]:
        """Those that the coach goes by, oldest first."""
        async with self.db.read() as db:
            found = await store.latest(db, user_id, MOST_GAMES)
        return [_judged(game, game.slips) for game in reversed(found) if game.slips is not None]

    async def _judge_again(self, timer: Timer) -> datetime | None:
        """A review from before there was a coach has no slips. This finds them, one game a time."""
        async with self.db.read() as db:
            if (game := await store.next_to_judge(db)) is None:
                return None
            result = game.source and await scores_store.result_anywhere(
                db, game.user_id, game.source, game.number or 0
            )
        played = Game(
            hard=bool(result and result.hard), revision=self.solvers.revision_before(game.day)
        )

        def judge() -> list[Slip]:
            rows = zip(game.words.split(), game.grid.split(), strict=False)
            try:
                return slips(review(self.solvers.get(played, "best"), rows, game.secret))
            except SolverError:
                return []

        found = json.dumps(await self.workers.background(judge))
        async with self.db.write(small=True) as db:
            await store.set_slips(db, game, found)
        return self.now() + timedelta(seconds=1)


def _judged(game: ReviewedGame, stored: str) -> Judged:
    found = [Slip(Habit(habit), *rest) for habit, *rest in json.loads(stored)]
    return Judged(game.words.split(), game.grid.split(), game.skill, game.luck, found)


async def _recent_wordles(db: Session, user_id: int, today: date) -> list[Result]:
    """In every server, the latest first. A member's date may be ahead of the server's."""
    first, last = WORDLE.puzzle_of(today - _REVIEWED_WITHIN), WORDLE.puzzle_of(today + 2 * DAY)
    return await scores_store.real_puzzles(db, user_id, NYT.name, first, last)


async def _copies(db: Session, game: ReviewedGame) -> list[Result]:
    """The Wordle that it is tied to, in each server that has it."""
    if game.source != NYT.name or game.number is None:
        return []
    found = await scores_store.real_puzzles(db, game.user_id, NYT.name, game.number, game.number)
    return [copy for copy in found if copy.guild_id]


async def _of_round(db: Session, new: ReviewedGame, rounds: list[tuple[int, str]]) -> None:
    """A round counts only for a player who made all its guesses."""
    for round_id, mode in rounds:
        result = await scores_store.result_anywhere(db, new.user_id, mode, round_id)
        if result and result.own_guesses == result.spent and not await store.review_of(db, result):
            await store.put_reviewed(db, new.tied_to(result))
            return
