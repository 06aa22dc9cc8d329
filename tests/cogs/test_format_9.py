"""A database that the release of format 9 wrote opens whole, and its games carry on."""

import re
import sqlite3
from contextlib import closing

import pytest

from bot.core import database_file
from tests.cogs.game import playing
from tests.cogs.world import (
    answer,
    body,
    confirm,
    filled_in,
    labels,
    press,
    row,
    suggestion,
    words_on,
)
from tests.examples import FIXTURES, renamed

DUMP = (FIXTURES / "format_9.sql").read_text(encoding="utf-8")
CHANNELS = ("shared", "private", "race", "challenge")
MEMBERS = ("Ann", "Bob", "Boss", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy")

# A migration that drops or rewrites something on purpose names it here, as "table" or
# "table.column". What it held must then be checked by a test of its own.
RESHAPED = {"last_shown", "guilds"}
# Those on a member's list gained its owner: see the test of deleting.
RESHAPED |= {"puzzles.game", "reviews.game", "rounds.game", "contests.game"}
# The first is now `hints_only`, and the second was for the buttons of format 1.
RESHAPED |= {"puzzles.folded", "puzzles.version"}
# The first has the new names of a result's columns. The second is now a flag.
RESHAPED |= {"removals.result", "help_notes.puzzle"}


def load(path, dump):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(dump)


def test_every_row_is_kept(tmp_path):
    path = tmp_path / "old.sqlite3"
    load(path, DUMP)
    contents = {}
    with closing(sqlite3.connect(path)) as old:
        tables = old.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        for table in {name for (name,) in tables} - RESHAPED:
            columns = [column[1] for column in old.execute(f"PRAGMA table_info({table})")]
            kept = [column for column in columns if f"{table}.{column}" not in RESHAPED]
            query = f"SELECT {', '.join(renamed(table, it) for it in kept)} FROM {table}"
            contents[query] = set(old.execute(f"SELECT {', '.join(kept)} FROM {table}"))
    database_file.prepare(path)
    with closing(sqlite3.connect(path)) as new:
        assert new.execute("PRAGMA foreign_key_check").fetchall() == []
        for query, rows in contents.items():
            assert rows, query
            assert rows <= set(new.execute(query)), query


@pytest.fixture
async def upgraded(world, tmp_path, monkeypatch):
    """Restarted on the dump, whose server, channels and members are now the simulated ones."""
    world.channels = {name: world.guild.create_text_channel(name) for name in CHANNELS}
    world.channel = world.channels["private"]
    world.members = {"Ann": world.ann, "Bob": world.bob, "Boss": world.boss}
    world.members |= {name: world.member(name) for name in MEMBERS[3:]}
    ids = {7000000001: world.guild.id}
    ids |= {old: one.id for old, one in enumerate(world.channels.values(), 7000000011)}
    ids |= {old: one.id for old, one in enumerate(world.members.values(), 7000000101)}
    # As in 7000000101. A message's id, such as 7000000501, stays as it is.
    dump = re.sub(r"\b7000000\d{3}\b", lambda old: str(ids.get(int(old[0]), old[0])), DUMP)
    load(tmp_path / "old.sqlite3", dump)
    monkeypatch.setenv("DATABASE_PATH", str(tmp_path / "old.sqlite3"))
    await world.restart()
    return world


async def guess(world, name, round_id, word):
    form = await world.press_id(world.members[name], f"round-guess:{round_id}")
    return answer(await world.members[name].submit_modal(form, {"text": word}))


async def test_open_rounds_of_every_mode_are_played_to_their_end(upgraded):
    for name, channel, round_id, words in (
        ("Cat", "private", 2, ["smoky"]),  # The daily.
        ("Dan", "private", 3, ["otter"]),  # Solo, on a list of his own.
        ("Boss", "private", 5, ["otter", "aback"]),  # Solo, on two boards.
        ("Ann", "shared", 6, ["swing"]),
        ("Fay", "race", 7, ["proxy"]),
        ("Gus", "challenge", 8, ["droll"]),
    ):
        upgraded.channel = upgraded.channels[channel]
        for word in words:
            await guess(upgraded, name, round_id, word)
        assert upgraded.sql(f"SELECT state FROM rounds WHERE id = {round_id}") == [("won",)]
    assert upgraded.sql("SELECT word FROM turns WHERE round_id = 6 ORDER BY number") == [
        ("crane",),
        ("moist",),
        ("swing",),
    ]
    assert playing.words_on(await guess(upgraded, "Eve", 4, "moist")) == [
        "crane",
        "moist",
    ]  # Absurdle.
    assert "Cat" in body(await upgraded.slash(upgraded.ann, "stats", source="daily"))


async def test_the_race_and_the_challenge_take_new_players_and_end_on_time(upgraded):
    for channel, contest_id, word in (("race", 1, "proxy"), ("challenge", 2, "droll")):
        upgraded.channel = upgraded.channels[channel]
        board = answer(await upgraded.press_id(upgraded.bob, f"contest-join:{contest_id}"))
        assert playing.words_on(await upgraded.fill(upgraded.bob, board, "Guess", word)) == [word]
    await upgraded.env.advance_time(601)
    assert upgraded.sql("SELECT mode FROM contests WHERE is_open") == [("challenge",)]
    assert upgraded.sql("SELECT user_id FROM results WHERE source = 'race' AND won") == [
        (upgraded.bob.id,)
    ]


async def test_open_boards_carry_on(upgraded):
    ann, bob, dan = (upgraded.members[name] for name in ("Ann", "Bob", "Dan"))
    board = await upgraded.slash(ann, "assist")
    assert words_on(board) == ["crane", "light"]
    assert words_on(await press(ann, board, "Undo")) == ["crane"]
    assert words_on(await upgraded.slash(ann, "assist", grid=row("hoist"))) == ["crane", "hoist"]

    both = f"{row('mound', 'moist')} {row('mound', 'pound').split()[1]}"
    assert words_on(await upgraded.slash(bob, "assist")) == ["light"]
    assert words_on(await upgraded.slash(bob, "assist", grid=both)) == ["light", "mound"]

    assert suggestion(await upgraded.slash(dan, "assist")) == "ave"  # Own words, and other rules.


async def test_drafts_keep_what_was_given(upgraded):
    form = await upgraded.press_id(upgraded.members["Cat"], "assist-edit:4")
    assert filled_in(form) == "crane ⬛🟨⬛⬛"
    # Eve gave three rows of colours, and was asked for their words.
    board = await upgraded.slash(upgraded.members["Eve"], "assist", guesses="amber rinse boast")
    assert words_on(board) == ["amber", "rinse", "boast"]


async def test_reviews_scores_and_settings_are_still_there(upgraded):
    assert "3/6" in answer(await upgraded.press_id(upgraded.ann, "review-share:1")).content
    assert "3/7" in answer(await upgraded.press_id(upgraded.bob, "review-share:2")).content
    assert "Restored" in answer(await upgraded.press_id(upgraded.bob, "score-restore:0:1")).content
    assert "Asia/Tokyo" in body(await upgraded.slash(upgraded.ann, "settings"))
    assert "animals" in body(await upgraded.slash(upgraded.ann, "lists"))
    opted_out = await upgraded.slash(upgraded.members["Ivy"], "settings")
    assert "Record my scores again" in labels(opted_out)


async def test_deleting_a_member_takes_the_games_on_their_lists(upgraded):
    owners = "SELECT json_extract(game, '$.list_owner') FROM {} WHERE list_id IS NOT NULL"
    dan = upgraded.members["Dan"]
    assert upgraded.sql(owners.format("rounds")) == [(dan.id,)]  # One that he saved.
    assert upgraded.sql(owners.format("puzzles")) == [(dan.id,)]  # One that he pasted.
    await confirm(dan, await upgraded.slash(dan, "settings"), "Delete my data")
    assert upgraded.sql("SELECT 1 FROM word_lists WHERE words LIKE '%otter%'") == []
