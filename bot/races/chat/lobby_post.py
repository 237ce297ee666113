"""The lobby: who is in, the track, the rules and the buttons."""

from functools import partial

from bot import scenes
from bot.chat.controls import BLUE, GREEN, Button, Control, Menu, Option
from bot.chat.post import Post, Upload
from bot.chat.text import count, duration, names_of, plain
from bot.core.service import Service
from bot.drivers.computer import Level
from bot.driving.chat.help import FIRST_STEPS
from bot.races.chat import lobby, rules_panel
from bot.races.chat.billing import billing_of
from bot.races.model.heat import Heat, Seat
from bot.races.service.estimate import time_by_post
from bot.servers.chat.rule_words import (
    PRESET_BLURBS,
    PRESET_LABELS,
    preset_of,
    rules_in_words,
    turn_clock,
)

_GOALS = {  # by whether the track is a circuit
    True: "🎯 Get round the track and over the line in the fewest moves, without touching a wall.",
    False: "🎯 Reach the finish in the fewest moves, without touching a wall.",
}


async def lobby_post(service: Service, heat: Heat) -> Post:
    rules, preset = heat.rules, preset_of(heat.rules, heat.turn_clock)
    length = count(rules.laps, "lap") if heat.track.line else "sprint"
    title = [f"## 🏁 {plain(heat.track.name)}"]
    if billing := await billing_of(service, heat):
        title = billing.heading
    lines = [
        *title,
        f"{length.capitalize()} · par {heat.par} (the fewest moves) · "
        f"{len(heat.seats)} of {heat.room} cars",
        f"**{PRESET_LABELS[preset] if preset else 'Custom'} rules.** {rules_in_words(rules)}",
        f"-# {turn_clock(heat.turn_clock)}. {_how_long(heat)}",
    ]
    rows = _controls(heat)
    if any(seat.newcomer for seat in heat.seats):
        lines.append(_GOALS[heat.track.line is not None])
        if rules.crash == "eliminate":
            lines.append(
                "💡 Someone here has never raced. **Casual** forgives crashes: pick it below."
            )
        rows.append([make() for make in service.plugged(FIRST_STEPS)])
    called = names_of([(seat.user, seat.name) for seat in heat.seats])
    lines += map(partial(_driver, heat), heat.seats, called)  # last, so near Join on a phone
    picture = service.workers.drawing(scenes.lobby_scene(heat.track, caption=f"Par {heat.par}"))
    upload = Upload("track.png", picture, f"The track {heat.track.name}.")
    return Post("\n".join(lines), upload, rows)


def _how_long(heat: Heat) -> str:
    if heat.is_brisk:
        return "It takes minutes, so stay for it: the autopilot makes any move that you miss."
    return (
        f"Minutes if you all stay; about {duration(time_by_post(heat))} by post, or "
        f"{duration(time_by_post(heat, queueing=True))} if you queue moves."
    )


def _driver(heat: Heat, seat: Seat, called: str) -> str:
    letter = next((k for k, point in lobby.start_points(heat).items() if point == seat.start), None)
    notes = [seat.host and "host", seat.level, letter and f"starts at {letter}"]
    details = ", ".join(note for note in notes if note)
    driver = f"{'🤖' if seat.level else '🏎️'} {called}"
    return f"{driver} ({details})" if details else driver


def _controls(heat: Heat) -> list[list[Control]]:
    preset = preset_of(heat.rules, heat.turn_clock)
    presets = [
        Option(label=label, value=key, description=PRESET_BLURBS[key], default=key is preset)
        for key, label in PRESET_LABELS.items()
    ]
    computers = [
        Option(
            label=f"Make {seat.name} a {level} driver" if level else f"Remove {seat.name}",
            value=f"{seat.name} {level or ''}".strip(),
        )
        for seat in heat.seats
        for level in (*Level, None)
        if seat.level and level != seat.level
    ]
    return [
        [
            Button("Join", lobby.join(heat.id), BLUE),
            Button("Leave", lobby.leave(heat.id)),
            Button("Start", lobby.start(heat.id), GREEN),
        ],
        [
            Button("Add computer", lobby.add_computer(heat.id)),
            Button("Rules", rules_panel.open_rules(heat.id)),
            Button("Start point", lobby.show_starts(heat.id)),
        ],
        [Menu("Custom rules", lobby.choose_preset(heat.id), presets)],
        [Menu("Change a computer driver", lobby.change_computer(heat.id), computers)]
        if computers
        else [],
    ]
