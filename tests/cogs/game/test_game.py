import io
import json

import discord
import pytest
from PIL import Image

from bot.solver import Solver
from bot.solver.rules import colours
from tests.boards import NAMES
from tests.cogs.game.playing import described, guess, spoken, words_on
from tests.cogs.world import HOUR, answer, confirm, filled_in, labels, press
from tests.examples import MISSES, emoji

pytestmark = pytest.mark.usefixtures("known_secret")


@pytest.mark.parametrize("mode", ["together", "solo", "daily"])
@pytest.mark.parametrize("won", [True, False])
async def test_a_round_with_a_restart_midway(world, mode, won, caplog):
    caplog.set_level("INFO")
    ann = world.ann
    board = await world.slash(ann, "play", mode=mode)
    secret = world.secret
    for word in MISSES[:3]:
        await world.fill(ann, board, "Guess", word.upper())
    await world.restart()
    await world.env.advance_time(HOUR)
    for word in MISSES[3:5]:
        board = await guess(world, ann, word)
    assert spoken(MISSES[0], colours(MISSES[0], secret)) in described(board)
    assert board.ephemeral == (mode != "together")
    sent = json.dumps([request.json for request in world.env.http_requests])
    assert secret not in (sent + caplog.text).lower()
    assert board.attachments[0].filename == "board.png"

    await world.fill(ann, board, "Guess", secret if won else MISSES[5])
    assert secret.upper() in board.content.splitlines()[0]
    assert words_on(board)[:-1] == MISSES[:5]
    assert "Winnow would have needed" in board.content
    assert world.results == [(ann.id, mode, won, 6, 6, False)]
    assert len(world.public()) == (mode != "solo")
    if mode == "daily":
        grid = world.public()[0].content
        assert f"{6 if won else 'X'}/6" in grid
        assert not any(word.upper() in grid for word in [secret, *MISSES])
    assert (await press(ann, board, "Review")).ephemeral
    if mode == "daily":
        assert labels(board) == ["Review"]
        assert (
            world.public()[0].message.interaction_metadata is None
        )  # It would show /guess's word.
        assert "Server word" in grid
    else:
        await press(ann, board, "Play again")
        assert "guess 1 of 6" in world.seen_by(ann)[-1].content


async def test_everyone_plays_on_one_live_board(world):
    await world.slash(world.ann, "play")
    await guess(world, world.bob, MISSES[0])
    assert "Join in, or play alone" in (await world.slash(world.bob, "play")).content
    assert "give up to start another" in (await world.slash(world.boss, "play")).content
    (again,) = world.public()
    assert "Bob: AAHED" in again.content
    await world.boss.delete(again)
    for word in (MISSES[1], world.secret):
        board = await guess(world, world.ann, word)
    assert [message.id for message in world.public()] == [board.id]
    assert {(user, own) for user, _, _, _, own, _ in world.results} == {
        (world.ann.id, 2),
        (world.bob.id, 1),
    }


async def test_a_refused_word_is_private_and_costs_no_turn(world):
    board = await world.slash(world.ann, "play", hard=True)
    await world.fill(world.ann, board, "Guess", "crane")
    reasons = {"zzzzz": "not an allowed word", "crane": "already", "slate": "2nd letter must be R"}
    for word, reason in reasons.items():
        refusal = await guess(world, world.bob, word)
        assert (refusal.ephemeral, reason in refusal.content) == (True, True)
    assert words_on(board) == ["crane"]


async def test_one_daily_attempt_even_after_deleting_ones_data(world):
    await world.slash(world.ann, "play", mode="daily")
    board = await world.slash(world.ann, "play", mode="daily")
    assert board.content.endswith("one try at each day's word, and this one is still open.")
    await confirm(world.ann, board, "Give up")
    assert "played today's" in (await world.slash(world.ann, "play", mode="daily")).content
    panel = await press(world.ann, await world.slash(world.ann, "settings"), "Delete my data")
    await press(world.ann, panel, "Yes, delete it all")
    assert "opens tomorrow" in (await world.slash(world.ann, "play", mode="daily")).content
    await world.env.advance_time(24 * HOUR)
    assert "guess 1 of 6" in (await world.slash(world.ann, "play", mode="daily")).content
    assert len({secret for (secret,) in world.sql("SELECT secret FROM daily_secrets")}) == 2


async def test_direct_messages_play_solo(world):
    player = world.ann.user
    assert "needs a server" in answer(await player.slash("play", mode="daily")).content
    await player.slash("play")
    assert "solved in 1" in answer(await player.slash("guess", word="proxy")).content


