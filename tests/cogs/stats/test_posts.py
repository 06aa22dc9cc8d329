"""The daily post and reminders."""

import discord
import pytest

from tests.cogs.stats.steps import (
    DAY,
    TODAY,
    fill,
    has_played,
    recap,
    rows,
    submit,
    switch_on_post,
    track,
)
from tests.cogs.world import (
    HOUR,
    body,
    more,
    press,
)
from tests.examples import share


def posts(world):
    return [message for message in world.public() if message.content.startswith("### Wordle")]


async def test_yesterdays_results_come_once_and_ping_nobody(world):
    gone = world.member("Gone")
    await has_played(world, world.ann, *[3] * 7, ago=1)
    await has_played(world, world.bob, None, 3, 4, ago=1)
    await has_played(world, gone, 2, ago=1)
    world.guild.remove_member(gone)
    assert "Daily post" not in more(await world.slash(world.ann, "stats", period="last-month"))
    values = {"channel": [world.channel], "hour": ["7"], "zone": "Mumbai"}
    reply = await fill(world.boss, await world.slash(world.boss, "stats"), "Daily post", **values)
    assert (reply.ephemeral, "`Asia/Kolkata`" in reply.content) == (True, True)
    assert "only you see:**\n> ### Wordle 1,656 · Wed 31 Dec\n> 👑 **3/6** Ann" in reply.content
    await world.env.advance_time(HOUR)
    assert posts(world) == []
    await world.restart()
    await world.env.advance_time(HOUR)
    await switch_on_post(world, hour=8, zone="Mumbai")
    await world.restart()
    await world.env.advance_time(HOUR)
    (post,) = posts(world)
    assert post.content.splitlines() == [
        "### Wordle 1,656 · Wed 31 Dec",
        "👑 **3/6** Ann",
        "**X/6** Bob",
        "Hard: average **4.00**, usually 3.12.",
        "🔥 Streaks: Ann **7**",
        "🎉 Ann reached a **7-day** Wordle streak!",
    ]
    board = await press(world.bob, post, "Leaderboard")
    assert (board.ephemeral, "Last 30 days" in board.content) == (True, True)


@pytest.mark.parametrize("available", [True, False])
async def test_a_quiet_day_is_skipped_and_monday_has_a_champion(world, available):
    natasha = world.member("Наташа")
    await has_played(world, natasha, 3, 3, 3, ago=1)
    await has_played(world, world.bob, 4, 5, 3, ago=1)
    await world.env.advance_time(2 * HOUR)
    await switch_on_post(world)
    if not available:  # Then it cannot tell whether it may attach the chart.
        guild = world.env.bot.get_guild(world.guild.id)
        guild.unavailable = True
        guild._remove_member(guild.me)
    await world.env.advance_time(4 * DAY)
    (post,) = world.public()
    assert "week to Sun 4 Jan\n🥇 **3.00** Наташа\n🥈 **4.00** Bob" in post.content
    assert len(post.attachments) == available


async def test_a_seasons_champion_is_announced_once_and_kept(world):
    await has_played(world, world.ann, *[4] * 10, ago=1)
    await has_played(world, world.bob, *[3] * 10, ago=1)
    await has_played(world, world.boss, *[2] * 9, ago=1)
    board = await world.slash(world.ann, "stats")
    assert "No season has had a champion" in body(await press(world.ann, board, "Past champions"))
    await switch_on_post(world, hour=13)
    for _ in range(3):
        await world.env.advance_time(DAY)
    (post,) = (it for it in world.public() if "champion of" in it.content)
    assert post.content.startswith("### 🏆 Wordle champion of December 2025\n🥇 **3.00** Bob\n🥈")
    assert len(post.attachments) == 1
    assert "`Dec 2025` **3.00** Bob" in body(await press(world.ann, board, "Past champions"))


async def test_a_lone_player_is_no_measure_of_the_puzzle_and_no_champion(world):
    await has_played(world, world.ann, *[3] * 8, ago=1)
    await switch_on_post(world)
    await world.env.advance_time(2 * HOUR)
    (post,) = world.public()
    assert post.content.splitlines()[1:] == ["👑 **3/6** Ann", "🔥 Streaks: Ann **8**"]


@pytest.mark.reads_messages
@pytest.mark.parametrize("others", [[], [4]], ids=["sent at last", "completed"])
async def test_a_recap_after_the_posts_hour_still_gets_into_it(world, wordle_app, others):
    await has_played(world, world.bob, *others, ago=1)
    await track(world)
    await switch_on_post(world)
    await world.env.advance_time(9 * HOUR)
    before = [post.id for post in posts(world)]
    await wordle_app.send(world.channel, recap(9, f"👑 2/6: {world.ann.mention}"))
    await world.env.advance_time(60)
    (post,) = posts(world)
    assert ("👑 **2/6** Ann" in post.content, before) == (True, [post.id] if others else [])


@pytest.mark.parametrize("arrived", [True, False])
@pytest.mark.parametrize("may_read", [True, False])
async def test_a_post_whose_fate_is_unknown_comes_once(world, monkeypatch, arrived, may_read):
    send = discord.TextChannel.send

    async def cut_off(*arguments, **options):
        if arrived and not posts(world):
            await send(*arguments, **options)
        raise OSError

    await has_played(world, world.ann, 3, ago=1)
    rights = discord.PermissionOverwrite(read_message_history=may_read)
    world.channel = world.guild.create_text_channel("c", overwrites={world.env.bot.user: rights})
    await switch_on_post(world)
    with monkeypatch.context() as patch:  # Long enough for Discord to forget the nonce.
        patch.setattr(discord.TextChannel, "send", cut_off)
        await world.env.advance_time(HOUR + 150)
    assert len(posts(world)) == arrived
    await world.restart()
    await world.env.advance_time(HOUR)
    assert len(posts(world)) == 1


