"""Races to draw, and ways to look at the result."""

import io

import numpy as np
from PIL import Image, ImageColor

from bot.game.play import play, start
from bot.game.race import Pick
from bot.game.referee import to_move
from bot.game.rules import Rules
from tracks.track import build_track

NAMES = ["Alice", "Bartholomew " * 9, "Дмитрий", "山田太郎", "محمد", "🔥", "Zoë", "@everyone"]
STRAIGHT = build_track(["S" + "." * 28 + "F"] * 8, name="Straight")


def raced(track, starts, adjustments, **rules):
    race, events = start(track, Rules(**rules), starts), []
    for adjust in adjustments:
        race, fresh = play(race, to_move(race)[0], Pick(adjust))
        events += fresh
    return race, events


def rgb(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))


def painted(pixels, colour):
    """Which pixels are exactly this colour."""
    red, green, blue = ImageColor.getrgb(colour)
    return (pixels[..., 0] == red) & (pixels[..., 1] == green) & (pixels[..., 2] == blue)


def entries(canvas):
    return np.asarray(canvas.entries())


def cut(pixels, box):
    return pixels[box.top : box.top + box.height, box.left : box.left + box.width]
