"""The worker process outlives a test, so it can remember the tracks that it has chosen."""

from functools import cache

from bot.drivers.daily import daily_track


@cache
def remembered_daily(seed, day):
    return daily_track(seed, day)
