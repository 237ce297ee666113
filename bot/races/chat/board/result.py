"""A heat's last message: its result, or word that it has none."""

import asyncio
import math
from collections.abc import Sequence

from bot import scenes
from bot.chat.context import Chat
from bot.chat.controls import BLUE, Button, Control
from bot.chat.post import Post, Upload
from bot.chat.text import link, mentions, plain
from bot.driving.chat import words
from bot.driving.service import may_see_lines
from bot.game.race import Car, Event, Outcome, Race, Status
from bot.game.referee import is_doomed
from bot.game.result import places, running_order, to_go, winners
from bot.races import store as heats
from bot.races.chat.board.drivers import in_messages, in_pictures, statuses_of
from bot.races.chat.keys import Key
from bot.races.chat.series import RESULT_LINES, name_of, view_of
from bot.races.model.heat import Exit, Heat, Phase
from bot.races.service import way_home
from bot.races.service.editing import recent_events
from bot.races.service.turns import MAX_TIMEOUTS
from bot.servers.chat.telling import tell
from words import Text, dotted, joined, label, lines, listed, say

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}

_NO_REPLAY = say("No replay until the trial on this track closes. Then use `/race replay`.")
_CLOSED = {  # by phase, and whether it had started
    (Phase.ENDED, True): say("The race on **{track}** ended with no result."),
    (Phase.ENDED, False): say("The lobby on **{track}** is closed."),
    (Phase.FORGOTTEN, True): say("The race on **{track}** is closed, as nobody came back to it."),
    (Phase.FORGOTTEN, False): say("The lobby on **{track}** is closed, as nobody came back to it."),
}


async def result_post(chat: Chat, heat: Heat) -> Post:
    service, race = chat.service, heat.the_race
    events, called = await heats.events(chat.db, heat), await name_of(service, heat)
    placed, named, drawn = places(race), in_messages(heat), await in_pictures(chat.db, heat)
    fates = {seat: _fate(heat, seat, events) for seat in running_order(race)}
    absent = await _tell_absent(chat, heat)
    is_secret = not await may_see_lines(service, heat.server, None, heat.track)
    about = dotted(f"**{plain(heat.track.name)}**", say("Par {par}", par=heat.par), called.full)
    text = lines(
        "## 🏁 " + headline(heat),
        *(dotted(f"{_mark(heat, seat)} " + named[seat], fate) for seat, fate in fates.items()),
        _tie_break(heat),
        *[line for ask in service.plugged(RESULT_LINES) for line in await ask(service, heat)],
        "-# " + _NO_REPLAY if is_secret else None,
        "-# " + about,
        "-# " + mentions(absent) if absent else None,
    )
    ranks = [f"#{place} " if winners(race) else "" for place in placed]
    rows = (ranks[seat] + drawn[seat] + ", " + fate for seat, fate in fates.items())
    alt_text = say("The whole race.") + " " + joined("; ", rows)
    if is_secret:
        events = await recent_events(chat.db, heat)  # no more than the board was showing
    scene = await asyncio.to_thread(
        scenes.board_scene,
        race,
        drawn,
        events,
        [],
        liveries=heat.liveries,
        statuses=statuses_of(heat),
        caption=called.caption,
    )
    upload = Upload("result.png", service.workers.drawing(scene), alt_text)
    return Post(text, upload, [await _buttons(chat, heat)], pings=absent)


async def closed_post(chat: Chat, heat: Heat) -> Post:
    series = await view_of(chat, heat)
    if heat.phase is Phase.HANDED_OVER:
        text = (series and series.started) or say("The Grand Prix has started.")
    else:
        text = _CLOSED[heat.phase, heat.race is not None].fill(track=plain(heat.track.name))
    button = series.button if series else Button(label("Race again"), Key.REMATCH(heat.id))
    return Post(text, rows=[[button]])


def headline(heat: Heat) -> Text:
    named = in_messages(heat)
    won = [named[seat] for seat in winners(heat.the_race)]
    if not won:
        return say("Nobody finished")
    if len(heat.seats) == 1:  # with no rival there is no win
        return say("{who} takes the flag!", who=won[0])
    return say("{who} wins!", "{who} share the win!", who=listed(won), n=len(won))


async def _tell_absent(chat: Chat, heat: Heat) -> list[int]:
    """Tell those who were not there at the end, each in their own way. Returns whom to mention."""
    absent = [
        seat.user
        for seat in heat.drivers
        if seat.user and not seat.is_watching(heat.active_at) and seat.away_until <= heat.active_at
    ]
    where = dotted(f"**{plain(heat.track.name)}**", link(heat.server, heat.channel))
    return await tell(chat, absent, lines("🏁 " + headline(heat), where), f"result {heat.id}")


def _mark(heat: Heat, seat: int) -> str:
    race, place = heat.the_race, places(heat.the_race)[seat]
    if not winners(race):  # so nobody came first
        return "•"
    has_medal = place in MEDALS and race.cars[seat].classified and len(race.cars) > 1
    return MEDALS[place] if has_medal else f"**#{place}**"


def _fate(heat: Heat, seat: int, events: Sequence[Event]) -> Text:
    race, car, exit = heat.the_race, heat.the_race.cars[seat], heat.seats[seat].exit
    if car.status is Status.FINISHED:
        crashes = sum(event.crash for event in events if event.seat == seat)
        par, past = words.against_par(car.round, heat.par), words.squares(math.sqrt(car.overshoot))
        return dotted(
            say("{n} move ({par})", "{n} moves ({par})", n=car.round, par=par),
            say("{n} crash", "{n} crashes", n=crashes) if crashes else None,
            say("past the line: {distance}", distance=past)
            if _overshoot_decides(race, car)
            else None,
        )
    if car.status is Status.SURVIVED and not heat.has_finisher:
        return say("the last car running")
    if car.status is Status.OUT:
        last = next(event for event in reversed(events) if event.seat == seat)
        was_doomed = last.outcome is Outcome.STUCK and is_doomed(race, last.before)
        why = say("too fast to miss the wall") if was_doomed else None
        return dotted(say("crashed out in round {round}", round=car.round), why)
    if car.classified or exit is Exit.STOPPED:
        return say("{n} square to go", "{n} squares to go", n=to_go(race, car))
    if heat.seats[seat].timeouts >= MAX_TIMEOUTS:
        return say("ran out of time in round {round}", round=car.round)
    gone = say("removed in round {round}") if exit else say("retired in round {round}")
    return gone.fill(round=car.round)


def _overshoot_decides(race: Race, car: Car) -> bool:
    level = (it for it in race.cars if it.status is Status.FINISHED and it.round == car.round)
    return car.status is Status.FINISHED and any(it.overshoot != car.overshoot for it in level)


def _tie_break(heat: Heat) -> Text | None:
    cars = heat.the_race.cars
    if any(car.status is Status.FLAGGED for car in cars):
        return "-# " + say("The race was stopped, so cars are placed by the last full round.")
    if any(_overshoot_decides(heat.the_race, car) for car in cars):
        return "-# " + say("When moves are equal, further past the line wins.")
    return None


async def _buttons(chat: Chat, heat: Heat) -> list[Control]:
    series = await view_of(chat, heat)
    buttons = [
        series.button if series else Button(label("Rematch"), Key.REMATCH(heat.id), BLUE, "🔁"),
        Button(label("Analyse"), Key.ANALYSE(heat.id), emoji="🔎"),
    ]
    if any(way_home.is_offered(heat, seat) for seat in range(len(heat.seats))):
        buttons.append(Button(label("Drive home"), Key.DRIVE_HOME(heat.id), emoji="🏎️"))
    return buttons
