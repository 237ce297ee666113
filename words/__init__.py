"""Everything that a player reads, kept unworded until the reader's language is known.

    say("{name} won in {n} move.", "{name} won in {n} moves.", name=winner, n=moves)

gives a `Text`, and `worded(text, language)` turns that into a string. A `Text` can be pickled, so
it can come back from a worker process in an error.
"""

from words.catalogues import ENGLISH, Language, language_for, languages, name_of
from words.formats import clock_time, day_of, duration, listed, month_of, weekday_of
from words.text import (
    Brief,
    Label,
    Later,
    Phrase,
    Text,
    brief,
    caption,
    dotted,
    joined,
    label,
    lines,
    say,
    then,
    worded,
)

__all__ = [
    "ENGLISH",
    "Brief",
    "Label",
    "Language",
    "Later",
    "Phrase",
    "Text",
    "brief",
    "caption",
    "clock_time",
    "day_of",
    "dotted",
    "duration",
    "joined",
    "label",
    "language_for",
    "languages",
    "lines",
    "listed",
    "month_of",
    "name_of",
    "say",
    "then",
    "weekday_of",
    "worded",
]
