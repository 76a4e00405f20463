"""Choices that the kiosk keeps for itself, as JSON that any release can make the best of."""

from contextlib import suppress
from pathlib import Path

import msgspec

from trekkin.settings.schema import Choices, declared
from trekkin.settings.values import checked


def encode(choices: Choices) -> bytes:
    return msgspec.json.encode([(*name, value) for name, value in choices.items()])


def read(path: Path) -> Choices:
    """After a rollback it may hold settings of a later release. Those are passed over."""
    try:
        rows = msgspec.json.decode(path.read_bytes(), type=list[tuple[str, str, object]])
    except (OSError, ValueError, msgspec.DecodeError):
        return {}
    choices = {}
    for table, key, value in rows:
        with suppress(KeyError, ValueError):
            choices[table, key] = checked(declared(table)[key], value)
    return choices
