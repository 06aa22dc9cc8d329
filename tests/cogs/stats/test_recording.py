"""Shares in a channel: as they are posted, edited and deleted, and from its history."""

import discord
import pytest

from tests.cogs.stats.steps import (
    DAY,
    TODAY,
    delete_data,
    import_history,
    recap,
    rows,
    scores,
    submit,
    track,
)
from tests.cogs.world import (
    HOUR,
)
from tests.examples import share

pytestmark = pytest.mark.reads_messages


def ticks(world, message):
    (found,) = (it for it in world.channel.history() if it.id == message.id)
    return [str(reaction) for reaction in found.reactions]


async def test_only_tracked_channels_are_recorded(world):
    await world.ann.send(world.channel, share(1650, 3))
    await track(world)
    await world.restart()
    await world.ann.send(world.channel, share(1651, 4))
    assert [str(reaction) for reaction in world.channel.last_message.reactions] == ["✅"]
    unfinished = await world.bob.send(world.channel, "Wordle 1,651 2/6 today!")
    assert scores(world) == {(world.ann.id, 1651, 4)}
    await world.bob.edit(unfinished, share(1651, 2))
    await world.ann.send(world.channel, share(1651, 1))
    assert "kept the first" in world.public()[-1].content
    assert scores(world) == {(world.ann.id, 1651, 4), (world.bob.id, 1651, 2)}


async def test_within_an_hour_a_score_follows_its_message(world):
    ann = world.ann
    await track(world)
    message = await ann.send(world.channel, share(TODAY, 1))
    await world.env.advance_time(50 * 60)
    await ann.edit(message, share(TODAY, 5))
    assert (scores(world), ticks(world, message)) == ({(ann.id, TODAY, 5)}, ["✅"])
    await ann.edit(message, "never mind")
    assert (scores(world), ticks(world, message)) == (set(), [])
    await ann.edit(message, share(TODAY, 4))
    assert (scores(world), ticks(world, message)) == ({(ann.id, TODAY, 4)}, ["✅"])
    await ann.delete(message)
    assert (scores(world), world.public()) == (set(), [])


@pytest.mark.parametrize("first", [2, 4])
@pytest.mark.parametrize("deleted", [True, False])
async def test_of_two_posts_the_one_that_is_left_counts(world, first, deleted):
    ann = world.ann
    await track(world)
    await world.env.advance_time(10)
    message = await ann.send(world.channel, share(TODAY, first))
    left = await ann.send(world.channel, share(TODAY, 4))
    await (ann.delete(message) if deleted else ann.edit(message, "oops"))
    await world.env.advance_time(10)
    assert (scores(world), ticks(world, left)) == ({(ann.id, TODAY, 4)}, ["✅"])


async def test_a_score_that_was_submitted_too_outlasts_its_message(world):
    await track(world)
    message = await world.ann.send(world.channel, share(TODAY, 4))
    await submit(world, world.ann, share(TODAY, 4))
    await world.ann.delete(message)
    assert scores(world) == {(world.ann.id, TODAY, 4)}


async def test_a_scoredle_keeps_its_first_day(world):
    scoredle = share(TODAY, 3).replace("Wordle 1,657", "Scoredle")
    await track(world)
    message = await world.ann.send(world.channel, scoredle)
    await world.env.advance_time(DAY)
    await world.ann.edit(message, f"{scoredle} lucky!")
    await world.slash(world.boss, "settings", timezone="New York")
    await import_history(world)
    assert scores(world) == {(world.ann.id, TODAY, 3)}


async def test_an_import_does_not_rank_a_replay_that_was_edited_into_an_old_message(world):
    await track(world)
    message = await world.ann.send(world.channel, "morning all")
    await world.env.advance_time(3 * DAY)
    await world.ann.edit(message, share(TODAY, 1))
    await import_history(world)
    assert world.sql("SELECT late FROM results") == [(1,)]


async def test_after_an_hour_the_first_score_stands_and_that_is_said(world):
    ann = world.ann
    await track(world)
    message = await ann.send(world.channel, share(TODAY, 5))
    await world.env.advance_time(HOUR + 1)
    await ann.edit(message, f"{share(TODAY, 5)} phew")
    assert world.public() == []
    await ann.edit(message, share(TODAY, 1))
    await ann.delete(message)
    said = [
        "first score stands for **Ann**: Wordle 1,657 5/6" in it.content for it in world.public()
    ]
    assert (scores(world), said) == ({(ann.id, TODAY, 5)}, [True, True])


