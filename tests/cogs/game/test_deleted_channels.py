"""What becomes of the games in a channel or a thread that is deleted."""

import discord
import pytest

from tests.cogs.game.playing import guess, set_word, words_on
from tests.cogs.world import HOUR, press

pytestmark = pytest.mark.usefixtures("known_secret")


async def delete(world, channel, *, unheard=False):
    """Afterwards the players are in another channel. `unheard`: while the bot is offline."""
    bot = world.env.bot
    if unheard:
        bot.extra_events["on_guild_channel_delete"].clear()
        bot.extra_events["on_raw_thread_delete"].clear()
    await bot.http.delete_channel(channel.id)
    await world.env.settle()
    if unheard:
        await world.restart()
        await world.env.advance_time(5)
    world.channel = world.guild.create_text_channel("new")


async def open_thread(world):
    parent = world.env.bot.get_channel(world.channel.id)
    made = await parent.create_thread(name="today", type=discord.ChannelType.public_thread)
    (world.channel,) = world.channel.threads
    return made


@pytest.mark.parametrize("unheard", [False, True])
@pytest.mark.parametrize("in_thread", [False, True])
@pytest.mark.parametrize("mode", ["together", "race"])
async def test_a_public_game_ends_with_no_result(world, mode, in_thread, unheard):
    if in_thread:
        await open_thread(world)
    await world.slash(world.ann, "play", mode=mode)
    await guess(world, world.ann, "crane")
    await delete(world, world.channel, unheard=unheard)
    assert world.sql("SELECT * FROM timers WHERE kind LIKE '%-end'") == []
    await world.env.advance_time(26 * HOUR)
    assert (world.sql("SELECT state FROM rounds"), world.results) == ([("cancelled",)], [])


@pytest.mark.parametrize("mode", ["together", "race"])
async def test_a_game_that_falls_due_while_the_bot_is_down_is_no_loss_either(world, mode):
    await world.slash(world.ann, "play", mode=mode)
    await guess(world, world.ann, "crane")
    world.env.bot.services.timers.stop()
    await world.env.advance_time(26 * HOUR)
    await delete(world, world.channel, unheard=True)
    assert (world.sql("SELECT state FROM rounds"), world.results) == ([("cancelled",)], [])


async def test_its_challenges_do_not_block_new_ones(world):
    for _ in range(3):
        await set_word(world, world.ann, "moist")
    await delete(world, world.channel)
    assert "Challenge from Ann" in (await set_word(world, world.ann, "moist")).content


async def test_a_racer_who_had_finished_keeps_the_result(world):
    await world.slash(world.ann, "play", mode="race")
    await press(world.bob, world.public()[0], "Join")
    await guess(world, world.ann, "proxy")
    await guess(world, world.bob, "crane")
    await delete(world, world.channel)
    assert world.results == [(world.ann.id, "race", 1, 1, 1, 0)]
    assert "channel was deleted" in (await guess(world, world.bob, "moist")).content


async def test_a_daily_and_other_channels_games_go_on(world):
    doomed = world.channel
    await world.slash(world.ann, "play", mode="daily")
    world.channel = world.guild.create_text_channel("other")
    for mode in ("together", "race"):
        await world.slash(world.bob, "play", mode=mode)
    await delete(world, doomed)
    assert words_on(await guess(world, world.ann, "crane")) == ["crane"]
    assert world.sql("SELECT state FROM rounds") == [("open",)] * 3


async def test_an_archived_thread_is_not_taken_for_a_deleted_one(world):
    thread = await open_thread(world)
    await world.slash(world.ann, "play")
    await thread.edit(archived=True)
    await world.env.advance_time(2 * HOUR)
    assert world.env.bot.get_channel(thread.id) is None
    assert world.sql("SELECT state FROM rounds") == [("open",)]
