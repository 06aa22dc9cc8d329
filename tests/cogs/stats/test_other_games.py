"""The other daily games, from a share to the leaderboard and the daily post."""

import pytest

from bot.shares.several_boards import DORDLE, OCTORDLE, QUORDLE
from tests.cogs.stats.steps import (
    DAY,
    TODAY,
    has_shared,
    import_history,
    options,
    record,
    rows,
    submit,
    switch_on_post,
    tool,
    track,
)
from tests.cogs.world import (
    HOUR,
    body,
    choose,
    labels,
    press,
)
from tests.examples import share
from tests.shares.board_shares import board_share

BOARDS_TODAY = 1438
PERFECT = "Connections\nPuzzle #935\n🟩🟩🟩🟩\n🟨🟨🟨🟨\n🟪🟪🟪🟪\n🟦🟦🟦🟦"


def quordle(last, ago=0):
    return board_share(QUORDLE, BOARDS_TODAY - ago, [2, 3, last, 4])


def mini(time, day="1/1/2026"):
    return f"I solved the {day} New York Times Mini Crossword in {time}!"


def all_four(ago=0, worse=0):
    return [
        share(TODAY - ago, 3 + worse),
        board_share(DORDLE, BOARDS_TODAY - ago, [3, 4 + worse]),
        quordle(6 + worse, ago),
        board_share(OCTORDLE, BOARDS_TODAY - ago, [3, 4, 5, 6, 7, 8, 9, 10 + worse]),
    ]


async def test_a_game_has_its_own_board_once_it_is_played(world):
    ann, bob = world.ann, world.bob
    await submit(world, ann, share(TODAY, 3))
    assert labels(await world.slash(ann, "stats")).count(None) == 1  # No menu of games.
    reply = await submit(world, ann, quordle(7), quordle(6, 1), "Daily Chill 511 4️⃣5️⃣ 6️⃣7️⃣")
    assert "Recorded Quordle 1,438 **7/9** for **Ann**." in reply.content
    assert "Not recorded: Daily Chill is not the same game as Daily Quordle" in reply.content
    await submit(world, bob, quordle(None), quordle(7, 1))
    assert "already has X/9 for Quordle 1,438" in body(await submit(world, bob, quordle(5)))
    board = await world.slash(ann, "stats")
    assert ("Bob" in board.content, options(board, 1)) == (False, ["nyt", "quordle"])
    await press(ann, board, "Best skill in reviews")
    await choose(ann, board, "quordle", menu="Wordle")
    assert rows(board) == ["▫️ **6.50** Ann (you) · 2 of 10 games", "▫️ **8.50** Bob · 2 of 10 games"]
    await world.restart()
    await press(ann, board, "Today")
    assert "Quordle 1,438 · Today" in board.content
    assert rows(board) == ["🥇 **7/9** Ann (you)", "▫️ **X/9** Bob"]


async def test_times_and_a_score_of_nought_are_ranked_in_their_own_units(world):
    await submit(world, world.ann, mini("2:34"), PERFECT)
    await submit(world, world.bob, mini("0:45"), PERFECT.replace("🟩🟩🟩🟩", "🟩🟨🟩🟩\n🟩🟩🟩🟩"))
    expected = {
        "mini": ["🥇 **0:45** Bob", "🥈 **2:34** Ann (you)"],
        "connections": ["🥇 **0 mistakes** Ann (you)", "🥈 **1 mistake** Bob"],
    }
    for source, lines in expected.items():
        assert rows(await world.slash(world.ann, "stats", source=source, period="today")) == lines
        card = await world.slash(world.ann, "stats", source=source, user=world.ann)
        assert len(card.attachments) == 1
    assert "plain average **0.00** · 1 game" in card.content


async def test_submit_names_a_game_that_is_not_tracked(world):
    reply = await submit(world, world.ann, "Framed #1660\n🎥 🟥 🟩 ⬛ ⬛ ⬛ ⬛")
    assert "That is Framed, which I do not track." in reply.content