async def test_what_was_posted_while_the_bot_was_down_is_caught_up_once(world):
    await world.bob.send(world.channel, share(TODAY - 1, 2))  # Before it was asked to record.
    await world.env.advance_time(5)
    await track(world)
    await world.env.advance_time(5)
    await world.bob.send(world.channel, share(TODAY, 4)[:-6])  # It is told of this fault once.
    world.env.bot.extra_events.clear()
    missed = await world.ann.send(world.channel, share(TODAY, 3))
    await world.env.advance_time(3 * HOUR // 4)
    assert scores(world) == set()
    for _ in range(2):
        await world.restart()
        await world.env.advance_time(10)
    assert (scores(world), ticks(world, missed)) == ({(world.ann.id, TODAY, 3)}, ["✅"])
    assert len(world.public()) == 1


@pytest.mark.parametrize("lost", ["view_channel", "read_message_history"])
async def test_a_gap_is_read_once_the_channel_may_be_read_again(world, lost):
    rights = {world.env.bot.user: discord.PermissionOverwrite(**{lost: False})}
    stored = world.env.backend.channels[world.channel.id]
    closed = world.env.backend.channels[world.guild.create_text_channel("c", overwrites=rights).id]
    await track(world)
    await world.env.advance_time(5)
    world.env.bot.extra_events.clear()
    await world.ann.send(world.channel, share(TODAY, 3))
    stored.overwrites = closed.overwrites
    await world.restart()
    await world.env.advance_time(3 * HOUR)
    assert scores(world) == set()
    stored.overwrites = []
    await world.restart()
    await world.env.advance_time(10)
    assert scores(world) == {(world.ann.id, TODAY, 3)}


async def test_a_share_that_met_a_locked_database_is_caught_up(world, locked):
    await track(world)
    await world.env.advance_time(10)
    with locked():
        await world.ann.send(world.channel, share(TODAY, 3))
        await world.env.advance_time(10)
        assert scores(world) == set()
    await world.env.advance_time(300)
    assert scores(world) == {(world.ann.id, TODAY, 3)}


async def test_an_import_goes_by_the_time_of_each_message(world):
    await world.ann.send(world.channel, share(TODAY, 3))
    await world.bob.send(world.channel, share(TODAY - 2, 3))
    await world.env.advance_time(5 * DAY)
    assert "2 new scores recorded, 1 of them too late" in await import_history(world)
    assert rows(await world.slash(world.ann, "stats")) == ["▫️ **3.00** Ann (you) · 1 of 10 games"]


async def test_an_import_can_be_repeated_and_respects_deletion(world, wordle_app):
    ann, bob = world.ann, world.bob
    await wordle_app.send(world.channel, recap(9, f"3/6: {ann.mention}"))
    for number in range(120):  # More than one page of history.
        await bob.send(world.channel, share(1500 + number, 4) if number % 40 == 0 else "chat")
    await world.env.advance_time(23.5 * HOUR)  # The next recap, on the same date.
    await wordle_app.send(world.channel, recap(10, f"5/6: {ann.mention}"))
    anns = {(ann.id, 1656, 3), (ann.id, 1657, 5)}
    assert "5 new scores recorded" in await import_history(world)
    assert "0 new scores recorded.\n- 5 already" in await import_history(world)
    assert scores(world) == anns | {(bob.id, puzzle, 4) for puzzle in (1500, 1540, 1580)}
    await delete_data(world, bob)
    await import_history(world)
    assert scores(world) == anns
    assert any("⏳ Importing" in str(request.json) for request in world.env.http_requests)


async def test_an_unreadable_channel_names_the_permissions(world):
    world.env.inject_error("GET", "/channels/*/messages", status=403)
    assert "Read Message History" in await import_history(world)


async def test_quotes_forwards_and_faults_are_named_but_clones_are_left_alone(world):
    ann, bob = world.ann, world.bob
    await track(world)
    hers = await ann.send(world.channel, share(1657, 3))
    await bob.send(world.channel, "> " + share(1657, 3).replace("\n", "\n> "))
    await bob.forward(hers, world.channel)
    await bob.send(world.channel, f"Frisian {share(112, 3)}")
    faulty = await bob.send(world.channel, f"{share(1650, 2)}\n{share(1651, 4)[:-6]}")
    causes = ["is quoted", "is forwarded", "Wordle 1,651 says 4/6"]
    assert all(cause in m.content for cause, m in zip(causes, world.public(), strict=True))
    assert scores(world) == {(ann.id, 1657, 3), (bob.id, 1650, 2)}
    imported = await import_history(world)
    assert all(text in imported for text in (*causes, f"/{faulty.id}"))


async def test_threads_of_a_tracked_channel_count_and_are_imported(world):
    bot, fox = world.env.bot, world.member("fox", nick="Blue Fox")
    kind = discord.ChannelType.public_thread
    made = await bot.get_channel(world.channel.id).create_thread(name="today", type=kind)
    (thread,) = world.channel.threads
    await fox.send(thread, share(1650, 3))
    await track(world)
    await fox.send(thread, share(1651, 3))
    typo = await fox.send(thread, "Wordle")
    await made.edit(archived=True)
    assert bot.get_channel(thread.id) is None
    await fox.edit(typo, share(1652, 3))
    assert {puzzle for _, puzzle, _ in scores(world)} == {1651, 1652}
    assert "1 new score" in await import_history(world)
    assert world.sql("SELECT name FROM names") == [("Blue Fox",)]
    assert thread.mention in (await track(world, thread)).content


async def test_voice_and_forum_channels_can_be_picked(world):
    voice, forum = world.guild.create_voice_channel("v"), world.guild.create_forum_channel("f")
    await track(world, voice)
    await world.ann.send(voice, share(1650, 3))
    await world.env.bot.get_channel(forum.id).create_thread(name="today", content="Scores")
    await world.ann.send(forum.threads[0], share(1651, 3))
    await track(world, forum)
    await world.ann.send(forum.threads[0], share(1652, 3))
    assert {puzzle for _, puzzle, _ in scores(world)} == {1650, 1652}
    assert "1 new score" in await import_history(world, forum)


async def test_an_old_message_does_not_bring_back_an_old_name(world, monkeypatch):
    """Discord sends history without nicknames, and may not answer when asked for them."""
    fox = world.member("fox", nick="Blue Fox")
    await fox.send(world.channel, share(1650, 3))
    await submit(world, fox, share(1651, 3))

    async def no_answer(*_, **__):
        raise TimeoutError

    monkeypatch.setattr(discord.Guild, "query_members", no_answer)
    await import_history(world)
    assert (len(scores(world)), world.sql("SELECT name FROM names")) == (2, [("Blue Fox",)])
