"""No button or form reaches a round or a contest of another server, channel or player."""

import discord
import pytest

from bot.core.player import Caller, Player
from tests.cogs.game.playing import guess
from tests.cogs.world import answer

pytestmark = pytest.mark.usefixtures("known_secret")

ROUND_BUTTONS = [
    "round-guess:1",
    "round-guess-again:1:{word}",
    "round-play-word:1:{word}",
    "round-play-reply:1:{word}",
    "round-hint:1",
    "round-hint-confirmed:1",
    "round-give-up:1",
    "round-give-up-confirmed:1",
    "round-text:1:0",
    "round-again:1",
    "round-review:1",
]
CONTEST_BUTTONS = [
    f"contest-{name}:1" for name in ("join", "bring-back", "words", "end", "end-confirmed", "again")
] + ["contest-join-word:1:{word}"]


def stored(world):
    return [world.sql(f"SELECT * FROM {table}") for table in ("rounds", "turns", "contests")]


def go_to(world, place):
    """Returns Ann, as she is there: a moderator."""
    if place == "server":
        world.guild = world.env.create_guild()
        role = world.guild.create_role("Boss", permissions=discord.Permissions(manage_guild=True))
        world.ann = world.guild.add_member(world.ann.user, roles=[role])
    world.channel = world.guild.create_text_channel("elsewhere")
    return world.ann


async def check_refused(world, player, buttons, cause):
    before = stored(world)
    who = Caller(Player(player.id, ""), world.guild.id, world.channel.id)
    word = await world.env.bot.services.rounds.keep_typed(who, "crane")
    for button in buttons:
        reply = answer(await world.press_id(player, button.format(word=word)))
        assert (button, reply.ephemeral, cause in reply.content) == (button, True, True)
    assert stored(world) == before


@pytest.mark.parametrize("is_over", [False, True])
@pytest.mark.parametrize(
    ("mode", "place"), [("together", "server"), ("together", "channel"), ("solo", "server")]
)
async def test_a_round_is_not_reached_from_elsewhere(world, mode, place, is_over):
    await world.slash(world.ann, "play", mode=mode)
    await guess(world, world.ann, "proxy" if is_over else "moist")
    await check_refused(world, go_to(world, place), ROUND_BUTTONS, "long over")


@pytest.mark.parametrize("is_over", [False, True])
async def test_a_private_round_is_not_reached_by_another_player(world, is_over):
    await world.slash(world.ann, "play", mode="solo")
    await guess(world, world.ann, "proxy" if is_over else "moist")
    await check_refused(world, world.boss, ROUND_BUTTONS, "someone else's")


@pytest.mark.parametrize("is_over", [False, True])
@pytest.mark.parametrize("place", ["server", "channel"])
async def test_a_race_is_not_reached_from_elsewhere(world, place, is_over):
    await world.slash(world.ann, "play", mode="race")
    await guess(world, world.ann, "proxy")
    if is_over:
        await world.env.advance_time(620)
    await check_refused(world, go_to(world, place), CONTEST_BUTTONS, "long over")


async def test_an_open_form_does_not_reach_another_servers_round_of_the_same_id(world):
    form = await world.ann.click(await world.slash(world.ann, "play"), label="Guess")
    async with world.env.bot.services.db.write() as db:
        await db.run("UPDATE rounds SET guild_id = guild_id + 1")
    reply = answer(await world.ann.submit_modal(form, {"text": "crane"}))
    assert ("long over" in reply.content, world.sql("SELECT * FROM turns")) == (True, [])
