"""Whom a heat is waiting on, and when they are pinged, reminded and timed out."""

from dataclasses import replace
from functools import partial

from bot.core.deadlines import SHOW_GRACE
from bot.core.outages import Outages
from bot.core.timer import Timer
from bot.core.times import DAY, HOUR, MINUTE
from bot.game.race import Hand
from bot.game.referee import judge, to_move
from bot.game.rules import LIVE_CLOCK, Preset
from bot.races.model.heat import WATCHING, Heat, Phase, PingKind, Seat, Turn

TURN_CLOCKS = (LIVE_CLOCK, MINUTE, 5 * MINUTE, HOUR, 8 * HOUR, DAY, 2 * DAY, 3 * DAY, 7 * DAY, None)
DEFAULT_CLOCK = DAY
MAX_TIMEOUTS = 3
TIME_TO_ARRIVE = 2 * MINUTE  # added to a short clock for the first move of a heat with no lobby
SHORT_BREAK = 10 * MINUTE
HOST_ABSENCE = DAY
LOBBY_LIFE = 2 * DAY
RACE_LIFE = 30 * DAY


def clock_for(preset: Preset, present: int | None = DEFAULT_CLOCK) -> int | None:
    """Live brings its own clock, and takes it away again. The others leave the choice be."""
    if preset is Preset.LIVE:
        return LIVE_CLOCK
    return DEFAULT_CLOCK if present == LIVE_CLOCK else present


def ready(heat: Heat) -> list[int]:
    """The seats that may move now, but for those whose plan is waiting for its point."""
    return [number for number in to_move(heat.the_race) if not _plan_waits(heat, number)]


def _plan_waits(heat: Heat, number: int) -> bool:
    """In open order a plan is not dropped for a car on its point that has yet to move off it."""
    queue = [number]
    while (ahead := _in_the_way(heat, queue[-1])) is not None:
        if ahead in queue:  # they would wait for each other
            return False
        queue.append(ahead)
    return len(queue) > 1


def _in_the_way(heat: Heat, number: int) -> int | None:
    race, plan = heat.the_race, heat.seats[number].plan
    if race.order.one_at_a_time or not plan or not plan[0].starts_from(race.cars[number]):
        return None
    other = judge(race, number, plan[0].pick).other
    return other if other is not None and other in to_move(race) else None


def open_turns(heat: Heat, now: int) -> None:
    """Give a turn to each person who can move and has none, and to nobody else."""
    race = heat.race
    waiting = ready(heat) if heat.phase is Phase.RUNNING and not heat.paused_until else []
    for number, seat in enumerate(heat.seats):
        if not race or number not in waiting or seat.user is None:
            seat.turn = None
        elif seat.turn is None or seat.turn.round != race.round:
            seat.turn = _new_turn(heat, number, now)


def _is_on_the_way(heat: Heat, seat: Seat) -> bool:
    """Whether a driver who was seated by a series may still be looking for the heat."""
    is_short = heat.turn_clock is not None and heat.turn_clock < HOUR
    return is_short and not seat.seen_at and not seat.timeouts


def give_time_back(heat: Heat, outages: Outages) -> None:
    """Put off a heat's end by whatever outages have taken from it."""
    if heat.ends_at and (lost := outages.lost(heat.began_at, outages.last_ended)) > heat.given_back:
        heat.ends_at, heat.given_back = heat.ends_at + lost - heat.given_back, lost


def pause(heat: Heat, now: int, days: int) -> None:
    heat.paused_until, heat.active_at = now + days * DAY, now
    heat.ends_at = heat.ends_at and heat.ends_at + days * DAY


def resume(heat: Heat, now: int) -> None:
    """End a pause. A short clock would retire whoever has gone meanwhile, so it gives way."""
    heat.ends_at = heat.ends_at and heat.ends_at - max(0, (heat.paused_until or 0) - now)
    heat.paused_until, heat.active_at = None, now
    if heat.has_short_clock:
        usual_wait = (heat.turn_clock or 0) * len(heat.runners)
        expected = (seat for seat in heat.runners if seat.away_until <= now)
        if any(now - seat.seen_at > usual_wait + SHORT_BREAK for seat in expected):
            heat.turn_clock = DEFAULT_CLOCK


