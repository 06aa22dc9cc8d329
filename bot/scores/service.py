"""Record the scores that members share: each once, for the right player."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from bot.core import store as core_store
from bot.core.connection import Session
from bot.core.player import Player
from bot.core.service import Context, Service
from bot.core.time_zones import local_day
from bot.history.days import last_finished
from bot.rounds.round import Round
from bot.scores import recap_store, removal_store, store
from bot.scores.helped_service import marked
from bot.scores.ledger import Ledger, stays_out
from bot.scores.recap_store import AppScore
from bot.scores.results import Recorded, Result, Verdict, of_round, of_share, players_of
from bot.scores.sources import GAMES_OFF, NYT
from bot.shares.site import Share


class Origin(NamedTuple):
    """When and where a score was made known, and who wants it recorded."""

    posted: datetime
    message_id: int = 0
    by_player: bool = False  # They ask for it themselves, so they opt in.
    by_manager: bool = False  # That lifts a manager's removal.
    by_app: bool = False  # The message is the Wordle app's.


class Recording(Service):
    """Scores of a player who has deleted their data are left out without a word."""

    def __init__(self, context: Context, ledger: Ledger) -> None:
        super().__init__(context)
        self._ledger = ledger

    async def shares(
        self,
        guild_id: int,
        player: Player,
        shares: Iterable[Share],
        origin: Origin | None = None,
        *,
        other_names: Sequence[str] = (),
        is_member: bool = True,
        anew: bool = False,
    ) -> list[Recorded]:
        """With no `origin` the player asks now. Only with `is_member` is their name up to date.

        `anew` first drops what the message gave before, as it has been edited.
        """
        origin = origin or Origin(self.now(), by_player=True)
        offers = [_as_posted(of_share(guild_id, player.id, share), origin) for share in shares]
        async with self.db.write() as db:
            if origin.by_player:
                await core_store.opt_in(db, player.id)
            elif await stays_out(db, player.id, origin.posted):
                return []
            if anew:
                await self._drop(db, origin.message_id, but=offers)
            before = await store.results_of_message(db, origin.message_id)
            offers = list(_as_first_read(offers, before))
            off = await core_store.server_setting(db, guild_id, GAMES_OFF)
            if any(offered.source not in off for offered in offers):
                await store.set_name(db, guild_id, player, current=is_member)
                await store.add_known_names(db, guild_id, player.id, other_names)
                if is_member:
                    await store.set_departed(db, guild_id, player.id, has_left=False)
            return [
                Recorded(Verdict.SWITCHED_OFF, player, offered)
                if offered.source in off
                else await self._record(db, player, offered, origin)
                for offered in offers
            ]

    async def from_message(self, message_id: int) -> list[Result]:
        async with self.db.read() as db:
            return await store.results_of_message(db, message_id)

    async def drop(self, message_id: int) -> None:
        """The scores of a message that has been deleted."""
        async with self.db.write() as db:
            await self._drop(db, message_id)

    async def _drop(self, db: Session, message_id: int, but: Sequence[Result] = ()) -> None:
        unchanged = [(it.source, it.number, it.score, it.grid, it.hard) for it in but]
        for old in await store.results_of_message(db, message_id):
            if (old.source, old.number, old.own_score, old.grid, old.hard) not in unchanged:
                await self._ledger.delete(db, old)

    async def _record(
        self, db: Session, player: Player, offered: Result, origin: Origin
    ) -> Recorded:
        if origin.by_app and not await recap_store.scores_in(db, origin.message_id):
            whose = offered.guild_id, origin.message_id, offered.recorded_at, player.id, ""
            await recap_store.put_score(
                db, AppScore(*whose, offered.number, offered.score, offered.hard)
            )
        withdrawn = await removal_store.was_removed_by_player(db, offered)
        if withdrawn is not None and not (origin.by_player if withdrawn else origin.by_manager):
            return Recorded(Verdict.WITHDRAWN if withdrawn else Verdict.REMOVED, player, offered)
        old = await store.get_result(
            db, offered.guild_id, player.id, offered.source, offered.number
        )
        verdict, new = _joined(old, offered)
        if new != old:
            if not old or new.grid != old.grid or new.score != old.score:
                new = await marked(db, new, origin.posted)
            await self._ledger.put(db, new)
        if offered.kind is NYT:
            new = await self._beside_the_app(db, new)
        if new.score != offered.score and new.from_recap:
            verdict = Verdict.OVERRULED
        return Recorded(verdict, player, offered, new)

    async def _beside_the_app(self, db: Session, own: Result) -> Result:
        """A share may show that a recap is of another day. It then meets the right one."""
        whose = own.guild_id, own.user_id, own.number
        nearby = await recap_store.scores_around(db, *whose)
        # It is news if it differs from that day's recap, or agrees with another day's.
        news = [it for it in nearby if (it.puzzle == own.number) != (it.score == own.own_score)]
        if news:
            await self._ledger.date_recaps(db, own.guild_id, [it.message_id for it in news])
        return (nearby and await self._ledger.settle(db, *whose)) or own


def _as_posted(offered: Result, origin: Origin) -> Result:
    return replace(
        offered,
        late=offered.late or offered.day <= last_finished(origin.posted),
        recorded_at=int(origin.posted.timestamp()),
        message_id=origin.message_id,
    )


def _as_first_read(offers: Sequence[Result], before: Sequence[Result]) -> Iterator[Result]:
    """A message that is read again keeps the puzzles and the lateness that it first had.

    Both can depend on the time of an edit and on the server's time zone, as a Scoredle's day does.
    """
    puzzles = {(it.source, it.number) for it in offers}
    for offered in offers:
        same = offered.source, offered.score, offered.grid
        alike = (
            old
            for old in before
            if (old.source, old.own_score, old.grid) == same
            and (old.number == offered.number or (old.source, old.number) not in puzzles)
        )
        first = next(alike, offered)
        yield replace(offered, number=first.number, day=first.day, late=first.late)


def _joined(old: Result | None, offered: Result) -> tuple[Verdict, Result]:
    """The first score for a puzzle stays, unless it was late and this one is not."""
    if old is None or old.own_score is None:
        return Verdict.RECORDED, replace(offered, assisted=bool(old and old.assisted))
    if old.own_score != offered.score:
        counts_instead = old.late and not offered.late
        return (Verdict.RECORDED, offered) if counts_instead else (Verdict.CONFLICT, old)
    fuller = replace(old, grid=old.grid or offered.grid, late=old.late and offered.late)
    if not offered.message_id:  # It was submitted too, so it outlasts its message.
        fuller = replace(fuller, message_id=0)
    if not old.grid:
        fuller = replace(fuller, hard=old.hard or offered.hard)
    if fuller.grid == offered.grid:
        fuller = replace(fuller, words=old.words or offered.words)
    return Verdict.RECORDED if fuller.late != old.late else Verdict.REPEAT, fuller


async def record_round(db: Session, ended: Round, ended_by: int) -> None:
    """Give a round's players their results, in the transaction that ends it."""
    last_day = local_day(ended.touched, await core_store.time_zone(db, ended.guild_id))
    for player, own_guesses in players_of(ended, ended_by).items():
        await store.put_result(db, of_round(ended, player, own_guesses, last_day))
        await store.set_name(db, ended.guild_id, player)
