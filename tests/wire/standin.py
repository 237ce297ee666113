"""A stand-in for Discord on 127.0.0.1, and what its members can do.

async with Discord() as discord, Bot(discord, folder) as bot:
    channel, ann = discord.channel(discord.server()), discord.user("Ann")
    await bot.start()
    asked = discord.command(ann, channel, "race new", preset="Casual")
    await asked.answered.wait()
"""

import asyncio
import itertools
import time
from collections import Counter

from aiohttp import web
from cachetools import TTLCache

from tests.wire.api import NONCE_SECONDS, OLD, TOKEN_SECONDS
from tests.wire.clock import Clock
from tests.wire.front import Front
from tests.wire.gateway import Gateway
from tests.wire.model import (
    BOT,
    EPHEMERAL,
    LOADING,
    TEXT,
    THREAD,
    Channel,
    Interaction,
    Message,
    Refused,
    User,
)

EPOCH = 1_420_070_400
COMMAND, PRESS, AUTOCOMPLETE, FORM = 2, 3, 4, 5
TEXT_INPUT = 4
STEP = 10  # seconds skipped at once: too few for discord.py to think the gateway dead


async def until(condition, what="", seconds=60):
    """Wait for a condition's first true value. The limit is generous, for a loaded machine."""
    give_up = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > give_up:
            raise TimeoutError(f"waited {seconds} s for {what or condition}")
        await asyncio.sleep(0.02)
    return value


