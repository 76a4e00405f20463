"""When the kiosk was switched on, going by visitors' phones. It only ever dates the round log."""

from statistics import median_low

_WITNESSES = 32
_AGREE_WITHIN_S = 120
_EARLIEST_UNIX_S, _LATEST_UNIX_S = 1.7e9, 4.1e9


class PhoneClocks:
    def __init__(self) -> None:
        self._booted_unix_s: dict[str, float] = {}

    def hear(self, address: str, unix_s: float, uptime_s: float) -> None:
        if _EARLIEST_UNIX_S <= unix_s < _LATEST_UNIX_S and len(self._booted_unix_s) < _WITNESSES:
            self._booted_unix_s[address] = unix_s - uptime_s

    @property
    def booted_unix_s(self) -> float | None:
        """Any one phone's clock may be wrong, so it takes two, and most of those heard."""
        told = self._booted_unix_s.values()
        middle = median_low(told) if told else 0
        agreeing = sum(abs(each - middle) <= _AGREE_WITHIN_S for each in told)
        return middle if agreeing > max(1, len(told) / 2) else None
