"""The HTTP routes that the bot uses, under the names that Discord's OpenAPI file gives them."""

import time

from tests.wire.model import (
    BOT,
    EPHEMERAL,
    JOINED,
    LOADING,
    ME,
    NEWS,
    NEWS_THREAD,
    PRIVATE_THREAD,
    THREAD,
    VOICE,
    Channel,
    Refused,
    User,
)

ANSWER_SECONDS, NONCE_SECONDS, TOKEN_SECONDS = 3, 120, 900
OLD, OLD_EDITS_EVERY = 3600, 600  # the cap on editing old messages is unpublished, so be harsh
MESSAGE, THINKING, DEFERRED_UPDATE, UPDATE = 4, 5, 6, 7

MESSAGES = "/channels/{channel_id}/messages"
ONE_MESSAGE = MESSAGES + "/{message_id}"
REACTION = ONE_MESSAGE + "/reactions/{emoji_name}"
CALLBACK = "/interactions/{interaction_id}/{interaction_token}/callback"
WEBHOOK = "/webhooks/{webhook_id}/{webhook_token}"
ORIGINAL = WEBHOOK + "/messages/@original"

ROUTES = {}  # (method, path): (handler, (bucket, requests, seconds) for each channel or None)


def route(method, path, limit=None):
    def register(handler):
        ROUTES[method, path] = handler, limit
        return handler

    return register


@route("GET", "/users/@me")
def me(discord, call):
    return ME.json()


@route("GET", "/oauth2/applications/@me")
def application(discord, call):
    blank = dict.fromkeys(("name", "description", "verify_key"), "") | {"icon": None}
    public = {"bot_public": True, "bot_require_code_grant": False}
    return {"id": str(BOT), "owner": User(1, "Owner").json(), **blank, **public}


@route("GET", "/gateway/bot")
def gateway(discord, call):
    limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
    shards = discord.gateway.shards
    return {"url": discord.gateway_url, "shards": shards, "session_start_limit": limit}


@route("PUT", "/applications/{application_id}/commands")
def sync(discord, call):
    discord.commands = call.body
    ids = {"application_id": str(BOT), "version": "1"}
    return [command | ids | {"id": str(discord.snowflake())} for command in call.body]


@route("GET", "/guilds/{guild_id}/members/{user_id}")
def member(discord, call):
    if user := discord.users.get(int(call.at["user_id"])):
        return user.member()
    raise Refused(404, 10007, "Unknown Member")


@route("POST", "/users/@me/channels")
def direct_messages(discord, call):
    user = int(call.body["recipient_id"])
    return discord.channels.setdefault(user, Channel(user, None)).json()


@route("GET", "/channels/{channel_id}")
def get_channel(discord, call):
    return _channel(discord, call).json()


@route("POST", "/channels/{channel_id}/threads", ("threads", 50, 300))
def create_thread(discord, call):
    parent = _channel(discord, call, "create_public_threads")
    if (kind := call.body["type"]) != (NEWS_THREAD if parent.kind == NEWS else THREAD):
        raise Refused(400, 50035, "Invalid Form Body: this channel has no threads of that type")
    _check_may_open_thread(discord, call, parent)
    return discord.channel(parent.server, parent, kind=kind, name=call.body["name"]).json()


@route("POST", ONE_MESSAGE + "/threads", ("threads", 50, 300))
def create_thread_from_message(discord, call):
    message = _message(discord, call, "create_public_threads")
    if message.id in discord.channels:
        raise Refused(400, 160004, "A thread has already been created for this message")
    parent, name = message.channel, call.body["name"]
    _check_may_open_thread(discord, call, parent)
    kind = NEWS_THREAD if parent.kind == NEWS else THREAD
    return discord.channel(parent.server, parent, id=message.id, kind=kind, name=name).json()


