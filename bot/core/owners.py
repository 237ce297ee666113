"""Which server a row belongs to. That never changes, and every press asks."""

from cachetools import LRUCache

from bot.core.database import Sql


class Owners:
    def __init__(self, sql: Sql) -> None:
        self._sql = sql
        self._known: LRUCache[tuple[str, int], int] = LRUCache(4096)

    async def of(self, table: str, number: int) -> int | None:
        if (table, number) not in self._known:
            for (server,) in await self._sql.glance(
                f"SELECT server FROM {table} WHERE id = ?", number
            ):
                self._known[table, number] = server
        return self._known.get((table, number))
