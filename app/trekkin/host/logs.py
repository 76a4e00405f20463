"""Logging that cannot stall the loop or be flooded from outside."""

import atexit
import logging
import queue
import threading
import time
from contextlib import suppress

from trekkin.core.rate import TokenBucket

_QUEUED_LINES = 10_000


class _BackgroundHandler(logging.Handler):
    """A paused terminal or a full pipe costs log lines, not play."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: queue.Queue[str | None] = queue.Queue(_QUEUED_LINES)
        self._thread = threading.Thread(target=self._print, name="log", daemon=True)
        self._thread.start()
        atexit.register(self._finish)

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(queue.Full):
            self._lines.put_nowait(self.format(record))

    def _print(self) -> None:
        # Unbuffered, because Python aborts at exit if this thread is stuck holding stderr's lock.
        with suppress(OSError), open(2, "wb", buffering=0, closefd=False) as stderr:
            while (line := self._lines.get()) is not None:
                stderr.write(f"{line}\n".encode(errors="backslashreplace"))

    def _finish(self) -> None:
        with suppress(queue.Full):
            self._lines.put_nowait(None)
        self._thread.join(timeout=1)


def start_logging(verbose: bool) -> None:
    logging.basicConfig(
        format="%(asctime)s %(message)s", datefmt="%H:%M:%S", handlers=[_BackgroundHandler()]
    )
    logging.getLogger("trekkin").setLevel(logging.DEBUG if verbose else logging.INFO)


class Throttle(logging.Filter):
    """Lets a burst of lines through, then a trickle, and counts the rest."""

    def __init__(self, per_s: float, burst: int) -> None:
        super().__init__()
        self._bucket = TokenBucket(per_s, burst)
        self._left_out = 0

    def filter(self, record: logging.LogRecord) -> bool:
        if not self._bucket.allows(time.monotonic()):
            self._left_out += 1
            return False
        if self._left_out:
            record.msg = f"{record.msg} ({self._left_out} earlier lines left out)"
            self._left_out = 0
        return True


def throttled_log(name: str) -> logging.Logger:
    """For lines that someone on the network can cause."""
    log = logging.getLogger(name)
    log.addFilter(Throttle(per_s=1, burst=30))
    return log
