"""How a higher feature keeps a server's own tracks."""

from bot.catalogue.store.collection import add, added_by, get, load, of_server, remove

__all__ = ["add", "added_by", "get", "load", "of_server", "remove"]
