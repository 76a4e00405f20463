"""The package cache. It keeps what each build used, so that the build can be repeated."""

import hashlib
import os
import shutil
from collections.abc import Callable
from pathlib import Path

import platformdirs

ROOT = Path(__file__).parents[1]
CACHE = Path(os.environ.get("TREKKIN_CACHE") or platformdirs.user_cache_path("trekkin")).absolute()


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


def cached(name: str, make: Callable[[Path], None]) -> Path:
    """A folder that `make` fills once. One that was left half full is never used."""
    folder = CACHE / name
    if not folder.exists():
        draft = folder.with_name(f".{folder.name}.{os.getpid()}")
        draft.mkdir(parents=True)
        try:
            make(draft)
            draft.rename(folder)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    return folder
