"""This field's own address, which keeps it apart from another on the LAN, and what befell it."""

import secrets
import sqlite3

import msgspec

from trekkin.games.field.archive import Archive, Journal, read_journal, read_records

MOST_EVENTS = 1000


class Founding(msgspec.Struct):
    address: str
    time: int


class NetworkEvent(msgspec.Struct):
    event: str
    time: int
    params: dict[str, str] = {}


StoredNetwork = tuple[Founding, Journal[NetworkEvent]]


def read_network(database: sqlite3.Connection) -> StoredNetwork | None:
    for founding in read_records(database, "field_network", Founding):
        return founding, read_journal(database, founding.address, NetworkEvent)
    return None


class Network:
    """A new one is written only when it is first needed: most kiosks never see a node."""

    def __init__(self, archive: Archive, stored: StoredNetwork | None, now: int) -> None:
        self._archive = archive
        self._is_written = bool(stored)
        address = secrets.token_hex(16)
        self._founding, self.journal = stored or (Founding(address, now), Journal(address))
        self.address = self._founding.address

    def note(self, event: str, time: int, **params: str) -> None:
        self._write_if_new()
        self.journal.append(NetworkEvent(event, time, params), self._archive)
        if len(self.journal.events) >= MOST_EVENTS:
            self.journal.drop_oldest(self._archive)

    def since(self, number: int) -> list[NetworkEvent]:
        """The creation is number 0, and is never dropped."""
        creation = [] if number else [NetworkEvent("creation", self._founding.time)]
        return creation + self.journal.events[max(0, number - 1 - self.journal.first) :]

    @property
    def following(self) -> int:
        return 1 + self.journal.following

    async def keep(self) -> str:
        """Call this before the address is given out. Returns any reason that it may not last."""
        self._write_if_new()
        return await self._archive.save()

    def write_all(self) -> None:
        self._is_written = True
        self._archive.put("field_network", self.address, self._founding)
        self.journal.write_all(self._archive)

    def _write_if_new(self) -> None:
        if not self._is_written:
            self.write_all()
