"""A new mode or rule set is one entry, as docs/architecture.md says."""

import sys
from dataclasses import replace

import pytest

from bot.core.game import VARIANTS, Variant
from bot.rounds.modes import MODES, SOLO
from bot.solver import RULES, ReplyFormat, Rules
from tests.cogs.world import choose, press
from tests.examples import MISSES


@pytest.fixture
def add_entry(world, monkeypatch):
    async def add(table, entry):
        monkeypatch.setitem(table, entry.name, entry)
        if table is RULES:
            game = Variant(entry.name.title(), entry.summary, rules_name=entry.name)
            monkeypatch.setitem(VARIANTS, game.key, game)
        for module in ("cogs.game.commands", "cogs.assist.commands"):
            monkeypatch.delitem(sys.modules, module)  # They read the tables when imported.
        await world.restart()

    return add


async def test_a_mode_with_a_host_of_its_own(world, add_entry):
    def third_time_lucky(game, secrets, boards, guess):
        return ("GGGGG" if len(boards[0]) == 2 else "BBBBB",)

    lucky = replace(SOLO, name="lucky", title="Lucky round", ranked=False, host=third_time_lucky)
    await add_entry(MODES, lucky)
    await world.slash(world.ann, "play", mode="lucky")
    for word in MISSES[:3]:
        shown = await world.slash(world.ann, "guess", word=word)
    assert (shown.ephemeral, "solved in 3" in shown.content, world.results) == (True, True, [])
    assert "Lucky round" in (await press(world.ann, shown, "Play again")).content


async def test_rules_that_hide_the_yellows(world, add_entry):
    greens = Rules("greens", lambda tiles: tiles.replace("Y", "B"), 8, "only greens", "BBBGB")
    await add_entry(RULES, greens)
    shown = await world.slash(
        world.ann, "assist", game="greens", list="cat act tab", grid="act BBG"
    )
    assert shown.content.startswith("# CAT")


async def test_rules_that_count(world, add_entry):
    long = replace(RULES["matches"], name="long", limit=12, secrets_only=False)
    assert long.reply_format is ReplyFormat.ONE_COUNT
    await add_entry(RULES, long)
    shown = await world.slash(world.ann, "assist", game="long", list="cat act tab")
    assert "3🟩" in (await choose(world.ann, shown, "3", menu="The result of")).content
