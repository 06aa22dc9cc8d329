"""Races and challenges."""

import json

import discord
import pytest

from bot.solver.rules import colours
from bot.solver.vocabulary import read
from tests.cogs.game.playing import guess, set_word
from tests.cogs.world import HOUR, answer, confirm, filled_in, labels, press, row
from tests.examples import MISSES, emoji

pytestmark = pytest.mark.usefixtures("known_secret")


def standings(world):
    """The contest's one public message."""
    (message,) = (
        m
        for m in world.seen_by(world.boss)
        if not m.ephemeral and len(labels(m)) > 0 and labels(m) != ["Their words"]
    )
    return message


def in_public(world):
    """All that has been sent to the channel, and every id of a button or a form."""
    requests = world.env.http_requests
    sent = [r.json for r in requests if r.path.startswith("/channels")]
    ids = [json.dumps(r.json).split('"custom_id"')[1:] for r in requests]
    return json.dumps([sent, [part[:60] for parts in ids for part in parts]]).lower()


async def guesses(world, player, *words):
    for word in words:
        board = await guess(world, player, word)
    return board


async def test_end_says_when_it_costs_a_loss(world):
    await world.slash(world.ann, "play", mode="race")
    assert "loss" not in (await press(world.ann, standings(world), "End")).content
    await guess(world, world.ann, "crane")
    assert "a loss for you" in (await press(world.ann, standings(world), "End")).content


async def test_a_challenge_that_is_begun_at_the_last_minute_can_be_played(world):
    challenge = await set_word(world, world.ann, "cakes")
    await world.env.advance_time(24 * HOUR - 60)
    await press(world.bob, challenge, "Try it")
    await world.env.advance_time(90)
    assert "solved in 1" in (await guess(world, world.bob, "cakes")).content


async def test_a_race_from_start_to_rematch(world):
    ann, bob, cat = world.ann, world.bob, world.member("Cat")
    board = await world.slash(ann, "play", mode="race")
    assert (board.ephemeral, labels(board)) == (True, ["Guess", "Give up"])
    assert world.seen_by(ann)[-1].id == board.id
    await world.env.advance_time(30)
    await press(bob, standings(world), "Join")
    assert "already on" in (await world.slash(cat, "play", mode="race")).content
    await world.fill(ann, board, "Guess", "crane")
    await world.restart()
    await world.env.advance_time(15)
    assert "Wait for the others" in (await guesses(world, ann, "proxy")).content
    await guesses(world, cat, "plumb", "droll", "proxy")
    await guesses(world, bob, "moist")
    assert emoji(colours("moist", "proxy")) in standings(world).content
    assert not any(word in in_public(world) for word in ("proxy", "crane", "moist", "plumb"))

    await world.env.advance_time(15)
    assert "Wait for" not in (await guesses(world, bob, "proxy")).content
    results = world.seen_by(bob)[-1]
    assert results.id == standings(world).id
    assert [line for line in results.content.splitlines() if "**" in line][1:4] == [
        "🏆 **Bob** · solved in 2 · 0:30",
        "**Ann** · solved in 2 · 0:45",
        "**Cat** · solved in 3 · 0:15",
    ]
    assert all(text in results.content for text in ("MOIST PROXY", "**Winnow** · solved in"))
    assert results.content.startswith("### Bob wins. It was PROXY")
    assert world.sql("SELECT DISTINCT source, number FROM results") == [("race", 1)]
    await world.env.advance_time(HOUR)
    assert len(world.public()) == 1
    assert "guess 1 of 6" in (await press(cat, results, "Rematch")).content
    await press(ann, results, "Rematch")
    assert world.sql("SELECT count(*) FROM contests") == [(2,)]


