"""Leaderboards, cards and receipts."""

import pytest

from tests.cogs.stats.steps import (
    TODAY,
    has_played,
    has_shared,
    rows,
    scores,
    submit,
)
from tests.cogs.world import (
    HOUR,
    answer,
    body,
    choose,
    controls,
    labels,
    press,
)
from tests.examples import share


async def test_an_empty_board_says_how_to_get_on_it(world):
    board = await world.slash(world.ann, "stats")
    assert ("/submit" in board.content, labels(board)[0]) == (True, "Set up")


async def test_pages_menus_and_the_callers_place(world):
    for number in range(11):
        await has_played(world, world.member(f"p{number}"), *[3] * 10)
    await has_played(world, world.ann, *[6] * 9, None)
    await has_played(world, world.bob, 1)
    board = await world.slash(world.ann, "stats")
    assert board.content.startswith("### 🏆 Wordle · Last 30 days\n🥇 **3.00** p0 · 10 games")
    assert rows(board)[-1] == "`12` **6.10** Ann (you) · 10 games"
    assert "adjusted for how hard your days were. A medal takes 10 games" in body(board)
    await world.restart()
    assert rows(await press(world.ann, board, "Next"))[-1] == "▫️ **1.01** Bob · 1 of 10 games"
    assert "**9 days** Ann" in body(await press(world.ann, board, "Current streak"))
    copy = await choose(world.bob, board, "last-week", menu="Last 30 days")
    assert (copy.ephemeral, "Last week" in body(copy), "Last week" in body(board)) == (
        True,
        True,
        False,
    )
    assert rows(await world.slash(world.ann, "stats", period="today"))[0] == "🥇 **1/6** Bob"
    assert "Wordle 1,656" in body(await world.slash(world.ann, "stats", period="yesterday"))


async def test_any_past_day_and_who_has_yet_to_play(world):
    ann = world.ann
    await has_played(world, ann, 3, 4, 5)
    await has_played(world, world.bob, 2, 6, ago=1)
    assert rows(await world.slash(ann, "stats", period="today"))[-1] == "Yet to play: Bob"
    for day in ("30 Dec", "tuesday", "1655"):
        board = await world.slash(ann, "stats", day=day)
        assert rows(board) == ["🥇 **5/6** Ann (you)", "🥈 **6/6** Bob"]
    form = await ann.select(board, ["day"], custom_id=controls(board)[0]["custom_id"])
    await ann.submit_modal(form, {"text": "yesterday"})
    assert board.content.startswith("### 🏆 Wordle 1,656 · Wed 31 Dec 2025\n🥇 **2/6** Bob")


async def test_a_puzzles_number_is_of_the_game_that_is_named_or_shown(world):
    await submit(world, world.ann, "Connections Puzzle #934 🟨🟨🟨🟨 🟩🟩🟩🟩 🟦🟦🟦🟦 🟪🟪🟪🟪")
    assert "Ann" in body(await world.slash(world.ann, "stats", day="934"))
    await has_played(world, world.bob, 3)
    assert "Ann" in body(await world.slash(world.ann, "stats", day="Connections 934"))


async def test_a_loss_is_given_no_place(world):
    await submit(world, world.bob, share(TODAY, None))
    assert "One of 2 scores" in body(await submit(world, world.ann, share(TODAY, None)))
    assert "1st" not in body(await world.slash(world.ann, "stats", user=world.ann, period="today"))


async def test_a_receipt_gives_the_days_standing_and_leads_to_the_board_and_the_card(world):
    ann = world.ann
    assert "The first score here" in body(await submit(world, world.bob, share(TODAY, 3)))
    receipt = await submit(world, ann, share(TODAY, 4))
    assert ("**2nd** of 2 so far." in receipt.content, labels(receipt)) == (
        True,
        ["Review", "Leaderboard", "Take back"],
    )
    board = await press(ann, receipt, "Leaderboard")
    assert rows(board) == ["🥇 **3/6** Bob", "🥈 **4/6** Ann (you)"]
    assert body(await press(ann, board, "My card")).startswith("### 📊 Ann · 2nd of 2")


@pytest.mark.parametrize(
    ("hours", "heading", "streak"),
    [(11.9, "", 3), (12, "", 1), (0, "Archive December 31, 2025 ", 1)],
)
async def test_a_late_share_or_a_replay_goes_on_the_card_only(world, hours, heading, streak):
    await has_shared(world, world.ann, share(TODAY, 3), share(TODAY - 2, 3))
    await world.env.advance_time(hours * HOUR)
    receipt = await submit(world, world.ann, heading + share(TODAY - 1, 3))
    card = body(await world.slash(world.ann, "stats", user=world.ann))
    assert f"streak **{streak} day" in card
    assert ("on the card only" in receipt.content, "1 late game" in card) == (streak == 1,) * 2


