"""What the Wordle app posts: whose its scores are, and for which day."""

import discord
import pytest

from tests.cogs.stats.steps import (
    DAY,
    delete_data,
    import_history,
    options,
    recap,
    record,
    remove_score,
    scores,
    submit,
    tool,
    track,
)
from tests.cogs.world import (
    HOUR,
    answer,
    body,
    choose,
    press,
)
from tests.examples import share

pytestmark = pytest.mark.reads_messages


def notices(world):
    return [it for it in world.public() if "I cannot tell who" in it.content]


async def test_a_recap_holds_back_doubtful_names(world, wordle_app):
    fox, bob = world.member("fox", nick="Blue_Fox"), world.bob
    for name, nick in (("a", "Twin"), ("b", "twin"), ("c", "Al @Work"), ("Work", None)):
        world.member(name, nick=nick)
    text = recap(9, f"👑 2/6: {bob.mention}", "X/6: @Blue\\_Fox @Twin @Gone @Al @Work")
    reply = await record(world, bob, await wordle_app.send(world.channel, text))
    assert "who **Al**, **Gone**, **Twin**, **Work** in" in reply.content
    assert scores(world) == {(bob.id, 1656, 2), (fox.id, 1656, 0)}


@pytest.mark.parametrize("app_first", [True, False])
@pytest.mark.parametrize(("shared", "stands"), [(2, 4), (5, 5)])
async def test_a_share_cannot_better_the_apps_record(world, wordle_app, app_first, shared, stands):
    await track(world)
    await world.env.advance_time(9 * HOUR)
    steps = [
        wordle_app.send(world.channel, recap(9, f"4/6: {world.ann.mention}")),
        submit(world, world.ann, share(1656, shared)),
    ]
    for step in steps if app_first else reversed(steps):
        last = await step
    assert scores(world) == {(world.ann.id, 1656, stands)}
    assert ("cannot better that" in last.content) == (app_first and shared == 2)


async def test_taking_back_a_share_leaves_the_apps_record(world, wordle_app):
    await track(world)
    await wordle_app.send(world.channel, recap(9, f"5/6: {world.ann.mention}"))
    receipt = await submit(world, world.ann, share(1656, 5))
    assert "record of that game, 5/6, stands" in body(await press(world.ann, receipt, "Take back"))
    assert scores(world) == {(world.ann.id, 1656, 5)}


@pytest.mark.parametrize("mend", ["zone", "share"])
async def test_recaps_that_came_in_sydneys_morning_are_dated_again(world, wordle_app, mend):
    ann = world.ann
    await track(world)
    await world.env.advance_time(21 * HOUR)  # Friday, 08:00 there.
    await wordle_app.send(world.channel, recap(9, f"3/6: {ann.mention}"))
    await world.env.advance_time(DAY)
    await wordle_app.send(world.channel, recap(10, f"5/6: {ann.mention}"))
    assert scores(world) == {(ann.id, 1656, 3), (ann.id, 1657, 5)}
    if mend == "zone":
        await world.slash(world.boss, "settings", timezone="Sydney")
    else:
        await submit(world, ann, share(1658, 5))
    assert scores(world) == {(ann.id, 1657, 3), (ann.id, 1658, 5)}


@pytest.mark.parametrize("zone", ["UTC", "London"])
async def test_a_few_shares_that_agree_by_chance_do_not_overrule_a_chosen_zone(
    world, wordle_app, zone
):
    players = world.ann, world.bob
    await track(world)
    await world.slash(world.boss, "settings", timezone=zone)
    await world.env.advance_time(13 * HOUR)
    await wordle_app.send(world.channel, recap(9, *(f"4/6: {it.mention}" for it in players)))
    for player in players:
        await submit(world, player, share(1657, 4))
    assert scores(world) == {(it.id, puzzle, 4) for it in players for puzzle in (1656, 1657)}


