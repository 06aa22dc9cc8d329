"""The welcome, the set-up form, and /settings."""

import re

import discord
import pytest

from tests.cogs.stats.steps import (
    TODAY,
    fill,
    scores,
    switch_on_post,
)
from tests.cogs.world import (
    body,
    choose,
    labels,
    press,
)
from tests.examples import share


async def set_up(world, message, zone="Eastern Time", hour="9", channel=None, label="Set up"):
    values = {"channel": [channel or world.channel], "zone": zone, "hour": [hour]}
    return await fill(world.boss, message, label, **values)


@pytest.fixture
async def welcome(world):
    """The bot was invited while it was off."""
    world.set_joined(world.env.now().isoformat())
    for _ in range(2):
        await world.restart()
        await world.env.advance_time(5)
    (only,) = world.public()
    return only


@pytest.mark.reads_messages
async def test_from_the_welcome_to_a_leaderboard_of_the_channels_history(world, welcome):
    await world.ann.send(world.channel, share(TODAY, 3))
    assert "Manage Server" in body(await press(world.ann, welcome, "Set up"))
    done = await set_up(world, welcome)
    assert (done.ephemeral, "`America/New_York`, where it is 19:00" in done.content) == (True, True)
    assert "Daily post: at **09:00**" in done.content
    imported = await press(world.boss, done, "Import history")
    assert "1 new score recorded" in imported.content
    assert "**3.00** Ann" in body(await press(world.boss, imported, "Leaderboard"))
    await world.bob.send(world.channel, share(TODAY, 4))
    assert len(scores(world)) == 2
    assert "Set up" not in labels(await world.slash(world.boss, "settings"))


async def test_setting_up_again_leaves_the_daily_post_in_its_own_channel(world, welcome):
    results = world.guild.create_text_channel("results")
    done = await set_up(world, welcome)
    await switch_on_post(world, channel=results)
    assert f"<#{results.id}>" in body(await set_up(world, done, zone="Paris", label="Change"))


async def test_joining_a_server_brings_one_welcome(world):
    guild = world.env.create_guild("New")
    world.channel = guild.create_text_channel("general")
    await world.env.settle()
    await world.restart()
    await world.env.advance_time(5)
    assert [labels(it) for it in world.public()] == [["Set up"]]


async def test_without_the_intent_the_set_up_says_how_scores_come_in(world):
    settings = await world.slash(world.boss, "settings")
    assert next(filter(None, labels(settings))) == "Set up"
    done = await set_up(world, settings, "UTC+2", hour="24")
    assert all(it in done.content for it in ("/submit", "`UTC+2`", "Daily post: off"))
    assert labels(done) == ["Change"]


async def test_a_doubtful_zone_is_asked_about_and_the_rest_of_the_form_is_kept(world):
    asked = await set_up(world, await world.slash(world.boss, "stats"), "USA", hour="7")
    assert world.sql("SELECT * FROM tracked_channels") == []
    done = await choose(world.boss, asked, "America/Chicago", menu="Did you mean")
    assert f"at **07:00** in {world.channel.mention}, `America/Chicago`" in done.content


async def test_a_channel_that_the_bot_cannot_use_is_refused(world):
    rights = {world.env.bot.user: discord.PermissionOverwrite(send_messages=False)}
    closed = world.guild.create_text_channel("closed", overwrites=rights)
    refused = await set_up(world, await world.slash(world.boss, "settings"), channel=closed)
    assert "I need View Channel and Send Messages" in refused.content
    assert "is set up" in body(await set_up(world, refused, label="Try again"))


async def test_a_bare_mention_gets_the_help_with_commands_that_can_be_tapped(world):
    for text in (world.env.bot.user.mention, f"{world.env.bot.user.mention} ?", "<@77>"):
        await world.ann.send(world.channel, text)
    (answered,) = world.public()
    assert answered.content == body(await world.slash(world.ann, "help"))
    assert re.search(r"</assist:\d+>", answered.content)


async def test_the_time_zone_is_for_managers(world):
    offered = await world.boss.autocomplete(world.channel, "settings", "timezone", "new y")
    assert offered[0]["value"] == "America/New_York"
    assert "America/New" in (await world.slash(world.boss, "settings", timezone="EST")).content
    assert "Manage Server" in (await world.slash(world.ann, "settings", timezone="Tokyo")).content
    assert (
        "America/New_York"
        in (await world.slash(world.boss, "settings", timezone="new york")).content
    )
    assert "31 December" in (await world.slash(world.ann, "play", mode="daily")).content


async def test_defaults_apply_to_assist(world):
    panel = await world.slash(world.ann, "settings")
    await choose(world.ann, panel, "classic", menu="nyt")
    await choose(world.ann, panel, "on", menu="Hard mode")
    assert "Classic words · hard mode" in (await world.slash(world.ann, "assist")).content
    assert "Mastermind" in (await world.slash(world.ann, "assist", game="mastermind")).content
