"""CSV that a spreadsheet opens as it was meant."""

import csv
import io
from collections.abc import Iterable

import msgspec

_STARTS_A_FORMULA = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def render(kind: type[msgspec.Struct], rows: Iterable[msgspec.Struct]) -> bytes:
    """With a byte-order mark, without which Excel does not take it for UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(kind.__struct_fields__)
    writer.writerows(map(_as_text, msgspec.structs.astuple(row)) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: object) -> object:
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(_STARTS_A_FORMULA)
    return f"'{cell}" if is_formula else cell