@pytest.mark.parametrize("noticed_by", ["restart", "play", "guess", "button"])
async def test_an_idle_round_expires_and_its_board_says_so(world, noticed_by):
    await world.env.advance_time(HOUR / 2)  # So that no sweep falls just after it expires.
    board = await world.slash(world.ann, "play")
    await world.fill(world.ann, board, "Guess", "crane")
    await world.env.advance_time(24.1 * HOUR)
    await {
        "restart": world.restart,
        "play": lambda: world.slash(world.bob, "play"),
        "guess": lambda: guess(world, world.bob, "proxy"),
        "button": lambda: press(world.bob, board, "Guess"),
    }[noticed_by]()
    await world.env.advance_time(2)
    assert "expired. It was PROXY" in board.content
    assert world.results == [(world.ann.id, "together", 0, 1, 1, 0)]


async def test_an_old_private_board_shows_the_end_and_records_nothing_more(world):
    old = await world.slash(world.ann, "play", mode="solo")
    form = await world.ann.click(old, label="Guess")
    await world.restart()
    await guess(world, world.ann, "proxy")
    assert "is over" in answer(await world.ann.submit_modal(form, {"text": "crane"})).content
    assert "solved in 1" in (await press(world.ann, old, "Give up")).content
    assert len(world.results) == 1


