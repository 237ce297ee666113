"""Ratings: each server's races between two or more people, taken in the order they finished."""

from collections.abc import Iterable, Sequence

from openskill.models import PlackettLuce
from openskill.models import PlackettLuceRating as Skill

from bot.core import deadlines
from bot.core.database import Sql, Transaction
from bot.core.service import Service
from bot.core.times import DAY
from bot.records.model import IDLE_DAYS, RECOUNT
from bot.records.store import ratings
from bot.records.store.ratings import Rating, Rival

BATCH = 200  # races to a transaction, so that moves get their turn between them
FIRST_POINTS, POINTS_PER_SKILL = 1000, 40

_MODEL = PlackettLuce()


async def rate_finish(transaction: Transaction, server: int, finish: int) -> None:
    if await ratings.recount_at(transaction, server) is None:  # or the recount will get to it
        races = await ratings.races_after(transaction, server, finish - 1, 1)
        await _rate(transaction, server, races)


async def start_recount(service: Service, transaction: Transaction, server: int) -> None:
    await ratings.clear(transaction, server)
    await ratings.move_recount(transaction, server, 0)
    await service.timer.put(transaction, RECOUNT, server, service.now())


async def recount(service: Service, server: int) -> None:
    """Nothing is carried between batches, so a restart, a strike or an erasure may come between."""
    while True:
        async with service.db.transaction() as transaction:
            at = await ratings.recount_at(transaction, server)
            races = [] if at is None else await ratings.races_after(transaction, server, at, BATCH)
            if not races:
                await ratings.end_recount(transaction, server)
                await deadlines.clear(transaction, RECOUNT, server)
                return
            await _rate(transaction, server, races)
            await ratings.move_recount(transaction, server, races[-1][0].finish)


async def points_of(sql: Sql, server: int, users: Iterable[int]) -> dict[int, int]:
    """The ratings of those who have one, resting or not. A newcomer's would be `FIRST_POINTS`."""
    return {user: it.points for user, it in (await ratings.load(sql, server, users)).items()}


def active_since(service: Service) -> int:
    """The rating of someone who has had no rated race since then rests, off the leaderboard."""
    return service.now() - IDLE_DAYS * DAY


async def anyone_rated(service: Service, server: int) -> bool:
    """Whether the leaderboard has anyone on it."""
    return await ratings.count(service.db, server, active_since(service)) > 0


async def export(service: Service, user: int) -> dict[str, object]:
    return {"ratings": await ratings.of_driver(service.db, user)}


async def _rate(transaction: Transaction, server: int, races: Sequence[Sequence[Rival]]) -> None:
    users = {rival.user for race in races for rival in race if rival.user}
    rated, brought = await ratings.load(transaction, server, users), []
    for race in races:
        skills = {rival: _MODEL.rating(*_skill(rival, rated)) for rival in race}
        for rival, skill in skills.items():
            if (rival.mu, rival.sigma) != (skill.mu, skill.sigma):
                brought.append(rival._replace(mu=skill.mu, sigma=skill.sigma))
        for rival, skill in _after(skills).items():
            if rival.user:
                so_far = rated[rival.user].races if rival.user in rated else 0
                rated[rival.user] = Rating(
                    skill.mu, skill.sigma, so_far + 1, _points(skill), rival.at
                )
    await ratings.save(transaction, server, rated, brought)


def _after(before: dict[Rival, Skill]) -> dict[Rival, Skill]:
    """Nobody gains from a car that the autopilot mostly drove, but going away dodges no loss."""
    after = _among({rival: skill for rival, skill in before.items() if not rival.coasted})
    if any(rival.coasted for rival in before):
        for rival, skill in _among(before).items():
            if rival.coasted and _points(skill) < _points(before[rival]):
                after[rival] = skill
    return after


def _among(field: dict[Rival, Skill]) -> dict[Rival, Skill]:
    if len(field) < 2:
        return {}
    teams = [[_MODEL.rating(skill.mu, skill.sigma)] for skill in field.values()]
    after = _MODEL.rate(teams, ranks=[rival.place for rival in field])
    return {rival: skill for rival, [skill] in zip(field, after, strict=True)}


def _points(skill: Skill) -> int:
    return round(FIRST_POINTS + POINTS_PER_SKILL * skill.ordinal())


def _skill(rival: Rival, rated: dict[int, Rating]) -> tuple[float | None, float | None]:
    """None is a newcomer's. Someone erased stays as they were, so their rivals' ratings hold."""
    if rival.user is None:
        return rival.mu, rival.sigma
    return rated[rival.user][:2] if rival.user in rated else (None, None)
