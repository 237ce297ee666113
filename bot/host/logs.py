"""Logs on standard error that are safe to paste into a bug report."""

import logging
import re

# An interaction's token is part of its address, which turns up in errors.
_INTERACTION_TOKEN = r"(?P<route>/(?:interactions|webhooks)/\d+/)[\w.%-]+"


class Discreet(logging.Formatter):
    """Works on the finished text, so that it covers tracebacks and other libraries."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = re.compile(f"{_INTERACTION_TOKEN}|{re.escape(token)}")

    def format(self, record: logging.LogRecord) -> str:
        return self._secrets.sub(r"\g<route>[token]", super().format(record))


def start(token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet(token))
    logging.basicConfig(handlers=[handler])
    logging.getLogger("bot").setLevel(logging.INFO)
    # All that it warns of is that voice is not installed.
    logging.getLogger("discord.client").addFilter(lambda record: "voice" not in str(record.msg))
