import io
import json
import os
import subprocess
import sys
import unicodedata
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from games.engine.refusals import Malformed
from games.engine.rosters.entries import read_roster
from games.engine.rosters.layouts import Doubt, find_layout
from games.engine.rosters.sheets import read_file, read_sheets
from games.engine.spreadsheets import write_csv

LISTS = Path(__file__).parent / "class_lists"
SAMPLES = sorted(path.name for path in LISTS.iterdir())
NAMES = [
    ("José", "Núñez"),
    ("Siobhán", "O'Neil"),
    ("Wei", "Zhang"),
    ("Anna", "van der Berg"),
    ("Wei", "Zhang"),
    ("Zoë", "Müller-Lee"),
]
IDS = [f"00{number}451" for number in range(1, 7)]


def roster(data):
    sheet = read_file(data.encode() if isinstance(data, str) else data)
    return read_roster(sheet, find_layout(sheet))


def read(data):
    return [(each.first_name, each.last_name, each.student_id) for each in roster(data).entries]


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("sample", SAMPLES)
def test_every_sample_is_the_same_six_students(sample):
    ids = [""] * 6 if sample.endswith(".txt") else IDS
    expected = [(*name, number) for name, number in zip(NAMES, ids, strict=True)]
    assert read((LISTS / sample).read_bytes()) == expected


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    separator=st.sampled_from(",;\t|"),
    order=st.permutations(range(3)),
    spell=st.sampled_from([str.upper, str.lower, " {} ".format, lambda h: h.replace(" ", "_")]),
    title=st.sampled_from(["", "Logic 101, spring\n\n", "sep={0}\n", "Students\n{0}{0}\n"]),
    newline=st.sampled_from(["\n", "\r\n", "\r", "\n\n"]),
    saving=st.sampled_from([("NFD", "utf-8"), ("NFC", "utf-16"), ("NFC", "cp1252")]),
)
def test_how_a_list_is_saved_does_not_matter(separator, order, spell, title, newline, saving):
    students = [(*name, number) for name, number in zip(NAMES, IDS, strict=True)]
    rows = [[spell(heading) for heading in ("First name", "Last name", "ID number")], *students]
    lines = (separator.join(row[place] for place in order) for row in rows)
    text = title.format(separator) + newline.join(lines)
    assert read(unicodedata.normalize(saving[0], text).encode(saving[1])) == students


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Abe, Ana\nBen Bell\nCole, Chi", [("Ana", "Abe"), ("Ben", "Bell"), ("Chi", "Cole")]),
        ("Logic 101\n\n1. Ana Abe\n2. Ben Bell\n2 students", [("Ana", "Abe"), ("Ben", "Bell")]),
        ("Name\nAbe, Ana\nKing, Martin, Jr.", [("Ana", "Abe"), ("Martin", "King Jr.")]),
        ("Ana Abe <ana@example.edu>\nCher", [("Ana", "Abe"), ("Cher", "")]),
        ("Student 1\nStudent 2", [("Student", "1"), ("Student", "2")]),
        ("ana abe\n张伟\n=1+1", [("ana", "abe"), ("张伟", ""), ("=1+1", "")]),
        ("Ana Abe\n=1+1", [("Ana", "Abe"), ("=1+1", "")]),
        ("Logic 101, spring 2027\nAbe, Ana\nBell, Ben", [("Ana", "Abe"), ("Ben", "Bell")]),
        ("Ana Abe\nBell,Ben\nChi O’Cole", [("Ana", "Abe"), ("Ben", "Bell"), ("Chi", "O'Cole")]),
        ("Ana Abe, Ben Bell, Chi Cole", [("Ana", "Abe"), ("Ben", "Bell"), ("Chi", "Cole")]),
        ("Abe, Ana; Bell, Ben", [("Ana", "Abe"), ("Ben", "Bell")]),
        ("van der Berg, Anna Maria", [("Anna Maria", "van der Berg")]),
        ("Name;Vorname\nAbe;Ana", [("Ana", "Abe")]),
    ],
)
def test_typed_names(text, expected):
    assert [each[:2] for each in read(text)] == expected


