"""Each day's post comes once, whatever the clocks do."""

from datetime import UTC, date, datetime, timedelta

import pytest

from bot.core.player import Player
from bot.posts.schedule import DAILY_POST, REMINDER, Schedule
from bot.posts.text import Post
from bot.scores.service import Origin
from bot.shares.registry import SITES
from bot.shares.site import Share


class Courier:
    def __init__(self):
        self.days = []

    async def compose(self, schedule, day):
        return Post(str(day))

    async def send(self, schedule, day, post):
        self.days.append(day)
        return len(self.days)


@pytest.fixture
def sent(services):
    services.schedules.deliver_by(DAILY_POST, courier := Courier())
    return courier.days


async def wait(services, clock, **amount):
    clock.advance(**amount)
    await services.timers.run_due()


@pytest.mark.parametrize(("start", "hour"), [(date(2026, 3, 7), 2), (date(2026, 10, 31), 1)])
async def test_an_hour_that_the_clocks_skip_or_repeat(services, clock, sent, start, hour):
    clock.now = datetime(start.year, start.month, start.day, tzinfo=UTC)
    await services.schedules.switch_on(Schedule(DAILY_POST, 1, 10, hour, "America/New_York"))
    for _ in range(60):
        await wait(services, clock, hours=1)
    assert sent == [start + timedelta(days=n) for n in range(3)]


async def test_downtime_and_changes_neither_double_a_day_nor_lose_one(services, clock, sent):
    schedule = await services.schedules.switch_on(Schedule(DAILY_POST, 1, 10, 13, "UTC"))
    await wait(services, clock, days=3, hours=2)  # Only the latest of four.
    await wait(services, clock, days=-1)
    await wait(services, clock, days=1)
    await services.server_settings.set_time_zone(1, "Seattle")  # There, 13:00 is yet to come.
    await wait(services, clock, hours=8)
    await services.schedules.switch_off(DAILY_POST, 1)
    await services.schedules.switch_on(schedule._replace(hour=23))
    await wait(services, clock, hours=12)
    assert sent == [date(2026, 3, 13)]
    await services.schedules.switch_on(schedule._replace(hour=6))  # That has passed.
    await wait(services, clock, seconds=1)
    assert sent == [date(2026, 3, 13), date(2026, 3, 14)]


@pytest.mark.parametrize("kind", [DAILY_POST, REMINDER])
async def test_moved_to_a_later_hour_it_comes_today_unless_it_has_come(services, clock, kind):
    services.schedules.deliver_by(kind, courier := Courier())
    for hour in (9, 13, 15):  # It is noon.
        await services.schedules.switch_on(Schedule(kind, 1, 10, hour, "UTC"))
        await wait(services, clock, minutes=0 if hour == 9 else 100)
    assert (clock().hour, courier.days) == (15, [clock().date()])


async def record(services, player, day, score, game="nyt"):
    share = Share(SITES[game], SITES[game].puzzle_of(day), score)
    posted = Origin(datetime(day.year, day.month, day.day, 12, tzinfo=UTC))
    await services.recording.shares(1, player, [share], posted)


async def test_a_late_reminder_is_dropped_and_a_missed_monday_is_made_up(services, clock):
    today = clock().date()  # A Tuesday.
    reminder, yesterday = Schedule(REMINDER, 1, 0, 23, "UTC"), today - timedelta(days=1)
    assert await services.reminders.reminder(reminder, yesterday, reads_chat=True) is None
    for player in (1, 2):
        for days_ago in (3, 4, 5):
            await record(services, Player(player, "p"), today - timedelta(days=days_ago), player)
    for days_ago, has_champion in ((1, False), (2, True)):
        daily = Schedule(DAILY_POST, 1, 10, 9, "UTC", done=today - timedelta(days=days_ago))
        assert bool(await services.posts.daily(daily, today)) == has_champion


async def test_the_largest_post_fits_a_message(services, clock):
    monday = clock().date() - timedelta(days=1)
    for number in range(1, 40):
        for game, site in SITES.items():
            score = site.scoring.best + number % 4
            for day in (monday - timedelta(days=n) for n in range(1, 4 if game == "nyt" else 2)):
                await record(services, Player(number, "*𝒳" * 16), day, score, game)
    post = await services.posts.daily(Schedule(DAILY_POST, 1, 10, 9, "UTC"), monday)
    assert len(f"{post.text}{post.small_print}".encode("utf-16-le")) <= 2 * 4000
    assert all(part in post.text for part in ("**4/6**", " more", "champion", "Nerdle"))
