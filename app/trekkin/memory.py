"""Left to itself, glibc keeps the most memory that a process ever needed for a moment."""

import ctypes

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


def give_back(*, blocks_over_kib: int, spare_over_kib: int) -> None:
    libc = ctypes.CDLL(None)
    libc.mallopt(_M_ARENA_MAX, 1)  # Or each thread keeps spare memory of its own.
    libc.mallopt(_M_MMAP_THRESHOLD, 1024 * blocks_over_kib)
    libc.mallopt(_M_TRIM_THRESHOLD, 1024 * spare_over_kib)
