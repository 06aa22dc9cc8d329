"""Let Winnow play each Wordle whose answer is known, knowing only the answers before it.

The answer is the history's. Until that has it, a member's reviewed win gives one for their server
alone. Such an answer is used for nothing else, so it never reaches anyone's advice.
"""

from collections.abc import Collection
from datetime import date, datetime, timedelta

from bot.core.connection import Session
from bot.core.service import Context, Service
from bot.core.solvers import by_day
from bot.core.timers import Timer, Timers
from bot.history import store as history_store
from bot.history.days import Answers
from bot.scores import rival_store, stats_store, store
from bot.scores.rival import Match, WinnowGame, is_trap, match, play
from bot.scores.sources import NYT

WINNOW_PLAYS = "winnow plays"  # A kind of timer.
_MOST_WHILE_WAITING = 10  # Games that it plays while a member waits. The timer does the rest.


class Rival(Service):
    def __init__(self, context: Context, timers: Timers) -> None:
        super().__init__(context)
        timers.handle(WINNOW_PLAYS, self._play_history)

    async def games(self, guild_id: int, days: Collection[date]) -> dict[date, WinnowGame]:
        """For those of the days whose answer is known in that server."""
        if not days:
            return {}
        async with self.db.scan() as db:
            history = await _history(db)
            known = await rival_store.member_answers(db, guild_id, min(days), max(days)) | history
            played = await rival_store.games(db, min(days), max(days))
        puzzles = [(day, known[day]) for day in sorted(days) if day in known]
        for puzzle in [it for it in puzzles if it not in played][-_MOST_WHILE_WAITING:]:
            played[puzzle] = await self._play(*puzzle, history)
        return {
            day: WinnowGame(*played[day, word], is_trap(word), day not in history)
            for day, word in puzzles
            if (day, word) in played
        }

    async def match(self, guild_id: int, day: date) -> Match | None:
        if not (game := (await self.games(guild_id, [day])).get(day)):
            return None
        async with self.db.scan() as db:
            of_day = await stats_store.games_in_server(db, guild_id, NYT, (day, day))
            hard = await stats_store.hard_mode_players(db, guild_id, day)
            return match(game, of_day, hard, await store.departed(db, guild_id))

    async def clear(self, guild_id: int, day: date) -> None:
        """Drop the answer that members gave for that day. A later review can give another."""
        async with self.db.write(small=True) as db:
            await rival_store.clear_member_answers(db, guild_id, day)

    async def _play(self, day: date, answer: str, history: Answers) -> tuple[int, int]:
        earlier = [word for other, word in history.items() if other < day]
        scores = await self.workers.background(lambda: play(answer, earlier))
        async with self.db.write(small=True) as db:
            await rival_store.put_game(db, day, answer, *scores)
        return scores

    async def _play_history(self, timer: Timer) -> datetime:
        """One game each time, the latest first, so that a stop never waits long."""
        async with self.db.scan() as db:
            history = await _history(db)
            unplayed = history.items() - await rival_store.games(db, date.min, date.max)
        if unplayed:
            await self._play(*max(unplayed), history)
        return self.now() + (timedelta(seconds=1) if len(unplayed) > 1 else timedelta(hours=1))


async def _history(db: Session) -> Answers:
    return by_day(await history_store.since(db))
