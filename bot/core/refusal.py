"""Who is asking, and how they are told no."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Person:
    id: int
    name: str
    moderator: bool = False


class Refusal(Exception):
    """Nothing changed. The message says why and what to do next, and holds no user's text."""
