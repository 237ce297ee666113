"""How a higher feature keeps the tracks that it races on."""

from bot.catalogue.store.layouts import has_road_of, load, save

__all__ = ["has_road_of", "load", "save"]
