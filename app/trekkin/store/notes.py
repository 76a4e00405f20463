"""Small things that the operator has chosen, kept as one JSON object."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import msgspec

from trekkin.store import files
from trekkin.store.backlog import Backlog

log = logging.getLogger(__name__)

Value = TypeVar("Value")


class Notes:
    def __init__(self, path: Path, on_attempt: Callable[[], None]) -> None:
        self._path = path
        self.backlog = Backlog("the console's choices", self._write, on_attempt)
        self.reload()

    def reload(self) -> None:
        self._notes: dict[str, msgspec.Raw] = {}
        self._is_damaged = False
        try:
            self._notes = parse(self._path.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (OSError, ValueError) as error:
            log.warning("%s cannot be read: %s", self._path, error)
            self._is_damaged = True

    def get(self, name: str, kind: type[Value], default: Value) -> Value:
        try:
            return msgspec.json.decode(self._notes[name], type=kind)
        except (KeyError, ValueError, msgspec.DecodeError):
            return default

    def put(self, name: str, value: object) -> None:
        self._notes[name] = msgspec.Raw(msgspec.json.encode(value))
        self.backlog.add(msgspec.json.encode(self._notes))

    def _write(self, versions: list[bytes]) -> None:
        with files.changing(self._path.parent):
            if self._is_damaged and self._path.exists():
                files.copy_aside(self._path)
            self._is_damaged = False
            files.replace(self._path, versions[-1])


def parse(content: bytes) -> dict[str, msgspec.Raw]:
    try:
        return msgspec.json.decode(content, type=dict[str, msgspec.Raw])
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(error) from None
