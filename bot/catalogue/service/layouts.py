"""How a higher feature keeps the tracks that it races on."""

from bot.catalogue.store.layouts import load, save

__all__ = ["load", "save"]
