"""Notes from the server for whoever takes out the card. It cannot write there itself."""

import os
from pathlib import Path

from . import disk

_LEFT_IN = Path("/run/trekkin/notes")
_NAMES = ("operator-pin.txt", "panel-problem.txt")
_LONGEST_BYTES = 4096


def copy() -> None:
    """The card is written only when a note has changed."""
    if not Path("/run/trekkin/status-url").exists():  # The server did not get that far.
        return
    for name in _NAMES:
        target, note = disk.SETTINGS.with_name(name), _read(_LEFT_IN / name)
        if note != _read(target):
            with disk.writable(target):
                if note:
                    disk.write(target, note)
                else:
                    target.unlink()


def _read(path: Path) -> bytes:
    """Never through a link, since we are root and the server is not."""
    try:
        with open(
            path, "rb", opener=lambda name, flags: os.open(name, flags | os.O_NOFOLLOW)
        ) as file:
            return file.read(_LONGEST_BYTES)
    except OSError:
        return b""
