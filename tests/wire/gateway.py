"""The stand-in's gateway: shards, heartbeats and resuming."""

import asyncio
import json
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from tests.wire.model import BOT, ME, server_json

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 9, 10, 11
BACKLOG = 2000  # events kept for a resume


@dataclass(eq=False)
class Link:
    transport: asyncio.Transport
    outbox: asyncio.Queue = field(default_factory=asyncio.Queue)
    beat: asyncio.Event = field(default_factory=asyncio.Event)

    def send(self, op, data=None):
        self.outbox.put_nowait(json.dumps({"op": op, "d": data}))


@dataclass
class Session:
    id: str
    link: Link | None
    sequence: int = 0
    backlog: deque = field(default_factory=lambda: deque(maxlen=BACKLOG))

    def dispatch(self, event, data):
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.backlog.append((self.sequence, frame))
        if self.link:
            self.link.outbox.put_nowait(frame)


class Gateway:
    def __init__(self, discord, shards):
        self.discord, self.shards = discord, shards
        self.sessions = {}  # by shard
        self.room = shards  # how many connections it will take
        self.logins = self.resumes = 0
        self.close_codes = []

    @property
    def links(self):
        return [session.link for session in self.sessions.values() if session.link]

    def shard_of(self, server):
        return (server >> 22) % self.shards

    def dispatch(self, server, event, data):
        if server and (session := self.sessions.get(self.shard_of(server))):
            session.dispatch(event, data | {"guild_id": str(server)})

    def drop(self, *, resumable=True):
        """Cut every connection. Events meanwhile are replayed only if it can be resumed."""
        for session in self.sessions.values():
            if session.link:
                session.link.transport.abort()
                session.link = None
        if not resumable:
            self.sessions.clear()

    async def sound(self):
        """Wake the bot's event loop, and wait until it has read all that was sent before."""
        for link in self.links:
            link.beat.clear()
            link.send(HEARTBEAT)
            with suppress(TimeoutError):
                await asyncio.wait_for(link.beat.wait(), 2)

    async def serve(self, request):
        if len(self.links) >= self.room:
            return web.Response(status=503)
        socket, link = web.WebSocketResponse(compress=False), Link(request.transport)
        await socket.prepare(request)
        writer = asyncio.create_task(_write(socket, link))
        link.send(HELLO, {"heartbeat_interval": 41250})
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    self._hear(link, **json.loads(frame.data))
        finally:
            writer.cancel()
            link.beat.set()
            self.close_codes.append(socket.close_code)
            for session in self.sessions.values():
                if session.link is link:
                    session.link = None
        return socket

    def _hear(self, link, op, d):
        if op == HEARTBEAT:
            link.beat.set()
            link.send(ACK)
        elif op == IDENTIFY:
            self._identify(link, d)
        elif op == RESUME:
            self._resume(link, d)

    def _identify(self, link, data):
        self.logins += 1
        shard = data["shard"][0]
        self.sessions[shard] = session = Session(f"session-{self.logins}", link)
        servers = [server for server in self.discord.servers if self.shard_of(server) == shard]
        ready = {
            "user": ME.json(),
            "guilds": [{"id": str(server), "unavailable": True} for server in servers],
            "session_id": session.id,
            "resume_gateway_url": self.discord.gateway_url,
            "shard": data["shard"],
            "application": {"id": str(BOT), "flags": 0},
        }
        session.dispatch("READY", ready)
        for server in servers:
            session.dispatch("GUILD_CREATE", server_json(server, self.discord.servers[server]))

    def _resume(self, link, data):
        session = next((s for s in self.sessions.values() if s.id == data["session_id"]), None)
        if session is None or session.sequence - (data["seq"] or 0) > BACKLOG:
            link.send(INVALID_SESSION, False)
            return
        self.resumes += 1
        session.link = link
        for sequence, frame in session.backlog:
            if sequence > (data["seq"] or 0):
                link.outbox.put_nowait(frame)
        session.dispatch("RESUMED", {})


async def _write(socket, link):
    with suppress(ConnectionError):
        while not socket.closed:
            await socket.send_str(await link.outbox.get())
