"""Settings written out: those in force, a sample file, and the manual's tables."""

import json
import textwrap
from collections.abc import Callable

from trekkin.settings.schema import Setting, Settings, declared, tables
from trekkin.settings.values import allowed

MASK = "********"


def in_force(settings: Settings) -> str:
    def line(setting: Setting) -> str:
        value = getattr(settings.sections[setting.table], setting.key)
        return f"{setting.key} = {toml(MASK if value and setting.note('secret') else value)}"

    return _document(line)


def sample() -> str:
    def lines(setting: Setting) -> str:
        text = f"{setting.meta.description} It takes {allowed(setting)}."
        comment = textwrap.fill(text, 78, initial_indent="## ", subsequent_indent="## ")
        return f"\n{comment}\n# {setting.key} = {toml(setting.default)}"

    heading = "## Settings for Trekkin'. To change one, take the # from the start of its line.\n"
    return heading + _document(lines)


def reference() -> str:
    parts = []
    for table in tables():
        parts += [f"### `[{table}]`" if table else "### At the top of the file", ""]
        parts += ["| Key | Default | Takes | Meaning |", "|---|---|---|---|"]
        parts += [
            f"| `{each.key}` | `{toml(each.default)}` | {allowed(each)} | {each.meta.description} |"
            for each in declared(table).values()
        ]
        parts.append("")
    return "\n".join(parts)


def toml(value: object) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(toml, value))}]"
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return json.dumps(value, ensure_ascii=False)


def _document(write: Callable[[Setting], str]) -> str:
    lines = []
    for table in tables():
        lines += ["", f"[{table}]"] if table else []
        lines += map(write, declared(table).values())
    return "\n".join(lines) + "\n"
