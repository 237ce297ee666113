"""What the catalogue runs in a worker process."""

from bot.catalogue.model import Recipe
from bot.drivers.proving import Proof, first_proven
from tracks.generate import candidates


def generate_track(recipe: Recipe) -> Proof:
    return first_proven(candidates(*recipe))
