"""The text in an .xlsx file's sheets.

It is read as a stream, and counted as it comes. A reader that builds a whole row, or the whole
table of styles, has spent gigabytes on a tiny file before any limit can be checked.
"""

import io
import posixpath
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache, partial
from itertools import islice
from string import digits
from typing import NoReturn
from xml.parsers import expat

from games.engine.refusals import Malformed

_MOST = {
    "bytes": (25 * 1024 * 1024, "25 MB once unpacked"),
    "cells": (6_000_000, "six million cells"),
    "text": (10_000_000, "10 MB of text"),
    "texts": (1_000_000, "a million different texts"),
    "styles": (100_000, "100,000 styles"),
    "formats": (5000, "5,000 number formats"),
    "sheets": (1000, "1,000 sheets"),
}
_WIDEST_ROW = 16_384
"""Excel's own limit."""
_LONGEST_FORMAT = 255
_CELLS_FOR_A_ROW = 5

# The parser's own memory grows with each of these, and no spreadsheet comes near them.
_DEEPEST_TAG = 100
_LONGEST_TAG = 1024 * 1024
_MOST_TAG_NAMES = 5000
_MOST_PARTS = 10_000

_ESCAPE = re.compile("_x(000D|005F)_")

_Attributes = dict[str, str]
_Element = tuple[str, str, _Attributes, str]
"""Its name, its parent's name, its attributes, and the text with which it ends."""


@contextmanager
def open_workbook(data: bytes) -> Iterator["Workbook"]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            yield Workbook(archive)
    except Malformed:
        raise
    except Exception:
        # zipfile, zlib and the parser each raise their own, as does any bad number or reference.
        raise Malformed(
            "This is not an Excel workbook that can be read. Save the list as .xlsx or CSV."
        ) from None


