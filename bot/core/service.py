"""What every service is given, and the class that they all derive from."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime

from bot.core import store
from bot.core.connection import Session
from bot.core.database import Database
from bot.core.settings import Settings
from bot.core.solvers import Solvers
from bot.core.time_zones import local_day
from bot.core.workers import Workers


@dataclass(frozen=True)
class Context:
    settings: Settings
    db: Database
    workers: Workers
    solvers: Solvers
    now: Callable[[], datetime]


class Service:
    def __init__(self, context: Context) -> None:
        self.settings, self.db = context.settings, context.db
        self.workers, self.solvers, self.now = context.workers, context.solvers, context.now

    async def today(self, db: Session, guild_id: int) -> date:
        return local_day(self.now(), await store.time_zone(db, guild_id))
