"""Reads TOML as people type it. No message here ever repeats a value that may be a secret."""

import json
import re
import tomllib
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any, Literal, get_origin

from trekkin.settings import outputs
from trekkin.settings.schema import OUTPUT_TABLES, TOP_LEVEL, Choices, Setting, declared, tables
from trekkin.settings.values import checked

_HEADER = re.compile(r"""\s*\[+\s*["']?([^\]"']*)""")
_OUTPUT_HEADER = re.compile(
    r"""\[+\s*["']?(effects\.)?outputs?["']?\s*\]+\s*(#.*)?""", re.IGNORECASE
)
_ASSIGNMENT = re.compile(r"""\s*(["']?)([\w. -]+?)\1\s*=\s*(.*)""")
_BARE_START = re.compile(r"""[^"'\[“”„‘’‚«»]""")
_CURLY = re.compile("[“”„‘’‚«»]")
_LONGEST_LINE = 5_000
_SEE_SAMPLE = "See: trekkin sample-config"


class SettingsError(Exception):
    def __init__(self, fault: str, line: int | None = None) -> None:
        super().__init__(f"line {line}: {fault}" if line else fault)


def parse(text: str) -> Choices:
    lines = text.split("\n")
    places = _survey(lines)
    document = read_toml(lines)
    choices: dict[tuple[str, str], object] = {}
    for table, key, value in _entries(document, places):
        line = places.get((table, key)) or places.get((_plain(table), "")) or 1
        setting = _find(_plain(table), key, line)
        if (setting.table, setting.key) in choices:
            raise SettingsError(f"{setting.path} is set twice", line)
        try:
            choices[setting.table, setting.key] = checked(setting, value)
        except ValueError as error:
            raise SettingsError(f"{setting.path} {error}", line) from None
    if found := outputs.first_fault(choices):
        table, key, fault = found
        lines_of = {_plain(name): line for (where, name), line in places.items() if where == table}
        raise SettingsError(fault, lines_of.get(key) or lines_of.get(""))
    return choices


def read_toml(lines: list[str]) -> dict[str, Any]:
    try:
        return tomllib.loads("\n".join(lines))
    except tomllib.TOMLDecodeError as error:
        raise _syntax_error(str(error), lines) from None
    except (RecursionError, ValueError):
        raise SettingsError("a value is far too long or too deeply nested") from None


def _plain(name: str) -> str:
    name = re.sub(r"[\s-]+", "_", name.strip().lower())
    return "wifi" if name == "wi_fi" else name


def _is_table(name: str) -> bool:
    return name in OUTPUT_TABLES or _plain(name) in tables()


def _survey(lines: list[str]) -> dict[tuple[str, str], int]:
    """Note where each table and key stands, and add the quotes that a value plainly lacks."""
    places: dict[tuple[str, str], int] = {}
    table, spare_outputs = TOP_LEVEL, iter(OUTPUT_TABLES)
    for number, line in enumerate(lines, start=1):
        if len(line) > _LONGEST_LINE:
            raise SettingsError(f"it is over the limit of {_LONGEST_LINE:,} characters", number)
        lines[number - 1] = line = line.strip()
        if _OUTPUT_HEADER.fullmatch(line):
            if not (table := next(spare_outputs, "")):
                raise SettingsError(f"there may be at most {len(OUTPUT_TABLES)} outputs", number)
            lines[number - 1], places[table, ""] = f"[{table}]", number
        elif header := _HEADER.match(line):
            table = header[1].strip()
            places.setdefault((_plain(table), ""), number)
            is_meant_as_output = _plain(table).startswith("output") or line.startswith("[[")
            if is_meant_as_output:
                raise SettingsError("each output starts with just [[output]], on its own", number)
        elif assignment := _ASSIGNMENT.fullmatch(line):
            prefix, _, key = assignment[2].rpartition(".")
            where, value = prefix or table, assignment[3]
            places.setdefault((where, key), number)
            if _is_table(where) and not (where == TOP_LEVEL and value.startswith("{")):
                value = _quoted(_find(_plain(where), key, number), value, number)
                lines[number - 1] = f'{prefix}{"." * bool(prefix)}"{key}" = {value}'
    return places


