"""/settings bar, unbar and strike."""

from collections.abc import Sequence

import discord
from discord import app_commands

from bot.admin.chat.records import chosen_record, the_record, track_records
from bot.admin.chat.runs import chosen_run, recent_runs, the_run
from bot.admin.model import No
from bot.admin.service import moderation
from bot.chat.access import moderates_server
from bot.chat.actions import action, cancel
from bot.chat.commands import slash
from bot.chat.controls import RED, Button
from bot.chat.post import Post
from bot.chat.reply import Objection, Reply
from bot.chat.text import driver, name, plain
from bot.core.refusal import Refusal
from bot.grand_prix.chat import stakes
from bot.races.chat.past import finished_race, past_races
from bot.races.chat.series import name_of
from bot.races.model.heat import Heat
from bot.races.service import heats
from bot.records.service import results
from bot.servers import service as settings
from bot.servers.chat.commands import group
from bot.trials.service import runs
from words import Phrase, Text, brief, dotted, label, lines, listed, say

MAX_LISTED = 60  # mentions that fit in a message

_STRIKE = label("Strike it out")


def _check_moderator(reply: Reply) -> None:
    if not moderates_server(reply.interaction):
        raise Objection(
            say("That takes a role with **Manage Messages** or **Manage Server**. Ask a moderator.")
        )


async def _ask(reply: Reply, question: Text, yes: Button, warnings: Sequence[Text] = ()) -> None:
    rows = [[yes, Button(label("Cancel"), cancel())]]
    await reply.say(Post(lines(question, *warnings), rows=rows))


async def _tell_channel(reply: Reply, deed: Phrase, struck: Text = "") -> None:
    await reply.update(say("Done."))
    await reply.publish(Post(lines(deed.fill(moderator=name(reply.person.name)), struck)))


@slash(group, brief("Moderators: bar someone from racing here"), player=brief("Whom to bar"))
async def bar(reply: Reply, player: discord.User) -> None:
    _check_moderator(reply)
    question = say(
        "Bar {player} from racing here? They leave every race and Grand Prix, and can drive no "
        "trial. Their results stay. `/settings unbar` lets them race again.",
        player=player.mention,
    )
    yes = Button(label("Bar them"), confirm_bar(player.id), RED)
    await _ask(reply, question, yes, await stakes.of_bar(reply.db, reply.server, player.id))


@action("bar")
async def confirm_bar(reply: Reply, user: int) -> None:
    _check_moderator(reply)
    await moderation.bar(reply.service, reply.server, user)
    await _tell_channel(
        reply, say("{moderator} barred {player} from racing here.", player=f"<@{user}>")
    )


@slash(
    group,
    brief("Moderators: let someone race again, or see who is barred"),
    player=brief("Whom to let back. Leave it out to see who is barred"),
)
async def unbar(reply: Reply, player: discord.User | None = None) -> None:
    _check_moderator(reply)
    if player:
        await moderation.unbar(reply.service, reply.server, player.id)
        await reply.say(say("{player} may race here again.", player=player.mention))
    elif barred := sorted(await settings.barred_in(reply.db, reply.server), reverse=True):
        names = (f"<@{user}>" if user > 0 else driver("") for user in barred)
        await reply.say(say("Barred: {names}.", names=listed(names, most=MAX_LISTED)))
    else:
        await reply.say(say("Nobody is barred here."))


@slash(
    group,
    brief("Moderators: strike out a result, a track record or a run"),
    race=brief("Which race. Leave it out for this channel's latest"),
    record=brief("Which track record. Type the track's name"),
    run=brief("Which run in a trial. Type the driver's name"),
)
@app_commands.autocomplete(race=past_races, record=track_records, run=recent_runs)
async def strike(
    reply: Reply, race: str | None = None, record: str | None = None, run: str | None = None
) -> None:
    _check_moderator(reply)
    if len([given for given in (race, record, run) if given]) > 1:
        raise Objection(say("Choose just one of `race`, `record` and `run`."))
    if run:
        found = await chosen_run(reply, run)
        question = say("Strike out this run for good? Its driver gets no second try.")
        yes = Button(_STRIKE, confirm_run(found.id), RED)
        await _ask(
            reply, lines(question, the_run(found)), yes, await stakes.of_run(reply.db, found)
        )
    elif record:
        track, chosen = await chosen_record(reply, record)
        question = say("Strike out this record for good? The next best time takes its place.")
        yes = Button(_STRIKE, confirm_record(chosen.heat, chosen.place), RED)
        await _ask(reply, lines(question, the_record(track, chosen)), yes)
    else:
        heat = await finished_race(reply, race)
        if await results.struck_among(reply.db, [heat.id]):
            raise Refusal(No.ALREADY_STRUCK)
        question = say("Strike out this result for good? It will give no rating, record or points.")
        yes = Button(_STRIKE, confirm_result(heat.id), RED)
        warnings = await stakes.of_strike(reply.db, heat.id)
        await _ask(reply, lines(question, await _the_result(reply, heat)), yes, warnings)


@action("strike")
async def confirm_result(reply: Reply, heat_id: int) -> None:
    _check_moderator(reply)
    heat = await heats.load(reply.db, heat_id)
    await moderation.strike_result(reply.service, heat)
    deed = say("{moderator} struck out a result.")
    await _tell_channel(reply, deed, await _the_result(reply, heat))


@action("strike-record")
async def confirm_record(reply: Reply, heat_id: int, place: int) -> None:
    _check_moderator(reply)
    heat = await heats.load(reply.db, heat_id)
    struck = await moderation.strike_record(reply.service, heat, place)
    await _tell_channel(reply, say("{moderator} struck out a record."), the_record(*struck))


@action("strike-run")
async def confirm_run(reply: Reply, run_id: int) -> None:
    _check_moderator(reply)
    run = await runs.strike(reply.service, reply.server, run_id)
    await _tell_channel(reply, say("{moderator} struck out a run."), the_run(run))


async def _the_result(reply: Reply, heat: Heat) -> Text:
    race = await name_of(reply.service, heat)
    return dotted(race.full, f"**{plain(heat.track.name)}**", listed(map(driver, heat.names)))