async def test_a_removed_score_does_not_come_back_as_the_share_that_it_overruled(world, wordle_app):
    await track(world)
    await world.ann.send(world.channel, share(1656, 2))
    await world.env.advance_time(9 * HOUR)
    await wordle_app.send(world.channel, recap(9, f"5/6: {world.ann.mention}"))
    await remove_score(world, world.ann, 1656)
    await import_history(world)
    assert scores(world) == set()


async def test_an_import_says_that_it_skipped_two_namesakes(world, wordle_app):
    await wordle_app.send(world.channel, recap(9, "3/6: @Alex", "4/6: @Alex"))
    assert "Two players in a recap are called Alex" in await import_history(world)


async def test_an_unknown_name_gets_one_notice_and_thats_me_brings_in_its_scores(world, wordle_app):
    ann, bob = world.ann, world.bob
    await track(world)
    for streak in (9, 10):
        await wordle_app.send(world.channel, recap(streak, f"4/6: @Annie {bob.mention}"))
        await world.env.advance_time(DAY)
    (notice,) = notices(world)
    assert "has both you and Annie" in body(await press(bob, notice, "That's me"))
    claimed = await press(ann, notice, "That's me")
    assert (claimed.ephemeral, "brings in 2 scores" in claimed.content) == (True, True)
    assert "someone else" in body(await press(world.boss, notice, "That's me"))
    await wordle_app.send(world.channel, recap(11, "2/6: @Annie"))
    hers = {it[1:] for it in scores(world) if it[0] == ann.id}
    assert (hers, len(notices(world))) == ({(1656, 4), (1657, 4), (1658, 2)}, 1)


async def test_a_manager_links_and_unlinks_a_name(world, wordle_app):
    boss = world.boss
    await track(world)
    await wordle_app.send(world.channel, recap(9, "4/6: @Ann"))
    names = await tool(world, "Link names")
    assert f"Ann → {world.ann.mention}" in names.content
    await choose(boss, names, options(names)[0], menu="Link or unlink")
    await choose(boss, names, world.bob, menu="Its member")
    assert scores(world) == {(world.bob.id, 1656, 4)}
    await choose(boss, names, options(names)[0], menu="Link or unlink")
    await press(boss, names, "Nobody")
    await import_history(world)
    assert scores(world) == set()


async def test_a_namesake_who_joins_later_does_not_get_the_old_scores(world, wordle_app):
    await wordle_app.send(world.channel, recap(9, "4/6: @Sam"))
    await world.env.advance_time(DAY)
    sam = world.member("Sam")
    await world.env.advance_time(60)
    await wordle_app.send(world.channel, recap(10, "3/6: @Sam"))
    assert "1 waiting for a member" in await import_history(world)
    assert scores(world) == {(sam.id, 1657, 3)}


async def test_a_display_name_or_an_old_nickname_is_matched_if_it_is_unique(world, wordle_app):
    def called(user_name, display_name, **more):
        return world.guild.add_member(
            world.env.create_user(user_name, global_name=display_name), **more
        )

    fox, owl = called("x1", "Blue Fox", nick="Vix"), called("x2", "Night Owl")
    for player in (fox, called("y", "Twin"), called("z", "Twin")):
        await submit(world, player, share(1600, 3))
    await (await world.env.bot.get_guild(world.guild.id).fetch_member(fox.id)).edit(nick="New")
    await owl.send(world.channel, "Good morning")
    await track(world)
    await wordle_app.send(world.channel, recap(9, "2/6: @vix @Twin @Night Owl"))
    assert ["**Twin** in" in notice.content for notice in notices(world)] == [True]
    assert {it for it in scores(world) if it[1] == 1656} == {(fox.id, 1656, 2), (owl.id, 1656, 2)}


async def test_only_a_manager_restores_a_score_removed_from_a_recap(world, wordle_app):
    message = await wordle_app.send(world.channel, recap(9, f"2/6: {world.ann.mention}"))
    await world.bob.context_menu(world.channel, "Record Wordle score", message)
    await remove_score(world, world.ann, 1656)
    await world.bob.context_menu(world.channel, "Record Wordle score", message)
    await import_history(world)
    assert scores(world) == set()
    await world.boss.context_menu(world.channel, "Record Wordle score", message)
    assert scores(world) == {(world.ann.id, 1656, 2)}


