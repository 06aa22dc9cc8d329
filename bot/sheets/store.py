"""The SQL of whose the names in a server's spreadsheets are, as its managers have said."""

from bot.core.connection import Session


async def links(db: Session, guild_id: int) -> dict[str, int]:
    sql = "SELECT name, user_id FROM sheet_links WHERE guild_id = ?"
    return dict(await db.all(sql, (guild_id,)))


async def link(db: Session, guild_id: int, name: str, user_id: int) -> None:
    await db.put("sheet_links", guild_id=guild_id, name=name, user_id=user_id)
