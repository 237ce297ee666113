"""Pictures of solo runs, which share a track but never meet on it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.game.medals import Medal
from bot.game.race import Event, Race
from bot.game.rules import MAX_CARS
from bot.scenes.car_rows import car_rows_of
from bot.scenes.marks import crashes_of, focus_of, tokens_of, trails_of
from bot.scenes.races import progress_of, replay_scene
from renderers import palette
from renderers.palette import BY_SEAT, Livery
from renderers.scene import Award, CarRow, Replay, Scene, Stroke, Target, Token, Trail
from words import Text, caption, dotted

_AWARDS = {
    Medal.DIAMOND: Award(caption("Diamond medal"), palette.DIAMOND, 4),
    Medal.GOLD: Award(caption("Gold medal"), palette.GOLD, 3),
    Medal.SILVER: Award(caption("Silver medal"), palette.SILVER, 2),
    Medal.BRONZE: Award(caption("Bronze medal"), palette.BRONZE, 1),
}


@dataclass(frozen=True)
class Drive:
    """One solo run as far as it has got: a race of one car, with all its events."""

    name: Text
    race: Race
    events: Sequence[Event]
    livery: Livery | None = None  # if not, by its position among those drawn
    place: int | None = None  # in its trial


def run_scene(
    drive: Drive,
    *,
    ghosts: Sequence[Drive] = (),
    chase: bool = False,
    caption: Text = "",
    medal: Medal | None = None,
    target: Target | None = None,
) -> Scene:
    """The whole track with a close-up or, once the run is over, with a list of those drawn.

    Up to seven ghosts are whole lines or, in a `chase`, cars that have had as many moves.
    """
    race, drives = drive.race, [drive, *ghosts][:MAX_CARS]
    tokens, trails = [*tokens_of(race, drive.events)], [*trails_of(race, drive.events)]
    for seat, ghost in enumerate(drives[1:], 1):
        if chase and not race.over:
            trail = _ghost_trail(ghost, seat, before=race.round)
            tokens.append(Token(seat, trail.points[-1], ghost=True))
        else:
            trail = _ghost_trail(ghost, seat, before=ghost.race.round + 1)
        trails.append(trail)
    return Scene(
        race.track,
        race.track.name,
        dotted(caption, progress_of(race, race.cars, solo=True)),
        tuple(tokens),
        tuple(trails),
        crashes_of(race, drive.events),
        () if race.over else (focus_of(race, 0, 0, drive.name, ""),),
        _car_rows(drives) if race.over else (),
        liveries=_liveries(drives),
        target=target,
        award=_AWARDS[medal] if medal else None,
    )


def runs_replay_scene(drives: Sequence[Drive], *, caption: Text = "") -> Replay:
    """The first eight of some finished runs, driving together and placed among themselves."""
    drives = drives[:MAX_CARS]
    events = [replace(event, seat=n) for n, drive in enumerate(drives) for event in drive.events]
    names = [drive.name for drive in drives]
    replay = replay_scene(
        _together(drives), names, events, liveries=_liveries(drives), caption=caption
    )
    # The trial may still be open, so the first of these has not won it.
    return replace(replay, standings=tuple(replace(it, won=False) for it in replay.standings))


def _together(drives: Sequence[Drive]) -> Race:
    longest = max((drive.race for drive in drives), key=lambda race: race.round)
    return replace(longest, cars=tuple(drive.race.cars[0] for drive in drives), over=True)


def _liveries(drives: Sequence[Drive]) -> tuple[Livery, ...]:
    return tuple(drive.livery or BY_SEAT[seat] for seat, drive in enumerate(drives))


def _car_rows(drives: Sequence[Drive]) -> tuple[CarRow, ...]:
    car_rows = car_rows_of(_together(drives), [drive.name for drive in drives], None)
    return tuple(
        replace(it, place=drives[it.seat].place, ghost=it.seat > 0, won=False) for it in car_rows
    )


def _ghost_trail(ghost: Drive, seat: int, before: int) -> Trail:
    """A run's line up to a round."""
    start = ghost.events[0].before if ghost.events else ghost.race.cars[0]
    driven = trails_of(ghost.race, [event for event in ghost.events if event.round < before])
    return Trail(driven[0].points if driven else (start.position,), Stroke.GHOST, seat)
