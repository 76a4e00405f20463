"""What a panel offers: controls, each with actions that players can be asked for."""

import msgspec


class ControlSpec(msgspec.Struct, frozen=True):
    id: str
    state: str
    actions: dict[str, str]
    """From a state to the words that ask for it."""