class Workbook:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._spent: Counter[str] = Counter()
        most, words = _MOST["bytes"]
        if sum(part.file_size for part in archive.infolist()) > most:
            _too_large(words)

        main = dict(self._links("").values())["officeDocument"]
        links = self._links(main)
        self.sheets: list[tuple[str, bool, str]] = []
        """Each one's title, whether it is visible, and the part that has its rows."""
        from_1904 = False
        for name, _, attributes, _ in self._elements(main, "sheet", "workbookPr"):
            if name == "workbookPr":
                from_1904 |= attributes.get("date1904") in ("1", "true")
                continue
            self._spend("sheets")
            link = next((value for key, value in attributes.items() if key.endswith(":id")), "")
            kind, part = links.get(link, ("", ""))
            if kind == "worksheet":
                visible = attributes.get("state", "visible") == "visible"
                self.sheets.append((attributes["name"][:100], visible, part))

        parts = dict(links.values())
        self._texts = list(self._read_texts(parts.get("sharedStrings", "")))
        formats = dict(enumerate(self._read_formats(parts.get("styles", ""))))
        by_format = cache(partial(_number_writer, from_1904=from_1904))
        self._writer = lru_cache(1000)(lambda style: by_format(formats.get(int(style or 0), "")))

    def rows(self, part: str) -> Iterator[tuple[int, list[str]]]:
        """Each row's number and cells. The size that a sheet declares is often wrong."""
        from openpyxl.utils import column_index_from_string

        line = column = count = 0
        cells: list[str] = []
        pieces: list[str] = []
        for name, parent, attributes, text in self._elements(part, "row", "c", "v", "t"):
            if name == "c":
                place = attributes.get("r")
                column = column_index_from_string(place.rstrip(digits)) if place else column + 1
                count += 1
                if count > _WIDEST_ROW or column > _WIDEST_ROW:
                    _too_large(f"{_WIDEST_ROW:,} cells in a row")
                if pieces:
                    shown = self._shown("".join(pieces), attributes)
                    pieces.clear()
                    self._spend("text", len(shown.encode()))
                    if column > len(cells):
                        cells += [""] * (column - len(cells))
                    cells[column - 1] = shown
            elif name == "row":
                line = int(float(attributes.get("r", line + 1)))
                self._spend("cells", max(column, count, len(cells)) + _CELLS_FOR_A_ROW)
                yield line, cells
                cells, column, count = [], 0, 0
            elif text and parent != "rPh":  # That is a guide to pronunciation.
                pieces.append(text)

    def _shown(self, value: str, cell: _Attributes) -> str:
        match cell.get("t", "n"):
            case "n":
                return self._writer(cell.get("s"))(value)
            case "s":
                return self._texts[int(value)]
            case "b":
                return str(bool(int(value)))
            case _:
                return _unescaped(value)

    def _read_texts(self, part: str) -> Iterator[str]:
        pieces: list[str] = []
        for name, parent, _, text in self._elements(part, "si", "t"):
            if name == "si":
                self._spend("texts")
                yield _unescaped("".join(pieces))
                pieces.clear()
            elif parent != "rPh":
                pieces.append(text)

    def _read_formats(self, part: str) -> Iterator[str]:
        """The number format of each style."""
        from openpyxl.styles.numbers import BUILTIN_FORMATS

        codes = dict(BUILTIN_FORMATS)
        for name, parent, attributes, _ in self._elements(part, "numFmt", "xf"):
            number = int(attributes.get("numFmtId", 0))
            if (parent, name) == ("numFmts", "numFmt"):
                self._spend("formats")
                codes[number] = attributes.get("formatCode", "")[:_LONGEST_FORMAT]
            elif (parent, name) == ("cellXfs", "xf"):
                self._spend("styles")
                yield codes.get(number, "")

    def _links(self, part: str) -> dict[str, tuple[str, str]]:
        """By its ID, the kind and the path of each part to which this one leads."""
        folder, file = posixpath.split(part)
        found = self._elements(posixpath.join(folder, "_rels", f"{file}.rels"), "Relationship")
        return {
            link["Id"]: (
                posixpath.basename(link["Type"]),
                posixpath.normpath(posixpath.join(folder[:255], link["Target"])).lstrip("/"),
            )
            for _, _, link, _ in islice(found, _MOST_PARTS)
        }

    def _elements(self, part: str, *wanted: str) -> Iterator[_Element]:
        """The elements of these names, each as it ends. A part that is not named has none."""
        if not part:
            return
        ended: list[_Element] = []
        within: list[tuple[str, _Attributes]] = [("", {})]
        text: list[str] = []
        names: dict[str, str] = {}

        def start(name: str, attributes: _Attributes) -> None:
            within.append((name.rpartition(":")[2] if ":" in name else name, attributes))
            text.clear()

        def end(_: str) -> None:
            name, attributes = within.pop()
            if name in wanted:
                ended.append((name, within[-1][0], attributes, "".join(text)))
            text.clear()

        parser = expat.ParserCreate(intern=names)
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.CharacterDataHandler = text.append
        parser.StartDoctypeDeclHandler = _refuse_entities
        # zipfile unpacks the other methods whole, whatever size the part claims.
        if self._archive.getinfo(part).compress_type > zipfile.ZIP_DEFLATED:
            raise ValueError(part)
        with self._archive.open(part) as file:
            while chunk := file.read(16 * 1024):
                # Counted again, since many sheets can name one part.
                self._spend("bytes", len(chunk))
                parser.Parse(chunk)
                if (
                    len(within) > _DEEPEST_TAG
                    or len(names) > _MOST_TAG_NAMES
                    or file.tell() - parser.CurrentByteIndex > _LONGEST_TAG
                ):
                    raise ValueError(part)
                yield from ended
                ended.clear()
        parser.Parse(b"", True)
        yield from ended

    def _spend(self, what: str, amount: int = 1) -> None:
        self._spent[what] += amount
        most, words = _MOST[what]
        if self._spent[what] > most:
            _too_large(words)


def _too_large(limit: str) -> NoReturn:
    raise Malformed(f"This workbook is too large: it has over {limit}. Save the list as CSV.")


def _refuse_entities(*_: object) -> NoReturn:
    raise ValueError("Only a DOCTYPE can declare entities, and a workbook has none.")


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else text


def _number_writer(number_format: str, from_1904: bool) -> Callable[[str], str]:
    """A format such as 000000 gives an ID its leading zeros, and others make a number a date."""
    # Imported late, since it would slow the start of every command.
    from openpyxl.styles.numbers import is_date_format, is_timedelta_format
    from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

    width = len(number_format) if re.fullmatch("0{1,30}", number_format) else 0
    epoch, is_span = MAC_EPOCH if from_1904 else WINDOWS_EPOCH, is_timedelta_format(number_format)

    def number(value: str) -> str:
        amount = int(value) if value.isdecimal() else float(value)
        return str(amount) if amount % 1 else str(int(amount)).zfill(width)

    def date(value: str) -> str:
        try:
            return str(from_excel(float(value), epoch, timedelta=is_span))
        except (OverflowError, ValueError):
            return "#VALUE!"

    return date if is_date_format(number_format) else number
