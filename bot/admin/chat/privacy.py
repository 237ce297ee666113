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
from bot.races.model.heat import NOBODY

MAX_UPLOAD = 10 * 2**20

POLICY = f"""\
## 🔒 What I store about you
- Your Discord id, and the name that you raced under
- Your races, trials and series: where and when, your moves, plans, votes, results and ratings
- Tracks that you added, pasted or are working on, but never a picture that you uploaded
- Your `/race notify` and `/race away` choices, and any bar from racing
- When you last pressed, a day's invitations, and how often you passed the planner by
- If you have erased your data: when, with a fingerprint of your id

I store no messages. What you do in one server never shows in another. A server's data is \
deleted {KEPT_DAYS} days after I am removed from it."""

WARNING = f"""\
Erase your data in **every server**? It cannot be undone.
- You leave your lobbies, races and series.
- Your ratings, streaks, unfinished runs, settings and unsaved tracks go.
- Your past cars, runs and records stay under the name “{NOBODY}”, so that other people's results \
stay whole. Tracks that you added stay, without an author.
- I keep a fingerprint of your id, only so that a bar stays in force, an open trial gives no \
second try, and no backup brings you back.
- Messages that I have already posted stay in Discord. A moderator can delete them."""


@slash(None, "See what is stored about you, download it or erase it")
async def privacy(reply: Reply) -> None:
    choices = [Button("Download", download(), BLUE), Button("Erase", ask_to_erase())]
    await reply.say(Post(POLICY, rows=[choices]))


@action("my-data")
async def download(reply: Reply) -> None:
    upload = Upload("racetrack-data.json", copy := await copy_for(reply.service, reply.person.id))
    if len(copy) > MAX_UPLOAD:
        upload = Upload(f"{upload.filename}.gz", await asyncio.to_thread(gzip.compress, copy))
    await reply.say(Post("Everything that I store about you, from every server.", upload))


@action("erase")
async def ask_to_erase(reply: Reply) -> None:
    choices = [Button("Erase my data", confirm_erase(), RED), Button("Keep it", cancel())]
    await reply.update(Post(WARNING, rows=[choices]))


@action("erase-now")
async def confirm_erase(reply: Reply) -> None:
    await erase(reply.service, reply.person.id)
    await reply.update("Your data is erased. If you race again, you start afresh.")
