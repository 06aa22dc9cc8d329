"""All the SQL. A module for each group of tables; its functions take an open `Session`."""

from bot.storage.database import Database, Session

__all__ = ["Database", "Session"]
