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
        self.killed = False  # whether this life was ended on purpose
        self.log = ""  # all that it has printed, in every life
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
    def alive(self):
        return self.process is not None and self.process.returncode is None

    @property
    def online(self):
        return self.alive and self._online.exists()

    async def launch(self):
        self._online.unlink(missing_ok=True)
        self.killed = False
        self.process = await self._spawn(RACETRACK, "run")
        self._reader = asyncio.create_task(self._read(self.process.stdout))

    async def _read(self, output):
        while printed := await output.read(2**16):
            self.log += printed.decode(errors="replace")

    async def start(self):
        """Launch it and wait until it is online, skipping discord.py's pauses on the way."""
        answers = self.discord.front.answers
        before = answers.total()
        await self.launch()
        await until(lambda: answers.total() > before or not self.alive, "a first request")
        await self.wait_until_online()

    async def wait_until_online(self):
        for _ in range(1000):
            if self.online or not self.alive:
                break
            await self.discord.gateway.sound()
            await self.discord.skip(1)
            # Until it is connected nothing paces the skipping, which could time its requests out.
            await asyncio.sleep(0.02 if self.discord.gateway.links else 0.1)
        assert self.online or self.killed, self.log

    def kill(self, number=signal.SIGKILL):
        if self.alive:
            self.killed |= number == signal.SIGKILL
            with suppress(ProcessLookupError):
                os.kill(self.process.pid, number)

    async def stop(self, number=signal.SIGTERM):
        """Signal it alone, not its workers, and return its exit status."""
        self.kill(number)
        await asyncio.wait_for(asyncio.shield(self._reader), 60)  # its workers hold the pipe too
        return await self.process.wait()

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
        process = await self._spawn(program, *arguments, **environment)
        try:
            printed, _ = await asyncio.wait_for(process.communicate(), 60)
        finally:
            if process.returncode is None:
                process.kill()
        return process.returncode, printed.decode()

    async def _spawn(self, *command, **environment):
        return await asyncio.create_subprocess_exec(
            *command,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            cwd=self.folder,
            env=self.environment | environment,
            start_new_session=True,
        )
