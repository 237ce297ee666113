"""Driving in trials, through the private message that a person sees."""

from bot.core.refusal import Person
from bot.driving.chat.pad import EMOJI
from bot.trials.service import runs as driving
from bot.trials.service.daily import todays_trial
from bot.trials.store import runs
from tests.support.paddock import add_dash
from tests.support.world import KEEP, answer, best_arrow, controls


async def in_bot(world, work):
    """Await a call to a service as the bot, since simcord rings no alarm that a test has set."""
    with world.env._bot_scope():
        return await work


def labels(message):
    return [control["label"] for control in controls(message) if control.get("label")]


def crowd(world, size):
    users = (world.env.create_user(f"Driver{number:02}") for number in range(size))
    return [world.guild.add_member(user) for user in users]


def saying(world, text, channel=None):
    return [post for post in world.posts(channel) if text in post.content]


async def run_on(world, view):
    """The stored run whose pad or result a message shows."""
    ids = (control["custom_id"].split(":") for control in controls(view))
    run_id = next(parts[1] for parts in ids if parts[0] in ("run-move", "run-analyse", "run-undo"))
    return await runs.load(world.bot.service.db, int(run_id))


async def challenge(world, who, track="Dash", **given):
    """Set a challenge, and return its post."""
    if track == "Dash" and not await who.autocomplete(world.channel, "race trial", "track", track):
        await add_dash(world, who)
    await world.slash(who, "race trial", **given, **({"track": track} if track else {}))
    return world.posts(given.get("channel"))[-1]


async def enter(world, who, post):
    """Press Drive, and return the private message."""
    return await _past_the_school(world, who, answer(await world.press(who, "Drive", post)))


async def daily(world, who, channel=None):
    return await _past_the_school(world, who, answer(await world.slash(who, "daily", channel)))


async def _past_the_school(world, who, view):
    if "Skip" in labels(view):
        await world.press(who, "Skip", view)
    return view


async def press_all(world, who, view, arrows):
    for arrow in arrows:
        await world.press(who, arrow, view)
    return view


async def drive(world, who, view, moves=1000):
    """Drive perfectly from wherever the run is."""
    for _ in range(moves):
        race = (await run_on(world, view)).race
        if race.over:
            break
        await world.press(who, best_arrow(race, 0), view)
    return view


async def drive_unseen(world, who, view, lost=0):
    """Stand still for `lost` moves, then finish perfectly, sparing a picture for each move."""
    await in_bot(world, _finish(world, Person(who.id, who.name), await run_on(world, view), lost))


async def finish_daily(world, person, lost=0):
    """As `drive_unseen`, for a `Person` who need not be a member."""
    service = world.bot.service
    trial = await in_bot(world, todays_trial(service, world.guild.id))
    run = await in_bot(world, driving.enter(service, trial.id, person))
    return await in_bot(world, _finish(world, person, run, lost))


async def _finish(world, person, run, lost):
    while not run.race.over:
        pick = EMOJI.index(KEEP if run.race.played < lost else best_arrow(run.race, 0))
        run = await driving.move(world.bot.service, run.id, person, run.race.played, pick)
    return run
