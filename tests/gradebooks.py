"""Made-up gradebooks: the files that each gives, and whom each gives the grades that it takes."""

import csv
import io
from dataclasses import dataclass

from django.core.files.uploadedfile import SimpleUploadedFile

SYSTEMS = ("canvas", "moodle", "blackboard", "brightspace")
FIELDS = ("first_name", "last_name", "student_id", "username", "email")
OLD_GRADE = "1.00"


@dataclass(eq=False)
class Account:
    """One person, as every gradebook knows them."""

    first_name: str
    last_name: str
    student_id: str
    username: str
    email: str
    canvas_id: str


def accounts(*names):
    """Each name is "First Last"."""
    return [
        Account(*name.split(" ", 1), f"00{n}451", f"s{n}", f"s{n}@example.edu", str(700 + n))
        for n, name in enumerate(names, 1)
    ]


def gradebook(system, people):
    """The system's export. Its fifth or sixth column, Games, is out of 100."""
    match system:
        case "canvas":
            top = [
                ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Games (44)"],
                ["    Points Possible", "", "", "", "", "100.00"],
            ]
            row = "{last_name}, {first_name}|{canvas_id}|{student_id}|{username}|A|{old}"
        case "moodle":
            top = [["First name", "Last name", "ID number", "Email address", "Games (Real)"]]
            row = "{first_name}|{last_name}|{student_id}|{email}|{old}"
        case "blackboard":
            games = "Games [Total Pts: 100 Score] |66"
            top = [["Last Name", "First Name", "Username", "Student ID", games]]
            row = "{last_name}|{first_name}|{username}|{student_id}|{old}"
        case "brightspace":
            games, end = "Games Points Grade <Numeric MaxPoints:100>", "End-of-Line Indicator"
            top = [["OrgDefinedId", "Username", "Last Name", "First Name", games, end]]
            row = "#{student_id}|#{username}|{last_name}|{first_name}|{old}|#"
    text = io.StringIO()
    rows = [row.format(**vars(each), old=OLD_GRADE).split("|") for each in people]
    csv.writer(text).writerows(top + rows)
    return text.getvalue()


def import_list(teacher, course, text):
    """Through the preview, as it is first shown."""
    preview = teacher.post("import_roster", course.pk, file=_upload(text)).context
    fields = {**preview["form"].data, "sheet": preview["sheet"], "shown": preview["shown"]}
    assert teacher.post("import_roster", course.pk, **fields, confirm="").status_code == 302


def edit(teacher, student, **changes):
    """Saves the form under Manage. Gives whether it was accepted."""
    student.refresh_from_db()
    fields = {name: getattr(student, name) for name in FIELDS} | changes
    response = teacher.post("edit_student", student.course_id, student.pk, **fields)
    student.refresh_from_db()
    return response.status_code == 302


def swap(teacher, first, second, field="student_id"):
    for each in (first, second):
        each.refresh_from_db()
    ours, theirs = getattr(first, field), getattr(second, field)
    for student, value in ((first, "spare"), (second, ours), (first, theirs)):
        assert edit(teacher, student, **{field: value})


def fill(teacher, course, data, **choice):
    """The page that offers the columns, or with a choice of column, the answer to it."""
    page = teacher.post("grade_file", course.pk, file=_upload(data))
    if not choice:
        return page
    return teacher.post("grade_file", course.pk, sheet=page.context["sheet"], **choice)


def rows_of(response):
    rows = list(csv.reader(io.StringIO(response.content.decode("utf-8-sig"), newline="")))
    assert len(set(map(len, rows))) == 1
    return rows


def downloaded_grades(teacher, course, system, people):
    """The cell that each account gets from a new file, in points out of the course's weight."""
    response = teacher.get("grade_file", course.pk, system=system)
    return _received(system, rows_of(response), people) if response.status_code == 200 else {}


def filled_grades(teacher, course, system, people):
    """The cell that each account gets from a filled file, out of 100, if it was written."""
    column = 5 if system == "canvas" else 4
    response = fill(teacher, course, gradebook(system, people), column=column, maximum=100)
    received = _received(system, rows_of(response), people)
    return {account: cell for account, cell in received.items() if cell != OLD_GRADE}


def _received(system, rows, people):
    """Each system's own order of keys. A row that it cannot place gives nobody a grade."""
    keys = {
        "canvas": {"ID": "canvas_id", "SIS User ID": "student_id", "SIS Login ID": "username"},
        "moodle": {"ID number": "student_id", "Email address": "email", "Username": "username"},
        "blackboard": {"Username": "username"},
        "brightspace": {"OrgDefinedId": "student_id", "Username": "username"},
    }[system]
    header, *body = rows
    received = {}
    for row in body:
        cells = dict(zip(header, row, strict=True))
        found = [
            account
            for heading, field in keys.items()
            for account in people
            if getattr(account, field) == cells.get(heading, "").removeprefix("#")
        ]
        if found:
            assert found[0] not in received, f"{system} has two rows for {found[0]}"
            received[found[0]] = row[-2 if system == "brightspace" else -1]
    return received


def _upload(data):
    return SimpleUploadedFile("list.csv", data.encode() if isinstance(data, str) else data)
