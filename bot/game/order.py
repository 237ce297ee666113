"""Who moves when. Ask an `Order`; the value that the rules store is only its key."""

from dataclasses import dataclass

from bot.game.rules import Rules


@dataclass(frozen=True, slots=True)
class Order:
    one_at_a_time: bool  # if not, every due car may move, first come first served
    rotates: bool = False

    def sequence(self, seats: int, round: int) -> list[int]:
        """Every seat, from the one that opens a round.

        In a rotating order the last seat of one round opens the next: ABC, CAB, BCA.
        """
        opener = (1 - round) % seats if self.rotates else 0
        return [*range(opener, seats), *range(opener)]


_ORDERS = {
    "turns": Order(one_at_a_time=True),
    "rotating": Order(one_at_a_time=True, rotates=True),
    "open": Order(one_at_a_time=False),
}


def order_of(rules: Rules) -> Order:
    return _ORDERS[rules.order]
