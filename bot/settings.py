"""Settings, from the environment or a `.env` file in the working folder."""

import os
import re
from contextlib import suppress
from difflib import get_close_matches
from ipaddress import ip_address
from pathlib import Path
from typing import Any, Literal
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.envfile import BadSetting, read_env_file
from data.backups import USUALLY_KEPT

ENV_FILE = Path(".env")
PREFIX = "CMO_"
TOKEN = "DISCORD_TOKEN"
_WRAPPING = "\"'“”‘’<> \t\r\n\xa0"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX, extra="ignore", env_ignore_empty=True, allow_inf_nan=False
    )

    token: SecretStr | None = Field(None, validation_alias=TOKEN)
    database: Path = Field(
        default_factory=lambda: user_data_path("cripple-mr-onion", appauthor=False) / "cmo.db"
    )
    backups_kept: int = Field(USUALLY_KEPT, ge=0, le=3650)
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    clocks: bool = True
    """Off, no turn ever times out and the next round waits for everyone to be ready."""
    pause_seconds: float = Field(20, ge=0, le=3600)
    computer_seconds: float = Field(1.2, ge=0, le=60)
    workers: int = Field(1, ge=0, le=32)
    """Processes for the card game's computers, and as many for the board games'. With 0 they are threads."""
    requests_per_second: int = Field(40, ge=0)
    dms_per_minute: int = Field(20, ge=0)
    """How many people's DMs are opened for the first time. Discord limits it, and publishes no figure."""
    presses_per_second: int = Field(5, ge=0)
    tables_per_server: int = Field(25, ge=1)
    tables_per_member: int = Field(5, ge=1)
    private_games: int = Field(500, ge=0)
    """Played in the last fifteen minutes."""
    discord_api: str | None = None
    """A stand-in for Discord on this machine, for tests and benchmarks."""

    @field_validator("*", mode="before")
    @classmethod
    def _unwrapped(cls, value: object) -> object:
        """Docker's --env-file and Windows' `set` leave the quotes on, and word processors curl them."""
        return value.strip(_WRAPPING) if isinstance(value, str) else value

    @field_validator("log_level", mode="before")
    @classmethod
    def _in_either_case(cls, level: str) -> str:
        return level.lower()

    @field_validator("token")
    @classmethod
    def _bare_token(cls, token: SecretStr | None) -> SecretStr | None:
        bare = re.sub(r"(?i)^bot\s+", "", token.get_secret_value() if token else "")
        if not re.fullmatch(r"[A-Za-z0-9._-]*", bare):
            raise ValueError("it holds a space or another character that no token has. Copy it again")
        return SecretStr(bare) if bare else None

    @field_validator("database")
    @classmethod
    def _whole_path(cls, path: Path) -> Path:
        whole = os.path.expanduser(os.path.expandvars(path))
        if whole.startswith("~"):
            raise ValueError("it begins with ~, but there is no such home folder")
        try:
            os.fsencode(whole)
        except UnicodeEncodeError:
            # This locale cannot spell it. The file has the name that it would have in a UTF-8 one.
            whole = os.fsdecode(whole.encode(errors="surrogateescape"))
        return Path(os.path.abspath(whole))

    @field_validator("discord_api")
    @classmethod
    def _on_this_machine(cls, address: str | None) -> str | None:
        """The token is sent there, unencrypted."""
        if address is None:
            return None
        with suppress(ValueError):
            parts = urlsplit(address)
            host = ip_address(parts.hostname or "")
            if parts.scheme == "http" and host.is_loopback and parts.port:
                return f"http://{f'[{host}]' if host.version == 6 else host}:{parts.port}"
        raise ValueError("it must be a loopback address with a port, such as http://127.0.0.1:8080")


def variable_for(field: str) -> str:
    return TOKEN if field in ("token", TOKEN) else PREFIX + field.upper()


def read_settings(env_file: Path = ENV_FILE) -> Settings:
    """The environment outranks the file. Raises `BadSetting`."""
    fields = {variable_for(field): TOKEN if field == "token" else field for field in Settings.model_fields}
    from_file: dict[str, Any] = {}
    for name, value in read_env_file(env_file).items():
        if name in fields:
            if not os.environ.get(name):
                from_file[fields[name]] = value
        elif name.startswith(PREFIX):
            nearest = get_close_matches(name, fields, n=1, cutoff=0)[0]
            raise BadSetting(f"{name} in {env_file} is not a setting. Did you mean {nearest}?")
    try:
        return Settings(**from_file)
    except ValidationError as errors:
        error = errors.errors()[0]
        name = variable_for(str(error["loc"][0]))
        place = "the environment" if os.environ.get(name) else env_file
        reason = error["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        raise BadSetting(f"{name} in {place} is wrong: {reason}.") from None