def ping_ahead(heat: Heat, now: int) -> None:
    """Ping drivers to plan, before their turn comes: as a race starts, and as a plan runs out.

    In turns they would otherwise be fetched one after another, with a long wait for each.
    """
    race = heat.the_race
    on_plan = {event.seat for event in heat.unsaved if event.hand is Hand.PLAN}
    worth_it = race.order.one_at_a_time and heat.is_stalled(now)
    for number, seat in enumerate(heat.seats):
        is_driving = seat.user and race.cars[number].running and seat.away_until <= now
        is_seen_to = seat.turn or seat.is_watching(now) or _has_enough_planned(seat)
        if not heat.awaited or not is_driving or is_seen_to:
            seat.needs_plan, seat.pinged_ahead = False, 0
            continue
        # Remembered, since the race may stall only after the driver who is here has moved again.
        seat.needs_plan = seat.needs_plan or number in on_plan
        if seat.needs_plan and (worth_it or _is_on_the_way(heat, seat)) and not seat.pinged_ahead:
            seat.pinged_ahead = heat.revision + 1


def _has_enough_planned(seat: Seat) -> bool:
    """One move is not enough: it is often played before a ping can fetch anyone."""
    return len(seat.plan) > 1 or any(not step.after.running for step in seat.plan)


def _is_absent(heat: Heat, timer: Timer, seat: Seat) -> bool:
    """Whether a driver has not earned a place by the time that their heat must end."""
    has_stalled = not heat.turn_clock and heat.is_holding_up(seat, timer)
    return not seat.has_driven or has_stalled or seat.timeouts >= MAX_TIMEOUTS - 1


def serve_clocks(heat: Heat, timer: Timer) -> None:
    """Act on every time that has come. A turn marked expired is the autopilot's to make."""
    now = timer.now()
    online_since = timer.running_since or now
    if heat.paused_until and heat.paused_until <= now:
        resume(heat, now)
    if heat.ends_at and heat.ends_at <= now:
        if _is_cut_off(heat, now):
            heat.phase = Phase.ENDED  # so its drivers are asked whether to run it again
            return
        for seat in filter(partial(_is_absent, heat, timer), heat.runners):
            seat.timeouts = MAX_TIMEOUTS
        heat.phase = Phase.FINISHED  # `edit_heat` flags its cars
        return
    if (expiry := _expiry(heat)) <= now:
        if expiry <= online_since:
            heat.active_at = now
        else:
            heat.phase = Phase.FORGOTTEN
            return
    if (handover := _handover(heat)) and handover <= online_since:
        for seat in heat.seats:
            if seat.host:
                seat.seen_at = now
    elif handover and handover <= now:
        heir = max((seat for seat in heat.humans if not seat.host), key=lambda seat: seat.seen_at)
        for seat in heat.seats:
            seat.host = seat is heir
        heir.seen_at = now
    for number, seat in enumerate(heat.seats):
        if (turn := seat.turn) is None:
            continue
        if turn.deadline and turn.deadline <= now:
            if not _was_warned(heat, number, turn):
                standstill = now - timer.outages.excuse(heat.active_at)
                heat.cut_off_for = max(heat.cut_off_for, standstill)
            _run_out(heat, number, turn, turn.deadline, now, online_since)
        elif turn.remind_at and turn.remind_at <= now:
            turn.remind_at = None
            # A late reminder still leaves the whole of the notice.
            turn.deadline = turn.deadline and max(turn.deadline, now + _notice(heat))
            _ping(heat, number, turn, PingKind.REMINDER)
        elif turn.ping_at and turn.ping_at <= now:
            _ping(heat, number, turn, PingKind.TURN)


def next_time(heat: Heat, now: int) -> int:
    """When `serve_clocks` next has something to do for a live heat."""
    turns = [seat.turn for seat in heat.seats if seat.turn]
    times = [time for turn in turns for time in (turn.ping_at, turn.remind_at, turn.deadline)]
    returns = [seat.away_until for seat in heat.seats if seat.away_until > now]
    if any(seat.needs_plan and not seat.pinged_ahead for seat in heat.seats):
        # The race stalls when an awaited driver stops watching, which no press will announce.
        watchers = (seat for seat in heat.seats if seat.turn and seat.is_watching(now))
        times += (seat.seen_at + WATCHING + 1 for seat in watchers)
    ends = heat.paused_until, heat.ends_at, _handover(heat), _expiry(heat)
    return min(filter(None, (*times, *returns, *ends)))


