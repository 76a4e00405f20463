"""Programs as the manual prints them: today's, and those of the first release."""

import re
from pathlib import Path

from rigs.live import trekkin

ROOT = Path(__file__).parents[2]
_NAMED_BLOCK = re.compile(r"^`([^`]+)`\n\n```\w+\n(.*?)```", re.DOTALL | re.MULTILINE)
RELEASED = dict(_NAMED_BLOCK.findall((ROOT / "tests/released/0.1.0/programs.txt").read_text()))


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


def write_released_tug(folder):
    """Returns the project's folder. Its package is `tug`, inside that."""
    for name, text in RELEASED.items():
        if name.startswith("tug/"):
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(text)
    return folder / "tug"


def write_new_game(folder, name="tug"):
    assert trekkin("new-game", name, cwd=folder).returncode == 0
    return folder / name
