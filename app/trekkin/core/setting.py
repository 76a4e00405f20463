"""How a setting is declared: a typed field with a default, limits and help."""

from collections.abc import Mapping
from typing import Annotated, Any

import msgspec


class Section(msgspec.Struct, frozen=True, kw_only=True):
    """One table of `trekkin.toml`."""

    def preset(self) -> Mapping[str, object]:
        """Values that stand in for the defaults, given the choices made in this table."""
        return {}


def about(
    text: str,
    low: float | None = None,
    high: float | None = None,
    *,
    longest: int | None = None,
    shortest: int | None = None,
    **notes: Any,
) -> msgspec.Meta:
    """`notes` may hold `secret`, `port`, or a `check` that tidies a value or raises ValueError.

    A port may also name its `flag`, and be the one that is `announced` to panels by mDNS.
    """
    if low is not None:
        return msgspec.Meta(description=text, ge=low, le=high, extra=notes)
    return msgspec.Meta(description=text, min_length=shortest, max_length=longest, extra=notes)


class GameSection(Section, frozen=True):
    enabled: Annotated[bool, about("Offer this game.")] = True


def between(low: float, high: float) -> msgspec.Meta:
    return msgspec.Meta(ge=low, le=high)
