"""Small writes share a commit, and each is still all or nothing."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.core.settings import Settings
from bot.errors import HostError


def stored():
    """As another program sees it."""
    with closing(sqlite3.connect(Settings().database_path)) as other:
        return {guild_id for (guild_id,) in other.execute("SELECT guild_id FROM server_settings")}


async def add(db, guild_id, *, small=True, zone="UTC", refuse=False):
    """Returns what was stored at the moment when the write was over."""
    try:
        async with db.write(small=small) as session:
            await session.put("server_settings", guild_id=guild_id, name="zone", value=zone)
            if refuse:
                raise LookupError
    except LookupError:
        pass
    return stored()


async def test_writes_that_queue_together_share_one_commit_and_wait_for_it(services):
    statements = []
    services.db._writer.direct.set_trace_callback(statements.append)
    seen = await asyncio.gather(*(add(services.db, n, refuse=n == 2) for n in range(5)))
    assert (seen, statements.count("COMMIT")) == ([{0, 1, 3, 4}] * 5, 1)


async def test_a_large_write_neither_joins_a_group_nor_takes_it_down(services):
    db = services.db
    await asyncio.gather(add(db, 1), add(db, 2, small=False, refuse=True), add(db, 3), db.rewrite())
    assert stored() == {1, 3}


@pytest.mark.parametrize("small", [True, False])
@pytest.mark.parametrize("turns", range(1, 5))
async def test_a_cancelled_write_costs_the_others_nothing(services, small, turns):
    writes = [asyncio.create_task(add(services.db, n, small=small or n != 1)) for n in range(3)]
    for _ in range(turns):
        await asyncio.sleep(0)
    writes[1].cancel()
    assert (0 in await writes[0], 2 in await writes[2]) == (True, True)


@pytest.mark.parametrize(
    "spoiler",
    [
        # As a fault of the disk may do.
        "INSERT OR ROLLBACK INTO server_settings VALUES (1, 'zone', 'UTC')",
        "INSERT INTO round_help VALUES (7, 7, 'There is no round 7, so the commit fails.')",
    ],
)
async def test_if_the_transaction_is_lost_no_write_of_it_claims_to_be_saved(services, spoiler):
    async def spoil():
        async with services.db.write(small=True) as db:
            await db.run("PRAGMA defer_foreign_keys = ON")
            await db.run(spoiler)

    outcomes = await asyncio.gather(add(services.db, 1), spoil(), return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [sqlite3.IntegrityError] * 2
    assert await add(services.db, 2) == {2}


async def test_a_full_disk_is_named_and_loses_no_write_that_was_confirmed(services):
    services.db._writer.direct.execute("PRAGMA max_page_count = 1")
    writes = add(services.db, 1), add(services.db, 2, zone="x" * 10**6), add(services.db, 3)
    outcomes = dict(enumerate(await asyncio.gather(*writes, return_exceptions=True), 1))
    assert "disk is full" in str(outcomes[2])
    assert stored() == {n for n, outcome in outcomes.items() if not isinstance(outcome, HostError)}


async def test_closing_commits_what_is_in_hand(services):
    await asyncio.gather(add(services.db, 1), services.db.close())
    assert stored() == {1}