async def test_a_recap_from_anyone_else_is_ignored(world):
    await track(world)
    for author in (world.bob, world.guild.add_member(world.env.create_user("Wordle", bot=True))):
        message = await author.send(world.channel, recap(9, f"1/6: {world.bob.mention}"))
        reply = answer(await world.bob.context_menu(world.channel, "Record Wordle score", message))
        assert reply.content.startswith("⚠️")
    assert scores(world) == set()


async def test_the_apps_own_result_counts_for_its_player(world, wordle_app):
    await track(world)
    player = {"id": str(world.ann.id), "username": "Ann", "discriminator": "0", "avatar": None}
    for text in ("Ann is playing", "Wordle 1657 3/6"):
        world.env.backend.create_message(
            *(world.channel.id, wordle_app.id),
            components=[{"type": 17, "components": [{"type": 10, "content": text}]}],
            flags=discord.MessageFlags(components_v2=True).value,
            interaction_metadata={"id": "1", "type": 3, "user": player},
        )
        await world.env.settle()
    assert scores(world) == {(world.ann.id, 1657, 3)}
    assert [str(reaction) for reaction in world.channel.last_message.reactions] == ["✅"]
    assert len(world.public()) == 2


async def test_a_recap_that_nobody_won(world, wordle_app):
    text = f"Nobody got yesterday's Wordle... but today is a new day {world.ann.mention} 🌞"
    reply = await record(world, world.bob, await wordle_app.send(world.channel, text))
    assert ("streak ended" in reply.content, scores(world)) == (True, set())


async def test_shares_date_a_recap_that_comes_before_midnight(world, wordle_app):
    ann, bob = world.ann, world.bob
    await track(world)
    await ann.send(world.channel, share(1657, 1))
    await world.env.advance_time(22 * HOUR)
    await wordle_app.send(world.channel, recap(9, f"1/6: {ann.mention}", f"4/6: {bob.mention}"))
    assert scores(world) == {(ann.id, 1657, 1), (bob.id, 1657, 4)}


async def test_a_deleted_member_stays_out_unremarked_until_they_opt_in(world, wordle_app):
    ann, bob = world.ann, world.bob
    await track(world)
    await delete_data(world, bob)
    await world.env.advance_time(60)
    message = await wordle_app.send(world.channel, recap(9, f"3/6: {ann.mention} {bob.mention}"))
    own = await bob.send(world.channel, share(1657, 4))
    assert (scores(world), world.channel.last_message.id) == ({(ann.id, 1656, 3)}, own.id)
    told = [body(await record(world, ann, posted)) for posted in (message, own)]
    told.append(await import_history(world))
    assert not any(word in text for text in told for word in ("delete", "Bob"))
    await press(bob, await world.slash(bob, "settings"), "Record my scores again")
    await bob.send(world.channel, share(1657, 4))
    assert (bob.id, 1657, 4) in scores(world)


async def test_a_name_that_was_linked_to_a_deleted_member_stays_out_too(world, wordle_app):
    await track(world)
    await wordle_app.send(world.channel, recap(9, "3/6: @Annie"))
    await press(world.ann, notices(world)[0], "That's me")
    for _ in range(2):
        await delete_data(world, world.ann)
    await world.env.advance_time(DAY)
    await wordle_app.send(world.channel, recap(10, "4/6: @Annie"))
    assert "Annie" not in await import_history(world)
    assert world.sql("SELECT * FROM app_scores") == []
    assert "Annie" not in str(world.sql("SELECT * FROM forgotten"))


async def test_someone_who_left_before_their_recap_is_not_on_the_leaderboard(world, wordle_app):
    message = await wordle_app.send(world.channel, recap(9, f"3/6: <@77> {world.ann.mention}"))
    await record(world, world.ann, message)
    board = await world.slash(world.ann, "stats", period="yesterday")
    assert (len(scores(world)), board.content.count("🥇")) == (2, 1)
