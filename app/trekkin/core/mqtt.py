"""How a broker is named, in the settings and after."""

import re
from typing import NamedTuple


class Login(NamedTuple):
    host: str
    port: int
    user: str
    password: str


def broker_name(text: str) -> str:
    if not re.fullmatch(r"([\w-]{1,63}(\.[\w-]{1,63})*)?", text.strip(), re.ASCII):
        raise ValueError("must be a name or an address alone, with no mqtt:// and no port")
    return text.strip()
