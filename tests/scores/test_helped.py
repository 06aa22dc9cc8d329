"""Which real puzzle /assist marks, and which reviews count. The clock starts at noon UTC."""

import pytest

from bot.core.game import Game
from bot.rounds.modes import SOLO, TOGETHER
from bot.rounds.setup import Setup
from bot.scores.correction_service import Key
from bot.scores.recap_service import Posting
from bot.scores.service import Origin
from bot.scores.sources import NYT
from bot.scores.stats_service import Query
from bot.shares.recaps import Recap, RecapLine
from bot.shares.site import Share
from bot.shares.wordle import WORDLE
from bot.solver import RULES, Row
from bot.solver.review import review
from tests.examples import MISSES, person

ANN, TODAY = person(1), 1725
GRID = ("BYBBB", "BGYBB", "GGBBG", "GGGGG")
OTHER = ("YYBBB", "BGGBB", "GGGGG")


async def ask(services, replies, game=Game()):  # noqa: B008
    rows = [Row("crane", reply) for reply in replies]
    await services.helped.note(ANN.id, 1, game, rows, advised=True)


async def submit(services, puzzle=TODAY, grid=GRID, guild=1, origin=None):
    """Whether it is marked."""
    shares = [Share(WORDLE, puzzle, len(grid), grid=grid)]
    (recorded,) = await services.recording.shares(guild, ANN.player, shares, origin)
    return recorded.kept.assisted


async def recap(services, guesses=4, guild=1):
    posting = Posting(guild, guild, int(services.now().timestamp()) + guild, services.now())
    lines = (RecapLine(ANN.id, guesses, False),)
    (recorded,), _ = await services.recaps.record(posting, Recap(None, lines), {ANN.id: ANN.player})
    return recorded.kept.assisted


@pytest.mark.parametrize(
    ("asked", "hours", "puzzle", "marked"),
    [
        (GRID[:1], 9, TODAY, True),
        (GRID[1:3], 1, TODAY, False),  # The rows coincide, but the game opened otherwise.
        ((), 0, TODAY, False),  # Only the opener.
        (OTHER[:2], 0, TODAY, False),  # A clone.
        (GRID[:1], 1, TODAY + 1, True),  # A day ahead of the server.
        (GRID[:1], 20, TODAY + 1, False),  # The next day's starts alike.
        (GRID[:2], 1, TODAY - 300, False),  # The archive is not today's puzzle.
    ],
)
async def test_a_share_is_marked_by_its_grid(services, clock, asked, hours, puzzle, marked):
    await ask(services, asked)
    clock.advance(hours=hours)
    assert [await submit(services, puzzle, guild=guild) for guild in (1, 2)] == [marked] * 2


@pytest.mark.parametrize(
    "game",
    [Game(rules_name="counts"), Game(adversary=True), Game(word_list="own", own_words="ab cd")],
)
async def test_other_games_mark_nothing(services, game):
    await ask(services, GRID[:2], game)
    assert not await submit(services)


@pytest.mark.parametrize("game", [Game(not_todays=True), Game(word_list="classic")])
@pytest.mark.parametrize(("rows", "marked"), [(1, False), (2, True)])
async def test_not_todays_puzzle_is_believed_unless_two_rows_open_the_share(
    services, game, rows, marked
):
    await ask(services, GRID[:rows])
    await ask(services, GRID[:rows], game)
    assert await submit(services) == marked


@pytest.mark.parametrize(("rows", "marked"), [(1, False), (2, True)])
async def test_one_row_does_not_mark_yesterdays_puzzle(services, clock, rows, marked):
    clock.advance(hours=-2)
    await ask(services, GRID[:rows])
    assert await submit(services, TODAY - 1) == marked


async def test_advice_after_the_end_marks_nothing(services, clock):
    posted = Origin(clock())
    await submit(services)
    clock.advance(minutes=5)
    await ask(services, GRID[:2])
    assert not await submit(services, guild=2)
    assert not await submit(services, TODAY - 1, origin=posted)  # An older message, imported.
    clock.advance(hours=20)
    assert not await recap(services, guild=3)


