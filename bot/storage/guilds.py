"""A server's settings."""

from collections.abc import Iterable

from bot.storage.database import Session


async def time_zone(db: Session, guild_id: int) -> str:
    return await db.value("SELECT time_zone FROM guilds WHERE guild_id = ?", (guild_id,)) or "UTC"


async def set_time_zone(db: Session, guild_id: int, zone: str) -> None:
    await db.run("REPLACE INTO guilds (guild_id, time_zone) VALUES (?, ?)", (guild_id, zone))


async def tracked_channels(db: Session, guild_id: int) -> list[int]:
    sql = "SELECT channel_id FROM tracked_channels WHERE guild_id = ?"
    return [channel_id for (channel_id,) in await db.all(sql, (guild_id,))]


async def set_tracked_channels(db: Session, guild_id: int, channel_ids: Iterable[int]) -> None:
    await db.run("DELETE FROM tracked_channels WHERE guild_id = ?", (guild_id,))
    for channel_id in set(channel_ids):
        sql = "INSERT INTO tracked_channels (guild_id, channel_id) VALUES (?, ?)"
        await db.run(sql, (guild_id, channel_id))
