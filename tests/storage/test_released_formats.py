"""Every release must open, whole, a database written by each one before it."""

import hashlib
import sqlite3
from contextlib import closing

import pytest

from bot.services import Services
from bot.services.choices import Choices
from bot.services.stats import Query
from bot.settings import Settings
from bot.storage import files
from tests.examples import FIXTURES, person

RELEASED = {"001_initial.sql": "847f339791b479486078f5bf9777cff2d131f7d1fbdcd39b5ea292dbb223b4ba"}


@pytest.mark.parametrize("name", RELEASED)
def test_released_migrations_are_never_edited(name):
    text = (files.MIGRATIONS / name).read_text(encoding="utf-8")
    assert hashlib.sha256(text.encode()).hexdigest() == RELEASED[name]


async def test_format_1(clock):
    path = Settings().database_path
    with closing(sqlite3.connect(path)) as old:
        old.executescript((FIXTURES / "format_1.sql").read_text(encoding="utf-8"))
        contents = {}
        for (table,) in old.execute(
            "SELECT name FROM sqlite_master WHERE type = 'table'"
        ).fetchall():
            cursor = old.execute(f"SELECT * FROM {table}")
            columns = ", ".join(column[0] for column in cursor.description)
            contents[f"SELECT {columns} FROM {table}"] = set(cursor)
    services = await Services.start(Settings(), clock)
    try:
        async with services.db.read() as db:
            for query, rows in contents.items():
                assert rows
                assert rows <= set(await db.all(query))
        (shared,) = await services.game.reachable(person(2))
        assert [turn.word for turn in shared.turns] == ["aahed", "qajaq"]
        await services.game.guess(person(2), shared.id, shared.secret)
        page, _ = await services.stats.leaderboard(person(1), Query(sort="games"))
        assert [(entry.user_id, entry.games) for entry in page.standings] == [(1, 3), (2, 2)]
        assert (await services.assist.paste(1, "", "", Choices())).board.played == (
            ("crane", "BYBGB"),
        )
    finally:
        await services.close()