def _new_turn(heat: Heat, number: int, now: int) -> Turn:
    seat = heat.seats[number]
    begins, clock = max(now, seat.away_until), heat.turn_clock
    starts = begins + (TIME_TO_ARRIVE if _is_on_the_way(heat, seat) else 0)  # the clock does
    turn = Turn(
        heat.the_race.round,
        revision=heat.revision + 1,
        ping_at=begins + min(MINUTE, (clock or DAY) // 3),
        remind_at=starts + (clock - _notice(heat) if clock else DAY),
        deadline=clock and starts + clock,
    )
    absent = not seat.is_watching(now)
    if heat.is_brisk:  # one ping to fetch a driver, and one before their car is retired
        turn.ping_at = turn.remind_at = None
        absent = (absent and not seat.timeouts) or seat.timeouts == MAX_TIMEOUTS - 1
    if begins == now and absent:
        _ping(heat, number, turn, PingKind.TURN)
    return turn


def _was_warned(heat: Heat, number: int, turn: Turn) -> bool:
    board = heat.board
    shown = board.message is not None and board.revision >= turn.revision
    return shown and not board.owes_ping(number, turn.pinged)


def _is_cut_off(heat: Heat, now: int) -> bool:
    """Whether something that cannot be posted stops a heat, or did for a third of its time."""
    if 3 * heat.cut_off_for > (heat.ends_at or 0) - heat.began_at:
        return True
    turns = ((number, seat.turn) for number, seat in enumerate(heat.seats) if seat.turn)
    return now - heat.active_at > SHOW_GRACE and not all(_was_warned(heat, *it) for it in turns)


def _run_out(heat: Heat, number: int, turn: Turn, deadline: int, now: int, online: int) -> None:
    # Nobody times out unless they were warned in time and then had a fair while to reach the bot.
    leeway, warned = _notice(heat) // 2, _was_warned(heat, number, turn)
    told_at = heat.board.told_at.get(number, 0)
    if heat.is_brisk and _is_on_the_way(heat, heat.seats[number]):
        told_at += TIME_TO_ARRIVE  # so a ping that came late takes none of it away
    if deadline <= online or not warned or told_at + leeway > deadline:
        heat.seats[number].turn = turn = replace(_new_turn(heat, number, now), pinged=turn.pinged)
        _ping(heat, number, turn, PingKind.AFRESH)
    elif now < (fair := online + min(HOUR, leeway)):
        turn.deadline = fair
    else:
        turn.expired = True


def ping_again(heat: Heat, number: int) -> None:
    """Replace a turn's first ping, which someone has deleted. Only once, since they may again."""
    turn = heat.seats[number].turn
    if turn and turn.ping_kind is PingKind.TURN:
        _ping(heat, number, turn, PingKind.AGAIN)


def _ping(heat: Heat, number: int, turn: Turn, kind: PingKind) -> None:
    turn.ping_kind, turn.ping_at = kind, None
    if not heat.board.owes_ping(number, turn.pinged):  # one ping that is still owed is enough
        turn.pinged = heat.revision + 1


def _handover(heat: Heat) -> int | None:
    """When a lobby's host will have kept someone waiting for so long that the role passes on."""
    waiting = [seat.seen_at for seat in heat.humans if not seat.host]
    if heat.phase is not Phase.LOBBY or not waiting:
        return None
    return max([min(waiting), *(seat.seen_at for seat in heat.seats if seat.host)]) + HOST_ABSENCE


def _notice(heat: Heat) -> int:
    """How long before the deadline the reminder comes."""
    return min(DAY, max(20, (heat.turn_clock or 0) // 4))


def _expiry(heat: Heat) -> int:
    if heat.phase is Phase.LOBBY:
        return heat.active_at + LOBBY_LIFE
    excused = (seat.away_until for seat in heat.seats if seat.turn)
    return max(heat.active_at, heat.paused_until or 0, *excused) + RACE_LIFE
