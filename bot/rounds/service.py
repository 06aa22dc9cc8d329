"""Start rounds, make moves in them, and store all that follows from their end."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from datetime import date, timedelta

from bot.core import store as core_store
from bot.core import timers
from bot.core.connection import Session
from bot.core.game import Game
from bot.core.player import Caller
from bot.core.service import Context, Service
from bot.core.solvers import is_heavy
from bot.core.time_zones import local_day
from bot.core.timers import Timers
from bot.errors import RoundError
from bot.lists.game_service import Games
from bot.lists.saved import FEWEST_RANKED
from bot.rounds import store
from bot.rounds.contest import Contest
from bot.rounds.round import WINNOW, PlayedTurn, Round, State, is_copy
from bot.rounds.routing import MOVE_COUNTS_FOR, SHARED_END_COUNTS_FOR, Choices
from bot.rounds.setup import Setup, draw, draw_daily, pool, with_short_list
from bot.solver import Advice
from bot.solver.rules import Board, Word

# Kinds of timer. A contest's is also its clock.
ROUND_END, CONTEST_END = "round-end", "contest-end"
SECOND_TRY = timedelta(seconds=30)
# Called in the transaction that ends a round, with the id of whoever ended it, or else 0.
OnEnd = Callable[[Session, Round, int], Awaitable[None]]
# Given a server's id and a channel's: cancels the channel's games if it has been deleted.
ChannelCheck = Callable[[int, int], Awaitable[None]]
_NO_ROUND = "That round is long over. Start another with /play."
_NO_CONTEST = "That one is long over. Start another with /play."

_KEPT_FOR = timedelta(days=30)  # So that Review still works.
_TYPED_KEPT_FOR = timedelta(hours=1)
_BATCH = 50  # Rounds tidied in one transaction, so that a guess never waits long.


# Store a change to a round or a contest, with all that follows from its end.
#
# An ending that the channel must see also sets a timer, in the same transaction. Whoever shows the
# ending cancels the timer. If nobody does, after a refusal by Discord or a kill, the timer does it.


def has_public_end(ended: Round) -> bool:
    if ended.state is State.CANCELLED:
        return False
    mode, finished = ended.mode, bool(ended.turns) and ended.state is not State.EXPIRED
    return not mode.private or ((mode.posts_grid or mode.word_is_set) and finished)


class RoundKeeper(Service):
    def __init__(self, context: Context, timers: Timers, on_end: OnEnd) -> None:
        super().__init__(context)
        self._timers, self._on_end = timers, on_end
        self._idle = timedelta(hours=self.settings.round_idle_hours)

    def aged(self, round_: Round) -> Round:
        return round_.aged(self.now(), self._idle)

    async def is_owed(self, kind: str, key: int) -> bool:
        """Whether that ending has yet to be shown."""
        async with self.db.read() as db:
            return await timers.get(db, kind, key) is not None

    async def settle(self, kind: str, key: int) -> None:
        """That ending has been shown."""
        async with self.db.write(small=True) as db:
            await timers.cancel(db, kind, key)

    async def _store(self, db: Session, old: Round, new: Round, by: int = 0) -> Round:
        await self._store_alone(db, old, new, by)
        if new.contest_id and old.is_open and not new.is_open:
            contest = await load_contest(db, new.contest_id)
            if contest.is_open and contest.all_are_done:
                await self._end(db, contest)
        if new.contest_id and not new.mode.timed and len(new.turns) > len(old.turns):
            await self._prolong(db, new.contest_id)
        return new

    async def _prolong(self, db: Session, challenge_id: int) -> None:
        """A challenge expires once it has been idle for as long as a round may be."""
        await store.set_contest_end(db, challenge_id, self.now() + self._idle, is_open=True)

    async def _store_alone(self, db: Session, old: Round, new: Round, by: int = 0) -> None:
        await store.update_round(db, old, new)
        if new.is_open or not old.is_open:
            return
        if new.mode.private:
            await store.note_move(db, new.starter.id, new.id, self.now())
        else:
            await store.note_public_end(db, new.channel_id, new.id, self.now())
        await self._on_end(db, new, by)
        if has_public_end(new):
            unattended = new.state is State.EXPIRED
            due = self.now() if unattended else self.now() + SECOND_TRY
            await self._timers.set(db, ROUND_END, new.id, due)

    async def _end(
        self, db: Session, contest: Contest, unfinished: State = State.EXPIRED
    ) -> Contest:
        ended = contest.ended(self.now(), unfinished)
        if ended.mode.timed:
            await store.note_public_end(db, ended.channel_id, None, self.now())
        for old, new in zip(contest.entries, ended.entries, strict=True):
            if old.is_open:
                await self._store_alone(db, old, new)
        await store.set_contest_end(db, ended.id, ended.ends, is_open=False)
        await self._timers.set(db, CONTEST_END, ended.id, self.now() + SECOND_TRY)
        return ended


async def load_round(db: Session, round_id: int) -> Round:
    """For an id that Winnow itself holds. One from a button or a form goes to `round_for`."""
    found = await store.get_round(db, round_id)
    if found is None:
        raise RoundError(_NO_ROUND)
    return found


async def round_for(db: Session, caller: Caller, round_id: int) -> Round:
    """Checks the server and the owner. A round that belongs elsewhere seems not to exist."""
    found = await load_round(db, round_id)
    if not found.is_in_view(caller.guild_id, caller.channel_id):
        raise RoundError(_NO_ROUND)
    found.check_access(caller.id)
    return found


async def load_contest(db: Session, contest_id: int) -> Contest:
    """For an id that Winnow itself holds. One from a button or a form goes to `contest_for`."""
    found = await store.get_contest(db, contest_id)
    if found is None:
        raise RoundError(_NO_CONTEST)
    return found


async def contest_for(db: Session, caller: Caller, contest_id: int) -> Contest:
    """A contest is reached only from its channel. From anywhere else it seems not to exist."""
    found = await load_contest(db, contest_id)
    if (found.guild_id, found.channel_id) != (caller.guild_id, caller.channel_id):
        raise RoundError(_NO_CONTEST)
    return found


# Start rounds: choose the game, draw its secrets, and let the solver play it first.


class RoundStarts(RoundKeeper):
    def __init__(self, context: Context, timers: Timers, on_end: OnEnd, games: Games) -> None:
        super().__init__(context, timers, on_end)
        self._games = games

    async def start(self, caller: Caller, setup: Setup) -> tuple[Round, bool]:
        """A new round (True), or the one that already stands in its place (False)."""
        setup.check(caller.guild_id)
        async with self.db.write(small=True) as db:
            if found := await self._resume(db, caller, setup):
                return found, False
        blank = await self.blank(caller, setup)
        if setup.mode.daily:
            async with self.db.write(small=True) as db:
                blank = await _as_daily(db, blank)
        new, _ = await self.prepare(blank)
        async with self.db.write(small=True) as db:
            if found := await self._resume(db, caller, setup):  # Another /play was quicker.
                return found, False
            new = await store.insert_round(db, new)
            await store.note_move(db, caller.id, new.id, self.now())
            return new, True

    async def blank(self, caller: Caller, setup: Setup) -> Round:
        """The round that `setup` asks for, with no secret yet."""
        async with self.db.read() as db:
            day = await self._day(db, caller, setup)
            game = setup.game((await core_store.get_preferences(db, caller.id)).hard)
        usual = await self._games.for_round(caller, game, None)
        if isinstance(setup.words, Game):
            last = replace(setup.words, hard=game.hard)
            game = await self._games.for_another_round(caller.guild_id, last)
        else:
            game = await self._games.for_round(caller, game, setup.words) if setup.words else usual
        return Round(
            guild_id=caller.guild_id,
            channel_id=caller.channel_id,
            starter=caller.player,
            mode=setup.mode,
            game=game,
            usual_words=game == usual and len(game.words.clean_secrets) >= FEWEST_RANKED,
            takes_turns=setup.takes_turns,
            day=day,
            began=self.now(),
            touched=self.now(),
        )

    async def prepare(self, blank: Round) -> tuple[Round, tuple[PlayedTurn, ...]]:
        """The round with its secrets, and the solver's game: to the win, even past the limit."""

        def work() -> tuple[Round, tuple[PlayedTurn, ...]]:
            game = with_short_list(blank.game)
            played = new = replace(blank, game=game, secrets=blank.secrets or draw(game))
            solver = self.solvers.get(game, "best")
            while guess := solver.advise(played.played).guess:
                played = played.with_turn(WINNOW, guess)
            return replace(new, bot_guesses=len(played.turns)), played.turns

        heavy = is_heavy(blank.game) and not blank.game.rules.secrets_only
        return await self.workers.solve(blank.starter.id, work, heavy=heavy)

    async def _day(self, db: Session, caller: Caller, setup: Setup) -> date:
        today = await self.today(db, caller.guild_id)
        return (
            await store.current_daily_day(db, caller.guild_id, today) if setup.mode.daily else today
        )

    async def _in_its_place(self, db: Session, caller: Caller, setup: Setup) -> Round | None:
        if setup.mode.daily:
            # An open daily comes first, whatever date it bears.
            for daily in await store.open_rounds_of(db, caller.guild_id, caller.id, setup.mode):
                if self.aged(daily).is_open:
                    return daily
        day = await self._day(db, caller, setup)
        slot = setup.mode.slot(caller.guild_id, caller.channel_id, caller.id, day)
        return await store.round_in_slot(db, slot)

    async def _resume(self, db: Session, caller: Caller, setup: Setup) -> Round | None:
        old = await self._in_its_place(db, caller, setup)
        if old is None:
            return None
        new = self.aged(old)
        # Under taking turns that time is also when the last guess was made, so it must stay.
        if new.is_open and not new.takes_turns:
            new = replace(new, touched=self.now())
        await self._store(db, old, new)
        return new if new.slot else None