async def test_where_files_are_forbidden_the_text_carries_the_board(world):
    no_files = {world.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    world.channel = world.guild.create_text_channel("plain", overwrites=no_files)
    await world.slash(world.ann, "play")
    board = await guess(world, world.ann, "crane")
    assert (board.attachments, words_on(board)) == ([], ["crane"])
    assert "Not tried: B D F" in board.content


async def test_high_contrast_reaches_the_text_and_the_picture(world):
    await world.slash(world.ann, "settings", palette="high-contrast")
    await world.slash(world.ann, "play")
    board = await guess(world, world.bob, "crane")
    picture = Image.open(io.BytesIO(await board.attachments[0].read())).convert("RGB")
    used = {colour for _, colour in picture.getcolors()}
    assert (0xF5, 0x79, 0x3A) in used
    assert (0x34, 0x87, 0x3F) not in used
    await world.env.advance_time(26 * HOUR)  # An expired board has no picture.
    assert "⬛🟧⬛⬛⬛" in board.content


@pytest.mark.parametrize("mode", ["together", "solo"])
@pytest.mark.parametrize("chat", [False, True])
async def test_the_outcome_heads_the_last_message_on_the_screen(world, mode, chat):
    ann = world.ann
    board = await world.slash(ann, "play", mode=mode)
    for word in ("zzzzz", "qqqqq", "xxxxx"):
        refusal = await world.fill(ann, board, "Guess", word)
    assert [message.id for message in world.seen_by(ann)] == [board.id, refusal.id]
    if chat:
        await world.bob.send(world.channel, "go on")
    await world.fill(ann, board, "Guess", "proxy")
    *above, last = world.seen_by(ann)
    assert last.content.startswith("### 🎉 PROXY, solved in 1")
    assert [message.content for message in above] == ["go on"] * chat


@pytest.mark.parametrize("mode", ["together", "solo"])
async def test_try_again_under_a_refusal_leaves_one_board(world, mode):
    board = await world.slash(world.ann, "play", mode=mode)
    refusal = await world.fill(world.ann, board, "Guess", "crnae")
    form = await world.ann.click(refusal, label="Try again")
    assert filled_in(form) == "crnae"
    await world.ann.submit_modal(form, {"text": "crane"})
    assert list(map(words_on, world.seen_by(world.ann))) == [["crane"]]


async def test_each_form_has_a_new_id_and_the_old_id_still_works(world):
    board = await world.slash(world.ann, "play")
    first, second = [await world.ann.click(board, label="Guess") for _ in range(2)]
    assert first.modal["custom_id"] != second.modal["custom_id"]
    second._interaction.modal["custom_id"] = "winnow:round-guessed:1"
    await world.ann.submit_modal(second, {"text": "crane"})
    assert words_on(board) == ["crane"]


async def test_a_form_still_works_when_the_board_has_moved(world):
    form = await world.ann.click(await world.slash(world.ann, "play"), label="Guess")
    await guess(world, world.bob, "crane")
    await world.ann.submit_modal(form, {"text": "moist"})
    assert list(map(words_on, world.seen_by(world.ann))) == [["crane", "moist"]]


@pytest.mark.parametrize(
    ("mode", "who", "seconds"),
    [("solo", "ann", 0), ("together", "ann", 0), ("together", "bob", 181)],
)
async def test_a_cancelled_form_leaves_nothing_in_the_channel(world, mode, who, seconds):
    await world.ann.click(await world.slash(world.ann, "play", mode=mode), label="Guess")
    await guess(world, getattr(world, who), "crane")
    await world.env.advance_time(seconds)
    left = [m for m in world.seen_by(world.ann) if m.content != "-# You played CRANE."]
    assert list(map(words_on, left)) == [["crane"]]


@pytest.mark.parametrize(
    ("mode", "how", "calls"),
    [
        ("together", "form", 1),
        ("solo", "form", 1),
        ("together", "command", 3),
        ("solo", "command", 2),
    ],
)
async def test_the_calls_to_discord_that_a_guess_takes(world, mode, how, calls):
    board = await world.slash(world.ann, "play", mode=mode)
    form = await world.ann.click(board, label="Guess") if how == "form" else None
    before = len(world.env.http_requests)
    if form:
        await world.ann.submit_modal(form, {"text": "crane"})
    else:
        await guess(world, world.ann, "crane")
    assert len(world.env.http_requests) - before == calls
    board = world.seen_by(world.ann)[-1]
    assert words_on(board) == ["crane"]
    kinds = [discord.ComponentType(part["type"]).name for part in board.components]
    assert kinds == ["text_display", "media_gallery", "action_row"]


async def test_a_board_from_before_screens_is_played_and_becomes_one(world):
    await world.boss.delete(await world.slash(world.ann, "play"))
    form = await world.press_id(world.ann, "round-guess:1", "**Shared round** · guess 1 of 6")
    (old,) = world.public()
    await world.env.bot.services.rounds.offer_message(1, old.id)
    assert not old.flags.components_v2
    await world.ann.submit_modal(form, {"text": "crane"})
    assert [(m.id, m.flags.components_v2, words_on(m)) for m in world.public()] == [
        (old.id, True, ["crane"])
    ]


@pytest.mark.parametrize("may_attach", [True, False])
async def test_a_shared_quordle_says_who_played_what(world, may_attach):
    rights = {world.env.bot.user: discord.PermissionOverwrite(attach_files=may_attach)}
    world.channel = world.guild.create_text_channel("four", overwrites=rights)
    await world.slash(world.ann, "play", game="quordle")
    for player, word in ((world.ann, "crane"), (world.bob, "moist"), (world.ann, "plumb")):
        board = await guess(world, player, word)
    assert "Ann: CRANE, PLUMB · Bob: MOIST" in board.content


async def test_where_the_bot_may_not_post_the_board_is_an_answer(world):
    friends = world.guild.create_role("Friends")
    overwrites = {
        world.guild.default_role: discord.PermissionOverwrite(send_messages=False),
        friends: discord.PermissionOverwrite(send_messages=True),
    }
    world.channel = world.guild.create_text_channel("quiet", overwrites=overwrites)
    cat = world.member("Cat", roles=[friends])
    assert "reply with" not in (await world.slash(cat, "play")).content
    board = await guess(world, cat, "crane")
    assert (board.ephemeral, list(map(words_on, world.seen_by(cat)))) == (False, [["crane"]])
    copy = await world.fill(cat, await world.slash(cat, "play", mode="daily"), "Guess", "proxy")
    assert (copy.ephemeral, "1/6" in copy.content, len(world.public())) == (True, True, 1)


async def test_taking_turns(world):
    ann, bob = world.ann, world.bob
    board = await world.slash(ann, "play", turns=True)
    await world.fill(ann, board, "Guess", MISSES[0])
    assert "Next: anyone but Ann" in board.content
    assert "someone else's turn" in (await press(ann, board, "Guess")).content
    await world.restart()
    await world.env.advance_time(60)
    await world.slash(ann, "play")
    assert "again in 60 seconds" in (await guess(world, ann, MISSES[1])).content
    for player, word in ((bob, MISSES[1]), (ann, MISSES[2])):
        await guess(world, player, word)
    await world.env.advance_time(120)
    board = await guess(world, ann, "proxy")
    assert words_on(board) == [*MISSES[:3], "proxy"]
    await press(bob, board, "Play again")
    assert "Take turns" in world.seen_by(bob)[-1].content


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"mode": "solo", "turns": True}, "needs a shared board"),
        ({"mode": "daily", "list": "all"}, "from the server's list"),
        ({"mode": "daily", "game": "dordle"}, "is always Wordle"),
        ({"mode": "together", "game": "absurdle"}, "played alone"),
        ({"mode": "challenge", "game": "mastermind"}, "is always Wordle"),
        ({"game": "quordle", "hard": True}, "ard mode"),
        ({"game": "quordle", "list": "cat dog"}, "needs 4 secrets"),
        ({"list": "nosuch"}, "no list called NOSUCH"),
    ],
)
async def test_options_that_do_not_go_together_are_refused_in_private(world, options, cause):
    reply = await world.slash(world.ann, "play", **options)
    assert (cause in reply.content, world.public()) == (True, [])


