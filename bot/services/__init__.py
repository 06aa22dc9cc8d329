"""What each command does, without Discord: read, decide, store. The cogs call these."""

from collections.abc import Callable
from datetime import datetime
from typing import Self

from bot.errors import BusyError
from bot.services.assist import Assist
from bot.services.context import Context
from bot.services.game import Game
from bot.services.profiles import Profiles
from bot.services.recording import Recording
from bot.services.reviews import Reviews
from bot.services.stats import Stats
from bot.services.workers import Workers, warm_up
from bot.settings import Settings
from bot.storage import Database

_LONGEST_DELAY = 0.2  # Seconds. A guess queues four times, and Discord waits three seconds.


class Services:
    def __init__(self, context: Context) -> None:
        self.db, self.workers = context.db, context.workers
        self.game = Game(context)
        self.assist = Assist(context)
        self.reviews = Reviews(context)
        self.stats = Stats(context)
        self.recording = Recording(context)
        self.profiles = Profiles(context)

    @classmethod
    async def start(cls, settings: Settings, clock: Callable[[], datetime]) -> Self:
        db, workers = await Database.open(settings.database_path), Workers()
        try:
            await workers.light(warm_up)
        except BaseException:
            await db.close()
            raise
        return cls(Context(settings, db, workers, clock))

    def admit(self) -> None:
        """Turn new work away while the database is behind, so that what was let in can finish."""
        if self.db.delay > _LONGEST_DELAY:
            raise BusyError

    async def close(self) -> None:
        self.workers.close()
        await self.db.close()
