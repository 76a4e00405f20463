"""Who plays a match, and in which seat."""

from dataclasses import dataclass, field
from enum import StrEnum
from itertools import count

from trekkin.core.input import Button

BOT_NAMES = ("Bolt", "Cog", "Dial", "Fuse", "Gizmo", "Rivet", "Servo", "Widget")


class Kind(StrEnum):
    PAD = "pad"
    """Or keys: at the kiosk itself."""
    PHONE = "phone"
    TERMINAL = "terminal"
    BOT = "robot"


@dataclass(eq=False)
class Player:
    name: str
    kind: Kind
    preferred_seat: int | None = None
    seat: int = -1
    wins: int = 0
    points: int = 0
    absent: bool = False
    """A bot stands in, and earns them nothing."""
    wants_rematch: bool = False
    held: set[Button] = field(default_factory=set)

    @property
    def is_bot(self) -> bool:
        return self.kind is Kind.BOT

    @property
    def is_driven(self) -> bool:
        return self.absent or self.kind is Kind.BOT

    def earn(self, points: int) -> None:
        if not self.absent:
            self.points += points


def seat_all(players: list[Player], seats: int) -> None:
    """A pad has its port's seat, whoever came first. The rest stay put if they can."""
    taken: dict[int, Player] = {}
    wishes = [(each.preferred_seat, each) for each in players] + [(p.seat, p) for p in players]
    for wish, player in wishes:
        if wish is not None and 0 <= wish < seats and player not in taken.values():
            taken.setdefault(wish, player)
    free = (seat for seat in count() if seat not in taken)
    for player in [each for each in players if each not in taken.values()]:
        taken[next(free)] = player
    for seat, player in taken.items():
        player.seat = seat
    players.sort(key=lambda player: player.seat)
