"""Rounds while Discord is slow, refuses a call or loses its reply."""

import asyncio
from fnmatch import fnmatch

import pytest
from simcord.http.client import FakeHTTPClient, FakeWebhookAdapter

from bot.core.timers import MOST_AT_ONCE
from tests.cogs.game.playing import guess, words_on
from tests.cogs.world import HOUR, press
from tests.examples import MISSES

pytestmark = pytest.mark.usefixtures("known_secret")


@pytest.fixture
def intercept(monkeypatch):
    """Put `around(call)` in the place of the next `times` calls with that method and path."""

    def install(method, path, around, times=1):
        left = [times]

        def wrap(real):
            async def request(self, route, *arguments, **options):
                if left[0] and route.method == method and fnmatch(route.path, path):
                    left[0] -= 1
                    return await around(lambda: real(self, route, *arguments, **options))
                return await real(self, route, *arguments, **options)

            return request

        for transport in (FakeHTTPClient, FakeWebhookAdapter):
            monkeypatch.setattr(transport, "request", wrap(transport.request))

    return install


def held_until(world, event):
    async def around(call):
        await world.env.external_wait(event.wait(), reason="Discord is slow")
        return await call()

    return around


async def lose_the_reply(call):
    await call()
    raise TimeoutError


@pytest.mark.parametrize(
    ("method", "path", "first", "second"),
    [
        ("POST", "/interactions/*", "form", "form"),
        ("POST", "/interactions/*", "form", "command"),
        ("POST", "/channels/*", "command", "form"),
        ("POST", "/channels/*", "command", "command"),
        ("DELETE", "/channels/*", "command", "command"),
    ],
)
async def test_others_play_on_past_a_slow_call_and_the_newest_board_wins(
    world, intercept, method, path, first, second
):
    async def play(player, how, word, *, is_slow=False):
        form = await player.click(world.public()[-1], label="Guess") if how == "form" else None
        if is_slow:
            intercept(method, path, held_until(world, arrives))
        if form:
            await player.submit_modal(form, {"text": word})
        else:
            await player.slash(world.channel, "guess", word=word)

    arrives = asyncio.Event()
    await world.slash(world.ann, "play")
    await play(world.ann, first, MISSES[0], is_slow=True)
    await play(world.bob, second, MISSES[1])
    assert words_on(world.public()[-1]) == MISSES[:2]
    arrives.set()
    await world.env.settle()
    assert list(map(words_on, world.public())) == [MISSES[:2]]


async def test_a_slow_edit_of_a_private_board_does_not_hide_a_later_guess(world, intercept):
    board = await world.slash(world.ann, "play", mode="solo")
    form = await world.ann.click(board, label="Guess")
    intercept("POST", "/interactions/*", held_until(world, arrives := asyncio.Event()))
    await world.ann.submit_modal(form, {"text": MISSES[0]})
    await world.fill(world.ann, board, "Guess", MISSES[1])
    arrives.set()
    await world.env.settle()
    assert words_on(board) == MISSES[:2]


async def test_racers_play_on_past_a_slow_edit_of_the_standings(world, intercept):
    await world.slash(world.ann, "play", mode="race")
    intercept("PATCH", "/channels/*", held_until(world, arrives := asyncio.Event()))
    await press(world.bob, world.public()[0], "Join")
    for word in MISSES[:2]:
        assert words_on(await guess(world, world.ann, word))[-1] == word
    arrives.set()
    await world.env.settle()
    assert "**Ann** · on guess 3" in world.public()[0].content


@pytest.mark.parametrize("status", [403, 404, 500])
@pytest.mark.parametrize(
    ("method", "path"),
    [("POST", "/interactions/*"), ("POST", "/channels/*"), ("DELETE", "/channels/*")],
)
async def test_a_guess_counts_and_is_shown_whichever_call_discord_refuses(
    world, status, method, path
):
    await world.slash(world.ann, "play")
    world.env.inject_error(method, path, status=status)
    await world.ann.slash(world.channel, "guess", word=MISSES[0])
    assert words_on(world.seen_by(world.bob)[-1]) == MISSES[:1]
    await guess(world, world.bob, MISSES[1])
    assert words_on(world.seen_by(world.boss)[-1]) == MISSES[:2]


