"""Finds and reads the settings file, and stands in the last good one when it has a mistake."""

import logging
import os.path
import re
import zlib
from pathlib import Path

import platformdirs

from trekkin.core import appliance
from trekkin.settings import kept
from trekkin.settings.parsing import SettingsError, parse
from trekkin.settings.schema import Choices
from trekkin.store import files

log = logging.getLogger(__name__)

NAME = "trekkin.toml"
MAX_BYTES = 65_536
BOOT_PARTITION = Path(appliance.SETTINGS).parent


def as_saved(path: Path) -> Path:
    """Notepad adds `.txt`, and Windows hides that it did. Of the two, the one saved last counts."""
    present = [each for each in (path, Path(f"{path}.txt")) if os.path.exists(each)]
    return max(present, key=lambda each: each.stat().st_mtime, default=path)


def find() -> Path | None:
    folders = (Path(), platformdirs.user_config_path("trekkin"), BOOT_PARTITION)
    candidates = (as_saved(folder / NAME) for folder in folders)
    return next((path for path in candidates if os.path.exists(path)), None)


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise SettingsError(f"cannot be read: {error.strerror}") from None
    if len(content) > MAX_BYTES:
        raise SettingsError(f"it is over the limit of {MAX_BYTES:,} bytes")
    try:
        return re.sub(r"\r\n?", "\n", content.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise SettingsError(
            "the file is not UTF-8. In Notepad, use Save As and set Encoding to UTF-8",
            line=content.count(b"\n", 0, error.start) + 1,
        ) from None


def load(path: Path, *, remember: bool = True) -> tuple[Choices, str]:
    """The choices to run with, and the file's mistake if it has one."""
    last_good = _last_good_path(path)
    try:
        choices = parse(read_text(path))
    except SettingsError as error:
        choices = kept.read(last_good)
        instead = "its last good settings" if choices else "the defaults"
        log.error("%s: %s (running with %s)", path, error, instead)
        return choices, f"{path.name}: {error}"
    if remember:
        files.keep(last_good, kept.encode(choices))
    return choices, ""


def load_for_appliance(*, remember: bool = True) -> tuple[Choices, str]:
    """The venue's file, over the defaults that the roles have set for this machine."""
    defaults, _ = load(Path(appliance.DEFAULTS), remember=remember)
    choices, fault = load(as_saved(Path(appliance.SETTINGS)), remember=remember)
    return {**defaults, **choices}, fault


def _last_good_path(path: Path) -> Path:
    """Not in the data folder, since the file that cannot be read may be what names that."""
    tag = zlib.crc32(bytes(path.absolute()).removesuffix(b".txt"))
    return platformdirs.user_state_path("trekkin") / f"last-good-{tag:08x}.json"
