import re
from pathlib import Path

import pytest

from bot.core.settings import Settings, load_settings
from bot.errors import HostError

EXAMPLE = Path(__file__).parents[2] / ".env.example"


@pytest.mark.parametrize(
    "data",
    [
        b"DISCORD_TOKEN=abc.def\nROUND_IDLE_HOURS=2\n",
        b"\xef\xbb\xbfDISCORD_TOKEN=\"abc.def\"\r\nROUND_IDLE_HOURS='2'\r\n",
        "DISCORD_TOKEN = abc.def \r\nround_idle_hours=2 # short\r\n".encode("utf-16"),
        "export DISCORD_TOKEN=“abc.def”\nROUND_IDLE_HOURS=2\nSHARD_COUNT=\nOTHER=1".encode(),
        b"DISCORD_TOKEN=Bot abc.def\nROUND_IDLE_HOURS=2",
    ],
)
def test_env_reads_the_same_however_it_was_saved(data):
    Path(".env").write_bytes(data)
    settings = load_settings()
    assert (settings.discord_token.get_secret_value(), settings.round_idle_hours) == ("abc.def", 2)
    assert "abc.def" not in repr(settings)


def test_a_quoted_windows_path_keeps_its_backslashes(monkeypatch):
    monkeypatch.delenv("DATABASE_PATH")
    Path(".env").write_text(r'DATABASE_PATH="C:\new\table.db"')
    assert str(load_settings().database_path).endswith(r"C:\new\table.db")


def test_the_environment_overrides_the_file(monkeypatch):
    Path(".env").write_text("LOG_LEVEL=error")
    monkeypatch.setenv("LOG_LEVEL", "debug")
    assert load_settings().log_level == "DEBUG"


def test_a_bad_value_is_named():
    Path(".env").write_text("ROUND_IDLE_HOURS=soon")
    with pytest.raises(HostError, match="ROUND_IDLE_HOURS"):
        load_settings()


def test_the_example_lists_every_setting_with_its_default():
    lines = re.findall(r"^#?([A-Z_]+=.*)", EXAMPLE.read_text(), re.MULTILINE)
    assert {line.split("=")[0].lower() for line in lines} == set(Settings.model_fields)
    Path(".env").write_text("\n".join(lines))
    assert load_settings().model_dump() == Settings().model_dump()


def test_a_current_folder_that_may_not_be_read_is_skipped(private_folder, monkeypatch):
    (private_folder / ".env").write_text("ROUND_IDLE_HOURS=1")
    monkeypatch.chdir(private_folder)
    assert load_settings().round_idle_hours == 24


def test_an_env_file_that_may_not_be_read_is_named(monkeypatch):
    def refuse(path):
        raise PermissionError(13, "Permission denied")

    Path(".env").touch()
    monkeypatch.setattr(Path, "read_bytes", refuse)
    with pytest.raises(HostError, match=r"\.env cannot be read: Permission denied"):
        load_settings()


@pytest.fixture(params=["file", "environment"])
def set_database(request, monkeypatch):
    monkeypatch.delenv("DATABASE_PATH")
    monkeypatch.setenv("HOME", "/home/ann")
    if request.param == "file":
        return lambda path: Path(".env").write_text(f"DATABASE_PATH={path}")
    return lambda path: monkeypatch.setenv("DATABASE_PATH", path)


@pytest.mark.parametrize("typed", ["~/w.db", "$HOME/w.db", "${HOME}/w.db", '"$HOME/w.db"'])
def test_the_databases_path_is_filled_in_as_a_shell_would(set_database, typed):
    set_database(typed)
    assert load_settings().database_path == Path("/home/ann/w.db")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("~nobody-here/w.db", "~nobody-here is no user's home folder"),
        ("$NOT_SET/w.db", "the variable NOT_SET is not set"),
    ],
)
def test_a_path_that_cannot_be_filled_in_is_refused(set_database, typed, cause):
    set_database(typed)
    with pytest.raises(HostError, match=f"DATABASE_PATH.*: {cause}"):
        load_settings()


def test_a_guessed_encoding_may_bear_on_a_comment_but_not_on_a_value():
    Path(".env").write_bytes("# Clé secrète\nROUND_IDLE_HOURS=2".encode("cp1252"))
    assert load_settings().round_idle_hours == 2
    Path(".env").write_bytes("DATABASE_PATH=données/w.db".encode("cp1252"))
    with pytest.raises(HostError, match=r"DATABASE_PATH in .* Save the file as UTF-8"):
        load_settings()
