"""Taking back, removing, restoring and entering scores."""

import discord
import pytest

from tests.cogs.stats.steps import (
    DAY,
    TODAY,
    delete_data,
    fill,
    has_played,
    options,
    record,
    remove_score,
    scores,
    scores_of,
    server_settings,
    submit,
    tool,
)
from tests.cogs.world import (
    HOUR,
    body,
    choose,
    controls,
    labels,
    more,
    press,
)
from tests.examples import share


async def test_a_managers_removal_asks_first_and_can_be_undone(world):
    await has_played(world, world.ann, 1)
    boss, kept = world.boss, {(world.ann.id, TODAY, 1)}
    assert "Server settings" not in labels(await world.slash(world.ann, "settings"))
    listed = await scores_of(world, world.ann)

    async def pick(then):
        await choose(boss, listed, f"nyt {TODAY}", menu="The score")
        assert listed.content == "**Ann**: Wordle 1,657 · Thu 1 Jan 2026 · 1/6"
        await press(boss, listed, then)

    await pick("Cancel")
    assert (listed.ephemeral, scores(world)) == (True, kept)
    await pick("Remove")
    assert "A manager removed" in body(await submit(world, world.ann, share(TODAY, 1)))
    assert scores(world) == set()
    await world.restart()
    await press(boss, listed, "Undo")
    assert "already recorded" in body(await submit(world, world.ann, share(TODAY, 1)))
    await remove_score(world, world.ann, TODAY)
    await record(world, boss, await world.ann.send(world.channel, share(TODAY, 1)))
    assert scores(world) == kept


async def test_a_manager_finds_and_restores_a_score_that_was_removed_long_ago(world):
    await press(world.ann, await submit(world, world.ann, share(TODAY, 6)), "Take back")
    await world.env.advance_time(40 * DAY)
    removed = await tool(world, "Removed scores")
    assert controls(removed)[0]["options"][0]["label"].startswith("Ann · Wordle 1,657")
    await choose(world.boss, removed, options(removed)[0], menu="Restore")
    assert scores(world) == {(world.ann.id, TODAY, 6)}
    assert "There are none" in body(await tool(world, "Removed scores"))


async def test_a_member_takes_back_a_share_but_not_a_round(world):
    ann = world.ann
    await submit(world, ann, share(TODAY, 6))
    await world.slash(ann, "play", mode="solo")
    await world.slash(ann, "guess", word=world.secret)
    listed = await press(ann, await world.slash(ann, "settings"), "Remove a score")
    assert options(listed) == [f"nyt {TODAY}"]
    await press(ann, await choose(ann, listed, f"nyt {TODAY}", menu="The score"), "Remove")
    reply = await record(world, world.boss, await ann.send(world.channel, share(TODAY, 6)))
    assert "Ann** took back this score" in reply.content
    assert "Recorded" in body(await submit(world, ann, share(TODAY, 4)))
    assert "4/6 has been recorded since" in (await press(ann, listed, "Undo")).content


async def test_after_an_hour_only_a_manager_can(world):
    receipt = await submit(world, world.ann, share(TODAY, 6))
    await world.env.advance_time(HOUR)
    await submit(world, world.ann, share(TODAY, 6))  # That starts no new hour.
    assert "After that a manager can" in body(await press(world.ann, receipt, "Take back"))
    assert len(scores(world)) == 1


async def test_a_menu_is_redrawn_after_an_error_so_that_its_choice_can_be_made_again(world):
    await submit(world, world.ann, share(TODAY, 3))
    listed = await press(world.ann, await world.slash(world.ann, "settings"), "Remove a score")
    await remove_score(world, world.ann, TODAY)
    before = len(world.env.http_requests)
    assert "already gone" in body(await choose(world.ann, listed, f"nyt {TODAY}", menu="The score"))
    assert any("score-picked" in str(r.json) for r in world.env.http_requests[before:])


async def test_a_manager_pages_through_a_players_scores(world):
    await has_played(world, world.ann, *[4] * 26)
    listed = await scores_of(world, world.ann)
    for label, length in (("Older", 1), ("Newer", 25)):
        assert len(options(await press(world.boss, listed, label))) == length
    assert "no scores" in body(await scores_of(world, world.bob))


async def test_a_manager_enters_a_score_which_always_counts(world):
    boss, values = world.boss, {"member": [world.ann], "game": ["nyt"], "day": "20 Dec"}
    reply = await fill(boss, await server_settings(world), "Enter a score", **values, score="9")
    assert "Give 1 to 6, or X for a loss" in reply.content
    await fill(boss, reply, "Try again", **values, score="x")
    await fill(boss, reply, "Enter another", **values, score="4")
    assert "**Ann**: Wordle 1,645 · Sat 20 Dec 2025 · 4/6, in place of X/6" in reply.content
    assert "**4.00** Ann" in body(await world.slash(boss, "stats"))
    await delete_data(world, world.ann)
    await fill(boss, reply, "Enter another", **values, score="4")
    assert scores(world) == set()


@pytest.mark.reads_messages
async def test_every_server_control_checks_that_its_user_is_still_a_manager(world):
    boss, ann = world.boss, world.ann
    await has_played(world, ann, *[4] * 27)
    settings, panel = await world.slash(boss, "settings"), await server_settings(world)
    listed, importing = await scores_of(world, ann), await tool(world, "Import a channel")
    asked = await choose(boss, await scores_of(world, ann), f"nyt {TODAY}", menu="The score")
    removed, games = await remove_score(world, ann, TODAY - 1), await tool(world, "Games to track")
    await ann.send(world.channel, share(TODAY - 40, 3))
    before = world.results, world.sql("SELECT * FROM server_settings")
    await world.env.bot.get_guild(world.guild.id).roles[1].edit(permissions=discord.Permissions())
    steps = [
        press(boss, settings, "Server settings"),
        *(press(boss, panel, label) for label in [*more(panel), "Set up", "Daily post"]),
        choose(boss, panel, world.channel, menu="Channels to record"),
        choose(boss, importing, world.channel, menu="Import"),
        choose(boss, games, "mini", menu="Wordle"),
        choose(boss, listed, f"nyt {TODAY}", menu="The score"),
        press(boss, listed, "Older"),
        press(boss, asked, "Remove"),
        press(boss, removed, "Undo"),
    ]
    for step in steps:
        assert "needs the Manage Server permission" in (await step).content
    assert (world.results, world.sql("SELECT * FROM server_settings")) == before
    assert world.sql("SELECT * FROM tracked_channels") == []