class Discord:
    token = "wire.stand-in.not-a-real-token"

    def __init__(self, shards=1):
        self.clock = Clock()
        self.gateway, self.front = Gateway(self, shards), Front(self)
        self.servers, self.channels, self.users = {}, {}, {}
        self.commands = []  # as last synced
        self.interactions = TTLCache(10**6, TOKEN_SECONDS, self.clock.now)  # by token
        self.nonces = TTLCache(10**6, NONCE_SECONDS, self.clock.now)
        self.old_edits = {}
        self.most_threads, self.blocked_words = 1000, []  # active in a server; AutoMod's
        self.notified = Counter()  # by user id. Only a new message notifies.
        self.watchers = []  # each is called with (message, is it new) on every post and edit
        self._uploads = {}
        self._serial = itertools.count()

    async def __aenter__(self):
        app = web.Application(client_max_size=10 * 2**20)
        files = web.get("/cdn/{id}", self._download)
        app.add_routes([web.get("/gateway", self.gateway.serve), files, *self.front.routes()])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        self.gateway_url = f"ws://127.0.0.1:{self.port}/gateway"
        return self

    async def __aexit__(self, *_):
        self.gateway.drop()
        await self._runner.cleanup()
        self.clock.file.close()

    async def skip(self, seconds):
        """Let time pass at once, for the bot's timers too. The 3 s limit stays in real time."""
        for done in range(0, seconds, STEP):
            self.clock.jump(min(STEP, seconds - done))
            await self.gateway.sound()

    def edit_ration_wait(self, message):
        """The seconds for which the cap on old edits refuses one of this message."""
        now = self.clock.now()
        is_old = now - message.created > OLD
        return max(0, self.old_edits.get(message.channel.id, 0) - now) if is_old else 0

    def snowflake(self):
        return int((self.clock.now() - EPOCH) * 1000) << 22 | next(self._serial) % 2**22

    # Setting the scene. The bot hears of servers and channels when it next logs in.

    def server(self):
        """Servers fall to the shards in turn."""
        server = (len(self.servers) + 1) << 22
        self.servers[server] = []
        return server

    def channel(self, server, parent=None, id=None, **more):
        channel = Channel(
            id or self.snowflake(), server, parent, **{"kind": THREAD if parent else TEXT} | more
        )
        self.channels[channel.id] = channel
        self.servers[server].append(channel)
        if channel.joined:
            event = "THREAD_CREATE" if parent else "CHANNEL_CREATE"
            self.gateway.dispatch(server, event, channel.json())
        return channel

    def user(self, name, *, admin=False, locale="en-US"):
        user = User(self.snowflake(), name, admin, locale)
        return self.users.setdefault(user.id, user)

    def change(self, channel, **changes):
        """Set a channel's `denied` permissions, or whether a thread is `archived` or `locked`."""
        vars(channel).update(changes)
        event = "THREAD_UPDATE" if channel.parent else "CHANNEL_UPDATE"
        self.gateway.dispatch(channel.server, event, channel.json())

    def threads(self, channel):
        return [it for it in self.servers[channel.server] if it.parent is channel]

    # What members do.

    def command(self, user, channel, name, *, typing=None, **values):
        """Run a command, or ask for suggestions for the option being typed.

        An option takes a User for a member, a Channel, and (file name, bytes) for an upload.
        """
        first, *rest = name.split()
        spec = next(command for command in self.commands if command["name"] == first)
        data = inner = {"id": "1", "type": 1, "name": first, "resolved": {}}
        for word in rest:
            spec = next(option for option in spec["options"] if option["name"] == word)
            inner["options"] = [{"name": word, "type": spec["type"]}]
            [inner] = inner["options"]
        types = {option["name"]: option["type"] for option in spec.get("options", ())}
        inner["options"] = [
            {"name": key, "type": types[key], "value": self._resolve(value, data["resolved"])}
            | {"focused": key == typing}
            for key, value in values.items()
        ]
        return self._interact(AUTOCOMPLETE if typing else COMMAND, user, channel, None, data)

    def press(self, user, message, custom_id, *chosen):
        data = {"custom_id": custom_id, "component_type": 3 if chosen else 2, "values": chosen}
        return self._interact(PRESS, user, message.channel, message, data)

    def submit(self, opened, *typed):
        """Fill in the form that an interaction was answered with: text, an upload or None."""
        data = {"custom_id": opened.data["custom_id"], "components": [], "resolved": {}}
        for label, value in zip(opened.fields, typed, strict=True):
            field = {key: label["component"][key] for key in ("type", "custom_id")}
            if field["type"] == TEXT_INPUT:
                field["value"] = value or ""
            else:
                field["values"] = [self._resolve(value, data["resolved"])] if value else []
            data["components"].append({"type": label["type"], "component": field})
        return self._interact(FORM, opened.user, opened.channel, opened.message, data)

    def react(self, user, message, emoji):
        """One that is there already is taken off and put on again, as a person would."""
        message.reactions.add((emoji, user.id))
        message.channel.changed.set()
        event = {
            "user_id": str(user.id),
            "member": user.member(),
            "channel_id": str(message.channel.id),
            "message_id": str(message.id),
            "emoji": {"id": None, "name": emoji},
            "burst": False,
            "type": 0,
        }
        self.gateway.dispatch(message.channel.server, "MESSAGE_REACTION_ADD", event)

    def say(self, user, channel):
        message = Message(self.snowflake(), channel, self.clock.now(), author=user)
        channel.messages[message.id] = message
        self._announce(message, "MESSAGE_CREATE")

    def delete(self, message):
        channel = message.channel
        del channel.messages[message.id]
        channel.changed.set()
        event = {"id": str(message.id), "channel_id": str(channel.id)}
        self.gateway.dispatch(channel.server, "MESSAGE_DELETE", event)

    # What the bot does.

    def post(self, channel, body, files):
        flags = body.get("flags", 0) & (EPHEMERAL | LOADING)
        if not (flags & LOADING or files or body.get("content") or body.get("components")):
            raise Refused(400, 50006, "Cannot send an empty message")
        message = Message(self.snowflake(), channel, self.clock.now(), flags, body.get("nonce"))
        self._fill(message, body, files)
        if not message.private:
            channel.messages[message.id] = message
            self.notified.update(message.mentions)
        return self._announce(message, "MESSAGE_CREATE")

    def edit(self, message, body, files):
        if not message.private and message.id not in message.channel.messages:
            raise Refused(404, 10008, "Unknown Message")
        self._fill(message, body, files)
        message.flags &= ~LOADING
        return self._announce(message, "MESSAGE_UPDATE")

    def _fill(self, message, body, files):
        rows = body.get("components") or []
        ids = [c["custom_id"] for row in rows for c in row["components"] if "custom_id" in c]
        if len(set(ids)) < len(ids) or len(rows) > 5 or len(body.get("content") or "") > 2000:
            raise Refused(400, 50035, f"Invalid Form Body: too long, or ids repeat in {ids}")
        if "content" in body:
            message.content = body["content"] or ""
            if not message.first_said:
                message.first_said, message.first_ids = message.content, ids
        allowed = (body.get("allowed_mentions") or {}).get("users", ())
        message.mentions = {int(user) for user in allowed if f"<@{user}>" in message.content}
        if "components" in body:
            message.components = rows
        if "attachments" in body:
            message.attachments = [
                entry | self._attachment(*files[f"files[{entry['id']}]"])
                for entry in body["attachments"]
            ]

    def _announce(self, message, event):
        if not message.private:
            message.channel.changed.set()
            self.gateway.dispatch(message.channel.server, event, message.json())
        for watcher in self.watchers:
            watcher(message, event == "MESSAGE_CREATE")
        return message

    def _attachment(self, filename, size):
        id = str(self.snowflake())
        url = f"http://127.0.0.1:{self.port}/cdn/{id}"
        return {"id": id, "filename": filename, "size": size, "url": url, "proxy_url": url}

    async def _download(self, request):
        return web.Response(body=self._uploads[request.match_info["id"]])

    def _resolve(self, value, resolved):
        if isinstance(value, User):
            resolved.setdefault("users", {})[str(value.id)] = value.json()
            resolved.setdefault("members", {})[str(value.id)] = value.member()
            return str(value.id)
        if isinstance(value, Channel):
            granted = {"permissions": str(value.permissions.value)}
            resolved.setdefault("channels", {})[str(value.id)] = value.json() | granted
            return str(value.id)
        if isinstance(value, tuple):
            attachment = self._attachment(value[0], len(value[1]))
            self._uploads[attachment["id"]] = value[1]
            resolved.setdefault("attachments", {})[attachment["id"]] = attachment
            return attachment["id"]
        return value

    def _interact(self, kind, user, channel, message, data):
        id = self.snowflake()
        interaction = Interaction(id, f"interaction-token-{id}", user, channel, message)
        self.interactions[interaction.token] = interaction
        event = {
            "id": str(id),
            "type": kind,
            "token": interaction.token,
            "version": 1,
            "application_id": str(BOT),
            "context": 0,
            "locale": user.locale,
            "channel": channel.json(),
            "member": user.member(),
            "app_permissions": str(channel.permissions.value),
            "attachment_size_limit": 10 * 2**20,
            "data": data,
        }
        if message:
            event["message"] = message.json()
        self.gateway.dispatch(channel.server, "INTERACTION_CREATE", event)
        return interaction
