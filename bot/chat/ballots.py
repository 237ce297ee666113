"""How a motion is asked about and counted, for a race or a series."""

from bot.chat.actions import BLUE, RED, button, cancel
from bot.chat.post import Post
from bot.chat.text import count, listed, name
from bot.races.service.motions import Tally


def question(deed: str, yes: str) -> Post:
    choices = [button("Yes", yes, RED), button("No", cancel())]
    return Post(f"Really {deed}? It cannot be undone.", rows=[choices])


def tally_post(tally: Tally, deed: str, done: str, agree: str) -> Post:
    who = listed([name(backer) for backer in tally.backers])
    if tally.carried:
        return Post(f"{who} {done}.")
    missing = count(tally.needed - len(tally.backers), "more driver")
    text = f"{who} would like to {deed}. That needs {missing}."
    return Post(text, rows=[[button("Agree", agree, BLUE)]])
