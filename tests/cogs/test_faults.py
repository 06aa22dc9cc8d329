"""Discord refuses, things vanish, and our own code fails."""

from datetime import timedelta

import pytest

from bot.rounds.service import Rounds, RoundStarts
from tests.cogs.world import HOUR, body, press
from tests.examples import MISSES, share


async def test_a_departed_members_round_expires(world):
    await world.slash(world.bob, "play")
    await world.slash(world.bob, "guess", word=MISSES[0])
    world.guild.remove_member(world.bob)
    await world.env.advance_time(26 * HOUR)
    assert world.results == [(world.bob.id, "together", 0, 1, 1, 0)]
    assert "Nobody is on this leaderboard" in body(await world.slash(world.ann, "stats"))


@pytest.mark.logs_errors
class TestOurOwnFaults:
    async def test_an_unexpected_error_is_logged_and_answered_in_private(
        self, world, monkeypatch, caplog
    ):
        monkeypatch.setattr(RoundStarts, "start", lambda *_: 1 / 0)
        reply = await world.slash(world.ann, "play")
        assert (reply.ephemeral, "went wrong" in reply.content, world.public()) == (True, True, [])
        assert "ZeroDivisionError" in caplog.text
        assert len(world.env.errors) == 1

    async def test_a_read_only_database_is_explained(self, world):
        await world.env.bot.services.db._writer.connection.execute_fetchall(
            "PRAGMA query_only = ON"
        )
        assert (
            "read-only" in (await world.slash(world.ann, "submit", result=share(1412, 3))).content
        )

    async def test_housekeeping_outlives_a_failure(self, world, monkeypatch, caplog):
        await world.slash(world.ann, "play")
        with monkeypatch.context() as patch:
            patch.setattr(Rounds, "expire_some", lambda _: 1 / 0)
            await world.env.advance_time(25 * HOUR)
        assert "The tidy timer failed" in caplog.text
        await world.env.advance_time(HOUR)
        assert world.sql("SELECT state FROM rounds") == [("expired",)]


@pytest.mark.parametrize("by_button", [False, True])
async def test_nothing_new_is_let_in_while_the_database_is_behind(world, by_button):
    board = await world.slash(world.ann, "play")
    queue, seconds = world.env.bot.services.db._writer.waiting, [0.0]
    queue._clock = lambda: seconds[0]
    with queue.hold():  # As a write that waits for its turn does.
        for seconds[0], refused in ((0.1, False), (0.3, True)):
            reply = await (
                press(world.ann, board, "Hint") if by_button else world.slash(world.ann, "assist")
            )
            assert ("I am busy" in reply.content) == refused


async def test_nothing_new_is_let_in_while_stopping(world):
    world.env.bot._stopping = True
    assert "restarting" in (await world.slash(world.ann, "play")).content


async def test_the_loop_wakes_for_a_timer_that_is_due_before_its_next_turn(world):
    services, rung = world.env.bot.services, []

    async def ring(timer):
        rung.append(services.now())

    async def set_timer(interaction):
        async with services.db.write() as db:
            await services.timers.set(db, "bell", 0, services.now() + timedelta(minutes=5))

    services.timers.handle("bell", ring)
    world.env.bot.add_listener(set_timer, "on_interaction")
    await world.env.advance_time(600)
    await world.slash(world.ann, "help")
    due = world.env.now() + timedelta(minutes=5)
    await world.env.advance_time(2 * HOUR)
    assert rung == [due]


async def test_a_refusal_that_discord_turns_down_is_sent_again(world):
    world.env.inject_error("POST", "/interactions/*", status=400)
    assert (
        "always Wordle"
        in (await world.slash(world.ann, "play", mode="challenge", game="dordle")).content
    )