@pytest.mark.reads_messages
async def test_a_game_that_is_switched_off_is_neither_recorded_nor_shown(world):
    await submit(world, world.ann, share(TODAY, 3), mini("0:45"))
    await track(world)
    await choose(world.boss, await tool(world, "Games to track"), "nyt", menu="Wordle")
    await world.bob.send(world.channel, mini("0:30"))
    assert (len(world.results), world.public()) == (2, [])
    assert "The Mini is switched off" in body(await submit(world, world.bob, mini("0:30")))
    assert labels(await world.slash(world.ann, "stats")).count(None) == 1


async def test_removing_one_games_score_leaves_anothers_of_the_same_number(world):
    ann, dordle = world.ann, board_share(DORDLE, BOARDS_TODAY, [3, 6])
    receipt = await press(ann, await submit(world, ann, quordle(6)), "Take back")
    assert "Removed: Quordle 1,438 · Thu 1 Jan 2026 · 6/9" in receipt.content
    reply = await record(world, world.bob, await ann.send(world.channel, f"{dordle}\n{quordle(6)}"))
    assert "Recorded Dordle 1,438 **6/7**" in reply.content
    assert "took back this score for Quordle 1,438" in reply.content
    await press(ann, receipt, "Undo")
    assert [source for _, source, *_ in world.results] == ["dordle", "quordle"]


@pytest.mark.reads_messages
async def test_they_are_imported_and_tracked_and_only_a_faulty_one_is_answered(world):
    await world.ann.send(world.channel, "\n\n".join([*all_four(ago=1)[1:], PERFECT]))
    assert "4 new scores" in await import_history(world)
    await track(world)
    await world.bob.send(world.channel, "Daily Sequence Quordle 1438\n4️⃣5️⃣\n6️⃣7️⃣")
    await world.bob.send(
        world.channel, "https://www.nytimes.com/badges/games/mini.html?d=2026-01-01&t=83"
    )
    assert world.public() == []
    faulty = await world.bob.send(world.channel, quordle(4))
    assert "two boards solved on guess 4" in world.public()[-1].content
    await world.bob.edit(faulty, quordle(5))
    bobs = {(source, spent) for user, source, _, spent, *_ in world.results if user == world.bob.id}
    assert bobs == {("mini", 83), ("quordle", 5)}


async def test_the_daily_post_gives_further_games_in_brief(world):
    players = [world.ann, world.bob, world.boss, world.member("Cy")]
    for player, worse in zip(players, (0, 1, 2, 2), strict=True):
        await submit(world, player, *all_four(1, worse)[: 4 if worse < 2 else 3])
    await submit(world, world.bob, mini("1:05", "12/31/2025"))
    await switch_on_post(world)
    await world.env.advance_time(2 * HOUR)
    (post,) = world.public()
    assert post.content.splitlines()[:2] == ["### Wordle 1,656 · Wed 31 Dec", "👑 **3/6** Ann"]
    assert post.content.splitlines()[5:] == [
        "### Also played",
        "**The Mini** 👑 **1:05** Bob",
        "**Dordle** 👑 **4/7** Ann · 3 more",
        "**Quordle** 👑 **6/9** Ann · 3 more",
        "**Octordle** 👑 **10/13** Ann · 1 more",
    ]


async def test_a_server_that_plays_only_quordle_gets_a_post_and_a_champion(world):
    await has_shared(world, world.ann, quordle(6, 1), quordle(7, 2), quordle(8, 3))
    await has_shared(world, world.bob, quordle(None, 1), quordle(7, 2))
    await switch_on_post(world)
    await world.env.advance_time(2 * HOUR)
    await world.env.advance_time(4 * DAY)
    thursday, monday = world.public()
    assert thursday.content.startswith(
        "### Quordle 1,437 · Wed 31 Dec\n👑 **6/9** Ann\n**X/9** Bob"
    )
    assert "Quordle champion · week to Sun 4 Jan\n🥇 **7.00** Ann" in monday.content
    assert "Quordle · " in (await press(world.bob, monday, "Leaderboard")).content
