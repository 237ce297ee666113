"""/privacy: what is stored, a copy of it, and erasing it."""

import asyncio
import gzip

from bot.admin.service.privacy import copy_for, erase
from bot.admin.service.removals import KEPT_DAYS
from bot.chat.actions import action, cancel
from bot.chat.commands import slash
from bot.chat.controls import BLUE, RED, Button
from bot.chat.post import Post, Upload
from bot.chat.reply import Reply
from bot.core.people.names import FORMER_DRIVER
from words import Text, brief, label, lines, say

MAX_UPLOAD = 10 * 2**20


def _bullets(*items: Text) -> Text:
    return lines(*("- " + item for item in items))


POLICY = lines(
    "## 🔒 " + say("What I store about you"),
    _bullets(
        say("Your Discord id, name and username"),
        say("Your races, runs, challenges and lessons, with your moves, votes and results"),
        say("Tracks that you made, but never a picture that you sent"),
        say("Your language, reminders and other settings, and any bar from racing"),
        say("When you last played, and what I have told you, so that I do not say it twice"),
        say("If you erase your data: when, with a code made from your id"),
    ),
    say("I cannot read what you write. What you do in one server never shows in another."),
    say(
        "A server's data is deleted {n} day after I am removed from it.",
        "A server's data is deleted {n} days after I am removed from it.",
        n=KEPT_DAYS,
    ),
)

WARNING = lines(
    say("Erase your data in **every server**? It cannot be undone."),
    _bullets(
        say("You leave every race and Grand Prix."),
        say("Your ratings, streaks, settings and unsaved tracks go."),
        say("Your old results stay, under the name “{name}”.", name=FORMER_DRIVER),
        say("Tracks that you saved stay, without your name."),
        say(
            "I keep a code made from your id, so that no backup brings you back and any bar stays."
        ),
        say("Messages that I have posted stay in Discord. A moderator can delete them."),
    ),
)


@slash(None, brief("See what is stored about you, download it or erase it"))
async def privacy(reply: Reply) -> None:
    choices = [Button(label("Download"), download(), BLUE), Button(label("Erase"), ask_to_erase())]
    await reply.say(Post(POLICY, rows=[choices]))


@action("my-data")
async def download(reply: Reply) -> None:
    upload = Upload("racetrack-data.json", copy := await copy_for(reply.service, reply.person.id))
    if len(copy) > MAX_UPLOAD:
        upload = Upload(f"{upload.filename}.gz", await asyncio.to_thread(gzip.compress, copy))
    await reply.say(Post(say("Here is everything that I store about you."), upload))


@action("erase")
async def ask_to_erase(reply: Reply) -> None:
    choices = [
        Button(label("Erase my data"), confirm_erase(), RED),
        Button(label("Keep it"), cancel()),
    ]
    await reply.update(Post(WARNING, rows=[choices]))


@action("erase-now")
async def confirm_erase(reply: Reply) -> None:
    await erase(reply.service, reply.person.id)
    await reply.update(say("Your data is erased. If you race again, you start afresh."))
