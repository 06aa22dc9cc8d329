"""No message of a round or a contest has more emoji than Discord's clients draw."""

import random
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from bot.core.game import VARIANTS, Game
from bot.core.player import Player
from bot.core.text import name
from bot.rounds.contest import Contest
from bot.rounds.contest_text import contest_text, word_pages
from bot.rounds.modes import ABSURD, DAILY, RACE, TOGETHER
from bot.rounds.round import Round
from bot.rounds.rows_text import discord_length, text_pages
from bot.rounds.text import grid_text, round_text
from bot.solver.words import own
from tests.examples import random_words

NOW = datetime(2026, 1, 1, tzinfo=UTC)
PLAYERS = [Player(number, "🌸" * 32) for number in range(1, 51)]


def check(text):
    assert sum(map(text.count, "🟩🟨⬛➖✅🏆🤖🎉🌸")) <= 190
    assert discord_length(text) <= 2000


def game_of(variant, length):
    words = own(random_words(random.Random(length), 30, length))
    game = Game(rules_name=variant.rules_name, boards=variant.boards, adversary=variant.adversary)
    return game.with_words(words, "🌸" * 30)


def new_round(mode, game):
    return Round(
        guild_id=1,
        channel_id=10,
        starter=PLAYERS[0],
        mode=mode,
        game=game,
        secrets=() if game.adversary else tuple(game.words.secrets[: game.boards]),
        takes_turns=mode.anyone_guesses,
        day=NOW.date(),
        began=NOW,
        touched=NOW,
    )


@pytest.mark.parametrize("length", range(3, 11))
@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_every_page_of_a_round_fits_and_every_board_is_on_one(variant, length):
    game = game_of(variant, length)
    round_ = new_round(ABSURD if game.adversary else TOGETHER, game)
    for player, word in zip(PLAYERS, reversed(game.words.secrets), strict=False):
        round_ = round_.advise(player).with_turn(player, word)
        pages = text_pages(round_)
        assert not pages or [at for page in pages for at in page] == list(range(game.boards))
        for page in range(len(pages) or 1):
            for pictured in (False, True):
                check(round_text(round_, False, pictured=pictured, page=page))
        if not round_.is_open:
            break


def test_a_dailys_grid_fits():
    game = game_of(VARIANTS["wordle"], 10)
    round_ = new_round(DAILY, game)
    for word in game.words.secrets[-6:]:
        round_ = round_.with_turn(PLAYERS[0], word)
    check(grid_text(round_, False))


@pytest.mark.parametrize("players", [1, 3, 6, 20, 50])
@pytest.mark.parametrize("variant", ["wordle", "octordle"])
def test_a_race_and_its_pages_of_words_fit(variant, players):
    game = game_of(VARIANTS[variant], 5)
    secrets = tuple(game.words.secrets[: game.boards])
    race = Contest(
        guild_id=1,
        channel_id=10,
        starter=PLAYERS[0],
        mode=RACE,
        game=game,
        usual_words=True,
        secrets=secrets,
        bot_turns=(),
        began=NOW,
        ends=NOW,
    )
    entries = [race.new_entry(player, NOW.date(), NOW) for player in PLAYERS[:players]]
    for word in (*game.words.secrets[-5:], *secrets):
        entries = [entry.with_turn(entry.starter, word) for entry in entries]
        check(contest_text(replace(race, entries=tuple(entries)), False)[0])
    ended = replace(race, entries=tuple(entries)).ended(NOW)
    for text in (contest_text(ended, False)[0], *word_pages(ended)):
        check(text)


@pytest.mark.parametrize(
    ("raw", "shown"), [("🌸 Ann 🌸", "🌸 Ann 🌸"), ("🌸🌸🌸🌸🌸 Zoë 🌸🌸", "🌸🌸🌸🌸 Zoë")]
)
def test_a_name_keeps_its_letters_and_its_first_few_emoji(raw, shown):
    assert name(raw) == shown
