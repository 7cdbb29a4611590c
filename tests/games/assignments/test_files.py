import json
from decimal import Decimal

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from games import registry
from games.assignments import files
from games.assignments.forms.importing import Unreadable
from tests.assignments import LAMP, TOLLENS, get, read, set_work

CLEAN = f"Title: Week 4\nDue: 2027-03-15 17:00\n\nProve: P -> Q, -Q |- -P\n  Points: 2.5\n\n{LAMP}"


def gist(text):
    assignment, problems = read(text)
    return assignment.title, assignment.due_at, [(p.kind, p.points, p.content) for p in problems]


def faults(text, course=None):
    with pytest.raises(Unreadable) as caught:
        read(text, course)
    return caught.value.faults


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("\n", "\r\n\r\n"),
        ("Title: Week 4", "Logic 101, spring term\n\nTITLE : Week 4"),
        ("Title: Week 4", "Week 4\n======"),
        ("Prove:", "1. prove："),
        ("Symbolise", "• Symbolize"),
        ("  Points: 2.5", "\tpoints:\u00a02,5 points"),
        ("P -> Q, -Q |- -P", "P → Q, –Q ⊢ –P"),
        ("only if the door", "only if\n    the door"),
        ("2027-03-15 17:00", "15 March 2027, 5pm"),
        ("2027-03-15 17:00", "Monday, March 15, 2027 at 5:00 PM"),
        ("2027-03-15 17:00", "15/03/2027 17:00"),
        ("2027-03-15 17:00", "3/15/2027 17:00"),
        ("2027-03-15 17:00", "15.03.2027 17:00"),
        ("2027-03-15 17:00", "2027–03–15T19:00+02:00"),
    ],
)
def test_a_file_as_people_type_it_reads_as_the_clean_one(clean, typed):
    assert clean in CLEAN
    assert gist(CLEAN.replace(clean, typed)) == gist(CLEAN)


@pytest.mark.parametrize(
    ("head", "words"),
    [
        ("Due: 03/04/2027", "could be 4 March or 3 April"),
        ("Due: 15 March", "the year"),
        ("Due: March 2027", "the day"),
        ("Due: soon", "such as 2027-01-15"),
        ("Due: 2027-03-15 17:00 EST", "Leave out “EST”"),
        ("Due: 2027-03-28 01:30", "The clocks change then"),
        ("Due: 2027-10-31 01:30", "The clocks change then"),
        ("Late until: 2027-03-15", "only if it has a time when it is due"),
        ("Hints: some", "allowed, at a cost, closed"),
        ("Check steps: maybe", "yes or no"),
        ("Textbook: Quine", "lemmon"),
        ("Title: Again", "already given, on line 1"),
        ("Dew: 2027-03-15", "is not known here"),
        ("Proove: P |- P", "Did you mean “Prove”?"),
    ],
)
def test_what_is_ambiguous_or_wrong_is_named_with_its_line(course, head, words):
    course.time_zone = "Europe/London"
    (fault,) = faults(f"Title: Week 4\n{head}\n{TOLLENS}", course)
    assert fault.startswith("Line 2: ")
    assert words in fault


def test_every_fault_is_given_at_once():
    text = f"Attempts: 0\n\nProve: P -> Q, Q |- P\n\n{LAMP}Answer: P ->\n{TOLLENS}Rules: MMP"
    found = faults(text)
    assert [fault.partition(":")[0] for fault in found] == ["Line 1", "Line 3", "Line 8", "Line 11"]
    assert "not valid" in found[1]


def test_a_day_alone_opens_at_its_start_and_is_due_at_its_end():
    assignment, _ = read(f"Opens: 2027-03-04\nDue: 4 Mar 2027\n{TOLLENS}")
    assert f"{assignment.opens_at:%m-%d %H:%M} {assignment.due_at:%H:%M}" == "03-04 00:00 23:59"


