"""/settings bar, unbar and strike."""

from collections.abc import Sequence

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.admin.chat.runs import chosen_run, recent_runs, the_run
from bot.admin.service import moderation
from bot.chat.access import moderates_server, visible
from bot.chat.actions import action, cancel
from bot.chat.commands import meant, slash, suggest
from bot.chat.context import chat_of
from bot.chat.controls import RED, Button, Control
from bot.chat.post import Post
from bot.chat.reply import Objection, Reply
from bot.chat.text import count, listed, name, plain
from bot.grand_prix.chat import stakes
from bot.races.chat.billing import name_of
from bot.races.chat.past import finished_race, past_races
from bot.races.model.heat import Heat
from bot.races.service import heats
from bot.records.chat.lines import holders, rules_of, time_of
from bot.records.model import Record
from bot.records.store import times
from bot.servers import service as settings
from bot.servers.chat.commands import group
from bot.trials.service import runs

MAX_LISTED = 60  # mentions that fit in a message


def _check_moderator(reply: Reply) -> None:
    if not moderates_server(reply.interaction):
        raise Objection(
            "That takes a role with **Manage Messages** or **Manage Server**. Ask a moderator."
        )


async def _ask(reply: Reply, question: str, yes: Control, warnings: Sequence[str] = ()) -> None:
    await reply.say(
        Post("\n".join([question, *warnings]), rows=[[yes, Button("Cancel", cancel())]])
    )


async def _tell_channel(reply: Reply, sentence: str) -> None:
    await reply.update("Done.")
    await reply.publish(Post(sentence))


@slash(group, "Moderators: bar someone from racing in this server", player="Whom to bar")
async def bar(reply: Reply, player: discord.User) -> None:
    _check_moderator(reply)
    await _ask(
        reply,
        f"Bar {player.mention} from racing in this server? They leave every lobby, race and "
        "series here for good, and can drive no trial. Their results stay, and "
        "`/settings unbar` lets them race again.",
        Button("Bar them", confirm_bar(player.id), RED),
        await stakes.of_bar(reply.db, reply.server, player.id),
    )


@action("bar")
async def confirm_bar(reply: Reply, user: int) -> None:
    _check_moderator(reply)
    await moderation.bar(reply.service, reply.server, user)
    await _tell_channel(
        reply, f"{name(reply.person.name)} barred <@{user}> from racing in this server."
    )


@slash(
    group,
    "Moderators: let someone race again, or see who is barred",
    player="Whom to let back; leave it out to see who is barred",
)
async def unbar(reply: Reply, player: discord.User | None = None) -> None:
    _check_moderator(reply)
    if player:
        await moderation.unbar(reply.service, reply.server, player.id)
        await reply.say(f"{player.mention} may race here again.")
        return
    barred = await settings.barred_in(reply.db, reply.server)
    names = [f"<@{user}>" for user in barred if user > 0][:MAX_LISTED]
    if unnamed := len(barred) - len(names):
        names.append(f"{count(unnamed, 'player')} not named here")
    await reply.say(f"Barred: {listed(names)}." if names else "Nobody is barred here.")


async def _in_sight(interaction: discord.Interaction, records: list[Record]) -> list[Record]:
    seen = await visible(interaction, (record.channel for record in records))
    return [record for record in records if record.channel in seen]


def _label(record: Record) -> str:
    return f"{record.track}, {rules_of(record.rules)}: {time_of(record)}, {listed(record.holders)}"


async def _records(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    found = await times.in_server(chat_of(interaction).db, interaction.guild_id or 0, typed)
    found = await _in_sight(interaction, found)
    return await suggest(
        interaction, "", ((_label(record), f"{record.heat}.{record.place}") for record in found)
    )


@slash(
    group,
    "Moderators: strike out a race's result, a track record or a trial's run",
    race="The race whose result goes; this channel's latest unless you say",
    record="The record that goes; type a track's name. Its race's result stays",
    run="The time trial run that goes; type its driver's name",
)
@app_commands.autocomplete(race=past_races, record=_records, run=recent_runs)
async def strike(
    reply: Reply, race: str | None = None, record: str | None = None, run: str | None = None
) -> None:
    _check_moderator(reply)
    if len([given for given in (race, record, run) if given]) > 1:
        raise Objection("Strike one thing at a time: give `race`, `record` or `run`.")
    if run:
        found = await chosen_run(reply, run)
        await _ask(
            reply,
            f"Strike out {the_run(found)}? It will count for no table, streak, profile or "
            "series, and its driver gets no other. It cannot be undone.",
            Button("Strike it", confirm_run(found.id), RED),
            await stakes.of_run(reply.db, found),
        )
    elif record:
        chosen = await _record(reply, record)
        await _ask(
            reply,
            f"Strike out {_the_record(chosen)}? The next best time takes its place. "
            "It cannot be undone.",
            Button("Strike it", confirm_record(chosen.heat, chosen.place), RED),
        )
    else:
        heat = await finished_race(reply, race)
        await _ask(
            reply,
            f"Strike out {await _the_result(reply, heat)}, "
            f"raced by {listed([*map(name, heat.names)])}? "
            "It will count for no rating, profile, record or series. It cannot be undone.",
            Button("Strike it", confirm_result(heat.id), RED),
            await stakes.of_strike(reply.db, heat.id),
        )


async def _record(reply: Reply, typed: str) -> Record:
    """The record picked from the list, or the only one on the track that was named."""
    heat_id, _, place = typed.partition(".")
    if heat_id.isdecimal() and len(heat_id) < 18 and place:
        heat = await heats.load(reply.db, int(heat_id))
        held = await times.held_by(reply.db, heat) if heat.server == reply.server else []
        found = [record for record in held if str(record.place) == place]
    else:
        found = await times.in_server(reply.db, reply.server, typed.partition(",")[0])
        found = (
            meant(reply.language, typed, ((_label(record), record) for record in found)) or found
        )
    found = await _in_sight(reply.interaction, found)
    if len(found) != 1:
        raise Objection("I cannot tell which record you mean. Pick one from the list.")
    return found[0]


@action("strike")
async def confirm_result(reply: Reply, heat_id: int) -> None:
    _check_moderator(reply)
    heat = await heats.load(reply.db, heat_id)
    await moderation.strike_result(reply.service, heat)
    await _tell_channel(
        reply, f"{name(reply.person.name)} struck out {await _the_result(reply, heat)}."
    )


@action("strike-record")
async def confirm_record(reply: Reply, heat_id: int, place: int) -> None:
    _check_moderator(reply)
    record = await moderation.strike_record(
        reply.service, await heats.load(reply.db, heat_id), place
    )
    await _tell_channel(reply, f"{name(reply.person.name)} struck out {_the_record(record)}.")


@action("strike-run")
async def confirm_run(reply: Reply, run_id: int) -> None:
    _check_moderator(reply)
    run = await runs.strike(reply.service, reply.server, run_id)
    await _tell_channel(reply, f"{name(reply.person.name)} struck out {the_run(run)}.")


async def _the_result(reply: Reply, heat: Heat) -> str:
    return (
        f"the result of {(await name_of(reply.service, heat)).full} on **{plain(heat.track.name)}**"
    )


def _the_record(record: Record) -> str:
    return f"the record of {time_of(record)} on **{plain(record.track)}** by {holders(record)}"
