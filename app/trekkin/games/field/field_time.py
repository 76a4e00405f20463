"""The timeline's clock: the time of day as it was at start-up, run on by the monotonic clock."""

from time import monotonic_ns


class FieldTime:
    def __init__(self, began: int) -> None:
        self.began = began
        self._offset = began - monotonic_ns() // 1_000_000
        self._last_unique = began

    def now(self) -> int:
        return self._offset + monotonic_ns() // 1_000_000

    def unique(self) -> int:
        """For orders, which must keep their order though two come in one millisecond."""
        self._offset += max(0, self._last_unique + 1 - self.now())
        self._last_unique = self.now()
        return self._last_unique
