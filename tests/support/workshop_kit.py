"""Steps that the workshop's tests share."""

from tests.support.world import answer, controls

_GRID = [
    "#" * 32,
    *["#" + "." * 14 + ">" + "." * 15 + "#"] * 4,
    *["#...." + "#" * 22 + "....#"] * 6,
    *["#" + "." * 30 + "#"] * 4,
    "#" * 32,
]
RING = "\n".join(["name: Ring", *_GRID, ""])


def labels(message):
    return [control["label"] for control in controls(message)]


def content(world, message):
    """The bytes of a message's file."""
    [file] = message.attachments
    return world.env.backend.cdn.get(file.url)


async def add(world, who, track=RING, filename="track.txt", channel=None):
    """The answer to `/track add` with a file."""
    file = filename, track.encode() if isinstance(track, str) else track
    return answer(await world.slash(who, "track add", channel, file=file))


async def save(world, who, track=RING, channel=None):
    preview = await add(world, who, track, channel=channel)
    await world.press(who, "Save", preview)
    return preview


async def submit(who, form, **given):
    result = await who.submit_modal(form, given)
    assert result.acknowledged
    return answer(result)


async def paste(world, who, text):
    """The answer to `/track add` with text in the form."""
    return await submit(who, await world.slash(who, "track add"), text=text)


async def raced(world, preview):
    """The track that the preview's Race it opens a lobby on."""
    await world.press(world.ann, "Race it", preview)
    track = (await world.heat()).track
    await world.press(world.ann, "Leave")
    return track
