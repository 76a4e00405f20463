"""Checks one value against its declaration, and says in words what would have done."""

import unicodedata
from typing import Any, Literal, get_args, get_origin

import msgspec

from trekkin.settings.schema import Setting

_SWITCH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def checked(setting: Setting, value: object) -> object:
    """Raises ValueError with a message that never repeats the value, which may be a secret."""
    origin = get_origin(setting.kind)
    if isinstance(value, str):
        if any(unicodedata.category(character) == "Cc" for character in value):
            raise ValueError(
                "holds a line break, tab or other control character. "
                "If it has a backslash, put it in 'single quotes'"
            )
        if setting.kind is bool or origin is Literal:
            value = value.strip().lower()
        if setting.kind is bool:
            value = _SWITCH.get(value, value)
    if origin is tuple and not isinstance(value, list):
        value = [value]
    try:
        value = msgspec.convert(value, setting.annotation, strict=False)
    except msgspec.ValidationError:
        raise ValueError(f"must be {allowed(setting)}") from None
    return check(value) if (check := setting.note("check")) else value


def allowed(setting: Setting) -> str:
    return _describe(setting.kind, setting.meta)


def _describe(kind: Any, meta: msgspec.Meta) -> str:
    if get_origin(kind) is Literal:
        *most, last = (f'"{choice}"' for choice in get_args(kind))
        return f"{', '.join(most)} or {last}"
    if get_origin(kind) is tuple:
        item = _describe(*get_args(get_args(kind)[0]))
        return f"{item}, or a [list] of up to {meta.max_length}"
    if kind is bool:
        return "true or false"
    if kind is str:
        return f"text of up to {meta.max_length} characters" if meta.max_length else "text"
    return f"a {'whole number' if kind is int else 'number'} from {meta.ge} to {meta.le}"
