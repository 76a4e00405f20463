"""Finds the table or setting that a typed name means, or was most likely meant for."""

import re
from difflib import SequenceMatcher, get_close_matches

from trekkin.settings.schema import OUTPUT_TABLES, TOP_LEVEL, Setting, declared, tables
from trekkin.settings.statements import SettingsError

OUTPUT = "output"
_SEE_SAMPLE = "See: trekkin sample-config"


def plain(name: str) -> str:
    name = re.sub(r"[\s-]+", "_", name.strip().lower())
    return "wifi" if name == "wi_fi" else name


def is_table(name: str) -> bool:
    return plain(name) != TOP_LEVEL and plain(name) in tables()


def is_output(name: str) -> bool:
    return bool(re.fullmatch(r"(effects\.)?outputs?", plain(name)))


def likely_table(name: str) -> str | None:
    close = get_close_matches(plain(name), [*filter(None, tables()), OUTPUT], n=1)
    return close[0] if close else None


def no_such_table(name: str) -> str:
    headers = {table: f"[{table}]" for table in tables() if table} | {OUTPUT: "[[output]]"}
    close = likely_table(name)
    hint = (
        f"Did you mean {headers[close]}?" if close else f"There are {', '.join(headers.values())}."
    )
    return f"there is no table {name[:40]!r}. {hint}"


def homes(key: str) -> list[Setting]:
    """The settings of this name in any table but an output. `sound.volume` names its own."""
    table, _, name = map(plain, key.rpartition("."))
    return [declared(t)[name] for t in tables() if name in declared(t) and table in ("", t)]


def likely_settings(table: str, text: str) -> list[Setting]:
    """Those that a line which names no setting of this table may have been meant for."""
    text = re.sub(r"""["'\[\]]""", "", text[:60].lower())
    # With no equals sign, the key may end at any space, or run straight into its value.
    ends = [match.start() for match in re.finditer(r"[^a-z_.]|$", text)]
    starts = [plain(text[:end]) for end in ends[:3]]
    if starts[0] not in declared(table) and (elsewhere := homes(starts[0])):
        return elsewhere
    likenesses = {
        key: max(SequenceMatcher(None, key, start).ratio() for start in starts)
        for key in declared(table)
    }
    best = max(0.5, *likenesses.values())
    return [declared(table)[key] for key, likeness in likenesses.items() if likeness == best]


def find(table: str, key: str, line: int) -> Setting:
    name, settings = plain(key), declared(table)
    if name in settings:
        return settings[name]
    if table == TOP_LEVEL and is_output(name):
        raise SettingsError("output belongs under [sound]. An effect starts with [[output]]", line)
    places = [setting.table for setting in homes(key)]
    places += [OUTPUT_TABLES[0]] if name in declared(OUTPUT_TABLES[0]) else []
    if places:
        where = ", or ".join(map(_where, places))
        raise SettingsError(f"{name.rpartition('.')[2]} belongs {where}", line)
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