def _check_may_open_thread(discord, call, parent):
    if parent.parent or parent.kind == VOICE:
        raise Refused(400, 50024, "Cannot execute action on this channel type")
    if not 0 < len(call.body["name"]) <= 100:
        raise Refused(400, 50035, "Invalid Form Body: name")
    if any(word in call.body["name"] for word in discord.blocked_words):
        raise Refused(400, 200001, "Title was blocked by automatic moderation")
    active = sum(bool(it.parent) and not it.archived for it in discord.servers[parent.server])
    if active >= discord.most_threads:
        raise Refused(400, 160006, "Maximum number of active threads reached")


@route("PATCH", "/channels/{channel_id}")
def change_thread(discord, call):
    """Whoever opened a thread may archive it, but locking takes Manage Threads."""
    thread = _channel(discord, call, *["manage_threads"] * ("locked" in call.body))
    if thread.parent is None or thread.locked:
        raise Refused(403, 50013, "Missing Permissions")
    if thread.archived and call.body.get("archived") is not False:
        raise Refused(400, 50083, "Thread is archived")
    discord.change(thread, **call.body)
    return thread.json()


@route("GET", "/channels/{channel_id}/thread-members/{user_id}")
def thread_member(discord, call):
    thread = _channel(discord, call)
    return {"id": str(thread.id), "user_id": str(BOT), "join_timestamp": JOINED, "flags": 0}


