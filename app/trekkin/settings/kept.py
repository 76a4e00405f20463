"""Choices that the kiosk keeps for itself, in a form that any release can make the best of."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import msgspec

from trekkin.settings import outputs
from trekkin.settings.schema import OUTPUT_TABLES, Choices, declared
from trekkin.settings.values import checked

Row = tuple[str, str, object]


def encode(choices: Choices) -> bytes:
    return msgspec.json.encode([(*name, value) for name, value in choices.items()])


def read(path: Path) -> Choices:
    try:
        rows = msgspec.json.decode(path.read_bytes(), type=list[Row])
    except (OSError, ValueError, msgspec.DecodeError, RecursionError):
        return {}
    choices = known(rows)
    is_whole = all((table, key) in choices for table, key, _ in rows if table in OUTPUT_TABLES)
    if is_whole and outputs.are_sound(choices):
        return choices
    # An output that is only partly understood might switch on what it should not.
    return known(row for row in rows if row[0] not in OUTPUT_TABLES)


def known(rows: Iterable[Row]) -> Choices:
    """After a rollback there may be settings of a later release. Those are passed over."""
    choices = {}
    for table, key, value in rows:
        with suppress(KeyError, ValueError):
            choices[table, key] = checked(declared(table)[key], value)
    return choices
