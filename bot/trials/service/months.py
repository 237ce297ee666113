"""A month's dailies taken together: its table, and its champions."""

from bot.trials.store.months import champions_in as champions_in