@pytest.mark.parametrize(
    "text",
    [
        "Ana\tAbe\t007\nBen\tBell\t008",
        "007\tAbe, Ana\n008\tBell, Ben",
        "Nome,Cognome,Codice identificativo,Indirizzo email\nAna,Abe,007,a@x\nBen,Bell,008,b@x",
        "Ana Abe, 007\nBen Bell, 008",
        'Name,ID\nAna Abe,="007"\nBen Bell,008\nAna Abe,007\nName,ID\nTotal,2',
        "LastName,FirstName,ID,SIS User ID,Section\nAbe,Ana,1,007,A\nBell,Ben,2,008,A",
    ],
)
def test_rows_with_ids(text):
    assert read(text) == [("Ana", "Abe", "007"), ("Ben", "Bell", "008")]


@pytest.mark.parametrize(
    "text",
    [
        '"Abe, Ana" <a@x.edu>; Ben Bell <b@x.edu>; "Cole, Chi" <c@x.edu>',
        '"Abe, Ana" <a@x.edu>,Ben Bell <b@x.edu>,"Chi Cole" <c@x.edu>,',
        '"Abe,\xa0Ana"\xa0<a@x.edu>;\xa0"Bell, Ben"\xa0<b@x.edu>;\xa0Chi\xa0Cole\xa0<c@x.edu>',
        "To: Abe, Ana <a@x.edu>; Bell, Ben <b@x.edu>\nCc: 'Chi Cole' <c@x.edu>",
        "Ana Abe <a@x.edu>, Ben\r\n Bell <b@x.edu>,\r\n Chi Cole <c@x.edu>",
        "Ana Abe <a@x.edu>; Ben Bell <b@x.edu>; Chi\nCole\t<mailto:c@x.edu>",
        "Ana Abe <a@x.edu>;\nBen Bell <b@x.edu>;\nChi Cole <c@x.edu>",
    ],
)
def test_a_mail_programs_recipients(text):
    found = [(each.first_name, each.last_name, each.email) for each in roster(text).entries]
    assert found == [
        ("Ana", "Abe", "a@x.edu"),
        ("Ben", "Bell", "b@x.edu"),
        ("Chi", "Cole", "c@x.edu"),
    ]


def test_a_recipient_with_no_name_is_named_as_skipped():
    found = roster("<z@x.edu>, y@x.edu, Ana Abe <a@x.edu>, b@x.edu <b@x.edu>; Chi Cole")
    assert [each.name for each in found.entries] == ["Ana Abe", "Chi Cole"]
    assert [each.row.text for each in found.skipped] == ["z@x.edu", "y@x.edu", "b@x.edu"]


def test_columns_that_are_not_read_are_named():
    found = roster("Nome,Cognome,Tessera,Voto,\nAna,Abe,00701,100,\nBen,Bell,00702,101,late")
    assert [(each.label, each.seems) for each in found.unread] == [
        ("3, “Tessera”", "student IDs"),
        ("4, “Voto”", ""),
        ("5, which has “late”", ""),
    ]


def test_sheets_that_are_not_read_are_named():
    book = Workbook()
    for title in ("Monday", "Tuesday"):
        book.create_sheet(title).append(["Name", "ID"])
    assert read_sheets(saved(book))[1] == ["Tuesday"]


def test_unknown_headings_are_a_doubt():
    sheet = read_file(b"Etunimi,Sukunimi,Tunnus\nAna,Abe,007\nBen,Bell,008")
    layout = find_layout(sheet)
    assert (layout.has_header, layout.doubt) == (True, Doubt.HEADINGS)


def test_the_order_of_two_name_columns_is_a_doubt():
    assert find_layout(read_file(b"Abe,Ana,007\nBell,Ben,008")).doubt is Doubt.NAME_ORDER


