"""Releases side by side on the card, and the links that say which is which."""

import compileall
import os
import shutil
import subprocess
from pathlib import Path
from py_compile import PycInvalidationMode

from . import disk

HOME = Path("/opt/trekkin")
CURRENT, PREVIOUS = HOME / "current", HOME / "previous"
TRIAL = HOME / "trial"
"""Present while the current release has yet to prove itself. It names the one to go back to."""


def named_by(link: Path) -> str:
    return link.readlink().name if link.is_symlink() else ""


def point(link: Path, release: str) -> None:
    disk.link(link, f"releases/{release}")


def unpack(archive: Path, folder: str, name: str) -> None:
    """`folder` is `releases` or `libraries`. The name appears only once all of it is on disk."""
    os.nice(10)  # A game may be on.
    target = HOME / folder / name
    draft = target.with_name(f".{name}.new")
    with disk.writable(HOME):
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(parents=True)
        subprocess.run(["tar", "--extract", "--file", archive, "--directory", draft], check=True)
        # Now, because nothing can be cached on a read-only card later.
        compileall.compile_dir(
            draft, ddir=target, quiet=2, invalidation_mode=PycInvalidationMode.UNCHECKED_HASH
        )
        os.sync()
        draft.rename(target)
        disk.sync(target.parent)
    archive.unlink()


def prune() -> None:
    """Call this inside `disk.writable`. It keeps the current release and the one before."""
    keep = {link.resolve() for link in (CURRENT, PREVIOUS) if link.exists()}
    keep |= {(release / "libraries").resolve() for release in keep}
    for path in {*HOME.glob("releases/*"), *HOME.glob("libraries/*")} - keep:
        # Renamed first, so that a power cut cannot leave half of it looking whole.
        shutil.rmtree(path if path.name.startswith(".") else path.rename(f"{path.parent}/.gone"))
