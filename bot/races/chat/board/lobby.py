"""The lobby: who is in, the track, the buttons, and as little of the rules as will do."""

from string import ascii_uppercase

from bot import scenes
from bot.chat.context import Chat
from bot.chat.controls import BLUE, GREEN, MAX_OPTIONS, Button, Control, Menu, Option
from bot.chat.post import Post, Upload
from bot.chat.text import fitted, plain
from bot.drivers.computer import Level
from bot.driving.chat.help import FIRST_STEPS
from bot.game.rules import MAX_CARS
from bot.races.chat.board.drivers import in_messages
from bot.races.chat.keys import Key
from bot.races.chat.series import time_in_all, view_of
from bot.races.model.heat import Heat, Seat
from bot.servers.chat.rule_words import PRESET_BLURBS, PRESET_LABELS, preset_of, rule, turn_clock
from tracks.geometry import Point
from words import Text, brief, caption, dotted, joined, label, lines, say, then

FIELD_LENGTH = 1100  # characters for the drivers, which leaves room for the rest in any language

_CUSTOM = brief("Custom rules")
_LEVELS = {
    # Translators: this and the next two are how well a computer drives
    Level.ROOKIE: brief("rookie"),
    Level.CLUB: brief("club"),
    Level.CHAMPION: brief("champion"),
}


def start_points(heat: Heat) -> dict[str, Point]:
    """The points that a driver can choose, by the letters that the picture gives them."""
    return dict(zip(ascii_uppercase[: MAX_OPTIONS - 1], heat.track.starts, strict=False))


async def lobby_post(chat: Chat, heat: Heat) -> Post:
    service, series, track = chat.service, await view_of(chat, heat), plain(heat.track.name)
    rules, preset = heat.rules, preset_of(heat.rules, heat.turn_clock)
    has_newcomer = any(seat.newcomer for seat in heat.seats)
    text = lines(
        *(series.heading if series else ()),
        f"### 🏁 {track}" if series else f"## 🏁 {track}",
        "🎯 " + say("Fewest moves wins. Mind the walls!") if has_newcomer else None,
        dotted(
            "**" + (PRESET_LABELS[preset] if preset else _CUSTOM) + "**",
            rule("crash", rules.crash),
            rule("laps", rules.laps) if rules.laps > 1 else None,
        ),
        "-# " + dotted(turn_clock(heat.turn_clock), _how_long(heat, time_in_all(heat, series))),
        "**" + say("Drivers: {count}/{room}", count=len(heat.seats), room=heat.room) + "**",
        _field(heat),  # last, so near Join on a phone
    )
    rows = _controls(heat)
    if has_newcomer:
        rows.append([make() for make in service.plugged(FIRST_STEPS)])
    scene = scenes.lobby_scene(heat.track, caption=caption("Par {par}", par=heat.par))
    alt_text = say("The track {track}. Par is {par}.", track=heat.track.name, par=heat.par)
    return Post(text, Upload("track.png", service.workers.drawing(scene), alt_text), rows)


def _how_long(heat: Heat, time: Text) -> Text:
    if heat.is_brisk:
        return say("Stay here: it can take {time}", time=time)
    return say("Minutes if everyone stays, otherwise about {time}", time=time)


def _field(heat: Heat) -> Text:
    each = [_driver(heat, *driver) for driver in zip(heat.seats, in_messages(heat), strict=True)]
    if len(each) <= MAX_CARS:
        return lines(*each)
    return then(fitted(each, FIELD_LENGTH), _on_one_line)


def _on_one_line(text: str) -> str:
    return text.replace("\n", ", ")


def _driver(heat: Heat, seat: Seat, called: Text) -> Text:
    letter = next((key for key, point in start_points(heat).items() if point == seat.start), None)
    notes = [
        # Translators: after the name of whoever opened a lobby
        brief("host") if seat.host else None,
        _LEVELS[Level(seat.level)] if seat.level and not heat.will_split else None,
        brief("starts at {letter}", letter=letter) if letter and not heat.will_split else None,
    ]
    driver = "🤖 " + called if seat.level else called
    return driver + " (" + joined(", ", notes) + ")" if any(notes) else driver


def _controls(heat: Heat) -> list[list[Control]]:
    preset = preset_of(heat.rules, heat.turn_clock)
    presets = [
        Option(title, key, PRESET_BLURBS[key], default=key is preset)
        for key, title in PRESET_LABELS.items()
    ]
    computers = [
        Option(
            dotted(seat.name, _LEVELS[level]) if level else brief("Remove {name}", name=seat.name),
            f"{seat.name} {level or ''}".strip(),
        )
        for seat in [seat for seat in heat.seats if seat.level][-MAX_CARS:]  # all that a menu holds
        for level in (*Level, None)
        if level != seat.level
    ]
    setup = [
        Button(label("Add computer"), Key.ADD_COMPUTER(heat.id)),
        Button(label("Rules"), Key.RULES(heat.id)),
    ]
    if not heat.will_split:
        setup.append(Button(label("Start point"), Key.START_POINTS(heat.id)))
    change = Menu(brief("Change a computer driver"), Key.CHANGE_COMPUTER(heat.id), computers)
    return [
        [
            Button(label("Join"), Key.JOIN(heat.id), BLUE),
            Button(label("Leave"), Key.LEAVE(heat.id)),
            Button(label("Start"), Key.START(heat.id), GREEN),
        ],
        [*setup],
        [Menu(_CUSTOM, Key.PRESET(heat.id), presets)],
        [change] if computers else [],
    ]
