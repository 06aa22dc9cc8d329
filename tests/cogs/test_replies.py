"""An interaction is answered in one call. Slow work is deferred, and ends the same."""

import asyncio

import pytest

from bot.app.replies import Responder
from bot.errors import WinnowError
from bot.scores.stats_service import Stats
from tests.benchmarks import calls
from tests.cogs.world import HOUR, World, body, press, row

DEFERRALS = (5, 6)  # Discord's types of a first response.


def deferrals(world):
    firsts = (it.json for it in world.env.http_requests if it.path.endswith("/callback"))
    return sum(first["type"] in DEFERRALS for first in firsts)


def be_slow(monkeypatch):
    """SimCord's clock stands still during an interaction, so its timer is made to ring at once."""
    expect = Responder.expect

    def expect_late(responder, place):
        is_first = responder._timer is None
        expect(responder, place)
        if is_first and responder._timer:
            responder.close()
            responder._timer = asyncio.get_running_loop().call_soon(responder._defer_late)

    monkeypatch.setattr(Responder, "expect", expect_late)


@pytest.fixture
def slow(monkeypatch):
    be_slow(monkeypatch)


@pytest.mark.parametrize("reads", [False, pytest.param(True, marks=pytest.mark.reads_messages)])
async def test_each_common_action_takes_the_fewest_calls(world, reads):
    counts = await calls.count_calls(world)
    assert counts == dict.fromkeys(counts, 1) | calls.most(reads)


@pytest.mark.usefixtures("known_secret")
async def test_a_player_ends_up_with_the_same_messages_when_the_work_is_slow(world, monkeypatch):
    seen, deferred = [], []
    for _ in range(2):
        server = World(world.env)
        await calls.count_calls(server)
        deferred.append(deferrals(world))
        be_slow(monkeypatch)
        shown = []
        for channel in server.guild.channels.values():
            server.channel = channel
            shown += server.seen_by(server.ann)
        seen.append([(it.ephemeral, it.content, len(it.attachments)) for it in shown])
    assert (seen[0], deferred[0] <= 1, deferred[1] > 10) == (seen[1], True, True)


@pytest.mark.logs_errors
async def test_a_locked_database_is_acknowledged_before_its_error(world, slow, locked):
    with locked():
        reply = await world.slash(world.ann, "assist", grid=row("crane"))
    assert ("Nothing was changed" in reply.content, deferrals(world)) == (True, 1)


async def test_an_error_after_a_public_deferral_is_still_private(world, slow, monkeypatch):
    async def refuse(self, caller, query):
        await self.workers.light(list)  # Meanwhile it is deferred.
        raise WinnowError("Not now.")

    monkeypatch.setattr(Stats, "leaderboard", refuse)
    reply = await world.slash(world.ann, "stats")
    assert (deferrals(world), reply.ephemeral, world.public()) == (1, True, [])


async def test_a_slow_press_on_someone_elses_message_leaves_that_alone(world, slow):
    board = await world.slash(world.ann, "stats")
    before = body(board)
    card = await press(world.bob, board, "My card")
    assert (card.ephemeral, "📊 Bob" in card.content, body(board)) == (True, True, before)


async def test_a_deferral_that_discord_refuses_is_sent_again(world, slow):
    world.env.inject_error("POST", "/interactions/*", status=400)
    board = await world.slash(world.ann, "assist", grid=row("crane"))
    assert ("CRANE" in board.content, deferrals(world)) == (True, 2)


async def test_so_is_one_that_ends_a_press_with_nothing_to_say(world):
    board = await world.slash(world.ann, "play")
    await world.bob.send(world.channel, "qajaq?", reply_to=board)
    world.env.inject_error("POST", "/interactions/*", status=400)
    assert (await world.bob.click(world.seen_by(world.bob)[-1], label="Play it")).acknowledged


@pytest.mark.reads_messages
@pytest.mark.parametrize("is_slow", [False, True])
async def test_a_shared_board_that_answers_a_guess_is_the_one_live_board(
    world, monkeypatch, known_secret, is_slow
):
    await world.slash(world.ann, "play")
    if is_slow:
        be_slow(monkeypatch)
    for word in ("crane", "moist"):
        await world.slash(world.ann, "guess", word=word)
    (board,) = world.seen_by(world.ann)
    await world.fill(world.bob, board, "Guess", "build")
    assert (board.ephemeral, "CRANE, MOIST · Bob: BUILD" in board.content) == (False, True)
    await world.env.advance_time(26 * HOUR)
    assert ["expired" in it.content for it in world.public()] == [True]
