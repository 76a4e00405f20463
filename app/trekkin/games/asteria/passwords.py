"""Argon2, on a thread of its own: 19 MiB at most, however many phones arrive at once."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from argon2 import PasswordHasher

_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="argon2")


@cache
def _hasher() -> "PasswordHasher":
    from argon2 import PasswordHasher

    return PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)


def _verify(password_hash: str, password: str) -> bool:
    from argon2.exceptions import VerificationError

    try:
        return _hasher().verify(password_hash, password)
    except (VerificationError, ValueError):  # The latter for a damaged hash.
        return False


async def hashed(password: str) -> str:
    return await asyncio.wrap_future(_thread.submit(lambda: _hasher().hash(password)))


async def matches(password_hash: str, password: str) -> bool:
    return await asyncio.wrap_future(_thread.submit(_verify, password_hash, password))