def _quoted(setting: Setting, value: str, line: int) -> str:
    takes_words = setting.kind in (str, bool) or get_origin(setting.kind) is Literal
    takes_words |= setting.key in ("ssh_keys", "cues", "until")
    if not (takes_words and _BARE_START.match(value)):
        return value
    if "#" in value and setting.kind is str:
        raise SettingsError('put the text in "quotes": a # may be part of it, or a comment', line)
    if "=" in value and setting.kind is str and not setting.note("secret"):
        raise SettingsError(
            'each setting needs a line of its own, and text with = needs "quotes"', line
        )
    return json.dumps(value.partition("#")[0], ensure_ascii=False)


def _entries(
    document: dict[str, Any], places: dict[tuple[str, str], int]
) -> Iterator[tuple[str, str, object]]:
    for name, value in document.items():
        if not isinstance(value, dict):
            yield TOP_LEVEL, name, value
            continue
        line = places.setdefault((_plain(name), ""), places.get((TOP_LEVEL, name), 0))
        if not _is_table(name):
            names = [*filter(None, tables()), "[output]"]
            close = get_close_matches(_plain(name), names, n=1)
            known = ", ".join(f"[{table}]" for table in names)
            hint = f"Did you mean [{close[0]}]?" if close else f"There are {known}."
            raise SettingsError(f"there is no table {name[:40]!r}. {hint}", line)
        yield from ((name, key, item) for key, item in value.items())


def _find(table: str, key: str, line: int) -> Setting:
    name, settings = _plain(key), declared(table)
    if name in settings:
        return settings[name]
    if table == TOP_LEVEL and name in ("output", "outputs"):
        raise SettingsError("output belongs under [sound]. An effect starts with [[output]]", line)
    homes = [_where(other) for other in (*tables(), OUTPUT_TABLES[0]) if name in declared(other)]
    if homes:
        raise SettingsError(f"{name} belongs {', or '.join(homes)}", line)
    # What looks like a key could be part of a password that has an equals sign in it.
    is_word = re.fullmatch("[A-Za-z_]{1,40}", key)
    if close := get_close_matches(name, settings, n=1, cutoff=0.7):
        what = f"setting {key!r}" if is_word else "such setting"
        raise SettingsError(f"there is no {what}. Did you mean {close[0]!r}?", line)
    may_be_secret = not is_word or any(setting.note("secret") for setting in settings.values())
    what = "such setting" if may_be_secret else f"setting {key!r}"
    hint = f"It takes: {', '.join(settings)}" if table in OUTPUT_TABLES else _SEE_SAMPLE
    raise SettingsError(f"there is no {what} {_where(table)}. {hint}", line)


def _where(table: str) -> str:
    if table in OUTPUT_TABLES:
        return "under [[output]]"
    return f"under [{table}]" if table else "at the top, above every [table]"


def _syntax_error(message: str, lines: list[str]) -> SettingsError:
    place = re.search(r"\(at line (\d+)", message)
    number = int(place[1]) if place else len("\n".join(lines).rstrip().split("\n"))
    line = lines[number - 1]
    if message.startswith(("Cannot overwrite", "Cannot declare")):
        fault = "this is already set further up"
    elif _CURLY.search(line):
        fault = 'it has curly quotes, as a word processor makes. Type "straight" ones'
    elif "\\" in line:
        fault = "a value with a backslash needs 'single quotes'"
    elif line.startswith("["):
        fault = "a table's name stands alone in square brackets, as in [wifi]"
    elif re.search(r"=\s*\[\s*[A-Za-z]", line):
        fault = 'each text in a list needs its own quotes, as in ["one", "two"]'
    elif "=" not in line:
        fault = "expected a setting, as in key = value. A comment starts with #"
    elif line.count('"') % 2 or line.count("'") % 2:
        fault = "a quote is not closed, or the text holds the kind of quote that is around it"
    else:
        fault = 'write text in "quotes", a number as 2.5 with no unit, and a list as [1, 2]'
    return SettingsError(fault, number)