async def _as_daily(db: Session, blank: Round) -> Round:
    """With the day's secret, on the list that the day began with."""
    guild_id, day = blank.guild_id, blank.day
    drawn = await store.daily_secrets(db, guild_id)
    # An attempt would have been deleted with the rest, and they may know the secret.
    forgotten = await core_store.forgotten_at(db, blank.starter.id) if day in drawn else None
    zone = await core_store.time_zone(db, guild_id)
    if forgotten and local_day(forgotten, zone) == local_day(blank.began, zone):
        raise RoundError("You deleted your data today, so the server word opens tomorrow.")
    if other := await store.any_round_of_day(db, guild_id, day, blank.mode):
        game = replace(other.game, hard=blank.game.hard, familiar=True)
        return replace(blank, game=game, secrets=other.secrets, usual_words=other.usual_words)
    secret: Word | None = drawn.get(day)
    if secret is None or secret not in blank.game.words.secrets:
        secret = draw_daily(pool(blank.game), list(drawn.values()))
        await store.put_daily_secret(db, guild_id, day, secret)
    return replace(blank, secrets=(secret,))


# Moves in hosted rounds. Each is one transaction: load the round, apply the move, store it.


class Rounds(RoundKeeper):
    # Set by whoever can ask Discord. Expiry is a loss, which a deleted channel must not cause.
    check_channel: ChannelCheck | None = None

    async def peek(self, caller: Caller, round_id: int) -> Round:
        """The round as it stands. It writes nothing, so it may come before an acknowledgement."""
        async with self.db.read() as db:
            return self.aged(await round_for(db, caller, round_id))

    async def reread(self, round_: Round) -> Round:
        """The same, for a round that has been loaded before."""
        async with self.db.read() as db:
            return self.aged(await load_round(db, round_.id))

    async def get_for(self, caller: Caller, round_id: int) -> Round:
        """The round as it stands. If it has expired, that is stored first."""
        async with self.db.read() as db:
            found = await round_for(db, caller, round_id)
        return await self._expire_if_due(found)

    async def get(self, round_id: int) -> Round:
        """The same with no check of who asks, so never for an id from a button or a form."""
        async with self.db.read() as db:
            found = await load_round(db, round_id)
        return await self._expire_if_due(found)

    async def _expire_if_due(self, round_: Round) -> Round:
        if self.aged(round_) is round_:
            return round_
        async with self.db.write(small=True) as db:
            old = await load_round(db, round_.id)
            return await self._store(db, old, self.aged(old))

    async def choices(self, caller: Caller) -> Choices:
        """Where a word could go that names no round."""
        guild_id, channel_id, now = caller.guild_id, caller.channel_id, self.now()
        async with self.db.read() as db:
            found = await store.rounds_open_to(db, caller.id, channel_id)
        here = [await self._expire_if_due(r) for r in found if r.is_in_view(guild_id, channel_id)]
        async with self.db.read() as db:  # After those expiries, as an end counts as a move.
            not_joined = await store.contests_not_joined(db, guild_id, channel_id, caller.id)
            to_join = [await load_contest(db, contest_id) for contest_id in not_joined]
            has_moved, last_move = await store.last_move(
                db,
                caller.id,
                channel_id,
                moved_since=now - MOVE_COUNTS_FOR,
                ended_since=now - SHARED_END_COUNTS_FOR,
            )
        return Choices([round_ for round_ in here if round_.is_open], to_join, has_moved, last_move)

    async def keep_typed(self, caller: Caller, text: str) -> int:
        """Returns an id for a button to carry. The text may be a secret, so no button has that."""
        async with self.db.write(small=True) as db:
            return await store.insert_typed(db, caller.guild_id, caller.id, text, self.now())

    async def typed(self, caller: Caller, typed_id: int) -> str:
        """What `keep_typed` was given, or "" once that has been deleted."""
        async with self.db.read() as db:
            user_id, text = await store.get_typed(db, typed_id) or (caller.id, "")
        if user_id != caller.id:
            raise RoundError("That question is for someone else.")
        return text

    async def shared_in(self, channel_id: int) -> Round | None:
        async with self.db.read() as db:
            found = await store.shared_round_in(db, channel_id)
        return found if found and self.aged(found).is_open else None

    async def play_replies(self, caller: Caller, round_id: int) -> None:
        """From now on, the caller's one-word replies in this round are guesses."""
        async with self.db.write(small=True) as db:
            round_ = await round_for(db, caller, round_id)
            await store.add_reply_guesser(db, round_.id, caller.id)

    async def plays_replies(self, round_: Round, user_id: int) -> bool:
        async with self.db.read() as db:
            return await store.is_reply_guesser(db, round_.id, user_id)

    async def guess(self, caller: Caller, round_id: int, word: str) -> Round:
        def move(round_: Round) -> Round:
            return _brought_to(caller, round_.guess(caller.player, word, self.now()))

        return await self._move(caller, round_id, move)

    async def give_up(self, caller: Caller, round_id: int, is_moderator: bool) -> Round:
        def move(round_: Round) -> Round:
            return _brought_to(caller, round_.give_up(caller.id, is_moderator, self.now()))

        return await self._move(caller, round_id, move)

    async def words_left(self, caller: Caller, round_: Round) -> int:
        """The count is free, so nothing is marked."""
        return (await self._advice(caller, round_)).remaining

    async def hint(self, caller: Caller, round_id: int) -> tuple[Round, Advice]:
        """The round is marked only once there is advice to show."""
        asked = await self.get_for(caller, round_id)
        advice = await self._advice(caller, asked)
        await self._move(caller, round_id, lambda round_: round_.advise(caller.player))
        return asked, advice

    async def _advice(self, caller: Caller, round_: Round) -> Advice:
        round_.check_hint(caller.id)
        return await self.solvers.run(
            caller.id, round_.solver_game, lambda solver: solver.advise(round_.played)
        )

    async def _move(self, caller: Caller, round_id: int, move: Callable[[Round], Round]) -> Round:
        async with self.db.write(small=True) as db:
            old = await round_for(db, caller, round_id)
            new = await self._store(db, old, move(self.aged(old)), by=caller.id)
            await store.note_move(db, caller.id, round_id, self.now())
            return new

    async def mark_assisted(
        self, caller: Caller, boards: Sequence[Board], wordless: bool
    ) -> Round | None:
        """Note the advice on the open rounds that `boards` are a copy of. Returns one of them."""
        if not any(boards):
            return None
        async with self.db.read() as db:
            found = await store.rounds_open_to(db, caller.id, caller.channel_id)
        copied = [r for r in found if self.aged(r).is_open and is_copy(r, boards, wordless)]
        for round_ in copied:
            if caller.id not in dict(round_.advised):
                async with self.db.write(small=True) as db:
                    old = await load_round(db, round_.id)
                    await self._store(db, old, self.aged(old).advise(caller.player))
        return next(iter(copied), None)

    async def offer_message(self, round_id: int, message_id: int) -> int | None:
        """Of two messages, the later is the round's board. Returns the earlier, to be deleted."""
        async with self.db.write(small=True) as db:
            return await store.keep_later_message(db, "rounds", round_id, message_id)

    async def high_contrast(self, round_: Round, viewer_id: int) -> bool:
        """A shared round uses the palette that everyone playing it can read."""
        players = {viewer_id, round_.starter.id, *(turn.player.id for turn in round_.turns)}
        async with self.db.read() as db:
            return await core_store.any_high_contrast(db, players)

    async def expire_some(self) -> list[Round]:
        """End a batch of idle rounds. Call it until it returns none."""
        async with self.db.read() as db:
            idle = await store.rounds_idle_since(db, self.now() - self._idle, _BATCH)
            contests = [await store.get_contest(db, n) for n in {r.contest_id for r in idle}]
        places = {(it.guild_id, it.channel_id) for it in contests if it}
        places |= {(it.guild_id, it.channel_id) for it in idle if not it.mode.private}
        if self.check_channel:
            for place in places:
                await self.check_channel(*place)
        async with self.db.write() as db:
            found = [await store.get_round(db, round_.id) for round_ in idle]
            return [await self._store(db, old, self.aged(old)) for old in found if old]

    async def channels_in_use(self) -> list[tuple[int, int]]:
        """The server and the channel of each shared round, race and challenge that is open."""
        async with self.db.scan() as db:
            return sorted({*await store.shared_channels(db), *await store.contest_channels(db)})

    async def cancel_all_in(self, guild_id: int, channel_id: int) -> None:
        """For a deleted channel. A solo or daily round belongs to the server, so it goes on."""
        async with self.db.write(small=True) as db:
            if shared := await store.shared_round_in(db, channel_id):
                await self._store(db, shared, replace(shared, state=State.CANCELLED))
            for contest_id in await store.contests_open_in(db, guild_id, channel_id):
                await self._end(db, await load_contest(db, contest_id), State.CANCELLED)
                await timers.cancel(db, CONTEST_END, contest_id)  # There is nowhere to show it.

    async def prune(self) -> None:
        async with self.db.write() as db:
            await store.prune_typed(db, self.now() - _TYPED_KEPT_FOR)
            await store.prune_moves(db, self.now() - MOVE_COUNTS_FOR)
        for prune in (store.prune_rounds, store.prune_contests):
            deleted = _BATCH
            while deleted == _BATCH:
                async with self.db.write() as db:
                    deleted = await prune(db, self.now() - _KEPT_FOR, _BATCH)


def _brought_to(caller: Caller, round_: Round) -> Round:
    """A private round's grid is posted where it was last played."""
    return replace(round_, channel_id=caller.channel_id) if round_.mode.private else round_
