import signal
from typing import NamedTuple

import pytest

from bot.cli.commands import invoke


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    def refused(self, cause):
        """Bad input: status 2, and one line that names the cause."""
        return self.status == 2 and self.err.count("\n") == 1 and cause in self.err


@pytest.fixture
def racetrack(tmp_path, monkeypatch, capsys):
    """Runs a command line in an empty folder, with no token and its own database."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setenv("RACETRACK_DATABASE", str(tmp_path / "races.db"))
    handler = signal.getsignal(signal.SIGTERM)
    yield lambda *words: Outcome(invoke([str(word) for word in words]), *capsys.readouterr())
    signal.signal(signal.SIGTERM, handler)
