"""All that has been released keeps working. Add to `released.json`, but never take from it."""

import importlib
import json
import sqlite3
from contextlib import closing

import pytest
import typer

from bot.cli import app
from bot.core.settings import Settings
from tests.cogs.game import playing
from tests.cogs.game.playing import described, spoken
from tests.cogs.world import answer, body, words_on
from tests.examples import FIXTURES

RELEASED = json.loads((FIXTURES / "released.json").read_text())


async def test_commands_keep_their_options_and_choices(world):
    (synced,) = (request.json for request in world.env.http_requests if request.method == "PUT")
    commands = {command["name"]: command for command in synced}
    for name, released in RELEASED["commands"].items():
        options = {option["name"]: option for option in commands[name].get("options", [])}
        assert commands[name]["type"] == released["type"]
        for option, was in released["options"].items():
            choices = [choice["value"] for choice in options[option].get("choices", [])]
            assert options[option]["type"] == was["type"]
            assert set(was["choices"]) <= set(choices) or not choices
            assert was["choices"] or not choices
        required = {key for key, option in options.items() if option.get("required")}
        assert required <= {key for key, was in released["options"].items() if was["required"]}


def test_the_terminal_keeps_its_commands_and_flags():
    commands = typer.main.get_command(app).commands
    for name, flags in RELEASED["terminal"].items():
        offered = {flag for p in commands[name].params for flag in (*p.opts, *p.secondary_opts)}
        assert set(flags) <= offered


def test_settings_and_python_names_stay():
    assert set(RELEASED["settings"]) <= {name.upper() for name in Settings.model_fields}
    for module, names in RELEASED["python"].items():
        assert set(names) <= set(vars(importlib.import_module(module)))


@pytest.fixture
async def upgraded(world, tmp_path, monkeypatch):
    """Restarted on the database of format 1, in which Ann is player 1."""
    path = tmp_path / "old.sqlite3"
    with closing(sqlite3.connect(path)) as old:
        old.executescript((FIXTURES / "format_1.sql").read_text(encoding="utf-8"))
        now, guild, ann = int(world.env.now().timestamp()), world.guild.id, world.ann.id
        old.executescript(
            f"""UPDATE rounds SET touched = {now}, guild_id = {guild}, starter_id = {ann},
                channel_id = {world.channel.id};
            UPDATE boards SET touched = {now}, user_id = iif(user_id = 1, {ann}, {world.bob.id});
            UPDATE reviews SET user_id = {ann}"""
        )
    monkeypatch.setenv("DATABASE_PATH", str(path))
    await world.restart()
    return world


async def test_a_round_of_format_1_carries_on_by_its_old_buttons(upgraded):
    form = await upgraded.press_id(upgraded.bob, "round-guess:1")
    shown = answer(await upgraded.bob.submit_modal(form, {"text": "sling"}))
    assert spoken("sling", "GBGGG") in described(shown)
    shown = await playing.guess(upgraded, upgraded.ann, "swing")
    assert playing.words_on(shown) == ["aahed", "qajaq", "sling", "swing"]
    assert "Ann" in body(await upgraded.slash(upgraded.ann, "stats", source="together"))
    assert "2/6" in answer(await upgraded.press_id(upgraded.ann, "review-share:1")).content


async def test_a_puzzle_of_format_1_carries_on(upgraded):
    shown = await upgraded.slash(upgraded.ann, "assist")
    assert (words_on(shown), "Resuming" in shown.content) == (["crane"], True)
    await upgraded.fill(upgraded.ann, shown, "Paste", "moist BBBBB")
    assert words_on(shown) == ["crane", "moist"]


async def test_a_refused_paste_of_format_1_can_still_be_edited(upgraded):
    form = await upgraded.press_id(upgraded.bob, "assist-edit:3")
    assert form.modal["components"][0]["component"]["value"] == "año"
    shown = answer(await upgraded.bob.submit_modal(form, {"text": "año 1,0"}))
    assert "# AVE" in shown.content
