"""A game's high-score table: in memory at once, and on disk as soon as can be."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from trekkin.core.scores import NO_INITIALS, Score, best_first
from trekkin.store import files, score_file
from trekkin.store.backlog import Backlog

log = logging.getLogger(__name__)


class _Change(NamedTuple):
    """With no `old` it adds, with no `new` it removes, and with neither it clears."""

    old: Score | None
    new: Score | None

    def applied_to(self, scores: list[Score]) -> list[Score]:
        if self.old is None:
            return best_first([*scores, self.new]) if self.new else []
        # Play numbers restart each day. Of equal rows, the newest is the last.
        last = max((at for at, score in enumerate(scores) if score == self.old), default=None)
        changed = (self.new if at == last else score for at, score in enumerate(scores))
        return best_first(score for score in changed if score)


_CLEAR = _Change(None, None)


class ScoreBook:
    def __init__(self, path: Path | None, on_change: Callable[[], None]) -> None:
        self._path = path
        self._on_change = on_change
        self.backlog = Backlog("high scores", self._write, self._adopt_saved)
        self.reload()

    def reload(self) -> None:
        self._latest: Score | None = None
        self.scores: list[Score] = []
        try:
            self.scores, faults = self._read()
        except OSError as error:
            faults = [f"cannot be read: {error.strerror}"]
        self._saved = self.scores
        for fault in faults:
            log.warning("%s: %s", self._path, fault)

    def add(self, play: int, points: int) -> None:
        self._latest = Score(play, NO_INITIALS, points)
        self._change(_Change(None, self._latest))

    def sign(self, play: int, initials: str) -> None:
        if self._latest and self._latest.play == play:
            self.edit(self._latest, Score(play, initials, self._latest.points))

    def edit(self, old: Score, new: Score | None) -> None:
        if old == self._latest:
            self._latest = new
        self._change(_Change(old, new))

    def clear(self) -> None:
        self._change(_CLEAR)

    def _change(self, change: _Change) -> None:
        self.scores = change.applied_to(self.scores)
        self.backlog.add(change)
        self._on_change()

    def _adopt_saved(self) -> None:
        if not self.backlog.waiting:
            self.scores = self._saved
        self._on_change()

    def _read(self) -> score_file.Table:
        try:
            return score_file.read(self._path) if self._path else score_file.Table([], [])
        except FileNotFoundError:
            return score_file.Table([], [])

    def _write(self, changes: list[_Change]) -> None:
        """Start from the file, not from memory, so that someone's edits to it stand."""
        assert self._path, "this game keeps no table"
        path = self._path.resolve()
        with files.changing(path.parent):
            scores, faults = self._read()
            why = "damaged" if faults else "cleared" if scores and _CLEAR in changes else ""
            for change in changes:
                scores = change.applied_to(scores)
            copy = files.copy_aside(path, why) if why else None
            try:
                files.replace(path, score_file.render(scores).encode())
            except OSError:
                if copy:  # The file is untouched, and each retry would leave one more copy.
                    copy.unlink()
                raise
        if copy and faults:
            log.warning("%s: %s. It is kept as %s", path, faults[0], copy.name)
        self._saved = scores
