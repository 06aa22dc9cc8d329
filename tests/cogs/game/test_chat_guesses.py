"""Guessing by a reply or a mention, without the Message Content intent unless a test says so."""

import pytest

from tests.cogs.game.playing import guess, words_on
from tests.cogs.world import answer, live, press

pytestmark = pytest.mark.usefixtures("known_secret")


def mention(world):
    return world.env.bot.user.mention


def played(world):
    return [word for (word,) in world.sql("SELECT word FROM turns ORDER BY number")]


def role_mention(world):
    (role,) = (role for role in world.guild.me.roles if role.managed)
    return role.mention


async def say_yes(world, player, word):
    """Reply to the board, and say that it is a guess. Returns the new board."""
    await player.send(world.channel, word, reply_to=world.public()[-1])
    await press(player, world.seen_by(player)[-1], "Play it")
    return world.public()[-1]


async def test_a_mention_that_comes_just_after_its_round_is_not_played_in_the_next(world):
    await world.slash(world.ann, "play")
    await world.bob.send(world.channel, f"{mention(world)} crane")
    await press(world.ann, await guess(world, world.ann, "proxy"), "Play again")
    await world.bob.send(world.channel, f"{mention(world)} proud")
    assert "proud" not in played(world)
    await press(world.bob, world.seen_by(world.bob)[-1], "Play it")
    await world.bob.send(world.channel, f"{mention(world)} droll")
    assert {"proud", "droll"} <= set(played(world))


async def test_a_bot_that_may_not_post_shows_the_guess_on_the_board_that_is_there(world):
    await world.slash(world.ann, "play")
    (board,), channel = world.public(), world.env.bot.get_channel(world.channel.id)
    await channel.set_permissions(channel.guild.me, send_messages=False)
    await world.bob.send(world.channel, f"{mention(world)} crane")
    assert words_on(board) == ["crane"]


@pytest.mark.logs_errors
async def test_a_guess_that_meets_a_locked_database_is_told_that_it_did_not_count(world, locked):
    await world.slash(world.ann, "play")
    with locked():
        await world.bob.send(world.channel, f"{mention(world)} crane")
    assert "Nothing was changed" in world.public()[-1].content


async def test_thanks_in_a_reply_draws_no_warning(world):
    await world.slash(world.ann, "play")
    board = await say_yes(world, world.bob, "crane")
    await world.bob.send(world.channel, f"{mention(world)} thanks", reply_to=board)
    assert world.public()[-1].id == board.id


async def test_replies_and_mentions_play_a_whole_round_across_a_restart(world):
    assert not world.env.bot.intents.message_content
    await world.slash(world.ann, "play")
    await say_yes(world, world.bob, "Crane")
    board = await guess(world, world.ann, "moist")
    await world.restart()
    await world.bob.send(world.channel, " **PLUMB**. ", reply_to=board)
    await world.ann.send(world.channel, f"{mention(world)} droll")
    await world.bob.send(world.channel, f"proxy {mention(world)}")
    (board,) = world.public()
    assert words_on(board) == ["crane", "moist", "plumb", "droll", "proxy"]
    assert world.seen_by(world.ann)[-1].content.startswith("### 🎉 PROXY, solved in 5 by Bob")
    assert len(world.results) == 2


@pytest.mark.reads_messages
async def test_ordinary_chat_costs_no_turn_and_gets_no_answer(world):
    board = await world.slash(world.ann, "play")
    other = await world.bob.send(world.channel, "crane")
    await world.ann.send(world.channel, "moist", reply_to=other)
    for text in ("maybe crane", "no way", "lol", "nice!", "🎉", "crane 🤔", f"<@{world.ann.id}>"):
        await world.bob.send(world.channel, text, reply_to=board)
    for text in ("noice", "noooo", "hahah", "lmaoo", f"{mention(world)} noice"):
        await world.bob.send(world.channel, text, reply_to=board)
    for text in ("is it crane", "thanks!", "hi there"):
        await world.bob.send(world.channel, f"{mention(world)} {text}")
    await world.bob.send(world.channel, f"<@{world.ann.id}> crane")
    assert (played(world), [message.id for message in world.public()]) == ([], [board.id])


@pytest.mark.parametrize("text", ["solid", "Risky", "ditto", "{bot} crane"])
async def test_replies_are_asked_about_until_their_author_says_yes(world, text):
    board = await world.slash(world.ann, "play")
    for _ in range(2):
        await world.bob.send(world.channel, text.format(bot=mention(world)), reply_to=board)
        question = world.seen_by(world.bob)[-1]
        assert "Once you say yes, I play your later one-word replies" in question.content
        for label in ("Play it", "No"):
            assert "someone else" in (await press(world.ann, question, label)).content
        await world.bob.click(question, label="No")
        assert (played(world), [message.id for message in world.public()]) == ([], [board.id])


