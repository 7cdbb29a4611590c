"""A file or pasted text, as rows of cells."""

import csv
import io
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import chain, islice

from games.engine.refusals import Malformed
from games.engine.rosters.headings import recognise
from games.engine.rosters.names import tidy
from games.engine.rosters.recipients import read_recipients
from games.engine.rosters.workbooks import open_workbook
from games.engine.texts import read_text

MAX_BYTES = 5 * 1024 * 1024
MAX_STUDENTS = 5000
MAX_COLUMNS = 1000
HEAD_ROWS = 30
"""The header, and any title above it, lie within this many rows."""

_FORMULA = re.compile(r"\s*(=|[-+@].*(\w\(|\|))", re.DOTALL)
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"

NO_CLASS_LIST = (
    "This does not look like a class list. Use a CSV or Excel file with a column of names, "
    "or one name on each line."
)
TOO_LONG = f"This list has over {MAX_STUDENTS:,} rows."


@dataclass(frozen=True)
class Row:
    line: int
    cells: tuple[str, ...]
    """Tidied. Never empty, and the last is not blank."""
    raw: tuple[str, ...] = field(default=(), compare=False)
    """The cells before tidying, if that changed any."""

    @property
    def as_it_came(self) -> tuple[str, ...]:
        return self.raw or self.cells

    def cell(self, place: int | None) -> str:
        return self.cells[place] if place is not None and place < len(self.cells) else ""

    @property
    def text(self) -> str:
        return ", ".join(filter(None, self.cells))


Sheet = tuple[Row, ...]
_Lines = Iterable[tuple[int, Iterable[str]]]


def read_file(data: bytes) -> Sheet:
    return read_sheets(data)[0]


def read_sheets(data: bytes) -> tuple[Sheet, list[str]]:
    """The sheet with the list, and the names of a workbook's others, which are left unread.
    The kind of file is told by its content, since Blackboard names its text files `.xls`."""
    if len(data) > MAX_BYTES:
        raise Malformed("This file is over 5 MB.")
    if data.startswith(_OLD_EXCEL):
        raise Malformed(
            "This is an old Office file (such as .xls), or one with a password. "
            "In Excel, save the list as .xlsx or CSV, with no password."
        )
    if data.startswith(b"PK\x03\x04"):
        return _read_workbook(data)
    try:
        text = read_text(data)
    except Malformed:
        raise Malformed(NO_CLASS_LIST) from None
    return read_pasted(text), []


def read_pasted(text: str) -> Sheet:
    if re.search(r"[\x00-\x08]", text) or re.match(r"\s*([{[]|%PDF|<(?![^\s>]{1,64}@))", text):
        raise Malformed(NO_CLASS_LIST)
    text = text.lstrip("\ufeff")
    try:
        if declared := re.match(r'"?sep=([^\w\r\n"])"?[,;\t ]*(?=[\r\n])', text, re.IGNORECASE):
            return _sheet(_lines(text[declared.end() :], declared[1]))
        separator, named = _separator(text)
        if named < 2 and (people := read_recipients(text)):
            return _sheet(enumerate(chain([("Name", "E-mail")], people)))
        return _sheet(_lines(text, separator))
    except csv.Error:
        raise Malformed(NO_CLASS_LIST) from None


def _columns_named(rows: Iterable[Row]) -> int:
    """How many columns the best header among the first rows names."""
    return max((len(recognise(row.cells)) for row in islice(rows, HEAD_ROWS)), default=0)


def _separator(text: str) -> tuple[str, int]:
    """And how many columns the header then names. csv.Sniffer is misled by a title, and by the
    comma in "Last, First"."""

    def fit(separator: str) -> tuple[int, int]:
        cells = csv.reader(io.StringIO(start, newline=""), delimiter=separator)
        rows = [Row(0, tuple(row[:MAX_COLUMNS])) for row in islice(filter(any, cells), HEAD_ROWS)]
        return _columns_named(rows), sum(len(row.cells) > 1 for row in rows)

    start = text[:100_000]
    fits = {separator: fit(separator) for separator in "\t;|,"}
    best = max(fits, key=fits.__getitem__)
    named, wide = fits[best]
    return "\t" if best == "," and named < 2 and _is_typed_names(start, wide) else best, named


def _is_typed_names(text: str, with_commas: int) -> bool:
    """Whether commas part last names from first names, rather than columns."""
    lines = list(islice(filter(str.strip, text.splitlines()), HEAD_ROWS))
    typed = [line for line in lines if ", " in line and not re.search(r'",|,.*[\d@]', line[:300])]
    return 2 * (with_commas - len(typed)) < len(lines)


def _lines(text: str, separator: str) -> _Lines:
    source = io.StringIO(text, newline="")
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True)
    unpaired = text.count('"') % 2
    line, start = 1, 0
    for cells in reader:
        if unpaired and reader.line_num > line:
            raise Malformed(f"Row {line} opens a quotation mark that is not closed.")
        record = text[start : source.tell()]
        if record.startswith(" ") or f"{separator} " in record:
            # Spaces are skipped only to find a quotation mark after them. Any others are kept.
            spaced = next(csv.reader(io.StringIO(record, newline=""), delimiter=separator))
            if len(spaced) == len(cells):
                pairs = zip(spaced, cells, strict=True)
                cells = [whole if whole.lstrip(" ") == cell else cell for whole, cell in pairs]
        yield line, cells
        line, start = reader.line_num + 1, source.tell()


def _sheet(lines: _Lines, keep: Callable[[str], str] = str) -> Sheet:
    rows = []
    for line, given in lines:
        raw = list(given)
        cells = [cell and tidy(cell) for cell in raw]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MAX_COLUMNS:
            raise Malformed(f"Row {line} has over {MAX_COLUMNS:,} columns.")
        if cells:
            del raw[MAX_COLUMNS:]
            while raw and not raw[-1]:
                raw.pop()
            raw = list(map(keep, raw))
            rows.append(Row(line, tuple(cells), () if raw == cells else tuple(raw)))
        if len(rows) > MAX_STUDENTS + HEAD_ROWS:
            raise Malformed(TOO_LONG)
    return tuple(rows)


def _as_text(cell: str) -> str:
    """A workbook's cell is text by its type. In a CSV file, the same letters might be run."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def _read_workbook(data: bytes) -> tuple[Sheet, list[str]]:
    """The first visible sheet with a header, or else the first with anything in it."""
    chosen: Sheet = ()
    chosen_title, titles, found = "", [], False
    with open_workbook(data) as book:
        for title, visible, part in book.sheets:
            if visible and not found:
                sheet = _sheet(book.rows(part), _as_text)
                found = bool(_columns_named(sheet))
                if found or not chosen:
                    chosen, chosen_title = sheet, title
                used = bool(sheet)
            else:
                used = any(any(cells) for _, cells in islice(book.rows(part), HEAD_ROWS))
            if used:
                titles.append(title)
    return chosen, [title for title in titles if title != chosen_title]
