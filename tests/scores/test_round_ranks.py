"""How races, absurd rounds and rounds with several boards are ranked."""

from datetime import timedelta

import pytest

from bot.scores import store as scores_store
from bot.scores.card_text import card_text
from bot.scores.results import Result
from bot.scores.sources import BY_NUMBER, SOURCES
from bot.scores.stats_service import Query
from bot.scores.text import leaderboard_text
from tests.examples import person


@pytest.fixture
def play(services, clock):
    async def put(user, source, game, guesses, won=True, ago=0, **details):
        day = clock().date() - timedelta(days=ago)
        result = Result(1, user, source, game, day, won, guesses, guesses, **details)
        async with services.db.write() as db:
            await scores_store.put_result(db, result)
        return result

    return put


async def figures(services, source, sort="mean", period="all"):
    board = await services.stats.leaderboard(person(1), Query(period, source, sort))
    return {entry.user_id: entry.figure for entry in board.standings}


def test_each_source_has_a_number_of_its_own():
    assert len(BY_NUMBER) == len(SOURCES)


@pytest.mark.parametrize("period", ["today", "all"])
async def test_a_racer_is_measured_against_those_in_the_same_race(services, play, period):
    for user, race, guesses in [(1, 7, 5), (2, 7, 6), (3, 8, 2), (4, 8, 2), (5, 9, 1)]:
        await play(user, "race", race, guesses)
    assert await figures(services, "race", period=period) == {1: 5, 2: 6, 3: 2, 4: 2, 5: 1}
    await play(1, "race", 10, 6)
    await play(3, "race", 10, 6)  # Both were above their averages, so it was a hard word.
    assert (await figures(services, "race", period=period))[1] < (5 + 6) / 2
    assert (await services.stats.card(person(1), 2, Query())).against_rival == (0, 0, 1)
    assert (await services.stats.card(person(1), 4, Query())).against_rival == (0, 0, 0)


async def test_absurd_rounds_rank_by_the_fewest_guesses_without_help(services, play):
    await play(1, "absurd", 1, 12)
    await play(1, "absurd", 2, 8)
    await play(1, "absurd", 3, 4, assisted=True)
    await play(2, "absurd", 4, 16)
    await play(3, "absurd", 5, 2, won=False)
    await play(4, "absurd", 6, 4, assisted=True)
    found = await services.stats.leaderboard(person(1), Query())
    assert leaderboard_text(found).splitlines()[1:] == [
        f"🥇 **8/16** {found.names[1]} (you)",
        "🥈 **16/16** Player 0002",
        "▫️ **X/16** Player 0003",
        "💡 **4/16** Player 0004",
    ]
    card = await services.stats.card(person(1), 1, Query())
    assert "Best **8/16**" in card_text(card, "Ann", is_own=True, pictured=True)
    assert card.average == pytest.approx((12 + 8 + 5) / 3)


async def test_rounds_with_several_boards_have_leaderboards_of_their_own(services, play):
    assert await services.stats.sources(person(1)) == []
    await play(1, "solo", 1, 3)
    await play(2, "solo", 2, 5)
    await play(1, "solo", 3, 9, won=False, boards=4)
    await play(2, "solo", 4, 7, boards=4)
    assert await figures(services, "solo") == {1: 3, 2: 5}
    assert await figures(services, "solo-4") == {2: 7, 1: 10}
    assert [s.name for s in await services.stats.sources(person(1))] == ["solo", "solo-4"]
    card = await services.stats.card(person(1), 2, Query(source="solo-4"))
    assert card.distribution == {7: 1}


async def test_the_usual_source_is_a_real_puzzle_if_any_is_played(services, play):
    for source, boards, games in [
        ("race", 1, 4),
        ("solo", 1, 5),
        ("dordle", 2, 2),
        ("quordle", 4, 3),
        ("nyt", 1, 1),
    ]:
        for game in range(games):
            await play(1, source, game, 5, ago=game, boards=boards)
        board = await services.stats.leaderboard(person(1), Query())
        card = await services.stats.card(person(1), 1, Query())
        assert board.ranking.source.name == card.source.name == source


async def test_a_daily_given_up_before_any_guess_is_a_loss(services, play):
    await play(1, "daily", 1, 3, ago=1)
    await play(1, "daily", 2, 0, won=False)
    await play(2, "daily", 3, 6)
    assert await figures(services, "daily", period="today") == {2: 6, 1: 7}
    card = await services.stats.card(person(1), 1, Query())
    assert (card.win_rate, card.average, card.streaks.current) == (0.5, 5, 0)