def test_too_many_problems_are_refused_before_any_is_checked():
    assert "at most 50" in faults("Prove: nonsense\n" * 51)[0]
    assert len(read("Prove: P |- P v Q\n" * 50).problems) == 50


def test_an_export_imports_as_the_same_assignment(teacher, course):
    course.time_zone = "America/New_York"
    course.save()
    head = (
        "Instructions: Read this.\nInstructions:\nInstructions: Prove: it is a hint.\n"
        "Opens: 2027-03-10 09:00\nDue: 2027-03-17 09:00\nLate until: 2027-03-19\nLate credit: 0%\n"
        "Attempts: 3\nHint cost: 25%\nShow answers: Never\nCheck steps: no\nMinutes: 20"
    )
    first = set_work(course, head, f"{TOLLENS}Rules: MTT\n{LAMP}Answer: -Q -> -P\nPoints: 0")
    assert (first.hint_cost, first.late_percent, first.due_at.hour) == (25, 0, 9)
    exported = get(teacher, "export", first).content
    teacher.post("assignments:import", course.pk, file=SimpleUploadedFile("a.txt", exported))
    first, second = course.assignments.all()
    assert not second.published
    for name in files.SETTINGS.values():
        assert getattr(second, name) == getattr(first, name), name
    columns = ("kind", "text", "options", "points", "content")
    assert list(second.problems.values(*columns)) == list(first.problems.values(*columns))
    assert second.problems.last().points == Decimal(0)


def test_a_refused_file_comes_back_to_be_mended(teacher, course):
    upload = SimpleUploadedFile("a.txt", "Title: Été\nProve: P |- Q".encode("cp1252"))
    page = teacher.post("assignments:import", course.pk, file=upload).text
    assert "Line 2: " in page
    assert "Title: Été" in page
    assert not course.assignments.exists()


def test_the_command_previews_with_no_database_and_names_a_fault(tmp_path, capsys):
    (file := tmp_path / "week.txt").write_text(CLEAN, "utf-16")
    call_command("import_assignment", "--preview", file)
    lines = map(json.loads, capsys.readouterr().out.splitlines())
    assert [(line["kind"], line["points"]) for line in lines] == [("prove", 2.5), ("symbolise", 1)]
    file.write_text("Prove: P |- Q")
    with pytest.raises(CommandError, match="Line 1"):
        call_command("import_assignment", "--preview", file)
    file.write_text("\x1b[2JProve: P |- P")
    with pytest.raises(CommandError, match=r"^[^\x1b]*$"):
        call_command("import_assignment", "--preview", file)


def test_a_ready_terms_sets_are_published_together(teacher, course):
    teacher.post("assignments:ready_term", course.pk, term="Drafting", first_due="2027-03-19")
    *ticked, left = course.assignments.values_list("pk", flat=True)
    assert teacher.get("assignments:index", course.pk).text.count(" checked>") == 4
    teacher.post("assignments:publish_several", course.pk, assignment="x")
    assert "Tick at least one" in teacher.get("assignments:index", course.pk).text
    teacher.post("assignments:publish_several", course.pk, assignment=ticked)
    assert [each.pk for each in course.assignments.filter(published=False)] == [left]
    page = teacher.get("assignments:index", course.pk).text
    assert "Published 3 assignments." in page
    assert "Publish several" not in page


def test_a_ready_term_keeps_its_hour_across_a_clock_change(teacher, course):
    course.time_zone = "Europe/London"
    course.save()
    teacher.post("assignments:ready_term", course.pk, term="Logic", first_due="2027-03-19T17:00")
    due = [each.due_at for each in course.assignments.all()]
    assert len(due) == len(registry.ready_terms["Logic"](course.textbook))
    assert {f"{each.astimezone(course.zone):%a %H:%M}" for each in due} == {"Fri 17:00"}
    assert [each.hour for each in due[:3]] == [17, 17, 16]
