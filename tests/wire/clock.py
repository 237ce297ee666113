"""The time that the stand-in and the bot share: real time, plus whatever has been skipped."""

import mmap
import tempfile
import time


class Clock:
    def __init__(self):
        self.file = tempfile.NamedTemporaryFile(prefix="wire-clock-")  # noqa: SIM115
        self.file.truncate(8)
        self._skipped = memoryview(mmap.mmap(self.file.fileno(), 8)).cast("d")

    @property
    def skipped(self):
        return self._skipped[0]

    def now(self):
        return time.time() + self._skipped[0]

    def jump(self, seconds):
        self._skipped[0] += seconds
