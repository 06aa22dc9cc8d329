import asyncio
import threading

import pytest

from bot.assist.inputs import Submit, Tap
from bot.assist.pasting import Paste
from bot.core.game import Game
from bot.core.workers import Workers
from bot.errors import BusyError
from bot.lists.game_service import GameOptions
from bot.solver import Solver
from tests.examples import MASTERMIND


async def test_a_full_heavy_lane_refuses_at_once_and_holds_up_no_other():
    workers, release = Workers(), threading.Event()
    stuck = [asyncio.create_task(workers.solve(n, release.wait, heavy=True)) for n in range(12)]
    try:
        await asyncio.sleep(0)
        with pytest.raises(BusyError, match="busy"):
            await workers.solve(99, int, heavy=True)
        assert await workers.solve(99, lambda: "advice") == "advice"
    finally:
        release.set()
        await asyncio.gather(*stuck)


async def test_a_user_who_overspends_cools_down_alone():
    seconds = [0.0]
    workers = Workers(clock=lambda: seconds[0])
    await workers.solve(1, lambda: seconds.__setitem__(0, 16.0))
    with pytest.raises(BusyError, match="Try again in 75 s"):
        await workers.solve(1, int)
    assert await workers.solve(2, int) == 0
    seconds[0] += 75
    assert await workers.solve(1, int) == 0


async def test_the_solver_never_runs_on_the_event_loop(services, monkeypatch):
    threads, advise = set(), Solver.advise

    def watched(solver, rows):
        threads.add(threading.current_thread())
        return advise(solver, rows)

    monkeypatch.setattr(Solver, "advise", watched)
    await services.puzzles.command(1, Paste("BYBBB"), GameOptions())
    assert threads
    assert threading.current_thread() not in threads


async def test_taps_at_once_all_count_and_a_double_submit_adds_one_row(services):
    puzzles = services.puzzles
    saved = (await puzzles.command(1, Paste(), GameOptions())).saved
    at = 1, saved.id
    await asyncio.gather(*(puzzles.press(*at, Tap(place)) for place in (0, 0, 3)))
    first, second = await asyncio.gather(*(puzzles.press(*at, Submit()) for _ in "12"))
    assert [row.replies for row in second.outcome.puzzle.rows] == [("GBBYB",)]
    assert (first.outdated, second.outdated) == (False, True)


@pytest.mark.parametrize(
    ("options", "strategy", "lane"),
    [
        ({}, "best", "quick"),
        ({"word_list": "classic", "hard": True}, "best", "quick"),
        ({"word_list": "own", "own_words": "cat dog", "rules_name": "counts"}, "best", "quick"),
        ({"word_list": "own", "own_words": " ".join(MASTERMIND)}, "best", "quick"),
        ({"word_list": "own", "own_words": " ".join(MASTERMIND)}, "minimax", "heavy"),
        ({"word_list": "own", "own_words": " ".join(map(str, range(1000, 9000)))}, "best", "heavy"),
        ({"word_list": "all"}, "best", "heavy"),
        ({"rules_name": "counts"}, "best", "heavy"),
        ({}, "entropy", "heavy"),
    ],
)
async def test_costly_games_keep_to_the_heavy_lane(services, options, strategy, lane):
    thread = await services.solvers.run(
        1, Game(**options), lambda _: threading.current_thread(), strategy=strategy
    )
    assert lane in thread.name


async def test_while_the_solver_is_compiled_its_jobs_wait_and_drawing_does_not():
    workers, done = Workers(), []
    workers.compiling = asyncio.get_running_loop().create_future()
    solving = asyncio.create_task(workers.solve(1, lambda: done.append("solved")))
    await asyncio.wait([solving], timeout=0.1)
    await workers.light(lambda: done.append("drawn"))
    workers.compiling.set_result(None)
    await solving
    workers.close()
    assert done == ["drawn", "solved"]