async def test_a_pasted_list_is_unranked_and_play_again_keeps_it(world):
    board = await world.slash(world.ann, "play", mode="solo", list="año, ave, sol")
    assert "Read 3 words" in board.content
    assert "It is one of these: AVE AÑO SOL" in board.content
    assert ("three-letter word" in board.content, "unranked" in board.content) == (True, True)
    assert "not in this round's alphabet" in (await guess(world, world.ann, "кот")).content
    board = await guess(world, world.ann, "AÑO")
    assert ("AÑO, solved in 1" in board.content, world.results) == (True, [])
    assert "three-letter word" in (await press(world.ann, board, "Play again")).content


async def test_a_pasted_list_of_english_words_takes_any_of_wordles_guesses(world):
    await world.slash(world.ann, "play", list="horse zebra tiger mouse")
    assert "ZEBRA" not in world.public()[0].content
    assert words_on(await guess(world, world.bob, "crane")) == ["crane"]


async def test_play_suggests_lists_as_sources_of_secrets_and_reads_their_labels(world):
    (choice,) = await world.ann.autocomplete(world.channel, "play", "list", "nyt")
    assert "today" not in choice["name"]
    assert "nyt list" in (await world.slash(world.ann, "play", list=choice["name"])).content


async def test_the_matches_board_says_where_guesses_come_from(world):
    board = await world.slash(world.ann, "play", game="guess-the-word")
    assert "unranked" in board.content
    assert "It is one of these, and so must each guess be" in board.content


@pytest.mark.parametrize(("mode", "boards"), [("together", 2), ("solo", 4), ("solo", 8)])
async def test_a_round_of_several_boards(world, mode, boards):
    board = await world.slash(world.ann, "play", mode=mode, game=NAMES[boards].lower())
    secrets = world.secret.split()
    assert (len(set(secrets)), f"guess 1 of {boards + 5}" in board.content) == (boards, True)
    for word in (secrets[0], "crane"):
        await world.fill(world.ann, board, "Guess", word)
    assert all(spoken("crane", colours("crane", it)) in described(board) for it in secrets[1:])
    if boards > 2:
        text = await press(world.ann, board, "Text")
        assert all(emoji(colours("crane", secret)) in text.content for secret in secrets[1:])
    for word in secrets[1:]:
        board = await guess(world, world.ann, word)
    assert board.content.startswith(f"### 🎉 All solved in {boards + 1}")
    assert world.sql("SELECT source, boards, won, spent FROM results") == [
        (mode, boards, 1, boards + 1)
    ]


@pytest.mark.parametrize("may_attach", [True, False])
async def test_octordles_colours_come_in_pages(world, may_attach):
    rights = {world.env.bot.user: discord.PermissionOverwrite(attach_files=may_attach)}
    world.channel = world.guild.create_text_channel("eight", overwrites=rights)
    await world.slash(world.ann, "play", game="octordle")
    for word in MISSES[:6]:
        page = await guess(world, world.ann, word)
    if may_attach:
        page = await press(world.ann, page, "Text")
    for first in (1, 5, 1):
        headings = [line for line in page.content.splitlines() if line.startswith("**Boards")]
        assert headings == [f"**Boards {at} and {at + 1}**" for at in (first, first + 2)]
        page = await press(world.ann, page, "More boards")


async def test_absurdle_dodges_past_six_guesses_and_can_be_cornered(world):
    board = await world.slash(world.ann, "play", game="absurdle")
    for word in ("terns", *MISSES[:6]):
        await world.fill(world.ann, board, "Guess", word)
    assert spoken("terns", "BBBBB") in described(board)
    await world.restart()
    rows = [(word, json.loads(r)[0]) for word, r in world.sql("SELECT word, replies FROM turns")]
    solver = Solver("classic", adversary=True)
    while "Guess" in labels(board):
        await world.fill(world.ann, board, "Guess", word := solver.advise(rows).guess)
        rows.append((word, json.loads(world.sql("SELECT replies FROM turns")[-1][0])[0]))
    assert "Winnow would have needed 4 guesses" in board.content
    assert world.results == [(world.ann.id, "absurd", 1, len(rows), len(rows), 0)]
