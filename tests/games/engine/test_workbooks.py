"""The workbook reader, beside openpyxl's, and on what only other programs write."""

import io
import zipfile
from datetime import datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

from games.engine.refusals import Malformed
from games.engine.rosters.sheets import read_file, read_sheets
from games.engine.rosters.workbooks import open_workbook
from tests.workbooks import LIST, row, workbook

VALUES = st.one_of(
    st.text("aé<&' \n李😀", min_size=1),
    st.integers(-(10**12), 10**12),
    st.floats(-1e6, 1e6).filter(lambda number: round(number, 6) % 1),
    st.booleans(),
    st.datetimes(datetime(1950, 1, 1), datetime(2100, 1, 1)),  # noqa: DTZ001
    st.times(),
    st.timedeltas(timedelta(0), timedelta(days=9)),
)
PLACES = st.tuples(st.integers(1, 40), st.integers(1, 40))


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def cells(data):
    return [each.cells for each in read_file(data)]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.dictionaries(PLACES, VALUES), st.sampled_from([WINDOWS_EPOCH, MAC_EPOCH]))
def test_each_cell_is_read_as_openpyxl_reads_it(values, epoch):
    book = Workbook()
    book.epoch = epoch
    for place, value in values.items():
        book.active.cell(*place, value)
    data = saved(book)
    page = load_workbook(io.BytesIO(data)).active
    with open_workbook(data) as ours:
        [(_, _, part)] = ours.sheets
        found = {
            (line, column): text
            for line, texts in ours.rows(part)
            for column, text in enumerate(texts, 1)
            if text
        }
    assert found == {place: str(page.cell(*place).value) for place in values}


def test_a_text_is_its_runs_without_their_pronunciation():
    runs = "<r><t>山田</t></r>\n<r><rPr><b/></rPr><t>_x000D_太郎</t></r><rPh><t>ヤマダ</t></rPh>"
    both = f'<row><c t="s"><v>0</v></c><c t="inlineStr"><is>{runs}</is></c></row>'
    assert cells(workbook(both, f"<si>{runs}</si>")) == [("山田 太郎", "山田 太郎")]


def test_a_formula_gives_its_last_result_whatever_the_prefix_of_its_tags():
    formulas = '<x:c t="str"><x:f>A9</x:f><x:v>Ana</x:v></x:c><x:c><x:f>1+1</x:f><x:v/></x:c>'
    given = f'<x:row xmlns:x="x">{formulas}<x:c><x:v>1.2E3</x:v></x:c></x:row>'
    assert cells(workbook(given)) == [("Ana", "", "1200")]


def test_a_formatted_cell_in_the_farthest_corner_is_ignored():
    corner = '<row r="1048576"><c r="XFD1048576" s="1"/></row>'
    assert cells(workbook(LIST + corner)) == [("Name", "ID"), ("Ben Roe", "1001")]


def test_a_hidden_sheet_is_named_but_not_read():
    book = Workbook()
    book.active.append(["Ana Abe"])
    hidden = book.create_sheet("Last year", 0)
    hidden.append(["Name", "ID"])
    hidden.sheet_state = "hidden"
    sheet, others = read_sheets(saved(book))
    assert ([each.text for each in sheet], others) == (["Ana Abe"], ["Last year"])


@pytest.mark.parametrize(
    "fault",
    [
        {"rows": row("&a;"), "prologue": '<!DOCTYPE a [<!ENTITY a "Ana">]>'},
        {"rows": '<row><c t="s"><v>7</v></c></row>'},
        {"rows": "<row>"},
        {"method": zipfile.ZIP_BZIP2},
    ],
)
def test_what_no_spreadsheet_writes_is_refused(fault):
    with pytest.raises(Malformed, match="not an Excel workbook"):
        read_file(workbook(**fault))
