"""What a server's players are called, and whether they are still there."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from bot.core.limits import Limit
from bot.core.player import Player
from bot.core.service import Context, Service
from bot.scores import store


class Members(Service):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        # Discord allows 120 requests a minute on the gateway, and recaps need some of them.
        self._checks_in_all, self._checks_in_each_server = Limit(60), Limit(20)

    def spend_check(self, guild_id: int) -> None:
        """Count a question to Discord about members, or raise `BusyError` if it is one too many."""
        for limit, key in ((self._checks_in_each_server, guild_id), (self._checks_in_all, 0)):
            limit.check(key)
            limit.charge(key, 1, seconds=60)

    async def name(self, guild_id: int, user_id: int) -> str:
        async with self.db.read() as db:
            return (await store.names(db, guild_id, [user_id])).get(user_id, "")

    async def by_known_name(self, guild_id: int) -> dict[str, set[int]]:
        """The players who have had each name, which is case-folded."""
        async with self.db.scan() as db:
            known = await store.known_names(db, guild_id)
        players = defaultdict(set)
        for user_id, name in known:
            players[name.casefold()].add(user_id)
        return dict(players)

    async def links(self, guild_id: int) -> dict[str, int]:
        """Whose each name is, as a member or a manager has said. 0 is nobody."""
        async with self.db.read() as db:
            return await store.name_links(db, guild_id)

    async def departed(self, guild_id: int) -> set[int]:
        async with self.db.read() as db:
            return await store.departed(db, guild_id)

    async def update(
        self, guild_id: int, asked: Collection[int], found: Mapping[int, Sequence[str]]
    ) -> bool:
        """Take in which of the `asked` Discord `found`, with their names, the one on show first.

        Says whether anything changed. Usually nothing has, and then nothing is written.
        """
        async with self.db.read() as db:
            names = await store.players(db, guild_id, asked)
            gone = await store.departed(db, guild_id)
        changed = [
            user_id
            for user_id, name in names.items()
            if (user_id in gone) == (user_id in found) or found.get(user_id, [name])[0] != name
        ]
        if changed:
            async with self.db.write() as db:
                # Asked again, so that nothing is written of someone who just deleted their data.
                for user_id in await store.players(db, guild_id, changed):
                    await store.set_departed(db, guild_id, user_id, user_id not in found)
                    if now_called := found.get(user_id):
                        await store.set_name(db, guild_id, Player(user_id, now_called[0]))
                        await store.add_known_names(db, guild_id, user_id, now_called)
        return bool(changed)
