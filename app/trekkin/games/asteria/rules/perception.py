"""What each client perceives, and which of it is worth telling in this tick.

Each client has a row in two ledgers, one for the still asteroids and one for all else. A ledger
holds what the client has been told, so one that is skipped for a while is simply owed more.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from trekkin.games.asteria.rules import space
from trekkin.games.asteria.rules.battle import Battle
from trekkin.games.asteria.rules.catalogue import FACTIONS, TICK_S, TYPES, Model
from trekkin.games.asteria.rules.crews import Pilot
from trekkin.games.asteria.rules.grid import spread
from trekkin.games.asteria.rules.record import RECORD
from trekkin.games.asteria.rules.space import Array
from trekkin.games.asteria.rules.stations import gun_of
from trekkin.games.asteria.rules.world import World

BYTES_PER_S, _BURST_BYTES = 13_500, 5_000
"""For moving things and all text. The rocks' share is on top."""
_ROCKS_PER_S, _BURST_ROCKS = 80, 250
_ROCKS_EVERY_TICKS = 5
_KEPT_UNTIL = 1.2**2
"""Of the square of its range, so that a thing at the edge does not flicker."""
_SHIPS = [faction.ship for faction in FACTIONS]


def _by_model(usual: float, exceptions: dict[Model, float]) -> Array:
    return np.array([exceptions.get(model, usual) for model in Model], np.float32)


_REFRESH_TICKS = _by_model(
    20,
    {
        **dict.fromkeys((*_SHIPS, Model.MISSILE), 2),
        **dict.fromkeys((Model.TURRET, Model.MINE, Model.BEACON), 5),
        **dict.fromkeys((Model.PLANET, Model.MOON, Model.BASE), 40),
        **dict.fromkeys((Model.BOLT, Model.LANCE, Model.BLAST, Model.WRECK), 10_000),
    },
)
"""When near. They stretch with distance."""
_STRETCHES_EVERY_M, _MOST_STRETCH = 250.0, 5.0
_IS_NAMED = _by_model(0, dict.fromkeys((*_SHIPS, Model.BASE), 1)) > 0
_IS_PASSING = _by_model(0, dict.fromkeys((Model.BOLT, Model.BLAST, Model.WRECK), 1)) > 0


class News(NamedTuple):
    lost: list[int]
    names: list[dict[str, object]]
    records: bytes


class _Ledger:
    def __init__(self, world: World, rows: int) -> None:
        self.world = world
        self.known = np.zeros((rows, world.capacity), np.uint32)

    def survey(self, rows: Array, eyes: Array) -> tuple[Array, Array, list[list[int]]]:
        """Squared distances, what is still known, and each client's losses."""
        world, top = self.world, self.world.top
        squares = space.squared_distances(eyes, world.location[:top].astype(np.float32))
        known = self.known[rows, :top]
        was_known = known > 0
        is_known = (known == world.id[:top]) & was_known
        is_known &= squares < world.seen_within[:top] ** 2 * _KEPT_UNTIL
        who, slots = _pairs(was_known ^ is_known)
        lost = known[who, slots].tolist()
        self.known[rows[who], slots] = 0
        return squares, is_known, [lost[start:end] for start, end in _runs(who, len(rows))]

    def slots_of(self, row: int, ids: Sequence[int]) -> Array:
        known = self.known[row, : self.world.top]
        return (np.isin(known, ids) & (known == self.world.id[: self.world.top])).nonzero()[0]

    def ranges_squared(self) -> Array:
        world = self.world
        return np.where(world.id[: world.top] > 0, world.seen_within[: world.top] ** 2, 0) - 1

    def tell(self, rows: Array, who: Array, slots: Array) -> list[bytes]:
        self.known[rows[who], slots] = self.world.id[slots]
        distinct, places = np.unique(slots, return_inverse=True)
        packed = self.world.records(distinct).view(f"V{RECORD.itemsize}").take(places).tobytes()
        size = RECORD.itemsize
        return [packed[start * size : end * size] for start, end in _runs(who, len(rows))]


def _pairs(chosen: Array) -> tuple[Array, Array]:
    """Several times quicker than `nonzero` in two dimensions."""
    return np.divmod(chosen.ravel().nonzero()[0], max(1, chosen.shape[1]))


def _runs(who: Array, clients: int) -> Iterator[tuple[int, int]]:
    return pairwise(who.searchsorted(np.arange(clients + 1)).tolist())


def _afforded(who: Array, cost: Array, room: Array) -> Array:
    """The pairs for which there is room, cheapest first within each client."""
    order = (who + cost / (cost + 1000.0)).argsort()
    chosen: Array = order[spread(np.bincount(who, minlength=len(room)))[1] < room[who]]
    return chosen