@route("GET", MESSAGES, ("history", 5, 5))
def history(discord, call):
    channel = _channel(discord, call)
    if channel.kind == VOICE and not channel.permissions.connect:
        raise Refused(403, 50001, "Missing Access")
    found = list(channel.messages.values()) if channel.permissions.read_message_history else []
    found = [message for message in found if message.id < int(call.query.get("before", 2**63))]
    limit = int(call.query.get("limit", 50))
    if around := int(call.query.get("around", 0)):
        first = max(0, sum(message.id < around for message in found) - limit // 2)
        found = found[first : first + limit]
    return [message.json() for message in found[::-1][:limit]]


@route("GET", ONE_MESSAGE)
def get_message(discord, call):
    channel = _channel(discord, call, "read_message_history")
    if (message := channel.messages.get(int(call.at["message_id"]))) is None:
        raise Refused(404, 10008, "Unknown Message")
    return message.json()


@route("POST", MESSAGES, ("send", 5, 5))
def send(discord, call):
    in_thread = getattr(discord.channels.get(int(call.at["channel_id"])), "parent", None)
    needs = ["send_messages_in_threads" if in_thread else "send_messages"]
    channel = _channel(discord, call, *needs, *["attach_files"] * bool(call.files))
    if channel.locked:
        raise Refused(403, 160005, "Thread is locked")
    nonce = call.body.get("nonce")
    if len(str(nonce)) > 25:
        raise Refused(400, 50035, "Invalid Form Body: nonce")
    earlier = discord.nonces.get(nonce) if call.body.get("enforce_nonce") else None
    if earlier and earlier.id not in earlier.channel.messages:
        raise Refused(404, 10008, "Unknown Message")
    if earlier:
        return earlier.json()
    if channel.archived:
        discord.change(channel, archived=False)
    message = discord.post(channel, call.body, call.files)
    if nonce:
        discord.nonces[nonce] = message
    return message.json()


@route("PATCH", ONE_MESSAGE, ("edit", 5, 5))
def edit(discord, call):
    message, now = (
        _message(discord, call, *["attach_files"] * bool(call.files)),
        discord.clock.now(),
    )
    if wait := discord.edit_ration_wait(message):
        raise Refused(429, 30046, "Too many edits to old messages", retry_after=wait)
    if now - message.created > OLD:
        discord.old_edits[message.channel.id] = now + OLD_EDITS_EVERY
    return discord.edit(message, call.body, call.files).json()


@route("DELETE", ONE_MESSAGE, ("delete", 5, 1))
def delete(discord, call):
    discord.delete(_message(discord, call))


@route("PUT", REACTION + "/@me", ("react", 1, 0.25))
def react(discord, call):
    message = _message(discord, call, "add_reactions", "read_message_history")
    discord.react(ME, message, call.at["emoji_name"])


@route("DELETE", REACTION + "/{user_id}", ("react", 1, 0.25))
def unreact(discord, call):
    message = _message(discord, call, "manage_messages")
    message.reactions.discard((call.at["emoji_name"], int(call.at["user_id"])))
    message.channel.changed.set()


@route("POST", CALLBACK)
def callback(discord, call):
    interaction = discord.interactions.get(call.at["interaction_token"])
    if interaction and interaction.answered_at:
        raise Refused(400, 40060, "Interaction has already been acknowledged.")
    if interaction is None or call.arrived - interaction.sent_at > ANSWER_SECONDS:
        if interaction:
            interaction.late = True
        raise Refused(404, 10062, "Unknown interaction")
    kind, data = call.body["type"], call.body.get("data") or {}
    if kind in (UPDATE, DEFERRED_UPDATE):
        if interaction.message is None:
            raise Refused(400, 50035, "Invalid Form Body: there is no message to update")
        interaction.original = interaction.message
        if kind == UPDATE:
            interaction.note(discord.edit(interaction.message, data, call.files))
    elif kind == MESSAGE:
        interaction.original = discord.post(interaction.channel, data, call.files)
        interaction.note(interaction.original)
    elif kind == THINKING:
        flags = data.get("flags", 0) & EPHEMERAL | LOADING
        interaction.original = discord.post(interaction.channel, {"flags": flags}, {})
    else:
        interaction.data = data
    interaction.answered_at = time.monotonic()
    interaction.answered.set()
    answer = {"interaction": {"id": str(interaction.id)}, "resource": {"type": kind}}
    if interaction.original and kind != DEFERRED_UPDATE:
        answer["interaction"]["response_message_id"] = str(interaction.original.id)
        answer["resource"]["message"] = interaction.original.json()
    return answer


@route("POST", WEBHOOK)
def follow_up(discord, call):
    interaction = _answered(discord, call)
    if interaction.original and interaction.original.flags & LOADING:
        return edit_original(discord, call)
    interaction.note(message := discord.post(interaction.channel, call.body, call.files))
    return message.json()


@route("GET", ORIGINAL)
def get_original(discord, call):
    return _answered(discord, call).original.json()


@route("PATCH", ORIGINAL)
def edit_original(discord, call):
    interaction = _answered(discord, call)
    if interaction.original is None:
        raise Refused(404, 10008, "Unknown Message")
    interaction.note(discord.edit(interaction.original, call.body, call.files))
    return interaction.original.json()


@route("PATCH", WEBHOOK + "/messages/{message_id}")
def edit_follow_up(discord, call):
    for message in _answered(discord, call).replies:
        if message.id == int(call.at["message_id"]):
            return discord.edit(message, call.body, call.files).json()
    raise Refused(404, 10008, "Unknown Message")


def _answered(discord, call):
    interaction = discord.interactions.get(call.at["webhook_token"])
    if not (interaction and interaction.answered_at):
        raise Refused(404, 10015, "Unknown Webhook")
    return interaction


def _channel(discord, call, *needs):
    channel = discord.channels.get(int(call.at["channel_id"]))
    if channel is None:
        raise Refused(404, 10003, "Unknown Channel")
    granted = channel.permissions
    if not granted.view_channel or (channel.kind == PRIVATE_THREAD and not channel.joined):
        raise Refused(403, 50001, "Missing Access")
    if not all(getattr(granted, need) for need in needs):
        raise Refused(403, 50013, "Missing Permissions")
    return channel


def _message(discord, call, *needs):
    channel = _channel(discord, call, *needs)
    if (message := channel.messages.get(int(call.at["message_id"]))) is None:
        raise Refused(404, 10008, "Unknown Message")
    if channel.archived:
        raise Refused(400, 50083, "Thread is archived")
    return message