@pytest.mark.parametrize("loss", ["channel", "permission", "refusal"])
async def test_a_lost_channel_or_permission_switches_it_off(world, loss):
    await has_played(world, world.ann, 3, ago=1)
    results = world.guild.create_text_channel("results")
    await switch_on_post(world, channel=results)
    channel = world.env.bot.get_channel(results.id)
    if loss == "channel":
        await channel.delete()
    elif loss == "permission":
        await channel.set_permissions(channel.guild.me, send_messages=False)
        assert "Send Messages" in (await switch_on_post(world, channel=results)).content
    else:
        world.env.inject_error("POST", "/channels/*/messages", status=403)
    await world.env.advance_time(2 * HOUR)
    why = "is gone" if loss == "channel" else "Send Messages"
    assert why in (await world.slash(world.boss, "settings")).content
    assert world.sql("SELECT kind FROM timers WHERE key") == []
    (told,) = world.boss.user.dm_channel.history()
    assert ("has switched itself off" in told.content, why in told.content) == (True, True)
    assert "✅" in (await switch_on_post(world)).content


async def test_a_reminder_comes_only_on_a_day_with_no_score(world):
    await has_played(world, world.ann, 3, 3, ago=1)
    await has_played(world, world.bob, 3)
    for player in (world.ann, world.bob):
        panel = await world.slash(player, "settings")
        refused = await fill(player, panel, "Remind me", hour=["10"], zone="Tokio")
        assert "Asia/Tokyo" in refused.content
        hours = (await player.click(refused, label="Try again")).modal["components"][0]["component"]
        assert [option["value"] for option in hours["options"] if option.get("default")] == ["10"]
        await fill(player, refused, "Try again", hour=["10"], zone="Tokyo")
    await world.env.advance_time(2 * HOUR)
    (reminder,) = world.ann.user.dm_channel.history()
    assert "Wordle 1,657 yet.\nYour streak of **2 days**" in reminder.content
    assert world.bob.user.dm_channel.history() == []
    await press(world.ann.user, reminder, "Stop reminders")
    assert "Reminder: off" in (await world.slash(world.ann, "settings")).content
    assert world.sql("SELECT key FROM timers WHERE key") == [(world.bob.id,)]


async def test_a_reminder_opens_its_direct_messages_once(world):
    stats = await world.slash(world.ann, "stats")
    await fill(world.ann, stats, "Remind me", hour=["1"], zone="UTC")
    await world.env.advance_time(2 * HOUR)
    world.env.inject_error("POST", "/users/@me/channels", status=403, times=99)
    await world.restart()
    panel = await press(world.ann, await world.slash(world.ann, "settings"), "Reminder")
    changed = await fill(world.ann, panel, "Change", hour=["3"], zone="UTC")
    assert "at **03:00**, `UTC`" in changed.content
    await world.env.advance_time(26 * HOUR)
    assert len(world.ann.user.dm_channel.history()) == 2


async def test_closed_direct_messages_switch_a_reminder_off(world):
    await fill(
        world.ann, await world.slash(world.ann, "stats"), "Remind me", hour=["1"], zone="UTC"
    )
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=50007)
    await world.env.advance_time(2 * HOUR)
    assert "Allow direct messages" in (await world.slash(world.ann, "settings")).content


async def remind(world, player):
    await fill(player, await world.slash(player, "settings"), "Remind me", hour=["5"], zone="UTC")


@pytest.mark.reads_messages
async def test_nobody_is_reminded_whom_the_app_has_seen_playing(world, wordle_app):
    await track(world)
    for player in (world.ann, world.bob):
        await remind(world, player)
    await wordle_app.send(world.channel, "Ann was playing")
    panel = await press(world.ann, await world.slash(world.ann, "settings"), "Reminder")
    await fill(world.ann, panel, "Change", hour=["4"], zone="UTC")
    await world.env.advance_time(6 * HOUR)
    assert [len(it.user.dm_channel.history()) for it in (world.ann, world.bob)] == [0, 1]
    await world.env.advance_time(DAY)
    assert len(world.ann.user.dm_channel.history()) == 1


@pytest.mark.reads_messages
@pytest.mark.parametrize("tracked", [True, False])
async def test_another_game_does_not_stand_in_for_the_wordle(world, tracked):
    await has_played(world, world.ann, 3, 3, ago=1)
    await submit(world, world.ann, "Daily Quordle 1438 4️⃣5️⃣ 6️⃣7️⃣")
    if tracked:
        await track(world)
    await remind(world, world.ann)
    await world.env.advance_time(6 * HOUR)
    (reminder,) = world.ann.user.dm_channel.history()
    assert "no score for Wordle 1,657" in reminder.content
    assert ("/submit" in reminder.content, world.channel.mention in reminder.content) == (
        not tracked,
        tracked,
    )


async def test_a_helped_win_takes_no_crown_and_no_medal(world):
    await world.slash(world.ann, "assist", grid="crane BYBBB")
    await submit(world, world.ann, share(TODAY, 2))
    await has_played(world, world.bob, 4)
    board = await world.slash(world.bob, "stats", period="today")
    assert rows(board) == ["🥇 **4/6** Bob (you)", "💡 **2/6** Ann"]
    await switch_on_post(world, hour=0)
    await world.env.advance_time(25 * HOUR)
    (post,) = posts(world)
    assert rows(post) == ["💡 **2/6** Ann", "👑 **4/6** Bob"]
    reply = await fill(world.bob, post, "Remind me", hour=["3"], zone="UTC")
    assert (reply.ephemeral, len(posts(world))) == (True, 1)