async def test_the_apps_own_result_shows_that_the_game_was_over(services, clock):
    await services.recording.shares(1, ANN.player, [Share(WORDLE, TODAY, 4)])
    clock.advance(minutes=5)
    await ask(services, GRID[:2])
    assert not await submit(services)


async def test_a_recap_is_marked_by_the_day_until_a_grid_says_otherwise(services, clock):
    await ask(services, OTHER[:1])
    clock.advance(hours=20)
    assert [await recap(services, guild=guild) for guild in (1, 2)] == [True, True]
    assert not await submit(services)
    clock.advance(days=1)
    assert not await recap(services)


async def test_removing_a_score_does_not_wash_it(services):
    await ask(services, GRID[:1])
    await submit(services)
    await services.corrections.remove(Key(1, ANN.id, NYT, TODAY), by_player=True)
    assert await submit(services, grid=OTHER)


async def test_the_same_advice_is_written_once_and_pruned(services, clock):
    async def notes():
        async with services.db.read() as db:
            return await db.value("SELECT count(*) FROM help_notes")

    for _ in range(3):
        clock.advance(seconds=5)
        await ask(services, GRID[:1])
    assert await notes() == 1
    clock.advance(days=31)
    await services.timers.run_due()
    assert await notes() == 0


async def reviewed(services, *words, who=ANN):
    rows = [(word, RULES["wordle"].score(word, words[-1])) for word in words]
    found = review(Game().solver(), rows)
    await services.coach.record(who.id, who.guild_id, Game(), found)
    return found.skill, tuple(reply for _, reply in rows)


async def by_skill(services, source="nyt"):
    board = await services.stats.leaderboard(ANN, Query(source=source, sort="skill"))
    return [(entry.figure, entry.games) for entry in board.standings]


async def on_card(services, who=ANN):
    return [marks.skill for marks in (await services.stats.card(who, who.id, Query())).reviews]


async def test_only_the_first_review_of_a_recorded_game_is_ranked(services, clock):
    skill, grid = await reviewed(services, "fuzzy", "moist")
    await reviewed(services, "fuzzy", "moist")
    await reviewed(services, "crane", "moist")  # Better words for the same grid.
    assert (await on_card(services), await by_skill(services)) == ([skill], [])
    await submit(services, grid=grid)
    await reviewed(services, "crane", "build")  # Made up, with the same grid.
    assert await by_skill(services) == [(skill, 1)]
    clock.advance(days=1)
    await submit(services, TODAY + 1, ("BBBBB", "BBBBB", "GGGGG"))
    await reviewed(services, "fuzzy", "vivid", "cheat")
    assert [games for _, games in await by_skill(services)] == [2]
    assert await on_card(services, person(1, guild_id=2)) == []


async def test_copied_advice_is_no_skill(services):
    await ask(services, ["BBBBB"])
    _, grid = await reviewed(services, "crane", "moist")
    await submit(services, grid=grid)
    assert (await on_card(services), await by_skill(services)) == ([], [])


async def test_nor_is_it_in_a_game_that_was_lost(services):
    rows = [Row(word, RULES["wordle"].score(word, "crane")) for word in MISSES[:6]]
    await services.helped.note(ANN.id, 1, Game(), rows[:2], advised=True)
    lost = Share(WORDLE, TODAY, 7, grid=tuple(row.reply for row in rows))
    await services.recording.shares(1, ANN.player, [lost])
    await services.coach.record(ANN.id, 1, Game(), review(Game().solver(), rows, "crane"))
    card = await services.stats.card(ANN, ANN.id, Query())
    assert (card.distribution[7], await by_skill(services)) == (1, [])


async def test_a_round_counts_for_who_played_all_of_it(services):
    for mode, first in ((SOLO, ANN), (TOGETHER, person(2))):
        round_, _ = await services.starts.start(ANN, Setup(mode))
        await services.rounds.guess(first, round_.id, MISSES[0])
        await services.rounds.guess(ANN, round_.id, round_.secret)
        for who in (ANN, ANN, person(3)):
            await reviewed(services, MISSES[0], round_.secret, who=who)
    assert (len(await on_card(services)), await on_card(services, person(3))) == (1, [])
    assert [len(await by_skill(services, mode)) for mode in ("solo", "together")] == [1, 0]
