"""The terminal names the database that it uses, and makes none unasked."""

from pathlib import Path

import pytest

from bot.core import database_file
from bot.core.settings import Settings


@pytest.fixture
def usual(tmp_path, monkeypatch):
    """The bot's .env names its database, and we are in another folder. Gives the usual path."""
    monkeypatch.delenv("DATABASE_PATH")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    Path("bot").mkdir()
    Path("bot/.env").write_text("DATABASE_PATH=mine.sqlite3")
    database_file.prepare(Path("bot/mine.sqlite3"))
    Path("answers.csv").write_text("2025-10-01,gizmo")
    return Settings().database_path


@pytest.mark.parametrize("command", ["history import answers.csv", "history update", "backup copy"])
def test_outside_the_bots_folder_no_database_is_made(winnow, usual, command):
    code, said = winnow(*command.split())
    assert (code, f"no database at {usual}" in said, ".env" in said) == (1, True, True)
    assert not usual.parent.exists()


def test_the_database_is_named_and_is_made_when_asked_for(winnow, usual, tmp_path, monkeypatch):
    assert f"Made the database {usual}" in winnow("history", "import", "answers.csv", "--create")[1]
    monkeypatch.chdir("bot")
    said = winnow("history", "import", "../answers.csv")[1]
    assert f"Using the database {tmp_path / 'bot/mine.sqlite3'}.\nAdded 1 answer" in said
