"""Typed settings, from the environment and from `.env`."""

import contextlib
import io
import re
from pathlib import Path
from typing import Annotated, Any, Literal

import platformdirs
from dotenv import dotenv_values
from pydantic import AfterValidator, BeforeValidator, Field, PositiveInt, SecretStr, ValidationError
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from bot.errors import HostError, PasteError
from bot.pastes.text import decode


def _bare(value: object) -> object:
    """Without the spaces and quotes that come along when a value is pasted."""
    return value.strip().strip("\"'“”‘’").strip() if isinstance(value, str) else value


def _token(value: object) -> object:
    return str(_bare(value)).removeprefix("Bot ") if isinstance(value, str) else value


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
    database_path: Annotated[Path, _Bare, AfterValidator(Path.expanduser)] = Field(
        default_factory=lambda: data_folder() / "winnow.sqlite3"
    )
    message_content_intent: Annotated[bool, _Bare] = False
    round_idle_hours: Annotated[float, _Bare, Field(gt=0, le=168)] = 24
    board_idle_hours: Annotated[float, _Bare, Field(gt=0, le=168)] = 6
    shard_count: Annotated[PositiveInt | None, _Bare] = None
    log_level: Annotated[
        Literal["DEBUG", "INFO", "WARNING", "ERROR"],
        BeforeValidator(lambda level: str(_bare(level)).upper()),
    ] = "INFO"


class _Layered(Settings):
    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        """The environment overrides the files' values, which arrive as arguments."""
        return env_settings, init_settings


def read_env_file(path: Path) -> dict[str, str]:
    try:
        text = decode(path.read_bytes()).replace("\u00a0", " ")
    except OSError as error:
        raise HostError(f"{path} cannot be read: {error.strerror}.") from error
    except PasteError as error:
        raise HostError(f"{path} cannot be read as text. Save it as UTF-8.") from error
    # Within quotes dotenv reads escapes, which would turn C:\new into C:, a line end and "ew".
    quoted = re.compile(r"""^[^=\n]*=[ \t]*["'].*""", re.MULTILINE)
    text = quoted.sub(lambda line: line[0].replace("\\", "\\\\"), "\n".join(text.splitlines()))
    values = dotenv_values(stream=io.StringIO(text), interpolate=False)
    return {name.lower(): value for name, value in values.items() if value and _bare(value)}


def load_settings() -> Settings:
    values: dict[str, Any] = {}
    for path in env_files():
        found = read_env_file(path)
        if database := found.get("database_path"):  # Relative to the file, not to the shell.
            found["database_path"] = str(path.parent / Path(str(_bare(database))).expanduser())
        values |= {name: found[name] for name in found.keys() & Settings.model_fields.keys()}
    try:
        return _Layered(**values)
    except ValidationError as error:
        faults = (f"{str(fault['loc'][0]).upper()}: {fault['msg']}." for fault in error.errors())
        raise HostError(f"A setting is wrong. {' '.join(faults)}") from None
