"""CSV that a spreadsheet opens as it was meant."""

import csv
import io
from collections.abc import Generator, Iterable, Sequence

_CHUNK_CHARACTERS = 65_536
_STARTS_A_FORMULA = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def chunks(
    headings: Sequence[str], rows: Iterable[Sequence[object]]
) -> Generator[bytes, None, None]:
    """With a byte-order mark, without which Excel does not take it for UTF-8."""
    text = io.StringIO()
    text.write("\N{BYTE ORDER MARK}")
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(headings)
    for row in rows:
        writer.writerow(map(_as_text, row))
        if text.tell() > _CHUNK_CHARACTERS:
            yield text.getvalue().encode()
            text.seek(0)
            text.truncate()
    yield text.getvalue().encode()


def _as_text(cell: object) -> object:
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(_STARTS_A_FORMULA)
    return f"'{cell}" if is_formula else cell
