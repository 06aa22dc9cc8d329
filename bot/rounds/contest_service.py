"""Races and challenges: start, join and end them. Their players' moves are those of any round."""

from dataclasses import replace

from bot.core import store as core_store
from bot.core.connection import Session
from bot.core.player import Caller
from bot.core.service import Context
from bot.core.timers import Timers
from bot.errors import RoundError
from bot.rounds import store
from bot.rounds.contest import Contest, race_time, word_to_set
from bot.rounds.modes import Mode
from bot.rounds.round import Round
from bot.rounds.service import (
    CONTEST_END,
    OnEnd,
    RoundKeeper,
    RoundStarts,
    contest_for,
    load_contest,
)
from bot.rounds.setup import Setup

MOST_CHALLENGES = 3  # That one member has open in a server.


class Contests(RoundKeeper):
    def __init__(
        self, context: Context, timers: Timers, on_end: OnEnd, starts: RoundStarts
    ) -> None:
        super().__init__(context, timers, on_end)
        self._starts = starts

    async def start(self, caller: Caller, setup: Setup, typed: str = "") -> tuple[Contest, bool]:
        """A new one (True), or the race that is on here (False). `typed` is a challenge's word."""
        setup.check(caller.guild_id)
        async with self.db.read() as db:
            if found := await self._in_its_place(db, caller, setup):
                return found, False
        blank = await self._starts.blank(caller, setup)
        if setup.mode.word_is_set:
            blank = replace(blank, secrets=(word_to_set(blank.game, typed),))
        model, bot_turns = await self._starts.prepare(blank)
        lasts = race_time(model.game) if setup.mode.timed else self._idle
        new = Contest(
            guild_id=caller.guild_id,
            channel_id=caller.channel_id,
            starter=caller.player,
            mode=setup.mode,
            game=model.game,
            usual_words=model.usual_words,
            secrets=model.secrets,
            bot_turns=bot_turns,
            began=self.now(),
            ends=self.now() + lasts,
        )
        async with self.db.write(small=True) as db:
            if found := await self._in_its_place(db, caller, setup):  # Another /play was quicker.
                return found, False
            new = await store.insert_contest(db, new)
            await self._timers.set(db, CONTEST_END, new.id, new.ends)
            return new, True

    async def _in_its_place(self, db: Session, caller: Caller, setup: Setup) -> Contest | None:
        if setup.mode.word_is_set:
            open_ = await store.contests_open_by(db, caller.guild_id, caller.id, setup.mode)
            if len(open_) >= MOST_CHALLENGES:
                raise RoundError(
                    f"You have {MOST_CHALLENGES} challenges open here, which is the most. "
                    "End one of them first."
                )
            return None
        here = caller.guild_id, caller.channel_id
        found = await store.contest_running_in(db, *here, setup.mode, self.now())
        return await load_contest(db, found) if found else None

    async def set_by(self, caller: Caller, mode: Mode) -> list[Contest]:
        """The challenges that the caller has open in this server."""
        async with self.db.read() as db:
            found = await store.contests_open_by(db, caller.guild_id, caller.id, mode)
            return [await load_contest(db, contest_id) for contest_id in found]

    async def get_for(self, caller: Caller, contest_id: int) -> Contest:
        async with self.db.read() as db:
            return await contest_for(db, caller, contest_id)

    async def get(self, contest_id: int) -> Contest:
        """With no check of who asks, so never for an id from a button or a form."""
        async with self.db.read() as db:
            return await load_contest(db, contest_id)

    async def join(self, caller: Caller, contest_id: int) -> tuple[Contest, Round | None]:
        """With the caller's own round, unless they set the word or it is too late to begin one."""
        async with self.db.write(small=True) as db:
            contest = await self._current(db, await contest_for(db, caller, contest_id))
            entry = contest.entry_of(caller.id)
            if entry is None and contest.is_open and not contest.was_set_by(caller.id):
                # They may have tried it or set it before that, and so know the secret.
                forgotten = await core_store.forgotten_at(db, caller.id)
                if forgotten and forgotten >= contest.began:
                    raise RoundError(
                        f"You deleted your data during this {contest.mode.name}. Join the next one."
                    )
                day = await self.today(db, contest.guild_id)
                entry = await store.insert_round(
                    db, contest.new_entry(caller.player, day, self.now())
                )
                await store.note_move(db, caller.id, entry.id, self.now())
                if not contest.mode.timed:  # Or it could expire before their first guess.
                    await self._prolong(db, contest.id)
            return contest, entry

    async def end(self, caller: Caller, contest_id: int, is_moderator: bool) -> Contest:
        async with self.db.write(small=True) as db:
            contest = await self._current(db, await contest_for(db, caller, contest_id))
            if not contest.is_open:
                return contest
            contest.check_end(caller.id, is_moderator)
            return await self._end(db, contest)

    async def end_if_due(self, contest_id: int) -> Contest:
        async with self.db.write(small=True) as db:
            return await self._current(db, await load_contest(db, contest_id))

    async def _current(self, db: Session, contest: Contest) -> Contest:
        is_due = contest.is_open and self.now() >= contest.ends
        return await self._end(db, contest) if is_due else contest

    async def offer_message(self, contest_id: int, message_id: int) -> int | None:
        """Of two messages, the later shows the contest. Returns the earlier, to be deleted."""
        async with self.db.write(small=True) as db:
            return await store.keep_later_message(db, "contests", contest_id, message_id)

    async def high_contrast(self, contest: Contest) -> bool:
        players = {contest.starter.id, *(entry.starter.id for entry in contest.entries)}
        async with self.db.read() as db:
            return await core_store.any_high_contrast(db, players)
