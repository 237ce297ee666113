"""Discord resets a token that logs in 1,000 times in a day, so a crash loop has to slow down."""

import os
from pathlib import Path

SUFFIX = "-logins"
FREE = 20  # logins in quick succession that never wait
INTERVAL = 120  # seconds between the rest: 720 a day


class Logins:
    """Each login runs up `INTERVAL` of debt, which time pays off.

    The file's date is when it will be paid. A date cannot be half written, and needs no disk space.
    """

    def __init__(self, database: Path) -> None:
        self._file = Path(f"{database}{SUFFIX}")

    def wait(self, now: float) -> float:
        """Seconds until the next login may be made."""
        return max(0, self._debt(now) - (FREE - 1) * INTERVAL)

    def count(self, now: float) -> None:
        paid = now + self._debt(now) + INTERVAL
        self._file.touch()
        os.utime(self._file, (paid, paid))

    def _debt(self, now: float) -> float:
        debt = self._file.stat().st_mtime - now if self._file.exists() else 0
        return min(max(0, debt), 2 * FREE * INTERVAL)  # bounded, in case the clock is set back
