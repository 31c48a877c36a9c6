"""Settings, from the environment or a `.env` file in the working folder."""

from pathlib import Path

from platformdirs import user_data_path
from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="CMO_", extra="ignore", env_ignore_empty=True, validate_by_name=True
    )

    token: SecretStr | None = Field(None, validation_alias="DISCORD_TOKEN")
    database: Path = Field(
        default_factory=lambda: user_data_path("cripple-mr-onion", appauthor=False) / "cmo.db"
    )
    clocks: bool = True
    """Off, no turn ever times out and the next round waits for everyone to be ready."""
    pause_seconds: float = Field(20, ge=0)
    computer_seconds: float = Field(1.2, ge=0)
    workers: int = Field(1, ge=0, le=32)
    """Processes for computer players and hints. With 0 they think in a thread."""
    requests_per_second: int = Field(40, ge=0)
    presses_per_second: int = Field(5, ge=0)
    tables_per_server: int = Field(25, ge=1)
    tables_per_member: int = Field(5, ge=1)
