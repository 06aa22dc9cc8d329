"""Typed settings, from the environment and from `.env`."""

import contextlib
import os
import re
from collections import ChainMap
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

import dotenv
import platformdirs
from pydantic import AfterValidator, BeforeValidator, Field, PositiveInt, SecretStr, ValidationError
from pydantic_settings import (
    BaseSettings,
    DotEnvSettingsSource,
    EnvSettingsSource,
    SettingsConfigDict,
)

from bot.errors import HostError, PasteError
from bot.pastes.files import decode

# In double quotes, dotenv reads the \n of C:\new as a line end. This turns such escapes back.
_UNESCAPED = str.maketrans(dict(zip("\a\b\f\n\r\t\v", (f"\\{c}" for c in "abfnrtv"), strict=True)))


def _bare(value: object) -> object:
    """Without the spaces and quotes that come along when a value is pasted."""
    return value.strip().strip("\"'“”‘’").strip() if isinstance(value, str) else value


def bare_token(pasted: str) -> str:
    return str(_bare(pasted)).removeprefix("Bot ")


def _token(value: object) -> object:
    return bare_token(value) if isinstance(value, str) else value


def _feed_url(value: str) -> str:
    """A whole address may be pasted: its day is dropped."""
    # The end of https://example.org/v2/2026-03-10.json, or of .../YYYY-MM-DD.json
    url = re.sub(r"/(\d{4}-\d\d-\d\d|YYYY-MM-DD)\.json$", "", value).rstrip("/")
    if not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", url):  # https://example.org/v2
        raise ValueError("give an address that starts with https:// or http://, and has no ? part")
    return url


def _expanded(path: Path) -> Path:
    """With ~ and variables filled in, as a shell would. A folder is never named after one."""
    text = os.path.expandvars(path)
    if unset := re.search(r"\$\{?(\w+)", text):  # $DATA or ${DATA}
        raise ValueError(f"the variable {unset[1]} is not set")
    try:
        return Path(text).expanduser()
    except RuntimeError:
        raise ValueError(f"{Path(text).parts[0]} is no user's home folder") from None


_Bare = BeforeValidator(_bare)


def data_folder() -> Path:
    return platformdirs.user_data_path("winnow", appauthor=False)


def env_files() -> list[Path]:
    """The `.env` files that exist. A later file overrides an earlier one."""
    found = []
    for folder in (platformdirs.user_config_path("winnow", appauthor=False), Path()):
        with contextlib.suppress(OSError):  # As under sudo, in another user's private folder.
            if (folder / ".env").is_file():
                found.append(folder.absolute() / ".env")
    return found


class Settings(BaseSettings):
    """`.env.example` explains each one."""

    model_config = SettingsConfigDict(env_ignore_empty=True, extra="ignore")

    discord_token: Annotated[SecretStr, BeforeValidator(_token)] = SecretStr("")
    database_path: Annotated[Path, _Bare, AfterValidator(_expanded)] = Field(
        default_factory=lambda: data_folder() / "winnow.sqlite3"
    )
    message_content_intent: Annotated[bool | None, _Bare] = None  # As the application has it.
    answer_feed: Annotated[bool, _Bare] = False
    answer_feed_url: Annotated[str, _Bare, AfterValidator(_feed_url)] = (
        "https://www.nytimes.com/svc/wordle/v2"
    )
    round_idle_hours: Annotated[float, _Bare, Field(gt=0, le=168)] = 24
    board_idle_hours: Annotated[float, _Bare, Field(gt=0, le=168)] = 6
    shard_count: Annotated[PositiveInt | None, _Bare] = None
    log_level: Annotated[
        Literal["DEBUG", "INFO", "WARNING", "ERROR"],
        BeforeValidator(lambda level: str(_bare(level)).upper()),
    ] = "INFO"


def read_env_file(path: Path) -> dict[str, Any]:
    """A file's values, by their names in lower case."""
    try:
        decoded = decode(path.read_bytes())
        values = DotEnvSettingsSource(Settings, path, decoded.encoding)()
    except OSError as error:
        raise HostError(f"{path} cannot be read: {error.strerror}.") from error
    except PasteError as error:
        raise HostError(f"{path} cannot be read as text. Save it as UTF-8.") from error
    values = {name: value for name, value in values.items() if _bare(value)}
    for name, value in values.items():  # A misread path would open a new, empty database.
        if name in Settings.model_fields and not (decoded.is_certain or value.isascii()):
            raise HostError(f"{name.upper()} in {path} may be misread. Save the file as UTF-8.")
    if database := values.get("database_path"):  # Relative to the file, not to the shell.
        typed = str(_bare(database)).translate(_UNESCAPED)
        try:
            values["database_path"] = path.parent / _expanded(Path(typed))
        except ValueError as error:
            raise HostError(f"A setting is wrong. DATABASE_PATH in {path}: {error}.") from None
    return values


def write_env_file(values: Mapping[str, str]) -> Path:
    """Set them in the `.env` that counts, or in a new one here, which only its owner may read.

    Its other lines stay as they are.
    """
    path = (env_files() or [Path(".env")])[-1].resolve()
    try:
        path.touch(mode=0o600)
        encoding = decode(data).encoding if (data := path.read_bytes()) else "utf-8"
        path.chmod(0o600)
        for name, value in values.items():
            dotenv.set_key(path, name, value, quote_mode="never", encoding=encoding)
    except OSError as error:
        raise HostError(f"{path} cannot be written: {error.strerror}.") from error
    return path


def load_settings() -> Settings:
    sources = [*map(read_env_file, env_files()), EnvSettingsSource(Settings)()]
    try:
        return Settings(**ChainMap(*reversed(sources)))
    except ValidationError as error:
        faults = (
            f"{str(fault['loc'][0]).upper()}: {fault['msg'].removeprefix('Value error, ')}."
            for fault in error.errors()
        )
        raise HostError(f"A setting is wrong. {' '.join(faults)}") from None