@pytest.mark.parametrize("noticed_by", ["timer", "restart", "guess"])
async def test_a_race_ends_when_its_clock_runs_out(world, noticed_by):
    board = await world.slash(world.ann, "play", mode="race")
    await press(world.bob, standings(world), "Join")
    await world.fill(world.ann, board, "Guess", "crane")
    form = await world.ann.click(board, label="Guess")
    if noticed_by != "timer":
        world.env.bot.services.timers.stop()
    await world.env.advance_time(601)
    if noticed_by == "guess":
        late = answer(await world.ann.submit_modal(form, {"text": "proxy"}))
        assert "Time is up" in late.content
    if noticed_by == "timer":
        assert board.content.startswith("### Time is up")
    await world.restart()
    await world.env.advance_time(60)
    if noticed_by == "restart":
        assert (await press(world.ann, board, "Guess")).content.startswith("### Time is up")
    assert standings(world).content.count("did not finish") == 2
    assert world.results == [(world.ann.id, "race", 0, 1, 1, 0)]


async def test_a_lone_racer_waits_for_others_or_ends_it(world):
    await world.slash(world.ann, "play", mode="race")
    await guesses(world, world.ann, "proxy")
    assert "Waiting for someone" in standings(world).content
    assert "Only whoever started" in (await press(world.bob, standings(world), "End")).content
    await confirm(world.ann, standings(world), "End")
    assert standings(world).content.startswith("### It was PROXY")


async def test_a_racer_gets_one_try_no_hint_and_cannot_stop_the_others(world):
    await world.slash(world.ann, "play", mode="race")
    await press(world.bob, standings(world), "Join")
    assert "no hints" in answer(await world.press_id(world.ann, "round-hint:1")).content
    assert "someone else's" in answer(await world.press_id(world.bob, "round-guess:1")).content
    await guesses(world, world.ann, "proxy")
    for button, cause in (("contest-end:1", "still racing"), ("contest-end-confirmed:1", "racing")):
        assert cause in answer(await world.press_id(world.ann, button)).content
    assert (
        "give the word away" in answer(await world.press_id(world.bob, "contest-words:1")).content
    )
    assert "solved in 1" in answer(await world.press_id(world.ann, "contest-join:1")).content
    panel = await press(world.ann, await world.slash(world.ann, "settings"), "Delete my data")
    await press(world.ann, panel, "Yes, delete it all")
    assert "next one" in answer(await world.press_id(world.ann, "contest-join:1")).content
    assert world.sql("SELECT starter_id, starter_name FROM contests") == [(0, "")]


async def test_a_racer_who_took_advice_does_not_win(world):
    await world.slash(world.ann, "play", mode="race")
    await press(world.bob, standings(world), "Join")
    await guesses(world, world.ann, "crane")
    await world.slash(world.ann, "assist", grid=row("crane", "proxy"))
    await guesses(world, world.ann, "proxy")
    await guesses(world, world.bob, "crane", "moist", "proxy")
    assert "💡" in standings(world).content
    assert "Bob wins" in standings(world).content


async def test_a_race_on_four_boards(world):
    await world.slash(world.ann, "play", mode="race", game="quordle")
    await press(world.bob, standings(world), "Join")
    secrets = world.secret.split()
    await guesses(world, world.ann, "crane", *secrets)
    assert standings(world).content.count("🟩" * 5) == 4
    assert not any(secret in in_public(world) for secret in secrets)
    await guesses(world, world.bob, *secrets)
    assert f"Bob wins. They were {', '.join(secrets).upper()}" in standings(world).content