@pytest.mark.parametrize("fault", ["answer refused", "all refused", "reply lost", "slow"])
async def test_the_dailys_grid_is_posted_once(world, intercept, fault):
    await world.slash(world.ann, "play", mode="daily")
    arrives = asyncio.Event()
    if fault.endswith("refused"):
        for path in ("/interactions/*", "/webhooks/*"):
            world.env.inject_error("*", path, status=500, times=3)
    if fault == "all refused":
        world.env.inject_error("POST", "/channels/*", status=503, times=3)
    if fault in ("reply lost", "slow"):
        slow = held_until(world, arrives)
        intercept("POST", "/channels/*", slow if fault == "slow" else lose_the_reply)
    await world.ann.slash(world.channel, "guess", word="proxy")
    await world.env.advance_time(45)
    arrives.set()
    await world.env.settle()
    await world.restart()
    await world.env.advance_time(HOUR)
    assert ["1/6" in message.content for message in world.public()] == [True]
    assert world.sql("SELECT * FROM timers WHERE kind = 'round-end'") == []


@pytest.mark.parametrize("fault", ["refused", "reply lost"])
async def test_a_races_results_are_posted_once(world, intercept, fault):
    await world.slash(world.ann, "play", mode="race")
    await press(world.bob, world.public()[0], "Join")
    await guess(world, world.ann, "proxy")
    if fault == "refused":
        world.env.inject_error("POST", "/channels/*", status=500, times=2)
    else:
        intercept("POST", "/channels/*", lose_the_reply)
    await guess(world, world.bob, "proxy")
    await world.env.advance_time(HOUR)
    assert ["Ann and Bob tie" in message.content for message in world.public()] == [True]


async def test_a_shared_rounds_end_is_shown_later_if_discord_refuses_it_now(world):
    board = await world.slash(world.ann, "play")
    for path in ("/channels/*", "/interactions/*", "/webhooks/*"):
        world.env.inject_error("*", path, status=500, times=2)
    await world.ann.slash(world.channel, "guess", word="proxy")
    assert "PROXY" not in board.content
    await world.env.advance_time(HOUR)
    assert "PROXY, solved in 1" in board.content


async def test_rounds_that_expire_together_are_shown_a_few_at_a_time_across_a_restart(
    world, intercept
):
    boards = []
    for number in range(MOST_AT_ONCE + 3):
        world.channel = world.guild.create_text_channel(f"c{number}")
        boards.append(await world.slash(world.ann, "play"))
    calls, never = [], asyncio.Event()

    async def hang(call):
        calls.append(call)
        await held_until(world, never)(call)

    intercept("PATCH", "/channels/*", hang, times=MOST_AT_ONCE)
    await world.env.advance_time(25 * HOUR + 5)
    assert (len(calls), any("expired" in board.content for board in boards)) == (
        MOST_AT_ONCE,
        False,
    )
    for runner in world.env.bot.services.timers.stop():
        runner.cancel()
    world.env.inject_error("PATCH", "/channels/*", status=500, times=2)
    await world.restart()
    await world.env.advance_time(2 * HOUR)
    assert all("expired" in board.content for board in boards)


async def test_an_ending_in_an_archived_thread_is_tried_once(world):
    await world.slash(world.ann, "play")
    world.env.inject_error("PATCH", "/channels/*", status=400, code=50083, times=None)
    await world.env.advance_time(30 * HOUR)
    edits = [request for request in world.env.http_requests if request.method == "PATCH"]
    assert len([edit for edit in edits if edit.path.startswith("/channels/")]) == 1
    assert world.sql("SELECT * FROM timers WHERE kind = 'round-end'") == []
