import csv
import io

import pytest
from openpyxl import Workbook

from tests import gradebooks
from tests.games.courses.test_class_lists import LISTS, SAMPLES, saved
from tests.games.courses.test_import_roster import load
from tests.gradebooks import rows_of


@pytest.fixture
def graded(course):
    """Out of 20: José has an A, Siobhán is excused, and only the second Wei Zhang has a C."""
    course.weight = 20
    course.save()
    load(course, "canvas.csv")
    load(course, "moodle.csv")
    for number, letter in (("001451", "A"), ("002451", "EX"), ("005451", "C")):
        course.students.filter(student_id=number).update(letter_override=letter)
    return course


def fill(teacher, course, data, **choice):
    data = (LISTS / data).read_bytes() if data in SAMPLES else data
    return gradebooks.fill(teacher, course, data, **choice)


def test_canvas_gets_its_own_columns_back(teacher, graded):
    header, possible, *rows = rows_of(teacher.get("grade_file", graded.pk, system="canvas"))
    assert header == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Moothall ladder"]
    assert possible == ["Points Possible", "", "", "", "", "20.00"]
    assert ["Núñez, José", "701", "001451", "s1", "Logic 101", "19.00"] in rows
    assert {row[1]: row[5] for row in rows if row[5]} == {
        "701": "19.00",
        "702": "EX",
        "705": "15.00",
    }


@pytest.mark.parametrize(
    ("system", "row"),
    [
        ("moodle", ["Wei", "Zhang", "005451", "15.00"]),
        ("moodle", ["Siobhán", "O'Neil", "002451", ""]),
        ("blackboard", ["Zhang", "Wei", "s5", "005451", "15.00"]),
    ],
)
def test_the_others_get_their_keys(teacher, graded, system, row):
    assert row in rows_of(teacher.get("grade_file", graded.pk, system=system))


def test_a_heading_that_canvas_would_drop_is_refused(teacher, graded):
    response = teacher.get("grade_file", graded.pk, system="canvas", heading="Final Grade")
    assert response.status_code == 422
    assert "silently drops" in response.text


def test_a_missing_key_and_missing_grades_are_named(teacher, course, students):
    page = teacher.get("grade_file", course.pk, system="blackboard").text
    assert "had no “Username”, which Blackboard needs" in page
    assert "left blank: <bdi>Ana Abe" in page


def test_a_name_stays_text(teacher, course):
    load(course, "First name,Last name,ID number\n=1+1,Abe,007")
    assert rows_of(teacher.get("grade_file", course.pk, system="moodle"))[1][0] == "'=1+1"


def test_an_existing_column_is_filled_to_its_own_maximum(teacher, graded):
    header, *rows = rows_of(fill(teacher, graded, "blackboard.xls", column=6))
    assert header[6] == "Quiz [Total Pts: 100 Score] |660463"
    waiting = "Needs Grading"
    assert [row[6] for row in rows] == ["95.00", "", waiting, waiting, "75.00", waiting]
    rows = rows_of(fill(teacher, graded, "canvas.csv", column=5))
    assert [row[5] for row in rows[2:6]] == ["10.00", "9.50", "EX", "8.50"]


def test_a_column_is_added(teacher, graded):
    rows = rows_of(fill(teacher, graded, "canvas.csv", column="new", heading="Logic"))
    assert [row[7] for row in rows[:5]] == ["Logic", "", "20.00", "19.00", "EX"]


def test_names_and_totals_cannot_be_filled(teacher, graded):
    for column in (0, 1, 6):
        assert fill(teacher, graded, "canvas.csv", column=column).status_code == 422


def test_namesakes_with_no_ids_get_no_grade_on_a_guess(teacher, course):
    load(course, "names.txt")
    course.students.update(letter_override="A")
    rows = rows_of(fill(teacher, course, "moodle.csv", column="new", heading="Logic"))
    assert [row[1] for row in rows if not row[-1]] == ["Zhang", "Zhang"]


def test_brightspace_gets_a_file_of_its_own(teacher, graded):
    graded.students.filter(username="s1").update(username="#s1")  # As version 0.1.0 stored it.
    header, *rows = rows_of(teacher.get("grade_file", graded.pk, system="brightspace"))
    points = "Moothall ladder Points Grade <Numeric MaxPoints:20>"
    assert header == ["OrgDefinedId", "Username", points, "End-of-Line Indicator"]
    assert ["#001451", "#s1", "19.00", "#"] in rows


def test_brightspaces_file_is_filled(teacher, graded):
    graded.weight = 100
    graded.save()
    graded.students.filter(username="s3").update(letter_override="B")
    rows = rows_of(fill(teacher, graded, "brightspace.csv", column=5))
    assert [row[5] for row in rows[1:]] == ["19.00", "", "17.00", "", "15.00", "", ""]
    rows = rows_of(fill(teacher, graded, "brightspace.csv", column="new", heading="Logic"))
    assert rows[0][-2:] == ["Logic Points Grade <Numeric MaxPoints:100>", "End-of-Line Indicator"]
    assert rows[1][-2:] == ["95.00", "#"]
    again = fill(teacher, graded, "brightspace.csv", column="new", heading="Games")
    assert "already has this column" in again.text


