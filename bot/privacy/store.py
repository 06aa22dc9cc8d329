"""The SQL that finds and deletes all of a member's data, or all of a server's."""

from datetime import date, datetime
from typing import NamedTuple

from bot.core import store as core_store
from bot.core.connection import Session
from bot.posts import store as posts_store
from bot.posts.schedule import DAILY_POST, REMINDER
from bot.rounds import store as rounds_store
from bot.scores import recap_store

MEMBER_COLUMNS = ("user_id", "starter_id")  # A row with a member's id in one of these is theirs.
_KEYED_TABLES = ("schedules", "timers")  # Their `kind` says whose id their `key` is.
# These are Winnow's and not the member's, and would give away a round that is still being played.
_NOT_EXPORTED = {
    "rounds": ("secrets", "bot_guesses"),
    "contests": ("secrets", "bot_turns"),
}

ExportedRow = dict[str, object]

WIPE, OLD_COPIES = "wipe", "old copies"  # The kinds of timer that follow a deletion.


# Where a member's data is. Export reads these rows, and Delete removes the very same.
#
# The schema says which they are, so that a new table cannot be forgotten by either.


class _Rows(NamedTuple):
    table: str
    condition: str  # In SQL, where :member stands for the member's id.


async def _own_rows(db: Session) -> list[_Rows]:
    found = [_Rows(table, f"kind = '{REMINDER}' AND key = :member") for table in _KEYED_TABLES]
    for column in MEMBER_COLUMNS:
        found += [_Rows(table, f"{column} = :member") for table in await db.tables_with(column)]
    return found


async def _games_on_own_lists(db: Session) -> list[_Rows]:
    """Whoever began them: Play again and Review pass a list on to other players."""
    condition = "list_id IS NOT NULL AND json_extract(game, '$.list_owner') = :member"
    return [_Rows(table, condition) for table in await db.tables_with("game", "list_id")]


async def member_rows(db: Session, user_id: int) -> dict[str, list[ExportedRow]]:
    """The member's rows, by table. Of word lists, only theirs: a server's is for its managers."""
    lists = [_Rows("saved_lists", "user_id = :member"), *await _games_on_own_lists(db)]
    list_ids = " UNION ".join(f"SELECT list_id FROM {table} WHERE {test}" for table, test in lists)
    exported: dict[str, list[ExportedRow]] = {}
    for table, condition in [*await _own_rows(db), _Rows("word_lists", f"id IN ({list_ids})")]:
        sql = f"SELECT * FROM {table} WHERE {condition}"
        for row in map(dict, await db.records(sql, {"member": user_id})):
            for column in _NOT_EXPORTED.get(table, ()):
                del row[column]
            exported.setdefault(table, []).append(row)
    return exported


async def _delete_member(db: Session, user_id: int) -> None:
    """Their part in others' games stays, under no name. Games on their word lists go too."""
    await db.run("PRAGMA defer_foreign_keys = ON")  # So the order of the tables does not matter.
    await rounds_store.forget_player(db, user_id)
    for table, condition in [*await _own_rows(db), *await _games_on_own_lists(db)]:
        await db.run(f"DELETE FROM {table} WHERE {condition}", {"member": user_id})
    await core_store.delete_unused_lists(db)


async def forget_member(db: Session, user_id: int, now: datetime) -> None:
    """Delete everything of the user's, and note when, so that nothing brings it back."""
    names = await recap_store.hashed_names(db, user_id)
    await _delete_member(db, user_id)
    await db.put("forgotten", user_id=user_id, at=int(now.timestamp()), names=names)


# Delete all that is stored of a server. The schema says where that is.


async def stored_servers(db: Session) -> set[int]:
    selects = [f"SELECT DISTINCT guild_id FROM {t}" for t in await db.tables_with("guild_id")]
    # 0 stands for direct messages.
    return {guild_id for (guild_id,) in await db.all(" UNION ".join(selects)) if guild_id}


async def last_played(db: Session, guild_id: int) -> date:
    day = await db.value("SELECT max(day) FROM results WHERE guild_id = ?", (guild_id,))
    return date.fromordinal(day) if day else date.min


async def delete_server(db: Session, guild_id: int) -> None:
    # A review is its player's own, and stays on their card. Only where it was made is dropped.
    await db.run("UPDATE skills SET guild_id = 0 WHERE guild_id = ?", (guild_id,))
    await db.run("UPDATE skills SET shared_in = 0 WHERE shared_in = ?", (guild_id,))
    await posts_store.delete_schedule(db, DAILY_POST, guild_id)
    await db.run("PRAGMA defer_foreign_keys = ON")  # So the order of the tables does not matter.
    for table in await db.tables_with("guild_id"):
        await db.run(f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,))
    await core_store.delete_unused_lists(db)
