"""Replaces several data files at once, so that a power cut leaves all the old or all the new."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from trekkin.store import files

_DRAFTS = ".backup-"
_DECIDED = ".restoring"


@contextmanager
def drafts_for(folder: Path) -> Iterator[Path]:
    """A folder for the new files. `sweep` removes one that a power cut has left."""
    files.make_folder(folder)
    with TemporaryDirectory(dir=folder, prefix=_DRAFTS) as drafts:
        yield Path(drafts)


def put_in_place(drafts: Path, why: files.Reason) -> None:
    """One rename decides it. Each old file is then kept, by a rename, under a name with `why`."""
    folder = drafts.parent
    owner = folder.stat()
    with files.changing(folder):
        for path in (*drafts.iterdir(), drafts):
            if os.geteuid() == 0:  # `trekkin-admin` is root, and the server is not.
                os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)
            files.sync(path)
        _finish(drafts.rename(_decided(folder, why)), why)


def sweep(folder: Path) -> None:
    """Finishes or removes what a power cut interrupted."""
    for why in files.REASONS:
        if os.path.exists(_decided(folder, why)):
            with suppress(OSError), files.changing(folder):
                _finish(_decided(folder, why), why)
    for path in folder.glob(f"{_DRAFTS}*"):
        with suppress(OSError):
            shutil.rmtree(path) if path.is_dir() else path.unlink()


def _decided(folder: Path, why: files.Reason) -> Path:
    return folder / (_DECIDED if why == "before-restore" else f"{_DECIDED}-{why}")


def _finish(decided: Path, why: files.Reason) -> None:
    folder = decided.parent
    files.sync(folder)
    for draft in list(decided.iterdir()):
        files.move_aside(folder / draft.name, why)
        draft.replace(folder / draft.name)
    decided.rmdir()
