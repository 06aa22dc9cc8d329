from dataclasses import replace
from datetime import UTC, datetime

import pytest

from bot.core.game import Game
from bot.core.player import Player
from bot.errors import RoundError
from bot.rounds.contest import Contest, standing
from bot.rounds.contest_text import contest_text, word_pages
from bot.rounds.modes import RACE
from bot.rounds.rows_text import discord_length
from tests.examples import MISSES

NOW = datetime(2026, 1, 1, tzinfo=UTC)


def race(players, words=()):
    contest = Contest(
        guild_id=1,
        channel_id=10,
        starter=Player(1, "Ann"),
        mode=RACE,
        game=Game(word_list="classic"),
        usual_words=True,
        secrets=("proxy",),
        bot_turns=(),
        began=NOW,
        ends=NOW,
    )
    for number in range(1, players + 1):
        player = Player(number, f"A player with a long name {number}")
        entry = contest.new_entry(player, NOW.date(), NOW)
        for word in words:
            entry = entry.guess(player, word, NOW)
        contest = replace(contest, entries=(*contest.entries, entry))
    return contest


def test_a_race_takes_fifty_players():
    assert len(race(50).entries) == 50
    with pytest.raises(RoundError, match="full"):
        race(51)


def test_a_win_with_help_stands_behind_a_slower_one_without():
    (quick,), (slow,) = race(1, ["proxy"]).entries, race(1, ["crane", "proxy"]).entries
    assert standing(quick) < standing(slow) < standing(replace(quick, assisted=True))


@pytest.mark.parametrize(
    ("players", "rows_each", "is_whole"), [(2, 6, True), (10, 1, True), (50, 0, False)]
)
def test_the_results_show_less_of_each_player_to_fit_a_message(players, rows_each, is_whole):
    ended = race(players, [*MISSES[:5], "proxy"]).ended(NOW)
    text, had_room = contest_text(ended, False)
    assert (sum(map(text.count, "🟩🟨⬛")), had_room) == (5 * rows_each * players, is_whole)
    assert ("more" in text, text.splitlines()[0].endswith("It was PROXY")) == (not is_whole, True)
    pages = word_pages(ended)
    assert max(map(discord_length, [text, *pages])) <= 2000
    assert "".join(pages).count("long name") == players


def test_a_helped_racer_does_not_win_even_if_nobody_else_solves_it():
    contest = race(2)
    first, second = contest.entries
    helped = first.advise(first.starter).guess(first.starter, "proxy", NOW)
    ended = replace(contest, entries=(helped, second)).ended(NOW)
    text, _ = contest_text(ended, False)
    assert (ended.winners, "🏆" in text, "wins" in text) == ([], False, False)
