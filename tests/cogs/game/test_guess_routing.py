"""Which round /guess goes to."""

import pytest

from tests.cogs.game.playing import guess, set_word, words_on
from tests.cogs.world import HOUR, answer, confirm, controls, filled_in, labels, press

pytestmark = pytest.mark.usefixtures("known_secret")

RULE = "only if one round is open to you, and your last move in the past hour was not in another"


def played(world):
    sql = "SELECT mode, word FROM turns JOIN rounds ON id = round_id ORDER BY id, number"
    return world.sql(sql)


@pytest.mark.parametrize("mode", ["together", "solo", "daily", "race"])
async def test_the_only_open_round_takes_the_word_at_once(world, mode):
    await world.slash(world.ann, "play", mode=mode)
    await guess(world, world.ann, "crane")
    await world.restart()
    await guess(world, world.ann, "moist")
    assert played(world) == [(mode, "crane"), (mode, "moist")]


async def test_a_round_that_was_just_started_takes_the_word_at_once(world):
    await world.slash(world.ann, "play", mode="solo")
    await press(world.ann, await guess(world, world.ann, "proxy"), "Play again")
    assert words_on(await guess(world, world.ann, "crane")) == ["crane"]


@pytest.mark.parametrize(
    ("choice", "modes"), [("Solo round", ["solo"]), ("Shared round", ["together"]), ("Cancel", [])]
)
async def test_with_two_rounds_open_it_asks_and_gives_the_rule(world, choice, modes):
    await world.slash(world.ann, "play", mode="solo")
    await world.slash(world.bob, "play")
    question = await guess(world, world.ann, "Crane")
    assert labels(question) == ["Solo round", "Shared round", "Cancel"]
    assert (question.ephemeral, RULE in question.content, played(world)) == (True, True, [])
    assert "crane" not in str(controls(question)).lower()
    await world.restart()
    await press(world.ann, question, choice)
    assert played(world) == [(mode, "crane") for mode in modes]
    assert not any("Which round" in message.content for message in world.seen_by(world.ann))


@pytest.mark.parametrize("before", ["cancelled form", "long think", "other channel", "shared move"])
async def test_the_dailys_secret_never_reaches_the_shared_round_unasked(world, before):
    elsewhere = world.guild.create_text_channel("other")
    await world.ann.slash(
        elsewhere if before == "other channel" else world.channel, "play", mode="daily"
    )
    board = await world.slash(world.bob, "play")
    if before == "cancelled form":
        await world.ann.click(board, label="Guess")
    elif before == "long think":
        await world.env.advance_time(2 * HOUR)
    elif before == "shared move":
        await world.fill(world.ann, board, "Guess", "crane")
    question = await guess(world, world.ann, "proxy")
    assert (question.ephemeral, "Which round" in question.content) == (True, True)
    assert "proxy" not in dict(played(world)).values()


@pytest.mark.parametrize(("seconds", "asks"), [(0, True), (HOUR - 5, True), (HOUR + 5, False)])
async def test_a_resent_winning_word_is_asked_about_for_an_hour(world, seconds, asks):
    await world.slash(world.ann, "play", mode="daily")
    await guess(world, world.ann, "proxy")
    await world.slash(world.bob, "play")
    await world.env.advance_time(seconds)
    reply = await guess(world, world.ann, "proxy")
    assert ("where everyone can see it?" in reply.content) == asks
    assert (("together", "proxy") in played(world)) != asks


@pytest.mark.parametrize("had_guessed", [True, False])
@pytest.mark.parametrize("daily_first", [True, False])
async def test_a_word_just_after_a_friends_win_spares_the_daily(world, had_guessed, daily_first):
    if daily_first:
        await world.slash(world.ann, "play", mode="daily")
    board = await world.slash(world.bob, "play")
    await world.slash(world.ann, "play", mode="daily")
    if had_guessed:
        await world.fill(world.ann, board, "Guess", "crane")
    await guess(world, world.bob, "proxy")
    question = await guess(world, world.ann, "moist")
    assert question.content.startswith(
        "Play **moist** in your daily round?\nThe last round is over"
    )
    assert "daily" not in dict(played(world))
    await press(world.ann, question, labels(question)[0])
    assert words_on(await guess(world, world.ann, "plumb")) == ["moist", "plumb"]


async def test_a_shared_round_that_ended_a_while_ago_is_no_concern_of_an_onlooker(world):
    await world.slash(world.ann, "play", mode="solo")
    await world.slash(world.bob, "play")
    await guess(world, world.bob, "proxy")
    await world.env.advance_time(65)
    assert words_on(await guess(world, world.ann, "crane")) == ["crane"]


async def test_a_word_too_late_for_a_race_is_asked_about(world):
    await world.slash(world.bob, "play")
    await world.slash(world.ann, "play", mode="race")
    await world.env.advance_time(620)
    assert "everyone can see it" in (await guess(world, world.ann, "crane")).content


async def test_a_word_too_late_for_a_challenge_is_asked_about_after_a_long_think(world):
    challenge = await set_word(world, world.bob, "crane")
    await press(world.ann, challenge, "Try it")
    await world.slash(world.bob, "play")
    await world.env.advance_time(2 * HOUR)
    await confirm(world.bob, challenge, "End")
    assert "everyone can see it" in (await guess(world, world.ann, "crane")).content


async def test_a_word_for_another_channels_round_is_asked_about(world):
    await world.slash(world.ann, "play")
    world.channel = world.guild.create_text_channel("other")
    await world.slash(world.bob, "play")
    assert labels(await guess(world, world.ann, "crane")) == ["Shared round", "Cancel"]