@pytest.mark.parametrize(("key", "cell"), [("OrgDefinedId", "#005451"), ("Username", "#s5")])
def test_brightspaces_file_needs_no_names(teacher, graded, key, cell):
    text = f"{key},Games Points Grade <Numeric MaxPoints:12.125>,End-of-Line Indicator\n{cell},,#"
    assert rows_of(fill(teacher, graded, text, column=1))[1] == [cell, "9.09", "#"]


@pytest.mark.parametrize(
    "text",
    [
        "Name,ID number,Email,Username,Games (Real)\nJosé Núñez,001451,,,3",
        "Name,Student ID,Email,Username,Games [Total Pts: 0 Score] |7\nJosé Núñez,001451,,,3",
        "Student,ID,SIS User ID,Section,Games (7)\nPoints Possible,,,,0.00\nJosé Núñez,701,001451",
        "OrgDefinedId,Username,Last Name,First Name,Games Points Grade\n#001451,#s1,Núñez,José,",
    ],
)
def test_an_unknown_maximum_is_asked_for(teacher, graded, text):
    for maximum in ("", "0", "-1", "x"):
        response = fill(teacher, graded, text, column=4, maximum=maximum)
        assert list(response.context["form"].errors) == ["maximum"]
    assert rows_of(fill(teacher, graded, text, column=4, maximum=40))[-1][4] == "38.00"


@pytest.mark.parametrize(
    "text",
    [
        "games [total pts: 40 score] |7,Name,Student ID\n,José Núñez,001451",
        "GAMES POINTS GRADE <NUMERIC MAXPOINTS:40>,ORGDEFINEDID\n,#1451",
        "Games (7),Section,ID,Student\n40.00,,,Points Possible\n,A,701.0,José Núñez",
    ],
)
def test_a_maximum_is_found_after_a_trip_through_a_spreadsheet(teacher, graded, text):
    assert rows_of(fill(teacher, graded, text, column=0))[-1][0] == "38.00"


def test_a_maximum_against_the_files_is_refused(teacher, graded):
    assert "out of 10." in fill(teacher, graded, "canvas.csv", column=5, maximum=40).text


def test_cells_that_we_did_not_write_stay_as_they_came(teacher, graded):
    notes = ["- late add", "two\r\nlines\nor three", "  spaced  out ", "=A1", 'e\u0301 "q"\u00a0']
    rows = [
        ["Logic 101", "", "", "", "", "", "", "", ""],
        ["First name", "Last name", "ID number", "Games", "+ Notes", "A", "B", "C", "D"],
        ["Jose\u0301", "Núñez", '="001451"', "3", *notes],
        ["Siobhán", "O\u2019Neil", "002451", "7", *notes],
        ["Wei", "Zhang", "003451", "-", *notes],
    ]
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    filled = rows_of(fill(teacher, graded, text.getvalue(), column=3, maximum=10))
    rows[2][3], rows[3][3] = "9.50", ""
    assert filled == rows
    added = rows_of(fill(teacher, graded, text.getvalue(), column="new", heading="=1+1"))
    assert added[1][-1] == "'=1+1"


def test_a_workbooks_text_does_not_become_a_formula(teacher, graded):
    book = Workbook()
    book.active.append(["Name", "ID", "A", "B"])
    book.active.append(["José Núñez", "001451", "- late add\n(ill)", "@SUM(1)"])
    rows = rows_of(fill(teacher, graded, saved(book), column="new", heading="Logic"))
    assert rows[1][2:] == ["- late add\n(ill)", "'@SUM(1)", "19.00"]


@pytest.mark.parametrize(
    "header",
    [
        "Name,ID number,Quiz: Total recall (Real),Course total (Real),Labs total (Real),"
        "Quiz: A (Percentage),Quiz: A (Feedback),Kurs gesamt (Punkte),Total del curso (Real)",
        "Name,Username,Total recall [Total Pts: 10 Score] |1,Labs [Total Pts: up to 9 Score] |2",
        "Name,OrgDefinedId,A Points Grade <Numeric MaxPoints:5>,Labs Subtotal Numerator,"
        "B Points Grade <Formula MaxPoints:5>,Calculated Final Grade Numerator,A Weighted Grade",
    ],
)
def test_calculated_columns_are_not_offered(teacher, graded, header):
    form = fill(teacher, graded, f"{header}\nJosé Núñez,001451").context["form"]
    assert [place for place, _ in form.fields["column"].choices] == ["2", "new"]


def test_moodles_refusal_is_foretold(teacher, graded):
    warning = "Moodle refuses the whole file"
    assert warning in teacher.get("grade_file", graded.pk).text
    assert warning in fill(teacher, graded, "moodle.csv").text
    assert warning not in fill(teacher, graded, "canvas.csv").text