class Perception:
    """Of one battle."""

    def __init__(self, battle: Battle, rows: int) -> None:
        self.battle = battle
        self._movers, self._rocks = _Ledger(battle.world, rows), _Ledger(battle.rocks, rows)
        self._due_tick = np.zeros((rows, battle.world.capacity), np.int32)
        self._bytes_left = np.full(rows, float(_BURST_BYTES))
        self._rocks_left = np.full(rows, float(_BURST_ROCKS))
        self._crowding = np.ones(rows, np.float32)
        """Rises while a client cannot be told all that is due, until less is."""

    def ids(self, row: int) -> list[int]:
        rows = (ledger.known[row, : ledger.world.top] for ledger in (self._movers, self._rocks))
        return [each for known in rows for each in known[known > 0].tolist()]

    def reset(self, row: int) -> None:
        for ledger in (self._movers, self._rocks):
            ledger.known[row, : ledger.world.top] = 0
        self._bytes_left[row], self._rocks_left[row] = _BURST_BYTES, _BURST_ROCKS

    def recall(self, row: int, ids: Sequence[int]) -> News:
        """All about those of these that the client perceives."""
        world, rocks = self.battle.world, self.battle.rocks
        movers, still = self._movers.slots_of(row, ids), self._rocks.slots_of(row, ids)
        names = [self._name(slot) for slot in movers[_IS_NAMED[world.model[movers]]].tolist()]
        return News([], names, world.records(movers).tobytes() + rocks.records(still).tobytes())

    def charge(self, rows: Array, text_bytes: Sequence[int]) -> None:
        self._bytes_left[rows] = np.maximum(self._bytes_left[rows] - text_bytes, -_BURST_BYTES)

    def update(self, rows: Array, pilots: Sequence[Pilot]) -> list[News]:
        world = self.battle.world
        eyes = np.zeros((len(rows), 3), np.float32)
        flying, ships, guns = [], [], []
        for client, pilot in enumerate(pilots):
            assert pilot.crew
            if pilot.crew.ship is None:
                eyes[client] = pilot.crew.eye
            else:
                flying.append(client)
                ships.append(pilot.crew.ship)
                guns.append(gun_of(pilot.crew, pilot.console))
        eyes[flying] = world.location[ships]
        urgent = np.full((len(rows), 2), -1)
        urgent[flying, 0] = ships
        urgent[flying, 1] = np.where(world.target_id[guns] > 0, world.target[guns], -1)
        news = self._of_movers(rows, eyes, urgent)
        if len(turn := ((rows + self.battle.tick) % _ROCKS_EVERY_TICKS == 0).nonzero()[0]):
            for client, lost, records in zip(
                turn.tolist(), *self._of_rocks(rows[turn], eyes[turn]), strict=True
            ):
                each = news[client]
                news[client] = News(each.lost + lost, each.names, each.records + records)
        return news

    def _of_movers(self, rows: Array, eyes: Array, urgent: Array) -> list[News]:
        ledger, world, tick = self._movers, self.battle.world, self.battle.tick
        squares, is_known, lost = ledger.survey(rows, eyes)
        crowding, ranges = self._crowding[rows], ledger.ranges_squared()
        # In a crowd, bolts and blasts must be nearer to be noticed.
        passing = _IS_PASSING[world.model[: world.top]]
        is_due = squares < ranges * ~passing
        is_due |= squares * crowding[:, None] ** 2 < ranges * passing
        is_due &= ~is_known
        is_due |= is_known & (self._due_tick[rows, : world.top] <= tick)
        whose, which = (urgent >= 0).nonzero()
        is_due[whose, urgent[whose, which]] |= is_known[whose, urgent[whose, which]]
        who, slots = _pairs(is_due & (ranges > 0))

        distance, is_new = np.sqrt(abs(squares[who, slots])), ~is_known[who, slots]
        late = np.where(is_new, 2, np.maximum(0, tick - self._due_tick[rows[who], slots]))
        cost = (distance + 50) / (1 + late) * (urgent[who] != slots[:, None]).all(axis=1)
        budget = np.minimum(self._bytes_left[rows] + BYTES_PER_S * TICK_S, _BURST_BYTES)
        chosen = _afforded(who, cost, np.maximum(2, budget // RECORD.itemsize))
        who, slots, distance, is_new = who[chosen], slots[chosen], distance[chosen], is_new[chosen]
        self._bytes_left[rows] = budget = (
            budget - np.bincount(who, minlength=len(rows)) * RECORD.itemsize
        )
        is_short = budget < _BURST_BYTES / 4
        self._crowding[rows] = (crowding * np.where(is_short, 1.04, 0.98)).clip(1, 8)

        models = world.model[slots]
        stretch = (distance / _STRETCHES_EVERY_M).clip(1, _MOST_STRETCH) * crowding[who]
        self._due_tick[rows[who], slots] = tick + _REFRESH_TICKS[models] * stretch
        news = [
            News(*each)
            for each in zip(lost, ([] for _ in lost), ledger.tell(rows, who, slots), strict=True)
        ]
        is_named = is_new & _IS_NAMED[models]
        names = {slot: self._name(slot) for slot in set(slots[is_named].tolist())}
        for client, slot in zip(who[is_named].tolist(), slots[is_named].tolist(), strict=True):
            news[client].names.append(names[slot])
        return news

    def _of_rocks(self, rows: Array, eyes: Array) -> tuple[list[list[int]], list[bytes]]:
        squares, is_known, lost = self._rocks.survey(rows, eyes)
        who, slots = _pairs((squares < self._rocks.ranges_squared()) & ~is_known)
        earned = _ROCKS_PER_S * _ROCKS_EVERY_TICKS * TICK_S
        budget = np.minimum(self._rocks_left[rows] + earned, _BURST_ROCKS)
        cost = np.sqrt(abs(squares[who, slots])) / self.battle.rocks.seen_within[slots]
        chosen = _afforded(who, cost.astype(float), budget)
        self._rocks_left[rows] = budget - np.bincount(who[chosen], minlength=len(rows))
        return lost, self._rocks.tell(rows, who[chosen], slots[chosen])

    def _name(self, slot: int) -> dict[str, object]:
        world = self.battle.world
        crew, faction = world.crews.get(slot), FACTIONS[world.faction[slot]].name
        return {
            "id": world.id.item(slot),
            "name": crew.name if crew else f"{faction} base",
            "type": TYPES[world.model.item(slot)],
            "faction": faction,
        }