async def test_a_challenge(world):
    ann, bob = world.ann, world.bob
    message = await set_word(world, ann, " Kefir ")
    assert (message.ephemeral, "Challenge from Ann" in message.content) == (False, True)
    assert world.public()[0].message.edited_at is None
    own = await press(ann, message, "Try it")
    assert ("It is **KEFIR**" in own.content, "you cannot try it" in own.content) == (True, True)
    assert "give the word away" in (await press(bob, message, "Their words")).content
    await press(bob, message, "Try it")
    await guesses(world, bob, "crane")
    await world.restart()
    assert "CRANE" in (await press(ann, message, "Their words")).content
    await guesses(world, bob, "kefir")
    assert "**Bob** · solved in 2" in message.content
    told = world.public()[-1]
    assert told.content == f"<@{ann.id}> **Bob** tried the challenge: solved in 2."
    posts = [r.json for r in world.env.http_requests if r.path.endswith("/messages") and r.json]
    assert posts[-1]["allowed_mentions"] == {"parse": [], "users": [ann.id]}
    assert not any(word in in_public(world) for word in ("kefir", "crane"))
    await confirm(ann, message, "End")
    assert all(text in standings(world).content for text in ("CRANE KEFIR", "It was KEFIR"))
    assert world.results == []
    assert (await bob.click(standings(world), label="Set a word")).modal


@pytest.mark.parametrize(
    ("word", "cause"),
    [
        ("bitch", "may offend"),
        ("zzzzz", "not an allowed word"),
        ("cat", "3 letters"),
        ("?", "Give"),
    ],
)
async def test_a_word_that_cannot_be_set_is_refused_in_private(world, word, cause):
    refusal = await set_word(world, world.ann, word)
    assert (refusal.ephemeral, cause in refusal.content, world.public()) == (True, True, [])
    form = await world.ann.click(refusal, label="Try again")
    assert filled_in(form) == word
    await world.ann.submit_modal(form, {"text": "crane"})
    assert ["Challenge" in message.content for message in world.seen_by(world.ann)] == [True]


async def test_a_challenge_on_a_list_of_ones_own(world):
    refusal = await set_word(world, world.ann, "pez", list="año ave sol")
    assert "not one of this list's answers" in refusal.content
    form = await world.ann.click(refusal, label="Try again")
    assert form.modal["components"][1]["component"]["value"] == "año ave sol"
    await world.ann.submit_modal(form, {"text": "AÑO", "list": "año ave sol"})
    await press(world.bob, standings(world), "Try it")
    assert "solved in 2" in (await guesses(world, world.bob, "sol", "año")).content


async def test_a_challenge_expires_a_day_after_its_last_guess(world):
    message = await set_word(world, world.ann, "kefir")
    await world.env.advance_time(20 * HOUR)
    await press(world.bob, message, "Try it")
    await guesses(world, world.bob, MISSES[0])
    await world.env.advance_time(23 * HOUR)
    assert "kefir" not in in_public(world)
    await world.env.advance_time(2 * HOUR)
    assert all(text in standings(world).content for text in ("did not finish", "It was KEFIR"))
    await world.env.advance_time(31 * 24 * HOUR)
    assert world.sql("SELECT id FROM contests UNION SELECT id FROM rounds") == []


async def test_a_member_has_three_challenges_at_most(world):
    early_form = await world.ann.slash(world.channel, "play", mode="challenge")
    for word in MISSES[:3]:
        await set_word(world, world.ann, word)
    listed = await world.slash(world.ann, "play", mode="challenge")
    assert ("which is the most" in listed.content, "Set a word" in labels(listed)) == (True, False)
    refusal = answer(await world.ann.submit_modal(early_form, {"text": "crane"}))
    assert "which is the most" in refusal.content


async def test_the_challenge_form_names_the_servers_list_and_can_leave_it(world):
    panel = await world.slash(world.boss, "lists")
    form = await world.boss.click(panel, label="Add for this server")
    saved = await world.boss.submit_modal(form, {"name": "Español", "text": "año ave sol"})
    await press(world.boss, answer(saved), "Make default")
    form = await world.ann.slash(world.channel, "play", mode="challenge")
    word, on_list = form.modal["components"]
    assert "3 letters" in word["label"]
    as_shown = {"text": "crane", "list": on_list["component"]["value"]}
    refusal = answer(await world.ann.submit_modal(form, as_shown))
    assert ("`classic`" in refusal.content, labels(refusal)) == (True, ["Try again"])
    form = await world.ann.click(refusal, label="Try again")
    await world.ann.submit_modal(form, {"text": "crane", "list": "classic"})
    assert "word of 5 letters" in standings(world).content


