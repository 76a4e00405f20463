"""Finds and reads the settings file, and stands in the last good one when it has a mistake."""

import logging
import os.path
import re
import zlib
from contextlib import suppress
from pathlib import Path

import platformdirs

from trekkin.settings.parsing import SettingsError, parse
from trekkin.settings.schema import Choices
from trekkin.store import files

log = logging.getLogger(__name__)

NAME = "trekkin.toml"
MAX_BYTES = 65_536
BOOT_PARTITION = Path("/boot/firmware")


def as_saved(path: Path) -> Path:
    """Notepad adds `.txt`, and Windows hides that it did."""
    with_txt = Path(f"{path}.txt")
    return with_txt if not os.path.exists(path) and os.path.exists(with_txt) else path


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


def load(path: Path) -> tuple[Choices, str]:
    """The choices to run with, and the file's mistake if it has one."""
    last_good = _last_good_path(path)
    try:
        text = read_text(path)
        choices = parse(text)
    except SettingsError as error:
        try:
            choices, instead = parse(read_text(last_good)), "its last good settings"
        except SettingsError:
            choices, instead = {}, "the defaults"
        log.error("%s: %s (running with %s)", path, error, instead)
        return choices, f"{path.name}: {error}"
    _remember(last_good, text.encode())
    return choices, ""


def _last_good_path(path: Path) -> Path:
    """Not in the data folder, since the file that cannot be read may be what names that."""
    tag = zlib.crc32(bytes(path.absolute()).removesuffix(b".txt"))
    return platformdirs.user_state_path("trekkin") / f"last-good-{tag:08x}.toml"


def _remember(copy: Path, content: bytes) -> None:
    with suppress(OSError):
        if copy.read_bytes() == content:
            return
    try:
        with files.changing(copy.parent):
            files.replace(copy, content, mode=0o600)
    except OSError as error:
        log.warning("Cannot keep a copy of the settings as %s: %s", copy, error.strerror)
