"""Something that Winnow says once a day, at an hour of some time zone."""

from datetime import UTC, date, datetime, time
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.core.time_zones import DAY, local_day

DAILY_POST, REMINDER = "daily post", "reminder"  # Kinds of schedule, and of their timers.


class Schedule(NamedTuple):
    kind: str
    key: int  # The server's id, or the member's.
    channel_id: int  # A reminder's is that of its direct messages, or 0 until the first.
    hour: int
    zone: str
    active: bool = True
    fault: str = ""  # Why it switched itself off.
    done: date = date.min  # The last day that was posted or skipped.
    tried: datetime | None = None  # When a post was first sent that is not known to have arrived.
    sent: date = date.min  # The last day that was posted. No day comes twice.
    # These are for completing the last daily post, when scores come after it.
    before: date = date.min  # What `done` was until then. The same if there is none to complete.
    message_id: int = 0
    checksum: int = 0  # Of its text.

    def covered_until(self, day: date) -> date:
        """The last day that was dealt with before that day's post."""
        return self.done if day > self.done else self.before

    def moment(self, day: date) -> datetime:
        """An hour that the clocks skip comes an hour later; one they repeat, the first time."""
        return datetime.combine(day, time(self.hour), ZoneInfo(self.zone)).astimezone(UTC)

    def latest_day(self, now: datetime) -> date:
        """The last day whose hour has come."""
        today = local_day(now, self.zone)
        return today if self.moment(today) <= now else today - DAY

    @property
    def due(self) -> datetime:
        return self.moment(self.done + DAY)