async def test_sources_are_never_mixed_and_a_streak_of_0_gets_no_medal(world):
    await world.slash(world.ann, "play", mode="solo")
    await world.slash(world.ann, "guess", word=world.secret)
    assert "Solo rounds · Last 30 days" in body(await world.slash(world.ann, "stats"))
    await has_played(world, world.bob, None)
    board = await world.slash(world.bob, "stats", period="today")
    assert ("Wordle 1,657" in body(board), "Ann" in body(board)) == (True, False)
    assert rows(await press(world.bob, board, "Current streak")) == [
        "▫️ **0 days** Bob (you) · 1 game"
    ]


async def test_members_who_leave_drop_off_until_they_return(world):
    await has_played(world, world.ann, 3)
    await has_played(world, world.bob, 2)
    public = await world.slash(world.ann, "stats")
    world.guild.remove_member(world.bob)
    copy = await press(world.boss, public, "Today")
    assert (copy.ephemeral, rows(copy)[0], "Bob" in body(copy)) == (True, "🥇 **3/6** Ann", False)
    world.guild.add_member(world.bob.user, nick="Rob")
    assert rows(await world.slash(world.ann, "stats", period="today"))[0] == "🥇 **2/6** Rob"


async def test_a_member_whose_date_is_ahead(world):
    await has_played(world, world.ann, 3, 3)
    await has_played(world, world.bob, 4)
    await world.env.advance_time(15 * HOUR)
    await submit(world, world.ann, share(TODAY + 1, 5))
    hers = await world.slash(world.ann, "stats", period="today")
    assert ("1,658" in body(hers), rows(hers)[0]) == (True, "🥇 **5/6** Ann (you)")
    his = await world.slash(world.bob, "stats", period="today")
    assert (rows(his)[0], "next puzzle: 1 player" in body(his)) == ("🥇 **3/6** Ann", True)
    assert "**3 days** Ann" in body(await press(world.bob, his, "Current streak"))
    card = body(await world.slash(world.bob, "stats", user=world.ann, period="today"))
    assert ("Average **5.00**" in card, "streak **3 days**" in card) == (True, True)


async def test_a_card(world):
    await has_played(world, world.ann, 3, 4, None, 5, 5, 5)
    await has_played(world, world.bob, 4, 4)
    await world.slash(world.ann, "play", mode="solo")
    await world.slash(world.ann, "guess", word=world.secret)
    card = await world.slash(world.bob, "stats", user=world.ann)
    assert card.content.splitlines()[:5] == [
        "### 📊 Ann · 6 of 10 games for a place",
        "Wordle · Last 30 days",
        "Adjusted **4.83** · plain average **4.83** · 6 games",
        "**83%** won · streak **2 days** · longest **3**",
        "Of 2 games that you both played, you did better in **0** and Ann in **1**.",
    ]
    assert "**4.83** Ann" in body(await press(world.bob, card, "Leaderboard"))
    assert len(card.attachments) == 1
    assert "Against Winnow: " in body(await choose(world.bob, card, "solo", menu="Wordle"))
    empty = await choose(world.bob, card, "last-week", menu="Last 30 days")
    assert (empty.content, empty.attachments) == (
        "### 📊 Ann\nSolo rounds · Last week\nNo games.",
        [],
    )


async def test_an_empty_card_keeps_its_name_and_only_ones_own_says_how_to_start(world):
    for viewer in (world.ann, world.bob):
        card = await world.slash(viewer, "stats", user=world.ann)
        await choose(viewer, card, "year", menu="Last 30 days")
        assert ("📊 Ann" in card.content, "/submit" in card.content) == (True, viewer is world.ann)


async def test_servers_are_apart_and_direct_messages_show_ones_own_card(world):
    await has_played(world, world.ann, 3)
    world.guild = world.env.create_guild("Other")
    ann, world.channel = (
        world.guild.add_member(world.ann.user),
        world.guild.create_text_channel("c"),
    )
    assert "Nobody" in body(await world.slash(ann, "stats"))
    await has_played(world, ann, 3, 5)
    assert "**4.00** · 2 games" in body(answer(await ann.user.slash("stats")))
    assert "your own card" in body(answer(await ann.user.slash("submit", result=share(9, 2))))


async def test_a_repeat_is_harmless_and_a_conflict_keeps_the_first(world):
    replies = [body(await submit(world, world.ann, share(TODAY, n))) for n in (3, 3, 2)]
    expected = ["Recorded Wordle 1,657 **3/6**", "already recorded", "already has 3/6"]
    assert all(text in reply for text, reply in zip(expected, replies, strict=True))
    assert "not out yet" in body(await submit(world, world.ann, share(1700, 2)))
    assert scores(world) == {(world.ann.id, TODAY, 3)}
