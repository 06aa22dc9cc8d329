import asyncio
from datetime import timedelta

from bot.app.services import Services
from bot.core.settings import Settings
from bot.core.timers import MOST_AT_ONCE


async def set_timer(services, kind, key, **delay):
    async with services.db.write() as db:
        await services.timers.set(db, kind, key, services.now() + timedelta(**delay))


async def test_timers_run_once_in_order_and_outlive_a_restart(services, clock):
    for key, minutes in ((1, 20), (2, 10), (3, 50)):
        await set_timer(services, "bell", key, minutes=minutes)
    restarted, rung = await Services.start(Settings(), clock), []

    async def ring(timer):
        rung.append(timer.key)

    try:
        restarted.timers.handle("bell", ring)
        clock.advance(minutes=30)
        for _ in range(2):
            assert await restarted.timers.run_due() == clock() + timedelta(minutes=20)
    finally:
        await restarted.close()
    assert rung == [2, 1]


async def test_a_failing_timer_backs_off_and_is_logged_once(services, clock, caplog):
    async def fail(timer):
        raise ValueError

    services.timers.handle("bell", fail)
    await set_timer(services, "bell", 0)
    delays = []
    for _ in range(4):
        due = await services.timers.run_due()
        delays.append((due - clock()).total_seconds() / 60)
        clock.now = due
    assert (delays, caplog.text.count("The bell timer failed")) == ([1, 2, 4, 8], 1)


async def test_a_timer_set_during_its_own_work_stands(services, clock):
    async def snooze(timer):
        await set_timer(services, "bell", 0, minutes=5)

    services.timers.handle("bell", snooze)
    await set_timer(services, "bell", 0)
    assert await services.timers.run_due() == clock() + timedelta(minutes=5)


async def test_a_hanging_timer_holds_up_no_other_and_a_crowd_is_bounded(services):
    free, begun, rung = asyncio.Event(), [], []
    all_rung = asyncio.Event()

    async def hang(timer):
        begun.append(timer.key)
        await free.wait()

    async def ring(timer):
        if timer.key == 0:
            await free.wait()
        rung.append(timer.key)
        if len(rung) == 29:
            all_rung.set()

    for kind, handler in (("hang", hang), ("bell", ring)):
        services.timers.handle(kind, handler)
        for key in range(30):
            await set_timer(services, kind, key)
    for _ in range(2):  # A second wake starts nothing twice.
        await services.timers.start_due()
    await asyncio.wait_for(all_rung.wait(), 20)
    assert (begun, sorted(rung)) == (list(range(MOST_AT_ONCE)), list(range(1, 30)))
    free.set()
    await services.timers.run_due()
    assert sorted(begun) == sorted(rung) == list(range(30))


async def test_a_stop_cancels_a_timer_which_then_runs_at_the_next_start(clock, caplog):
    begun = asyncio.Queue()

    async def hang(timer):
        begun.put_nowait(timer.key)
        await asyncio.Event().wait()

    for first in (True, False):
        services = await Services.start(Settings(), clock)
        services.timers.handle("hang", hang)
        if first:
            await set_timer(services, "hang", 7)
        await services.timers.start_due()
        assert await asyncio.wait_for(begun.get(), 20) == 7
        await services.close()
    assert caplog.text == ""


async def test_a_locked_database_delays_a_timer_by_seconds(services, clock, locked, caplog):
    rung, wakes = [], []

    async def ring(timer):
        async with services.db.write():
            rung.append(timer.key)

    services.timers.handle("bell", ring)
    await set_timer(services, "bell", 1)
    services.timers.on_set = wakes.append
    with locked():
        await services.timers.run_due()
    assert (rung, min(wakes)) == ([], clock() + timedelta(seconds=5))
    await services.timers.run_due()
    assert (rung, "Traceback" in caplog.text) == ([1], False)
