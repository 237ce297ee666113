"""The lobby: who is in, the track, the rules and the buttons."""

import asyncio

from discord import SelectOption

from bot import scenes
from bot.chat.actions import BLUE, GREEN, button, menu
from bot.chat.post import Control, Post, Upload
from bot.chat.text import count, duration, name, plain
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
from renderers.boards.board import draw


async def lobby_post(service: Service, heat: Heat) -> Post:
    rules, preset = heat.rules, preset_of(heat.rules)
    length = count(rules.laps, "lap") if heat.track.line else "sprint"
    title = [f"## 🏁 {plain(heat.track.name)}"]
    if billing := await billing_of(service, heat):
        title = billing.heading
    lines = [
        *title,
        f"{length.capitalize()} · par {heat.par} (the fewest moves) · "
        f"{len(heat.seats)} of {heat.room} cars",
        *(_driver(heat, seat) for seat in heat.seats),
        f"**{PRESET_LABELS[preset] if preset else 'Custom'} rules.** {rules_in_words(rules)}",
        f"-# {turn_clock(heat.turn_clock)}. Minutes if you all stay; "
        f"about {duration(time_by_post(heat))} by post.",
    ]
    if rules.crash == "eliminate" and any(seat.newcomer for seat in heat.seats):
        lines.append("💡 Someone here has never raced. **Casual** forgives crashes: pick it below.")
    labels = {point: letter for letter, point in lobby.start_points(heat).items()}
    caption = f"Par {heat.par}"
    picture = await asyncio.to_thread(
        lambda: draw(scenes.track_scene(heat.track, caption=caption, start_labels=labels))
    )
    upload = Upload("track.png", picture, f"The track {heat.track.name}, with its start points.")
    rows = _controls(heat)
    if any(seat.newcomer for seat in heat.seats):
        rows.append([make() for make in service.plugged(FIRST_STEPS)])
    return Post("\n".join(lines), upload, rows)


def _driver(heat: Heat, seat: Seat) -> str:
    letter = next((k for k, point in lobby.start_points(heat).items() if point == seat.start), None)
    notes = [seat.host and "host", seat.level, letter and f"starts at {letter}"]
    details = ", ".join(note for note in notes if note)
    driver = f"{'🤖' if seat.level else '🏎️'} {name(seat.name)}"
    return f"{driver} ({details})" if details else driver


def _controls(heat: Heat) -> list[list[Control]]:
    preset = preset_of(heat.rules)
    presets = [
        SelectOption(label=label, value=key, description=PRESET_BLURBS[key], default=key is preset)
        for key, label in PRESET_LABELS.items()
    ]
    taken = {seat.start for seat in heat.seats}
    starts = [
        SelectOption(label=f"Start at {letter}", value=letter)
        for letter, point in lobby.start_points(heat).items()
        if point not in taken
    ]
    starts.insert(0, SelectOption(label="Draw my start by lot", value=lobby.BY_LOT))
    computers = [
        SelectOption(
            label=f"Make {seat.name} a {level} driver" if level else f"Remove {seat.name}",
            value=f"{seat.name} {level or ''}".strip(),
        )
        for seat in heat.seats
        for level in (*Level, None)
        if seat.level and level != seat.level
    ]
    return [
        [
            button("Join", lobby.join(heat.id), BLUE),
            button("Leave", lobby.leave(heat.id)),
            button("Add computer", lobby.add_computer(heat.id)),
            button("Rules", rules_panel.open_rules(heat.id)),
            button("Start", lobby.start(heat.id), GREEN),
        ],
        [menu("Custom rules", lobby.choose_preset(heat.id), presets)],
        [menu("Choose where to start (optional)", lobby.choose_start(heat.id), starts)],
        [menu("Change a computer driver", lobby.change_computer(heat.id), computers)]
        if computers
        else [],
    ]