@pytest.mark.parametrize("mode", ["race", "challenge"])
async def test_a_contest_is_refused_where_its_message_could_not_be_changed(world, mode):
    hidden = {world.env.bot.user: discord.PermissionOverwrite(view_channel=False)}
    world.channel = world.guild.create_text_channel("hidden", overwrites=hidden)
    assert "View Channel" in (await world.slash(world.ann, "play", mode=mode)).content
    assert world.sql("SELECT * FROM contests") == []


async def test_play_starts_a_new_race_if_the_old_one_ends_as_it_is_joined(world, monkeypatch):
    await world.slash(world.ann, "play", mode="race")
    contests = world.env.bot.services.contests
    join = contests.join

    async def end_it_first(caller, contest_id):
        if contest_id == 1:
            starter = caller._replace(player=(await contests.get(contest_id)).starter)
            await contests.end(starter, contest_id, is_moderator=False)
        return await join(caller, contest_id)

    monkeypatch.setattr(contests, "join", end_it_first)
    await world.bob.slash(world.channel, "play", mode="race")
    board = world.seen_by(world.bob)[-1]
    assert (board.ephemeral, labels(board)) == (True, ["Guess", "Give up"])
    assert world.sql("SELECT starter_id FROM rounds WHERE contest_id = 2") == [(world.bob.id,)]
    await world.env.advance_time(90)
    shown = [labels(message)[0] for message in world.seen_by(world.boss)]
    assert sorted(shown) == ["Join", "Rematch"]


@pytest.mark.parametrize("gap", [" ", ","])
async def test_a_challenge_keeps_all_of_a_pasted_list_that_overflows_one_field(world, gap):
    words = read("classic")[:900]
    form = await world.ann.slash(world.channel, "play", mode="challenge", list=gap.join(words))
    fields = [label["component"] for label in form.modal["components"]]
    filled = {field["custom_id"]: field.get("value") for field in fields} | {"text": words[-1]}
    assert "Read 900 words" in answer(await world.ann.submit_modal(form, filled)).content


async def test_play_finds_a_setters_challenges_and_brings_one_back(world):
    await set_word(world, world.ann, "kefir")
    await world.bob.send(world.channel, "much chat")
    listed = await world.slash(world.ann, "play", mode="challenge")
    assert (listed.ephemeral, "**KEFIR**" in listed.content) == (True, True)
    assert labels(listed) == ["Bring back", "Their words", "End", "Set a word"]
    await world.ann.click(listed, label="Bring back")
    chat, message = world.seen_by(world.ann)
    assert (chat.content, labels(message)[0]) == ("much chat", "Try it")
    world.channel = world.guild.create_text_channel("other")
    assert labels(await world.slash(world.ann, "play", mode="challenge")) == ["Set a word"]


async def test_a_setter_who_deletes_their_data_cannot_try_their_word(world):
    message = await set_word(world, world.ann, "kefir")
    await confirm(world.ann, await world.slash(world.ann, "settings"), "Delete my data")
    assert "during this challenge" in (await press(world.ann, message, "Try it")).content
    assert "guess 1 of 6" in (await press(world.bob, message, "Try it")).content


@pytest.mark.parametrize(("left", "results"), [(10, 0), (130, 1)])
async def test_joining_a_race_in_its_last_two_minutes_gives_no_result(world, left, results):
    await world.slash(world.ann, "play", mode="race")
    await world.env.advance_time(600 - left)
    board = await press(world.bob, standings(world), "Join")
    assert ("you get no result" in board.content) == (not results)
    await world.fill(world.bob, board, "Guess", "crane")
    await world.env.advance_time(left + 5)
    assert (labels(standings(world)), len(world.results)) == (["Rematch"], results)
