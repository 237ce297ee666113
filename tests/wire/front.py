"""What every HTTP request goes through: the token, rate limits, and injected faults."""

import json
import math
import re
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from aiohttp import web

from tests.wire.api import ROUTES
from tests.wire.model import Refused

GLOBAL = ("global", 50, 1)
RESET = "reset"
_ENDINGS = {".png": b"IEND\xaeB`\x82", ".gif": b";"}
_PART_NAME = re.compile(rb'name="([^"]*)"(?:; filename="([^"]*)")?')


@dataclass
class Call:
    method: str
    path: str  # with its placeholders
    at: dict  # their values
    query: dict
    body: object
    files: dict  # form field: (file name, size)
    arrived: float


class Fault(NamedTuple):
    """Answer with a status or with RESET, before or after the request has taken effect."""

    answer: int | str
    after: bool = False
    then: Callable | None = None  # runs at that very moment, to kill the bot or fill its disk


def request(method, path, table, saying=""):
    """For `Front.once`: a call in a table's channel, with `saying` in its body or its files."""

    def wanted(call):
        here = int(call.at.get("channel_id", table.channel.id)) == table.channel.id
        return (call.method, call.path) == (method, path) and here and saying in str(call)

    return wanted


class Front:
    def __init__(self, discord):
        self.discord = discord
        self.meddle = lambda call: None  # gives a call's Fault, if it is to have one
        self.calls = None  # a list, to have every call kept
        self.answers = Counter()  # by (method, path, status, Discord's code)
        self.complaints = []  # what the bot sent that it never should
        self.uplink = math.inf  # bytes a second. An upload counts as arriving that much later.
        self._windows = {}

    def routes(self):
        served = [web.route(method, f"/api/v10{path}", self._serve) for method, path in ROUTES]
        return [*served, web.route("*", "/{anything:.*}", self._unknown)]

    def once(self, wanted, fault):
        """Give the fault to the next call that is `wanted`. The list returned then holds it."""
        caught, before = [], self.meddle

        def meddle(call):
            if caught or not wanted(call):
                return before(call)
            caught.append(call)
            return fault

        self.meddle = meddle
        return caught

    async def _unknown(self, request):
        self.complaints.append(f"no such route: {request.method} {request.path}")
        return _response(404, {"code": 0, "message": "404: Not Found"}, {})

    async def _serve(self, request):
        try:
            body, files = self._parse(request, await request.read())
        except ConnectionError:  # the bot died in mid-request
            return web.Response(status=400)
        path = request.match_info.route.resource.canonical.removeprefix("/api/v10")
        at, query = dict(request.match_info), dict(request.query)
        uploading = sum(size for _, size in files.values()) / self.uplink
        call = Call(request.method, path, at, query, body, files, time.monotonic() + uploading)
        if self.calls is not None:
            self.calls.append(call)
        fault, headers = self.meddle(call), {}
        if not fault or fault.after:
            status, answer = self._answer(call, request.headers.get("Authorization"), headers)
        if fault:
            if fault.then:
                fault.then()
            if fault.answer == RESET:
                if request.transport:
                    request.transport.abort()
                return web.Response()
            status, headers = fault.answer, {}
            answer = {"code": 0, "message": "Injected", "retry_after": 0.3, "global": False}
        code = answer["code"] if status >= 400 else 0
        self.answers[call.method, path, status, code] += 1
        if code in (50006, 50035):
            self.complaints.append(f"{call.method} {path}: {answer['message']}")
        return _response(status, answer, headers)

    def _answer(self, call, authorization, headers):
        handler, limit = ROUTES[call.method, call.path]
        try:
            if not call.path.startswith(("/interactions", "/webhooks")):
                if authorization != f"Bot {self.discord.token}":
                    raise Refused(401, 0, "401: Unauthorized")
                self._spend(GLOBAL, None, {})
            if limit:
                self._spend(limit, call.at["channel_id"], headers)
            answer = handler(self.discord, call)
        except Refused as refusal:
            if refusal.status == 429:
                headers["Retry-After"] = str(int(refusal.body["retry_after"]) + 1)
                headers["X-RateLimit-Scope"] = "global" if refusal.body.get("global") else "user"
            return refusal.status, refusal.body
        return (204 if answer is None else 200), answer

    def _spend(self, limit, channel, headers):
        (bucket, size, seconds), now = limit, self.discord.clock.now()
        ends, left = self._windows.get((bucket, channel), (0, 0))
        if ends <= now:
            ends, left = now + seconds, size
        self._windows[bucket, channel] = ends, max(0, left - 1)
        headers |= {
            "X-RateLimit-Bucket": bucket,
            "X-RateLimit-Limit": str(size),
            "X-RateLimit-Remaining": str(max(0, left - 1)),
            "X-RateLimit-Reset": f"{ends:.3f}",
            "X-RateLimit-Reset-After": f"{ends - now + 0.001:.3f}",
        }
        if not left:
            more = {"retry_after": ends - now, "global": limit is GLOBAL}
            raise Refused(429, 0, "You are being rate limited.", **more)

    def _parse(self, request, raw):
        """Split by hand, as aiohttp's multipart reader would cost more than all the rest."""
        if request.content_type != "multipart/form-data":
            return json.loads(raw) if raw else None, {}
        boundary = request.headers["Content-Type"].partition("boundary=")[2].strip('"')
        body, files = None, {}
        for part in raw.split(f"--{boundary}".encode())[1:-1]:
            head, _, content = part[:-2].partition(b"\r\n\r\n")
            field, filename = (name.decode() for name in _PART_NAME.search(head).groups(b""))
            if field == "payload_json":
                body = json.loads(content)
                continue
            files[field] = filename, len(content)
            if not content or not content.endswith(_ENDINGS.get(filename[-4:], b"")):
                self.complaints.append(f"{filename} arrived cut short, at {len(content)} bytes")
        return body, files


def _response(status, answer, headers):
    headers["Via"] = "1.1 google"  # discord.py takes a 429 without it for a ban
    if answer is None:
        return web.Response(status=status, headers=headers)
    headers["Content-Type"] = "application/json"
    return web.Response(status=status, body=json.dumps(answer).encode(), headers=headers)
