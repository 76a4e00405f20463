"""What is this card's own: its hotspot's name and password, and who may log in."""

import secrets
from contextlib import suppress
from pathlib import Path

import msgspec

from trekkin.core.appliance import Hotspot
from trekkin.store import files

# No letter that can be taken for another, or for a digit, from across a room.
_LETTERS = "abcdefghjkmnpqrstuvwxyz"
_PASSWORD_LENGTH = 10


def own_hotspot(folder: Path) -> Hotspot:
    """Made on first boot, and again if its file is ever damaged."""
    path = folder / "hotspot.json"
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode(path.read_bytes(), type=Hotspot)
    password = "".join(secrets.choice(_LETTERS) for _ in range(_PASSWORD_LENGTH))
    hotspot = Hotspot(f"Trekkin-{secrets.randbelow(9000) + 1000}", password)
    files.keep(path, msgspec.json.encode(hotspot))
    return hotspot


def authorise(folder: Path, keys: tuple[str, ...]) -> None:
    """On the card, not in memory, so that SSH still works should this service ever not."""
    files.keep(folder / "authorized_keys", "".join(f"{key}\n" for key in keys).encode())