def test_a_workbook_keeps_the_zeros_that_it_shows():
    book = Workbook()
    book.active.append(["Notes for the term"])
    page = book.create_sheet()
    page.append(["Name", "Student ID"])
    page.append(["Ana Abe", 1451])
    page.append(["Ben Bell", 2451.0])
    page["B2"].number_format = "000000"
    page["C90000"].number_format = "0"
    assert read(saved(book)) == [("Ana", "Abe", "001451"), ("Ben", "Bell", "2451")]


def bomb():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(30_000_000))
    return file.getvalue()


def wide():
    book = Workbook()
    book.active["XFD1"] = "Name"
    return saved(book)


REFUSED = {
    "empty": (b" \n", "empty"),
    "image": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not look like"),
    "pdf": (b"%PDF-1.4\n1 0 obj", "not look like"),
    "prose": ("However, the class met on Monday.\nSadly, nobody came to it.", "not look like"),
    "verse": ("Roses are red\nViolets are blue", "not look like"),
    "json": ('[\n{"name": "Ana Abe"}\n]', "not look like"),
    "code": ("import os\n\ndef name(first, last):\n    return first + last\n", "not look like"),
    "figures": ("year,rain\n2001,3.5\n2002,4.5", "not look like"),
    "labelled figures": ("Month,Sales\nJan,100\nFeb,250\nMar,300", "not look like"),
    "header alone": ("First name,Last name\n", "no students"),
    "blank names": ("Name,ID\n,007", "Row 2 is skipped. It has no name"),
    "no names": ("OrgDefinedId,End-of-Line Indicator\n#007,#", "Last Name and First Name ticked"),
    "old excel": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "save the list as .xlsx"),
    "broken zip": (b"PK\x03\x04abc", "not an Excel workbook"),
    "bomb": (bomb, "too large"),
    "wide": (wide, "over 1,000 columns"),
    "long": ("Ana Abe\n" * 5001, "over 5,000"),
    "large": (lambda: b"a" * (5 * 1024 * 1024 + 1), "over 5 MB"),
    "rounded id": ("Name,ID\nAna Abe,1.23457E+11", "Row 2 .* rounded"),
    "shared id": ("Name,ID\nAna Abe,7\nBen Bell,7", "Rows 2 and 3"),
    "bare comma": ("Name,ID\nAbe, Ana,7", "Row 2 has more cells"),
    "open quote": ('Name,ID\n"Ana Abe,7\nBen Bell,8\n', "Row 2 opens a quotation"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_bad_file_gets_one_clear_message(case):
    data, message = REFUSED[case]
    with pytest.raises(Malformed, match=message):
        roster(data() if callable(data) else data)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*',;\t\n\r" @.=\0', "Name", "ID", "Ana", "007", "Section"])))
def test_any_text_is_read_or_refused(pieces):
    with suppress(Malformed):
        assert all(entry.name for entry in roster("".join(pieces)).entries)


def test_the_command_previews_with_no_database(tmp_path):
    done = subprocess.run(
        [sys.executable, "manage.py", "import_roster", "--preview", LISTS / "canvas.csv"],
        env={**os.environ, "MOOTHALL_DATA": str(tmp_path / "data")},
        cwd=Path(__file__).parents[3],
        capture_output=True,
        check=True,
    )
    assert [json.loads(line) for line in done.stdout.splitlines()] == [
        {"name": " ".join(name), "student_id": number}
        for name, number in zip(NAMES, IDS, strict=True)
    ]
    assert not (tmp_path / "data").exists()


def test_a_written_cell_is_never_a_formula():
    row = ["=1+1", " @x", "-1+1", "+1", -1.5, "-", None, "007"]
    assert write_csv([row]).decode("utf-8-sig") == "'=1+1,' @x,'-1+1,'+1,-1.5,-,,007\r\n"
