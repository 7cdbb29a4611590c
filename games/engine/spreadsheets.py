"""CSV files that are safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable

# Moodle writes a lone dash for "no grade".
_HARMLESS = re.compile(r"-([0-9]+([.,][0-9]+)?)?")


class Verbatim(str):
    """A cell of someone's own file, which goes back to them as it came."""

    __slots__ = ()


def write_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """UTF-8 with the mark that Excel needs. None is an empty cell, and no cell of ours is a
    formula."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _inert(cell: object) -> str:
    if isinstance(cell, Verbatim):
        return cell
    text = "" if cell is None else str(cell)
    runs = text.lstrip().startswith(("=", "+", "-", "@")) or text.startswith(("\t", "\r"))
    return f"'{text}" if runs and not _HARMLESS.fullmatch(text) else text
