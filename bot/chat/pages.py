"""The one way to show a long list a page at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self, TypeVar

from bot.chat.controls import Button
from words import Brief, brief, label

T = TypeVar("T")

PAGE_SIZE = 10


@dataclass(frozen=True)
class Page:
    number: int  # from 0
    count: int  # of pages
    size: int

    @classmethod
    def of(cls, items: int, wanted: int, size: int = PAGE_SIZE) -> Self:
        """The nearest to the page wanted, since the list may have shrunk under an old button."""
        count = max(items - 1, 0) // size + 1
        return cls(max(0, min(wanted, count - 1)), count, size)

    @property
    def first(self) -> int:
        return self.number * self.size

    def cut(self, items: Sequence[T]) -> Sequence[T]:
        return items[self.first : self.first + self.size]

    @property
    def title(self) -> Brief | None:
        if self.count == 1:
            return None
        return brief("Page {page} of {pages}", page=self.number + 1, pages=self.count)

    def buttons(self, turn_to: Callable[[int], str]) -> list[Button]:
        """None for a list that fits one page."""
        back, on = self.number - 1, self.number + 1
        turners = [
            Button(label("Previous"), turn_to(back), disabled=back < 0),
            Button(label("Next"), turn_to(on), disabled=on == self.count),
        ]
        return turners if self.count > 1 else []
