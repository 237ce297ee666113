"""What the host sets, in the environment or in `.env`."""

from pathlib import Path

from platformdirs import user_data_path
from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.host import SetupError

HOW_TO_GET_A_TOKEN = (
    "Open https://discord.com/developers/applications, make or choose an application, press Bot, "
    "then Reset Token, and put DISCORD_TOKEN=<the token> in .env or the environment. "
    "To play without one, try: racetrack demo"
)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr = SecretStr("")
    racetrack_database: Path = Field(
        default_factory=lambda: user_data_path("racetrack", appauthor=False) / "racetrack.db"
    )

    @property
    def database(self) -> Path:
        """By its one real name, so that every process finds the same lock beside it."""
        return self.racetrack_database.expanduser().resolve()

    def token(self) -> str:
        token = self.discord_token.get_secret_value().strip()
        if not token:
            raise SetupError(f"DISCORD_TOKEN is not set. {HOW_TO_GET_A_TOKEN}")
        if not all("!" <= character <= "~" for character in token):
            raise SetupError(
                f"DISCORD_TOKEN has a space or a character that no token has. {HOW_TO_GET_A_TOKEN}"
            )
        return token


def load() -> Settings:
    try:
        return Settings()
    except UnicodeDecodeError:
        raise SetupError(".env is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise SetupError(f".env cannot be read: {error.strerror}.") from None
