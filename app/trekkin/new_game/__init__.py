"""`trekkin new-game`: writes a working game, from the templates beside this file."""

import keyword
import re
import sys
from importlib.util import find_spec
from pathlib import Path
from string import Template

from trekkin.host.listening import StartError
from trekkin.settings import schema

_BESIDE_THE_PACKAGE = ("pyproject.toml", "test_rules.py")


def main(name: str) -> None:
    if not re.fullmatch("[a-z][a-z0-9_]{0,18}[a-z0-9]", name):
        raise StartError(
            f"a game's name is 2 to 20 small letters, digits and _, as in tug_of_war, not {name!r}"
        )
    if keyword.iskeyword(name) or name in (*schema.tables(), "output") or find_spec(name):
        raise StartError(f"the name {name} is taken, by a game, a table of settings or Python")
    try:
        _write(Path(name), name)
    except OSError as error:
        raise StartError(f"cannot make the folder {name}: {error.strerror}") from None
    steps = (f"pip install --editable ./{name}", f"pytest {name}", f"trekkin -sfx --game {name}")
    print(f"Wrote {name}/. To install, test and play it:", *steps, sep="\n  ", file=sys.stderr)


def _write(folder: Path, name: str) -> None:
    title = name.replace("_", " ").title()
    words = {"name": name, "title": title, "logo": title.upper()}
    folder.mkdir()
    (folder / name).mkdir()
    for template in Path(__file__).parent.glob("*.template"):
        place = folder if template.stem in _BESIDE_THE_PACKAGE else folder / name
        (place / template.stem).write_text(Template(template.read_text()).substitute(words))
