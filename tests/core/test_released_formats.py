"""Every release must open, whole, a database written by each one before it."""

import hashlib
import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime

import pytest

from bot.app.services import Services
from bot.assist.puzzle import Puzzle, PuzzleRow
from bot.core import database_file
from bot.core.game import Game
from bot.core.settings import Settings
from bot.rounds.modes import DAILY, SOLO, TOGETHER
from bot.rounds.round import Round, State
from bot.rounds.setup import Setup
from bot.scores.stats_service import Query
from tests.examples import FIXTURES, person, renamed

RELEASED = {
    "001": "847f339791b479486078f5bf9777cff2d131f7d1fbdcd39b5ea292dbb223b4ba",
    "002": "ad4e5ed888c64cbfc7a93c6474d6225aa37f85542a502b1d398a32524ced94fb",
    "003": "f3ce36de5463f0529050b3727df6810af803079a2e83cfe606ade753080fe09c",
    "004": "e3314751eda07814e042d76180581028d18f104b1e0a49a03d583a3799bef1aa",
    "005": "cdb1807a269d8f7a08cf20bddc16138af0a0ddd5e8e1fff200574848dacb558a",
    "006": "94b028f7a5ec8c4549d9937c610ce7afa075394364815f9e42d590468edf649e",
    "007": "640469eaa245e733cab105c8aafe19190bf38042133e63a4fac8b35df5206131",
    "008": "95dab088acdeb96bb84ab7a9c6309487c07701f09c46fb210413bf8bbf369094",
    "009": "6393e5baf0b9d893a006a264f9ddc7077d472de670e0edf93dccb99b4cd6a6c7",
}
# Each is checked by a test of its own.
RESHAPED = ("boards", "guilds", "rounds", "turns", "sqlite_sequence")


@pytest.mark.parametrize("number", RELEASED)
def test_released_migrations_are_never_edited(number):
    (script,) = database_file.MIGRATIONS.glob(f"{number}_*.sql")
    text = script.read_text(encoding="utf-8")
    assert hashlib.sha256(text.encode()).hexdigest() == RELEASED[number]


@pytest.fixture
def format_1():
    """Makes the database, and gives a query for each of its other tables with the rows found."""
    with closing(sqlite3.connect(Settings().database_path)) as old:
        old.executescript((FIXTURES / "format_1.sql").read_text(encoding="utf-8"))
        old.executescript("UPDATE sqlite_sequence SET seq = 50")  # As if some had been pruned.
        tables = old.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        contents = {}
        for table in {name for (name,) in tables}.difference(RESHAPED):
            cursor = old.execute(f"SELECT * FROM {table}")
            columns = ", ".join(renamed(table, column[0]) for column in cursor.description)
            contents[f"SELECT {columns} FROM {table}"] = set(cursor)
    return contents


@pytest.fixture
async def upgraded(format_1, clock):
    services = await Services.start(Settings(), clock)
    yield services
    await services.close()


async def test_format_1_keeps_every_row(format_1, upgraded):
    async with upgraded.db.read() as db:
        assert await db.all("PRAGMA foreign_key_check") == []
        for query, rows in format_1.items():
            assert rows
            assert rows <= set(await db.all(query))


async def test_format_1_keeps_its_time_zone(upgraded):
    assert (await upgraded.server_settings.get(1)).time_zone == "Europe/Paris"


async def test_format_1_keeps_its_rounds_and_gains_their_replies(upgraded):
    shared, daily, matches = [await upgraded.rounds.get(number) for number in (1, 2, 3)]
    assert shared == Round(
        id=1,
        guild_id=1,
        channel_id=10,
        starter=(1, ""),
        began=datetime(2026, 3, 10, 11, tzinfo=UTC),
        mode=TOGETHER,
        game=Game(word_list="classic"),
        secrets=("swing",),
        bot_guesses=4,
        day=date(2026, 3, 10),
        touched=datetime(2026, 3, 10, 11, tzinfo=UTC),
        turns=(((1, "player 1"), "aahed", ("BBBBB",)), ((2, "player 2"), "qajaq", ("BBBBB",))),
    )
    assert shared.message_id == 555
    assert (daily.state, daily.rows) == (State.WON, (("smoky", "GGGGG"),))
    assert (matches.rows, matches.assisted, len(matches.shown_words)) == (
        (("swish", "5"),),
        True,
        40,
    )

    # The open round and the day's attempt still stand in the way of others; the ended one does not.
    started = [
        await upgraded.starts.start(person(1), Setup(mode)) for mode in (TOGETHER, DAILY, SOLO)
    ]
    assert [(round_.id, is_new) for round_, is_new in started[:2]] == [(1, False), (2, False)]
    assert [(round_.id > 50, is_new) for round_, is_new in started[2:]] == [(True, True)]
    await upgraded.rounds.guess(person(2), shared.id, shared.secret)
    page = await upgraded.stats.leaderboard(person(1), Query(source="together", sort="games"))
    assert [(entry.user_id, entry.games) for entry in page.standings] == [(1, 1), (2, 1)]


async def test_format_1_keeps_its_puzzles_and_stores_their_list_once(upgraded):
    own = Game(word_list="own", own_words="año ave sol", rules_name="counts")
    plain, counted, draft = [await upgraded.puzzles.get(*key) for key in ((1, 1), (2, 2), (2, 3))]
    assert plain.puzzle == Puzzle(game=Game(), rows=(PuzzleRow("crane", ("BYBGB",)),))
    assert counted.puzzle == Puzzle(game=own, rows=(PuzzleRow("año", ("1,0",)),))
    assert (draft.puzzle.game, draft.puzzle.unread) == (own, ("año", ""))
    async with upgraded.db.read() as db:
        assert await db.value("SELECT count(*) FROM word_lists WHERE words LIKE 'año%'") == 1
        assert await db.value("SELECT seq FROM sqlite_sequence WHERE name = 'puzzles'") >= 50


async def test_format_1_stops_calling_a_restored_score_removed(format_1, clock):
    with closing(sqlite3.connect(Settings().database_path)) as old:
        old.executescript(
            "INSERT INTO removed_scores VALUES (1, 1, 1412, 3); INSERT INTO forgotten VALUES (1, 9)"
        )
    services = await Services.start(Settings(), clock)
    try:
        async with services.db.read() as db:
            assert await db.all("SELECT puzzle FROM removed_scores") == [(1413,)]
        # Player 1 has shared a score since deleting their data, and player 3 has not.
        assert [await services.erasing.is_opted_out(user) for user in (1, 3)] == [False, True]
    finally:
        await services.close()
