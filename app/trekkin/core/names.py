"""Names that players type: what counts as one, and when others may see it."""

import re
import unicodedata
from functools import lru_cache

from trekkin.core.call_signs import resembles_a_call_sign
from trekkin.core.spelling import in_latin, is_invisible, tidied
from trekkin.core.text_filter import has_contact_details, starred
from trekkin.core.venue_settings import NamePolicy

LONGEST_NAME = 64
_LONGEST_SHOWN = 20
"""In Latin letters, which is how the big screen spells what its typefaces lack."""
_MOST_TYPED = 4 * LONGEST_NAME
"""Before accents are joined to their letters. Longer text is refused unread."""
_APOSTROPHES = str.maketrans("’‘ʼ", "'''")


def read_name(typed: str) -> str:
    """Tidied. Raises ValueError, with words for the player, for what can be nobody's name."""
    name = tidied(typed) if len(typed) <= _MOST_TYPED else ""
    if len(name) > LONGEST_NAME or not re.search(r"[\w-]", name):
        raise ValueError(f"A name needs a letter or a digit, and {LONGEST_NAME} at most.")
    return name


def name_key(name: str) -> str:
    """The same for two spellings that differ only in case, width or how accents are encoded."""
    name = name[:_MOST_TYPED]
    if name.isascii() and name.isprintable():
        return " ".join(name.lower().split())
    visible = "".join(letter for letter in tidied(name) if not is_invisible(letter))
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", visible).casefold())
    return " ".join(folded.translate(_APOSTROPHES).split())


def is_shown(name: str, policy: NamePolicy, *, is_approved: bool, needs_approval: bool) -> bool:
    """Whether others see it in place of the call sign. `needs_approval` holds even when `open`."""
    if policy == "call-signs" or not name:
        return False
    is_open = policy == "open" and not needs_approval
    return (is_approved or (is_open and passes_filter(name))) and not why_never_shown(name)


@lru_cache(maxsize=512)
def why_never_shown(name: str) -> str:
    """Empty for a name that staff may approve."""
    if resembles_a_call_sign(name):
        return "It looks like a call sign"
    if not re.search(r"[\w-]", in_latin(shortened(name).rstrip("…"))):
        return "The big screen cannot spell it"
    return ""


@lru_cache(maxsize=512)
def passes_filter(name: str) -> bool:
    """A name has no sentence round it, so it is also read with its words split and joined."""
    split = re.sub(r"(?<=[a-z])(?=[A-Z])|\d+", " ", name)
    readings = (name, split, re.sub(r"[ _.-]", "", name), in_latin(name), shortened(name))
    return not has_contact_details(name) and all(starred(each) == each for each in readings)


@lru_cache(maxsize=512)
def shortened(name: str) -> str:
    """To fit over a ship, or in a table."""
    if len(in_latin(name)) <= _LONGEST_SHOWN and len(name) <= 2 * _LONGEST_SHOWN:
        return name
    name = name[: 2 * _LONGEST_SHOWN]
    while len(in_latin(name)) >= _LONGEST_SHOWN:
        name = name[:-1]
    return f"{name.rstrip()}…"
