"""Left to itself, glibc keeps the most memory that a process ever needed for a moment."""

import ctypes
import gc

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_OLDEST_GENERATION = 2
_libc = ctypes.CDLL(None)


def be_thrifty() -> None:
    _libc.mallopt(_M_ARENA_MAX, 1)  # Or each thread keeps spare memory of its own.
    _libc.mallopt(_M_MMAP_THRESHOLD, 512 * 1024)  # Over a tick's arrays, which are best reused.
    _libc.mallopt(_M_TRIM_THRESHOLD, 2048 * 1024)
    gc.callbacks.append(_give_back_gaps)


def _give_back_gaps(phase: str, about: dict[str, int]) -> None:
    if phase == "stop" and about["generation"] == _OLDEST_GENERATION:
        _libc.malloc_trim(0)
