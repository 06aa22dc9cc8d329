"""The largest messages, with the most awkward names. SimCord refuses what Discord would."""

import itertools
import re
from random import Random

import pytest

from bot.solver.rules import colours
from tests.cogs.game import playing
from tests.cogs.stats.steps import has_played
from tests.cogs.world import answer, body, controls, live, press, words_on
from tests.examples import MISSES, random_words, share

NAMES = ["*" * 32, "@everyone <@1> [x](https://a.bc)", "`|_~" * 8, "\u202e# discord.gg/x ||\n-# hi"]


@pytest.fixture(autouse=True)
def everything_sent_is_within_limits(world):
    yield
    for message in world.channel.history():
        if message.author.bot:
            shown = live(world.env, world.channel.id, message.id).content
            # Counted in UTF-16 units, the stricter reading of Discord's 4,000.
            assert len(shown.encode("utf-16-le")) <= 2 * 4000
            assert not re.search(r"@everyone|<@1>|https://a|discord\.gg|\u202e|(?<!\\)\|\|", shown)
            assert not message.mentions


@pytest.mark.parametrize("game", ["wordle", "mastermind", "guess-the-word"])
async def test_the_longest_round_and_its_review(world, game):
    players = [world.member(f"p{n}", nick=name) for n, name in enumerate(NAMES)]
    board = await world.slash(world.ann, "play", game=game)
    shown = " ".join(words for (words,) in world.sql("SELECT words FROM word_lists")).split()
    misses = [word for word in shown or MISSES if word != world.secret][
        : 6 if game == "wordle" else 10
    ]
    for word, player in zip(misses, itertools.cycle(players[:1] * 3 + players)):
        await world.fill(player, board, "Guess", word)
        assert playing.words_on(board)[-1] == word
    review = await press(players[1], board, "Review")
    assert words_on(review)[: len(misses)] == misses
    assert "X/" in (await press(players[1], review, "Share")).content


async def test_the_largest_assist_board_and_review(world):
    words = random_words(Random(1), 300, 10)
    rows = [f"{word} {colours(word, words[0])}" for word in words[1:17]]
    board = await world.slash(world.ann, "assist", list=" ".join(words), grid="\n".join(rows))
    assert len(words_on(board)) == 16
    assert "holds 16 rows" in (await press(world.ann, board, "Submit")).content
    assert all(len(control["custom_id"]) <= 100 for control in controls(board))
    options = {"list": " ".join(words), "guesses": " ".join(words[1:13]), "secret": words[0]}
    assert (
        "X/10" in (await world.slash(world.ann, "review", game="guess-the-word", **options)).content
    )


async def test_leaderboards_cards_and_errors(world):
    players = [world.member(f"p{n}", nick=NAMES[n % 4]) for n in range(12)]
    for player in players:
        reply = await world.slash(
            player, "submit", result=" ".join(share(n, 2) for n in range(1400, 1408))
        )
        assert reply.content.count("Recorded") == 8
        await has_played(world, player, 2)
        assert "1 game" in body(await world.slash(player, "stats", user=player))
    assert len(body(await world.slash(players[-1], "stats")).splitlines()) == 14
    for name in NAMES:
        for command, option in (
            ("assist", "grid"),
            ("assist", "list"),
            ("settings", "timezone"),
            ("review", "guesses"),
        ):
            result = await world.boss.slash(world.channel, command, **{option: name * 150})
            assert answer(result).content.startswith("⚠️")
