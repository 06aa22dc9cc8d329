"""Export a server's scores, and import a spreadsheet's."""

import itertools
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime, time
from functools import partial
from typing import NamedTuple

from bot.core import store as core_store
from bot.core.connection import Session
from bot.core.player import Player
from bot.core.service import Context, Service
from bot.scores import removal_store
from bot.scores import store as scores_store
from bot.scores.ledger import Ledger, stays_out
from bot.scores.removal_store import Removal
from bot.scores.results import Result, Verdict
from bot.scores.sources import GAMES_OFF, Source
from bot.sheets import store, writing
from bot.sheets.draft import Draft
from bot.sheets.reading import read_sheet

_SCORES_AT_ONCE, _PLAYERS_AT_ONCE = 100, 10  # So that nobody else waits long for the database.


class Imported(NamedTuple):
    verdicts: Counter[Verdict]
    left_out: int  # Scores of names with no member, and of members who deleted their data.


class Sheets(Service):
    def __init__(self, context: Context, ledger: Ledger) -> None:
        super().__init__(context)
        self._ledger = ledger

    async def export(self, guild_id: int) -> tuple[int, list[bytes]]:
        """How many scores there are, and their files."""
        lines: list[bytes] = []
        last_user = 0
        while True:
            async with self.db.scan() as db:
                results = await scores_store.results_of_server(
                    db, guild_id, last_user, _PLAYERS_AT_ONCE
                )
                names = await scores_store.names(
                    db, guild_id, {result.user_id for result in results}
                )
            if not results:
                break
            lines += await self.workers.light(partial(list, writing.lines(results, names)))
            last_user = results[-1].user_id
        lines.sort()  # By date.
        return len(lines), await self.workers.light(lambda: list(writing.files(lines)))

    async def read(self, user_id: int, data: bytes, source: Source, order: str | None) -> Draft:
        now = self.now()
        return Draft(
            await self.workers.solve(
                user_id, lambda: read_sheet(data, source, now, order), heavy=True
            )
        )

    async def links(self, guild_id: int) -> dict[str, Player]:
        """The names that managers have linked in earlier files."""
        async with self.db.read() as db:
            found = await store.links(db, guild_id)
        return {name: Player(user_id, "") for name, user_id in found.items()}

    async def write(self, guild_id: int, draft: Draft) -> Imported:
        """A score that is on record stays unless it was late, so doing it again changes nothing."""
        verdicts: Counter[Verdict] = Counter()
        linked = (entry for entry in draft.sheet.entries if entry.who in draft.links)
        named = set()
        while batch := list(itertools.islice(linked, _SCORES_AT_ONCE)):
            async with self.db.write() as db:
                off = await core_store.server_setting(db, guild_id, GAMES_OFF)
                for entry in batch:
                    player = draft.links[entry.who]
                    if await stays_out(db, player.id, datetime.combine(entry.day, time(), UTC)):
                        continue
                    if entry.source.name in off:
                        verdicts[Verdict.SWITCHED_OFF] += 1
                        continue
                    verdicts[await self._add(db, entry.result(guild_id, player.id))] += 1
                    if entry.who not in named:
                        named.add(entry.who)
                        await scores_store.set_name(db, guild_id, player, current=False)
                        if entry.who in draft.by_hand:
                            await store.link(db, guild_id, entry.who.name, player.id)
        async with self.db.write() as db:
            await self._ledger.date_recaps(db, guild_id)
        return Imported(verdicts, len(draft.sheet.entries) - verdicts.total())

    async def _add(self, db: Session, new: Result) -> Verdict:
        old = await scores_store.get_result(db, new.guild_id, new.user_id, new.source, new.number)
        if old and not (old.late and not new.late):
            return Verdict.REPEAT if old.score == new.score else Verdict.CONFLICT
        withdrawn = await removal_store.was_removed_by_player(db, new)
        if withdrawn is not None:
            return Verdict.WITHDRAWN if withdrawn else Verdict.REMOVED
        if old and old.score == new.score:
            new = replace(old, late=False)
        elif old:
            await removal_store.add_removal(db, Removal(old, by_player=False), self.now())
        await self._ledger.put(db, new)
        return Verdict.RECORDED
