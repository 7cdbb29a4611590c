"""What programs written for 0.1.0 rely on, beyond names and signatures."""

from decimal import Decimal

from games.engine.rosters.entries import Entry, read_roster
from games.engine.rosters.grade_files import Mark, filled_file
from games.engine.rosters.layouts import find_layout
from games.engine.rosters.matching import merge
from games.engine.rosters.sheets import Row, read_pasted

SHEET = read_pasted("First name,Last name,ID number,Games\nAna ,Ruiz,1001,\n")
LAYOUT = find_layout(SHEET)


def test_a_column_with_no_stated_maximum_is_out_of_the_weight():
    marks = [Mark(Entry("Ana", "Ruiz", "1001"), Decimal(50))]
    assert filled_file(SHEET, LAYOUT, marks, 3, Decimal(20)).rows[1][3] == "10.00"


def test_notes_on_where_a_row_or_an_entry_came_from_do_not_make_it_another():
    assert SHEET[1].raw
    assert SHEET[1] == Row(2, ("Ana", "Ruiz", "1001"))
    (entry,) = read_roster(SHEET, LAYOUT).entries
    assert merge(entry, entry).listed
    assert merge(entry, entry) == entry
