"""Drafts, their makers and what can be done to them."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from bot.catalogue.model import Recipe
from bot.core.deadlines import Job
from bot.core.refusal import Person
from bot.drivers.proving import Proof

EXPIRY = Job("draft", "drafts")  # a draft that nobody comes back to
NEW_TRACK = Job("new track", "tracks")  # a saved track that its channel has not been told of


@dataclass(frozen=True)
class Version:
    """A draft at one moment: all that Undo brings back."""

    proof: Proof
    recipe: Recipe | None = None  # if it was generated
    edited: bool = False  # so that its recipe may no longer describe it
    typed: str = ""  # the text from the form, if the track is just what that says
    other: Proof | None = None  # a picture's other reading


@dataclass(frozen=True)
class Draft:
    id: int
    server: int
    user: int
    revision: int  # a button counts only for the revision that it was shown with
    version: Version
    can_undo: bool

    @property
    def proof(self) -> Proof:
        return self.version.proof

    @property
    def key(self) -> str:
        """For the catalogue. It holds part of the digest, so only its maker knows it."""
        return f"draft-{self.id}-{self.proof.track.digest[:12]}"


@dataclass(frozen=True)
class Paste:
    """What a draft's form last sent. It is kept whether or not it made a track."""

    draft: int
    text: str
    has_track: bool  # from this text or from before it


@dataclass(frozen=True)
class Maker:
    server: int
    person: Person
    roles: frozenset[int]
    moderator: bool  # of the whole server, where the person's may be of one channel


class Edit(StrEnum):
    REVERSE = auto()
    MOVE_START = auto()
    BIGGER = auto()
    SMALLER = auto()
    ADD_OIL = auto()
    REMOVE_OIL = auto()
    ADD_HILL = auto()
    REMOVE_HILL = auto()


class No(Enum):
    DRAFT_GONE = auto()
    DRAFT_OUTDATED = auto()
    BARRED = auto()
    NEEDS_ROLE = auto()
    PDF = auto()
    TEXT_TOO_BIG = auto()
    PICTURE_TOO_BIG = auto()
    TOO_MANY_PIXELS = auto()
    COLLECTION_FULL = auto()
    DRAFT_CHANGED = auto()
    ALREADY_SAVED = auto()
    NAME_EMPTY = auto()
    NOT_OWN_TRACK = auto()
    NOT_YOURS = auto()
