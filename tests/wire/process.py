"""The installed `racetrack` command, as a process of its own that can reach only the stand-in."""

import asyncio
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

from tests.wire.standin import until

RACETRACK = Path(sys.executable).with_name("racetrack")
SITE = Path(__file__).with_name("site")


class Bot:
    def __init__(self, discord, folder, *, database=None, plant=""):
        """`plant` is Python to run in the bot first, so that it has a fault for a check to find."""
        self.discord, self.folder, self.process = discord, Path(folder), None
        self.database = database or self.folder / "races.db"
        self._log = self.folder / "bot.log"
        self._online = Path(f"{self.database}-online")
        self.environment = {  # built from nothing, so it has no real token and no proxy
            "PYTHONPATH": str(SITE),
            "WIRE_PORT": str(discord.port),
            "WIRE_CLOCK": discord.clock.file.name,
            "WIRE_PLANT": plant,
            "DISCORD_TOKEN": discord.token,
            "RACETRACK_DATABASE": str(self.database),
        }

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        if self.process:
            await self.stop(signal.SIGKILL)

    @property
    def log(self):
        """All that it has printed, in every life."""
        return self._log.read_text()

    @property
    def alive(self):
        return self.process is not None and self.process.returncode is None

    @property
    def online(self):
        return self.alive and self._online.exists()

    async def launch(self):
        self._online.unlink(missing_ok=True)
        with self._log.open("ab") as log:
            self.process = await self._spawn(RACETRACK, "run", output=log)

    async def start(self):
        """Launch it and wait until it is online, skipping discord.py's pauses on the way."""
        gateway, logins = self.discord.gateway, self.discord.gateway.logins
        await self.launch()
        await until(lambda: gateway.logins > logins or not self.alive, "a login")
        await self.wait_until_online()

    async def wait_until_online(self):
        for _ in range(1000):
            if self.online or not self.alive:
                break
            await self.discord.gateway.sound()
            await self.discord.skip(1)
            await asyncio.sleep(0.02)
        assert self.online, self.log

    def kill(self, number=signal.SIGKILL):
        if self.alive:
            with suppress(ProcessLookupError):
                os.kill(self.process.pid, number)

    async def stop(self, number=signal.SIGTERM):
        """Signal it alone, not its workers, and return its exit status."""
        self.kill(number)
        return await asyncio.wait_for(self.process.wait(), 60)

    def family(self):
        """The ids of the running processes of its latest life: itself and its workers."""
        found = []
        for stat in Path("/proc").glob("[0-9]*/stat"):
            with suppress(OSError):
                state, _, _, session, *_ = stat.read_text().rpartition(")")[2].split()
                if int(session) == self.process.pid and state != "Z":
                    found.append(int(stat.parent.name))
        return found

    async def run(self, *arguments, program=RACETRACK, **environment):
        """Run another command beside it, to the end: (exit status, output)."""
        output = asyncio.subprocess.PIPE
        process = await self._spawn(program, *arguments, output=output, **environment)
        try:
            printed, _ = await asyncio.wait_for(process.communicate(), 60)
        finally:
            if process.returncode is None:
                process.kill()
        return process.returncode, printed.decode()

    async def _spawn(self, *command, output, **environment):
        return await asyncio.create_subprocess_exec(
            *command,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=output,
            stderr=asyncio.subprocess.STDOUT,
            cwd=self.folder,
            env=self.environment | environment,
            start_new_session=True,
        )
