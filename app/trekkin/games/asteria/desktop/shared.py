"""The words, colours, numbers and key bindings that this cockpit shares with the page."""

import json
from importlib.resources import files

from trekkin.core import palette

COCKPIT = json.loads(files("trekkin.games.asteria.phone").joinpath("cockpit.json").read_text())


def colour_named(name: str) -> int:
    return int(getattr(palette, name.upper()))


def notice(name: str) -> tuple[str, int]:
    """Its text and colour."""
    return COCKPIT["notices"][name]["text"], colour_named(COCKPIT["notices"][name]["colour"])
