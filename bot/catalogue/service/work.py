"""What the catalogue runs in a worker process."""

from bot.catalogue.model import Recipe
from bot.drivers.choosing import generated
from bot.drivers.proving import Proof
from tracks.generate import Spec


def generate_track(recipe: Recipe) -> Proof:
    return generated(recipe.seed, Spec(recipe.length, recipe.twist, recipe.hazards), recipe.kind)