async def test_a_yes_holds_for_one_player_and_one_round(world):
    await world.slash(world.ann, "play")
    board = await say_yes(world, world.bob, "crane")
    await world.ann.send(world.channel, "solid", reply_to=board)
    await world.bob.send(world.channel, "proxy", reply_to=board)
    board = await world.slash(world.ann, "play")
    await world.bob.send(world.channel, "risky", reply_to=board)
    assert played(world) == ["crane", "proxy"]


async def test_a_guess_by_other_means_is_no_yes_to_replies(world):
    await world.slash(world.bob, "play")
    await guess(world, world.bob, "crane")
    await world.bob.send(world.channel, f"{mention(world)} moist?")
    await press(world.bob, world.seen_by(world.bob)[-1], "Play it")
    await world.bob.send(world.channel, "solid", reply_to=world.public()[-1])
    assert played(world) == ["crane", "moist"]


@pytest.mark.parametrize("as_reply", [True, False])
@pytest.mark.parametrize(
    ("text", "shown"), [("crane?", "**crane**"), ("||Crane||", "||**crane**||")]
)
async def test_a_suggestion_or_a_spoiler_is_always_asked_about(world, text, shown, as_reply):
    await world.slash(world.ann, "play")
    board = await say_yes(world, world.bob, "moist")
    if as_reply:
        await world.bob.send(world.channel, text, reply_to=board)
    else:
        await world.bob.send(world.channel, f"{mention(world)} {text}")
    question = world.seen_by(world.bob)[-1]
    assert (question.content, played(world)) == (f"Is {shown} your guess?", ["moist"])
    await press(world.bob, question, "Play it")
    assert list(map(words_on, world.public())) == [["moist", "crane"]]


async def test_after_a_yes_a_misspelt_reply_gets_an_answer_that_goes_away(world):
    await world.slash(world.ann, "play")
    board = await say_yes(world, world.bob, "moist")
    for text in ("crnae", "lol"):
        await world.bob.send(world.channel, text, reply_to=board)
    _, refusal = world.public()
    assert ("Did you mean CRANE" in refusal.content, refusal.message.mentions) == (
        True,
        [],
    )
    await world.env.advance_time(91)
    assert (played(world), len(world.public())) == (["moist"], 1)


@pytest.mark.reads_messages
async def test_a_mention_of_the_bots_own_role_is_a_mention_of_the_bot(world):
    await world.slash(world.ann, "play")
    await world.bob.send(world.channel, f"{world.guild.roles['Boss'].mention} moist")
    await world.bob.send(world.channel, f"{role_mention(world)} crane")
    assert played(world) == ["crane"]


async def test_a_mention_of_the_role_that_discord_hides_is_explained(world):
    await world.slash(world.ann, "play")
    await world.bob.send(world.channel, f"{role_mention(world)} crane")
    assert "Discord hid" in world.public()[-1].content


async def test_a_mention_never_plays_in_a_private_round(world):
    await world.slash(world.ann, "play", mode="daily")
    await world.ann.send(world.channel, f"{mention(world)} proxy")
    assert (played(world), "No shared round" in world.public()[-1].content) == ([], True)


async def test_a_reply_to_an_ended_board_does_not_play_in_the_next_round(world):
    await world.slash(world.ann, "play")
    ended = await guess(world, world.ann, "proxy")
    await press(world.ann, ended, "Play again")
    await world.bob.send(world.channel, "crane", reply_to=ended)
    assert played(world) == ["proxy"]


async def test_a_reply_that_discord_hides_is_explained_once(world):
    world.env.inject_error("POST", "/channels/*/messages", status=403)
    board = answer(await world.ann.slash(world.channel, "play"))  # So it came as an answer.
    for _ in range(2):
        await world.bob.send(world.channel, "crane", reply_to=board)
    assert ["Discord hid" in message.content for message in world.public()] == [False, True]


async def test_a_reply_to_a_refusal_is_the_next_try(world):
    await world.slash(world.ann, "play")
    await world.bob.send(world.channel, "crnae", reply_to=await say_yes(world, world.bob, "moist"))
    await world.bob.send(world.channel, "crane", reply_to=world.public()[-1])
    assert played(world) == ["moist", "crane"]


async def test_a_mention_may_be_written_like_a_command(world):
    await world.slash(world.ann, "play")
    for text in ("guess moist", "/guess word: crane", "stats"):
        await world.bob.send(world.channel, f"{mention(world)} {text}")
    assert played(world) == ["moist", "crane"]
    assert world.seen_by(world.bob)[-1].content.startswith("Type </stats:")


async def test_a_word_in_a_dm_is_offered_to_the_round_there(world):
    ann = world.ann.user
    await world.slash(world.ann, "play", mode="daily")
    await ann.send_dm("crane")
    assert [message.content for message in ann.dm_channel.history()] == ["crane"]
    await ann.slash("play")
    await ann.send_dm("ok")
    await ann.send_dm("Moist")
    question = live(world.env, ann.dm_channel.id, ann.dm_channel.history()[-1].id)
    board = await press(ann, question, "Play it")
    await world.env.advance_time(91)
    assert (played(world), words_on(board)) == (["moist"], ["moist"])
    assert ann.dm_channel.history()[-1].id == board.id
