"""Settings, from the environment or from `.env` in the working folder."""

from pathlib import Path
from typing import Annotated, Any, Literal

from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.command_sets import CommandSet
from bot.errors import StartupError

SETTINGS_FILE = ".env"
NO_TOKEN = "DISCORD_TOKEN is not set. To put Navcomp on Discord, run: python3 run.py setup"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="NAVCOMP_",
        env_file=SETTINGS_FILE,
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
    )

    token: SecretStr = Field(default=SecretStr(""), validation_alias="DISCORD_TOKEN")
    games: Annotated[CommandSet, BeforeValidator(lambda name: name.strip().lower())] = "all"
    database: Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())] = Field(
        default_factory=lambda: user_data_path("navcomp", appauthor=False) / "navcomp.db"
    )
    backups: int = Field(default=7, ge=0)
    rate_limits: bool = True
    warm_worker: bool = True
    log_level: Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)] = "INFO"

    @property
    def bare_token(self) -> str:
        return self.token.get_secret_value().strip().removeprefix("Bot ")


def load_settings(**instead: Any) -> Settings:
    """Read the settings, but for those given `instead`. Raises `StartupError`, naming the setting that is wrong."""
    try:
        return Settings(**instead)
    except ValidationError as error:
        first = error.errors()[0]
        raise StartupError(
            f"NAVCOMP_{str(first['loc'][0]).upper()} is wrong: {first['msg']}. See .env.example."
        ) from None
    except (UnicodeDecodeError, OSError):
        raise StartupError("The file .env can't be read. Save it as UTF-8 text.") from None
