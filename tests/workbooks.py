"""Workbooks written tag by tag, in shapes that a spreadsheet library will not write."""

import io
import zipfile

MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
KINDS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"


def row(*texts):
    cells = "".join(f'<c t="inlineStr"><is><t>{text}</t></is></c>' for text in texts)
    return f"<row>{cells}</row>"


LIST = row("Name", "ID") + row("Ben Roe", "1001")


def links(**targets):
    each = (f'<Relationship Id="{k}" Type="{KINDS}/{k}" Target="{v}"/>' for k, v in targets.items())
    return f'<Relationships xmlns="{PACKAGE}/relationships">{"".join(each)}</Relationships>'


def workbook(rows=LIST, texts="", styles="", sheets=1, prologue="", method=zipfile.ZIP_DEFLATED):
    sheet = '<sheet name="A" sheetId="1" r:id="worksheet"/>'
    parts = {
        "[Content_Types].xml": f'<Types xmlns="{PACKAGE}/content-types">'
        f'<Override PartName="/xl/workbook.xml" ContentType="{TYPE}.sheet.main+xml"/>'
        f'<Override PartName="/xl/texts.xml" ContentType="{TYPE}.sharedStrings+xml"/></Types>',
        "_rels/.rels": links(officeDocument="xl/workbook.xml"),
        "xl/_rels/workbook.xml.rels": links(
            worksheet="sheet.xml", sharedStrings="texts.xml", styles="styles.xml"
        ),
        "xl/workbook.xml": f'<workbook {MAIN} xmlns:r="{KINDS}">'
        f"<sheets>{sheet * sheets}</sheets></workbook>",
        "xl/sheet.xml": f"{prologue}<worksheet {MAIN}><sheetData>{rows}</sheetData></worksheet>",
        "xl/texts.xml": f"<sst {MAIN}>{texts}</sst>",
        "xl/styles.xml": f"<styleSheet {MAIN}>{styles}</styleSheet>",
    }
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method, compresslevel=1) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return file.getvalue()


def numbered(pattern, count):
    """In batches, so that making a workbook takes less memory than reading it may."""
    batches = (range(start, min(start + 10_000, count)) for start in range(0, count, 10_000))
    return "".join("".join(map(pattern.format, batch)) for batch in batches)


def repeated_text(size):
    """Stored once, and shown in a thousand rows."""
    named = '<row><c t="s"><v>0</v></c><c/><c t="s"><v>1</v></c></row>'
    texts = f"<si><t>Ana Roe</t></si><si><t>{'😀' * (size // 4000 - 2)}</t></si>"
    return workbook(LIST + named * 1000, texts)


SWOLLEN = {
    "cells in a row": lambda n: workbook(f"{LIST}<row>{'<c/>' * n}</row>"),
    # Each row counts for its width and five more. ALG is column 995.
    "far-away cells": lambda n: workbook(LIST + '<row><c r="ALG3"/></row>' * (n // 1000 - 1)),
    "text": repeated_text,
    "text in a row": lambda n: workbook(
        LIST + "<row>" + '<c t="s"><v>0</v></c>' * n + "</row>", f"<si><t>{' ' * 10**6}</t></si>"
    ),
    "texts": lambda n: workbook(texts="<si/>" * n),
    "styles": lambda n: workbook(styles=f"<cellXfs>{'<xf/>' * n}</cellXfs>"),
    "number formats": lambda n: workbook(styles=f"<numFmts>{'<numFmt/>' * n}</numFmts>"),
    "sheets": lambda n: workbook(sheets=n),
    "sheets that share a part": lambda n: workbook(" " * 2_000_000 + LIST, sheets=n),
    "depth of tags": lambda n: workbook(LIST + "<a>" * n + "</a>" * min(n, 50)),
    "names of tags": lambda n: workbook(LIST + numbered("<a{}/>", n)),
    "attributes": lambda n: workbook(LIST + "<a" + numbered(' a{}=""', n) + "/>"),
}
"""A class list with so many of one thing."""
