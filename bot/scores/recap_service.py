"""Record the Wordle app's recaps, and say whose the plain names in them are."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from bot.core import store as core_store
from bot.core.connection import Session
from bot.core.player import Player
from bot.core.service import Context, Service
from bot.errors import WinnowError
from bot.scores import recap_store, removal_store, store
from bot.scores.ledger import Ledger, stays_out
from bot.scores.recap_dates import DatedRecap, by_calendar
from bot.scores.recap_store import AppScore
from bot.scores.results import Recorded, Verdict, of_share
from bot.scores.sources import GAMES_OFF, NYT
from bot.shares.recaps import Recap
from bot.shares.site import Share
from bot.shares.wordle import WORDLE

_GONE = "That name is no longer in this server's recaps."


class Posting(NamedTuple):
    """The message that a recap came in."""

    guild_id: int
    channel_id: int
    message_id: int
    posted: datetime


class PlainName(NamedTuple):
    """A name that the app gave in place of a member's id."""

    id: int  # Of one of its scores. Buttons name it by this.
    name: str
    user_id: int = 0  # 0 while it is nobody's.
    scores: int = 1


class Recaps(Service):
    def __init__(self, context: Context, ledger: Ledger) -> None:
        super().__init__(context)
        self._ledger = ledger

    async def record(
        self,
        posting: Posting,
        recap: Recap,
        players: Mapping[int | str, Player],
        *,
        by_manager: bool = False,
    ) -> tuple[list[Recorded], list[PlainName]]:
        """`players` says who the ids and names are. Also returns the names that are nobody's.

        Reading a recap again changes nothing, unless a name has been matched since, or it is a
        manager who asks: that lifts the removal of its scores.
        """
        guild_id, channel_id, message_id, posted = posting
        async with self.db.write() as db:
            if NYT.name in await core_store.server_setting(db, guild_id, GAMES_OFF):
                return [], []
            puzzle = by_calendar(posted, await core_store.time_zone(db, guild_id))
            dated = DatedRecap(message_id, posted, recap.streak, puzzle)
            await recap_store.add_recap(db, guild_id, channel_id, dated)
            new = await _add_scores(db, posting, recap, players)
            await self._ledger.date_recaps(db, guild_id, [message_id])
            scores = await recap_store.scores_in(db, message_id)
            by_id = {player.id: player for player in players.values()}
            recorded = [
                await self._settle(
                    db,
                    by_id.get(it.user_id, Player(it.user_id, "")),
                    it,
                    it.user_id in new,
                    by_manager,
                )
                for it in scores
                if it.user_id
            ]
        return recorded, [PlainName(it.id or 0, it.name) for it in scores if not it.user_id]

    async def _settle(
        self, db: Session, player: Player, score: AppScore, is_new: bool, by_manager: bool
    ) -> Recorded:
        share = Share(WORDLE, score.puzzle, score.score, bool(score.hard))
        offered = of_share(score.guild_id, player.id, share)
        if by_manager and await removal_store.was_removed_by_player(db, offered) is False:
            await removal_store.lift_removal(db, offered)
            is_new = True
        kept = await self._ledger.settle(db, score.guild_id, player.id, score.puzzle)
        if kept is None:
            withdrawn = await removal_store.was_removed_by_player(db, offered)
            verdict = Verdict.WITHDRAWN if withdrawn else Verdict.REMOVED
        elif kept.score != offered.score:
            verdict = Verdict.CONFLICT
        else:
            verdict = Verdict.RECORDED if is_new and kept.from_recap else Verdict.REPEAT
        return Recorded(verdict, player, offered, kept)

    async def unnoticed(self, guild_id: int, names: Sequence[PlainName]) -> list[PlainName]:
        """Those that the channel has yet to be told of. From now on it has been."""
        async with self.db.write(small=True) as db:
            scores = [await recap_store.get_score(db, guild_id, name.id) for name in names]
            return [
                name
                for name, score in zip(names, scores, strict=True)
                if score and await recap_store.first_notice(db, score)
            ]

    async def plain_names(self, guild_id: int) -> list[PlainName]:
        """Those that are nobody's come first, and then the latest."""
        async with self.db.scan() as db:
            return list(map(PlainName._make, await recap_store.plain_names(db, guild_id)))

    async def name(self, guild_id: int, name_id: int) -> str:
        async with self.db.read() as db:
            return (await _named(db, guild_id, name_id))[0]

    async def claim(
        self, guild_id: int, name_id: int, player: Player, joined: datetime
    ) -> tuple[str, int]:
        """A member says that a name is theirs. Returns it, and how many scores that brings in.

        Scores from before they joined are left, as those may be a namesake's.
        """
        async with self.db.write() as db:
            name, scores = await _named(db, guild_id, name_id)
            if (await store.name_links(db, guild_id)).get(name, player.id) not in (0, player.id):
                raise WinnowError(f"{name} is someone else. If that is wrong, ask a manager.")
            free = [it for it in scores if not it.user_id and it.posted >= int(joined.timestamp())]
            for score in free:
                if any(
                    it.user_id == player.id
                    for it in await recap_store.scores_in(db, score.message_id)
                ):
                    raise WinnowError(f"A recap has both you and {name}, so that is someone else.")
            await core_store.opt_in(db, player.id)
            return name, await self._give(db, guild_id, name, free, player)

    async def link(self, guild_id: int, name_id: int, player: Player) -> tuple[str, int]:
        """A manager gives all of a name's scores to a member, or with id 0 to nobody."""
        async with self.db.write() as db:
            name, scores = await _named(db, guild_id, name_id)
            if await core_store.is_opted_out(db, player.id):
                raise WinnowError("That member must link their name themselves, with That's me.")
            return name, await self._give(db, guild_id, name, scores, player)

    async def _give(
        self, db: Session, guild_id: int, name: str, scores: Sequence[AppScore], player: Player
    ) -> int:
        await store.link_name(db, guild_id, name, player.id)
        await store.set_name(db, guild_id, player)
        moved = []
        for score in scores:
            posted = datetime.fromtimestamp(score.posted, UTC)
            if score.user_id != player.id and not await stays_out(db, player.id, posted):
                await recap_store.put_score(db, score._replace(user_id=player.id))
                moved.append(score)
        for score in moved:
            for user_id in filter(None, (score.user_id, player.id)):
                await self._ledger.settle(db, guild_id, user_id, score.puzzle)
        if moved:
            await self._ledger.date_recaps(db, guild_id, [score.message_id for score in moved])
        return len(moved)


