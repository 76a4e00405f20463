"""Choices that the kiosk keeps for itself, in a form that any release can make the best of."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import msgspec

from trekkin.settings.schema import Choices, declared
from trekkin.settings.values import checked

Row = tuple[str, str, object]


def encode(choices: Choices) -> bytes:
    return msgspec.json.encode([(*name, value) for name, value in choices.items()])


def read(path: Path) -> Choices:
    try:
        return known(msgspec.json.decode(path.read_bytes(), type=list[Row]))
    except (OSError, ValueError, msgspec.DecodeError):
        return {}


def known(rows: Iterable[Row]) -> Choices:
    """After a rollback there may be settings of a later release. Those are passed over."""
    choices = {}
    for table, key, value in rows:
        with suppress(KeyError, ValueError):
            choices[table, key] = checked(declared(table)[key], value)
    return choices
