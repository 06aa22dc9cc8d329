"""What /assist, /hint and /review mean for a real puzzle's score."""

import pytest

from tests.cogs.stats.steps import (
    TODAY,
    has_played,
    played,
    scores_of,
    submit,
)
from tests.cogs.world import (
    SECRET,
    body,
    choose,
    press,
    row,
)
from tests.examples import share

WORDS = ["crane", "build", SECRET]
SHARE = played(*WORDS)


@pytest.mark.parametrize(
    ("command", "hints", "helped"),
    [("assist", 0, 1), ("hint", 2, 1), ("hint", 1, 0), ("review", 0, 0)],
)
async def test_only_advice_or_a_hint_that_was_shown_marks_it(world, command, hints, helped):
    grid = " ".join(map(row, WORDS if command == "review" else WORDS[:2]))
    shown = await world.slash(world.ann, command, grid=grid)
    assert ("💡" in shown.content) == (command != "review")
    for _ in range(hints):  # The first only counts the words left.
        await press(world.ann, shown, "Hint")
    receipt = await submit(world, world.ann, SHARE)
    assert ("Help costs one guess" in receipt.content) == helped
    assert world.results == [(world.ann.id, "nyt", 1, 3, 0, helped)]


@pytest.mark.parametrize(("advised", "helped"), [(1, 0), (2, 1)])
async def test_not_todays_puzzle(world, advised, helped):
    shown = await world.slash(world.ann, "assist", grid=" ".join(map(row, WORDS[:advised])))
    await press(world.ann, shown, "Not today's puzzle")
    await submit(world, world.ann, SHARE)
    assert world.results[0][-1] == helped


async def test_help_keeps_a_streak_and_a_manager_can_clear_its_mark(world):
    ann, boss = world.ann, world.boss
    await has_played(world, ann, 3, 3, ago=1)
    await world.slash(ann, "assist", grid=row("crane"))
    await submit(world, ann, SHARE)
    card = await world.slash(ann, "stats", user=ann)
    assert ("streak **3 days**" in card.content, "average **3.33**" in card.content) == (True, True)
    listed = await choose(boss, await scores_of(world, ann), f"nyt {TODAY}", menu="The score")
    await press(boss, listed, "Clear 💡")
    await submit(world, ann, SHARE)
    assert "average **3.00**" in body(await world.slash(ann, "stats", user=ann))


async def test_advice_on_a_quordle_marks_that_and_not_the_wordle(world):
    await world.slash(world.ann, "assist", game="quordle", grid="crane" + " ⬛🟨⬛⬛⬛" * 4)
    receipt = await submit(world, world.ann, share(TODAY, 3), "Daily Quordle 1438 4️⃣5️⃣ 6️⃣7️⃣")
    wordle, quordle, *_ = receipt.content.splitlines()
    assert ("💡" in wordle, "💡" in quordle) == (False, True)
