import asyncio

import pytest

from bot.core.limits import Limit, Locks
from bot.errors import BusyError


def test_each_key_has_its_own_room_which_even_a_failure_gives_back():
    limit = Limit(2)
    with pytest.raises(BusyError), limit.hold(1), limit.hold(1), limit.hold(2), limit.hold(2):
        limit.check(3)
        limit.check(1)
    with limit.hold(1), limit.hold(1), pytest.raises(BusyError):
        limit.check(1)


def test_charges_wear_off_and_the_message_says_when_there_is_room():
    seconds = [0]
    limit = Limit(10, "Wait {seconds} s.", clock=lambda: seconds[0])
    for seconds[0] in (0, 10, 20):
        limit.charge(1, 6, 60)
    with pytest.raises(BusyError, match="Wait 50 s"):
        limit.check(1)
    seconds[0] = 70
    limit.check(1)


async def test_only_a_few_may_wait_for_one_lock():
    locks, release = Locks(most_waiting=2), asyncio.Event()

    async def hold(key):
        async with locks.hold(key):
            await release.wait()

    tasks = [asyncio.create_task(hold(key)) for key in (1, 1, 1, 2)]
    await asyncio.sleep(0)
    release.set()
    outcomes = await asyncio.gather(*tasks, return_exceptions=True)
    assert [isinstance(outcome, BusyError) for outcome in outcomes] == [False, False, True, False]
