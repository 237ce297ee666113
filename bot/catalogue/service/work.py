"""What the catalogue runs in a worker process."""

from functools import cache

from bot.catalogue.model import Recipe
from bot.drivers.proving import Proof, first_proven
from bot.drivers.solver import solve
from bot.game.rules import Rules
from tracks.generate import candidates
from tracks.library import library


def generate_track(recipe: Recipe) -> Proof:
    return first_proven(candidates(*recipe))


@cache
def library_pars() -> dict[str, int | None]:
    return {key: solve(track, Rules()).par for key, track in library().items()}