async def _named(db: Session, guild_id: int, name_id: int) -> tuple[str, list[AppScore]]:
    score = await recap_store.get_score(db, guild_id, name_id)
    if score is None or not score.name:
        raise WinnowError(_GONE)
    return score.name, await recap_store.scores_named(db, guild_id, score.name)


async def _add_scores(
    db: Session, posting: Posting, recap: Recap, players: Mapping[int | str, Player]
) -> set[int]:
    """Store those that are not stored yet. Returns the members who gain one."""
    guild_id, _, message_id, posted = posting
    known, gained = await recap_store.scores_in(db, message_id), set()
    puzzle = await recap_store.puzzle_of_recap(db, message_id)
    appearances = [line.player for line in recap.lines]
    for line in recap.lines:
        name = line.player if isinstance(line.player, str) else ""
        player = players.get(line.player) or Player(0 if name else int(line.player), "")
        old = next((it for it in known if (name and it.name == name)), None)
        is_stored = any(it.user_id == player.id for it in known) if player.id else old
        if is_stored or (old and old.user_id) or appearances.count(line.player) > 1:
            continue  # Of two namesakes in one recap, nobody can tell which score is whose.
        user_id = player.id or await recap_store.deleted_member_named(db, guild_id, name)
        if user_id and await stays_out(db, user_id, posted):
            continue
        whose = guild_id, message_id, int(posted.timestamp()), player.id, name
        await recap_store.put_score(
            db, AppScore(*whose, puzzle, line.score, line.hard, old and old.id)
        )
        await store.set_name(db, guild_id, player, current=False)
        gained.add(player.id)
    return gained
