"""A whole race as one JSON file, as PGN is for chess."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from typing import Annotated, Any, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    PlainValidator,
    ValidationError,
    field_validator,
    model_validator,
)

from bot.game.play import IllegalMove, Played, flag, play, retire, start
from bot.game.race import Event, Outcome, Pick, Race
from bot.game.result import places
from bot.game.rules import Rules
from tracks.formats.lines import unfenced
from tracks.geometry import Point, Vector
from tracks.library import find
from tracks.text import read_track, write_track
from tracks.track import Track, TrackError

FORMAT = 1
MAX_RECORD_BYTES = 2_000_000


class RecordError(ValueError):
    """Text that cannot be read as a record."""


class IllegalRecord(ValueError):
    """A record with a move that the rules do not allow. `move` counts from 0."""

    def __init__(self, reason: str, move: int) -> None:
        super().__init__(reason, move)  # both, so that it can come back from a worker process
        self.reason, self.move = reason, move

    def __str__(self) -> str:
        return self.reason


def _track(text: object) -> Track:
    if not isinstance(text, str):
        raise ValueError("give a library track's name or the text of a track file")
    try:
        return find(text) or read_track(text)
    except TrackError as error:
        if "\n" in text:
            raise
        raise ValueError(
            f"{text[:40]!r} is neither a library track's name nor the text of a track file"
        ) from error


class _Part(BaseModel):
    # A misspelt field must not pass silently: it would change the verdict.
    model_config = ConfigDict(strict=True, frozen=True, extra="forbid")


class Starter(_Part):
    name: str
    start: Point


class Move(_Part):
    car: int
    adjust: Vector | None = None
    roll: bool = False
    retire: bool = False

    @model_validator(mode="after")
    def _pick_or_retirement(self) -> Self:
        if self.retire == (self.adjust is not None) or (self.retire and self.roll):
            raise ValueError('a move is either a pick, with "adjust", or "retire": true')
        return self


class RaceRecord(_Part):
    format: int
    track: Annotated[Track, PlainValidator(_track)]
    rules: Rules = Rules()
    cars: tuple[Starter, ...]  # in seat order
    moves: tuple[Move, ...] = ()
    flagged: bool = False  # the race was stopped after the last of them
    absent: tuple[int, ...] = ()  # the cars that were retired then, and not placed

    @property
    def names(self) -> list[str]:
        return [car.name for car in self.cars]

    def line_up(self) -> Race:
        """The race before its first move."""
        return start(self.track, self.rules, [car.start for car in self.cars])

    @field_validator("format")
    @classmethod
    def _known_format(cls, number: int) -> int:
        if number > FORMAT:
            raise ValueError(f"{number} is from a newer release; upgrade Racetrack to read it")
        if number < FORMAT:
            raise ValueError(f"must be {FORMAT}")
        return number

    @model_validator(mode="after")
    def _can_line_up(self) -> Self:
        self.line_up()
        if not set(self.absent) <= set(range(len(self.cars) if self.flagged else 0)):
            raise ValueError('"absent" lists cars of a race that is "flagged"')
        return self


def read_record(text: str | bytes) -> RaceRecord:
    """A record from a file's content. Its moves are not judged yet."""
    data = text.encode(errors="replace") if isinstance(text, str) else text
    if len(data) > MAX_RECORD_BYTES:
        raise RecordError(f"The record is over the limit of {MAX_RECORD_BYTES // 10**6} MB.")
    try:
        return RaceRecord.model_validate_json("\n".join(unfenced(data.decode("utf-8-sig"))))
    except UnicodeDecodeError as error:
        raise RecordError("The record is not UTF-8 text.") from error
    except ValidationError as error:
        raise RecordError(_first_fault(error)) from error


def _first_fault(error: ValidationError) -> str:
    # A newer format explains every other fault, so it goes first.
    fault = min(error.errors(), key=lambda fault: fault["loc"] != ("format",))
    steps = (f"[{s}]" if isinstance(s, int) else f".{s[:40]}" for s in fault["loc"])
    field = "".join(steps).removeprefix(".")
    cause = {
        "missing": "this is missing",
        "extra_forbidden": "there is no such field",
        "unexpected_keyword_argument": f"the rules are {', '.join(asdict(Rules()))}",
    }.get(fault["type"], fault["msg"].removeprefix("Value error, "))
    return " ".join(f"{field or 'Not a valid record'}: {cause}".split())


def referee_record(record: RaceRecord) -> Played:
    """Play a record's moves afresh: the race that they leave, and all that happened."""
    race = record.line_up()
    events: list[Event] = []
    for number, move in enumerate(record.moves):
        try:
            if move.adjust is None:
                race, fresh = retire(race, move.car)
            else:
                race, fresh = play(race, move.car, Pick(move.adjust, move.roll))
        except IllegalMove as error:
            raise IllegalRecord(str(error), number) from error
        events += fresh
    if record.flagged and not race.over:
        race, fresh = flag(race, events, record.absent)
        events += fresh
    return race, events


def write_move(seat: int, pick: Pick | None) -> dict[str, Any]:
    """A pick as a record lists it, or without one a retirement."""
    move = (
        Move(car=seat, adjust=pick.adjust, roll=pick.roll) if pick else Move(car=seat, retire=True)
    )
    return move.model_dump(mode="json", exclude_defaults=True)


def write_record(race: Race, names: Sequence[str], events: Sequence[Event]) -> str:
    """The record of a race, over or not, from all its events. It has one move to a line."""
    starts = {event.seat: event.before for event in reversed(events)}
    head = {
        "format": FORMAT,
        "track": write_track(race.track),
        "rules": asdict(race.rules),
        "cars": [
            {"name": name, "start": starts.get(seat, car).position}
            for seat, (name, car) in enumerate(zip(names, race.cars, strict=True))
        ],
    }
    if stopped := [event for event in events if event.outcome is Outcome.FLAGGED]:
        head["flagged"] = True
    if absent := [event.seat for event in stopped if not event.after.classified]:
        head["absent"] = absent
    fields = "".join(f'"{k}": {json.dumps(v, ensure_ascii=False)},\n ' for k, v in head.items())
    moves = ",".join(
        f"\n  {json.dumps(write_move(event.seat, event.pick))}"
        for event in events
        if event.pick or event.outcome is Outcome.RETIRED
    )
    return f'{{{fields}"moves": [{moves}]}}\n'


def summary(race: Race) -> dict[str, Any]:
    """What `racetrack replay --json` prints."""
    placed = places(race) if race.over else [None] * len(race.cars)
    cars = [
        {
            "position": list(car.position),
            "velocity": list(car.velocity),
            "status": car.status.value,
            "place": place,
        }
        for car, place in zip(race.cars, placed, strict=True)
    ]
    return {"over": race.over, "round": race.round, "cars": cars}
