import pytest

from bot.pastes.recaps import APP_ID
from tests.cogs.world import HOUR, answer, choose, press
from tests.examples import share

pytestmark = pytest.mark.reads_messages


@pytest.fixture
def wordle_app(world, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(world.env.backend, "snowflake", lambda: APP_ID)
        user = world.env.create_user("Wordle", bot=True)
    return world.guild.add_member(user)


def recap(streak, *lines):
    heading = f"**Your group is on a {streak} day streak!** 🔥 Here are yesterday's results:"
    return "\n".join([heading, *lines])


def scores(world):
    return set(world.sql("SELECT user_id, game, won * guesses FROM results"))


async def manage(world, menu):
    panel = await press(world.boss, await world.slash(world.boss, "settings"), "Server settings")
    return await choose(world.boss, panel, world.channel, menu=menu)


async def test_only_tracked_channels_are_recorded(world):
    await world.ann.send(world.channel, share(1650, 3))
    await manage(world, "Channels to record")
    await world.restart()
    await world.ann.send(world.channel, share(1651, 4))
    assert [str(reaction) for reaction in world.channel.last_message.reactions] == ["✅"]
    unfinished = await world.bob.send(world.channel, "Wordle 1,651 2/6 today!")
    assert scores(world) == {(world.ann.id, 1651, 4)}
    await world.bob.edit(unfinished, share(1651, 2))
    await world.ann.send(world.channel, share(1651, 1))
    assert "kept the first" in world.channel.last_message.content
    assert scores(world) == {(world.ann.id, 1651, 4), (world.bob.id, 1651, 2)}


async def test_a_recap_skips_doubtful_names_and_yields_to_own_shares(world, wordle_app):
    fox, ann, bob = world.member("fox", nick="Blue_Fox"), world.ann, world.bob
    for name, nick in (("a", "Twin"), ("b", "twin"), ("c", "Al @Work"), ("Work", None)):
        world.member(name, nick=nick)
    await world.slash(ann, "submit", result=share(1656, 5))
    text = recap(
        9, f"👑 2/6: {ann.mention} {bob.mention}", "X/6: @Blue\\_Fox @Twin @Gone @Al @Work"
    )
    message = await wordle_app.send(world.channel, text)
    reply = answer(await bob.context_menu(world.channel, "Record Wordle score", message))
    assert "Skipped Al, Gone, Twin, Work" in reply.content
    await world.slash(bob, "submit", result=share(1656, 3))
    assert scores(world) == {(ann.id, 1656, 5), (bob.id, 1656, 3), (fox.id, 1656, 0)}


async def test_only_a_manager_restores_a_score_removed_from_a_recap(world, wordle_app):
    message = await wordle_app.send(world.channel, recap(9, f"2/6: {world.ann.mention}"))
    await world.bob.context_menu(world.channel, "Record Wordle score", message)
    await world.env.bot.services.recording.remove(world.guild.id, world.ann.id, "nyt", 1656)
    await world.bob.context_menu(world.channel, "Record Wordle score", message)
    await manage(world, "Import")
    assert scores(world) == set()
    await world.boss.context_menu(world.channel, "Record Wordle score", message)
    assert scores(world) == {(world.ann.id, 1656, 2)}


async def test_a_recap_from_anyone_else_is_ignored(world):
    await manage(world, "Channels to record")
    for author in (world.bob, world.guild.add_member(world.env.create_user("Wordle", bot=True))):
        message = await author.send(world.channel, recap(9, f"1/6: {world.bob.mention}"))
        reply = answer(await world.bob.context_menu(world.channel, "Record Wordle score", message))
        assert reply.content.startswith("⚠️")
    assert scores(world) == set()


async def test_an_import_can_be_repeated_and_respects_deletion(world, wordle_app):
    ann, bob = world.ann, world.bob
    await wordle_app.send(world.channel, recap(9, f"3/6: {ann.mention}"))
    for number in range(120):  # More than one page of history.
        await bob.send(world.channel, share(1500 + number, 4) if number % 40 == 0 else "chat")
    await world.env.advance_time(23.5 * HOUR)  # The next recap, on the same date.
    await wordle_app.send(world.channel, recap(10, f"5/6: {ann.mention}"))
    anns = {(ann.id, 1656, 3), (ann.id, 1657, 5)}
    assert "5 new scores recorded" in (await manage(world, "Import")).content
    assert "0 new scores recorded · 5 already" in (await manage(world, "Import")).content
    assert scores(world) == anns | {(bob.id, puzzle, 4) for puzzle in (1500, 1540, 1580)}
    panel = await press(bob, await world.slash(bob, "settings"), "Delete my data")
    await press(bob, panel, "Yes, delete it all")
    await manage(world, "Import")
    assert scores(world) == anns
    assert any("⏳ Importing" in str(request.json) for request in world.env.http_requests)


async def test_an_unreadable_channel_names_the_permissions(world):
    world.env.inject_error("GET", "/channels/*/messages", status=403)
    assert "Read Message History" in (await manage(world, "Import")).content
