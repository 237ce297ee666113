"""Many dailies and drivers, copied in SQL from one real run."""

import sqlite3
from contextlib import closing
from pathlib import Path


def fill(database: Path, days: int, drivers: int) -> None:
    """Put `days` dailies before the only one, each driven by its driver and `drivers` more."""
    with closing(sqlite3.connect(database)) as sql, sql:
        sql.executescript(
            f"""
            CREATE TEMP TABLE counter AS WITH RECURSIVE up (n) AS (
                SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < {max(days, drivers)}
            ) SELECT n FROM up;
            CREATE TEMP TABLE model AS SELECT * FROM runs ORDER BY id LIMIT 1;
            CREATE TEMP TABLE today AS SELECT * FROM trials WHERE id = (SELECT trial FROM model);
            INSERT OR IGNORE INTO trials (server, purpose, number, layout, track_name, rules, par,
                    start_x, start_y, closes, date)
                SELECT server, purpose, number - n, layout, track_name, rules, par, start_x,
                    start_y, closes - n * 86400, date(date, -n || ' days')
                FROM today, counter WHERE n <= {days} ORDER BY n DESC;
            CREATE TEMP TABLE people AS SELECT user FROM model
                UNION ALL SELECT n FROM counter WHERE n <= {drivers};
            INSERT OR IGNORE INTO runs (trial, user, name, worth, over, rounds, overshoot, medal,
                    drive)
                SELECT trials.id, people.user, 'Pat' || people.user, worth, over,
                    rounds + (people.user * trials.id) % 7, people.user % 3, medal, drive
                FROM trials CROSS JOIN people CROSS JOIN model;
            INSERT OR IGNORE INTO names (user, server, name)
                SELECT user, server, 'Pat' || user FROM people, today;
            INSERT OR IGNORE INTO months (server, month, closed)
                SELECT server, date(date, 'start of month'), 1 FROM trials;
            """
        )
