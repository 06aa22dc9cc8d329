import re
from pathlib import Path

import pytest

from bot.errors import HostError
from bot.settings import Settings, load_settings

EXAMPLE = Path(__file__).parent.parent / ".env.example"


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