async def test_a_word_that_fits_nowhere_is_refused_without_a_question(world):
    await world.slash(world.ann, "play", mode="solo")
    await world.slash(world.ann, "play")
    refusal = await guess(world, world.ann, "crnae")
    assert "Did you mean CRANE" in refusal.content
    form = await world.ann.click(refusal, label="Try again")
    assert filled_in(form) == "crnae"
    question = answer(await world.ann.submit_modal(form, {"text": "crane"}))
    assert question.content.startswith("Which round is **crane** for?")


@pytest.mark.parametrize(("solo", "others"), [(False, []), (True, ["Solo round"])])
async def test_a_race_that_is_on_is_offered_and_keeps_the_word(world, solo, others):
    if solo:
        await world.slash(world.bob, "play", mode="solo")
    await world.slash(world.ann, "play", mode="race")
    question = await guess(world, world.bob, "crane")
    assert labels(question) == [*others, "Join the race", "Cancel"]
    assert words_on(await press(world.bob, question, "Join the race")) == ["crane"]
    assert played(world) == [("race", "crane")]
    assert "**Bob** · on guess 2" in world.public()[0].content


async def test_joining_with_a_word_that_the_race_refuses_shows_the_empty_board(world):
    await world.slash(world.bob, "play", mode="solo", list="cat dog owl")
    await world.slash(world.ann, "play", mode="race")
    board = await press(world.bob, await guess(world, world.bob, "cat"), "Join the race")
    assert ("guess 1 of 6" in board.content, "3 letters, not 5" in board.content) == (True, True)


async def test_a_race_that_ended_before_join_was_pressed_says_so(world):
    await world.slash(world.ann, "play", mode="race")
    question = await guess(world, world.bob, "crane")
    await world.env.advance_time(620)
    assert "That race is over" in (await press(world.bob, question, "Join the race")).content
    assert "No round is open" in (await guess(world, world.bob, "crane")).content


async def test_a_challenge_that_was_not_tried_causes_no_question(world):
    await set_word(world, world.bob, "moist")
    await world.slash(world.ann, "play", mode="solo")
    assert words_on(await guess(world, world.ann, "crane")) == ["crane"]


async def test_each_choice_names_its_round(world):
    for setter, word in ((world.boss, "moist"), (world.bob, "plumb"), (world.bob, "droll")):
        board = await press(world.ann, await set_word(world, setter, word), "Try it")
    await world.fill(world.ann, board, "Guess", "crane")
    for mode in ("solo", "together"):
        await world.slash(world.ann, "play", mode=mode)
    assert sorted(labels(await guess(world, world.ann, "proxy"))) == [
        "Cancel",
        "Challenge by Bob, after CRANE",
        "Challenge by Bob, no guess yet",
        "Challenge by Boss",
        "Shared round",
        "Solo round",
    ]


async def test_a_private_round_is_not_open_outside_its_server(world):
    await world.slash(world.ann, "play", mode="solo")
    assert "No round" in answer(await world.ann.user.slash("guess", word="crane")).content


async def test_each_contest_is_named_and_none_hides_a_race(world):
    for word in ("moist", "plumb"):
        await set_word(world, world.boss, word)
    await world.env.advance_time(24 * HOUR - 60)  # So the challenges end before the race does.
    await world.slash(world.bob, "play", mode="solo")
    await world.slash(world.ann, "play", mode="race")
    question = await guess(world, world.bob, "crane")
    assert labels(question) == [
        "Solo round",
        "Join the race",
        "Join challenge by Boss, no. 2",
        "Join challenge by Boss, no. 1",
        "Cancel",
    ]
    await press(world.bob, question, "Join challenge by Boss, no. 1")
    assert (played(world), world.secret) == ([("challenge", "crane")], "moist")


@pytest.mark.parametrize(
    ("seconds", "timers_run", "asks"), [(605, True, True), (605, False, True), (700, True, False)]
)
async def test_a_word_just_after_a_race_that_was_not_joined_spares_the_daily(
    world, seconds, timers_run, asks
):
    await world.slash(world.bob, "play", mode="daily")
    await world.slash(world.ann, "play", mode="race")
    if not timers_run:
        world.env.bot.services.timers.stop()
    await world.env.advance_time(seconds)
    await guess(world, world.bob, "crane")
    assert played(world) == ([] if asks else [("daily", "crane")])


@pytest.mark.parametrize("who", ["ann", "bob"])
async def test_a_round_that_went_with_someones_data_still_counts_as_the_last_move(world, who):
    player = getattr(world, who)
    await world.slash(world.bob, "play", mode="daily")
    await world.slash(world.ann, "play", list="horse zebra tiger")
    await world.fill(player, world.public()[-1], "Guess", "crane")
    await confirm(world.ann, await world.slash(world.ann, "settings"), "Delete my data")
    if who == "ann":
        await world.slash(world.boss, "play")
    question = await guess(world, player, "zebra")
    assert ("The last round is over" in question.content, played(world)) == (True, [])


async def test_a_word_is_kept_for_its_question_for_an_hour_or_two(world):
    await world.slash(world.ann, "play", mode="solo")
    await world.slash(world.ann, "play")
    question = await guess(world, world.ann, "crane")
    await world.env.advance_time(2 * HOUR + 60)
    assert world.sql("SELECT * FROM typed_texts") == []
    assert "Send your word again" in (await press(world.ann, question, "Solo round")).content
