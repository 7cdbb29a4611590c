import json
import re

import pytest
from django.db import connection as database
from django.urls import reverse

from games.actions.students import enrol
from games.lti import connection, roster
from games.lti.models import Context, Member, Release
from games.models import Student
from tests.games.lti.conftest import COURSE
from tests.lti_platform import ASSISTANT, HOSTILE, INSTRUCTOR


@pytest.fixture
def fetch(teacher, course, linked):
    return lambda: teacher.post("lti:roster", course.pk)


@pytest.fixture
def confirm(teacher, course):
    def confirm(preview, button="confirm", **more):
        fields = {"roster": preview.context["sealed"], "missing": preview.context["missing"]}
        return teacher.post("lti:roster", course.pk, **{**fields, button: "", **more})

    return confirm


def listed(course):
    return [(each.name, each.student_id) for each in course.students.filter(dropped=False)]


def second_course(system, linked):
    system.course("lab", "Lab")
    return Context.objects.create(
        deployment=linked.deployment,
        identifier="lab",
        course=linked.course,
        members_url=system.members_url("lab"),
    )


def answer_with(monkeypatch, page):
    """For answers that the test platform will not give. `page` takes the address."""
    monkeypatch.setattr(
        connection, "call", lambda *call, **_: connection.Answer(200, *page(call[3]))
    )


@pytest.mark.second_pass
def test_every_page_is_previewed_and_only_that_is_imported(system, course, fetch, confirm):
    system.page_size = 2
    for number, name in enumerate(["Ana Abe", "Ben Bell", "Chi Cole"], 1):
        system.enrol(COURSE, f"u{number}", name, student_id=f"00{number}")
    system.enrol(COURSE, "i", "Ida Ito", INSTRUCTOR)
    system.enrol(COURSE, "t", "Tam Tay", ASSISTANT)
    system.enrol(COURSE, "d", "Dee Dunn", status="Inactive")
    preview = fetch()
    assert "3 added, 0 updated" in preview.text
    assert "not active: 1" in preview.text
    assert not course.students.exists()
    assert not Member.objects.exists()

    system.enrol(COURSE, "late", "Eve Eng")
    asked = len(system.requests)
    for _ in range(2):
        assert confirm(preview).status_code == 302
    assert len(system.requests) == asked
    assert listed(course) == [("Ana Abe", "001"), ("Ben Bell", "002"), ("Chi Cole", "003")]
    assert Member.objects.get(subject="u2").student.name == "Ben Bell"
    assert "1 added, 0 updated, 3 unchanged" in fetch().text


def test_ids_match_and_a_namesake_is_only_a_doubt(system, teacher, course, fetch, confirm):
    ana, wei = enrol(course, "Ana", "Abe", student_id="007"), enrol(course, "Wei", "Li")
    system.enrol(COURSE, "a", "Ana Bell", student_id="7")
    system.enrol(COURSE, "w", "Wei Li", student_id="8")
    preview = fetch()
    assert "1 more to ask you about" in preview.text
    assert not preview.context["plan"].missing
    assert confirm(preview, drop="on")["Location"] == reverse("lti:course", args=[course.pk])
    assert listed(course) == [("Ana Bell", "007"), ("Wei Li", "")]
    assert dict(Member.objects.values_list("subject", "student")) == {"a": ana.pk, "w": None}
    assert "Who is <bdi>Wei Li" in teacher.get("lti:course", course.pk).text

    teacher.post("lti:settle", course.pk, Member.objects.get(subject="w").pk, line=wei.pk)
    system.enrol(COURSE, "a", "Ann Cole", student_id="8")
    confirm(fetch())
    assert listed(course) == [("Ann Cole", "007"), ("Wei Li", "8")]


@pytest.mark.parametrize("on_the_list", [True, False])
def test_two_people_with_one_id_both_wait(system, teacher, course, fetch, confirm, on_the_list):
    if on_the_list:
        enrol(course, "Ana", "Abe", student_id="1")
    system.enrol(COURSE, "a", "Ana Abe", student_id="1")
    system.enrol(COURSE, "b", "Ben Bell", student_id="1")
    confirm(fetch(), drop="on")
    assert len(listed(course)) == on_the_list
    assert teacher.get("lti:course", course.pk).text.count("Who is <bdi>") == 2


def test_leavers_of_both_courses_can_be_dropped(system, course, linked, fetch, confirm):
    lab = second_course(system, linked)
    for where, name in [(COURSE, "Ana Abe"), ("lab", "Ana Abe"), ("lab", "Ben Bell")]:
        system.enrol(where, name, name)
    system.enrol(COURSE, "c", "Chi Cole")
    confirm(fetch())
    assert len(listed(course)) == 3
    assert Member.objects.count() == 4

    system.courses[COURSE].members.clear()
    preview = fetch()
    assert [each.name for each in preview.context["plan"].missing] == ["Chi Cole"]
    confirm(preview)
    assert len(listed(course)) == 3
    assert not linked.members.filter(role=Member.Role.LEARNER).exists()
    enrol(course, "Dee", "Dunn")
    confirm(preview, drop="on")
    assert [name for name, _ in listed(course)] == ["Ana Abe", "Ben Bell", "Dee Dunn"]

    Context.objects.filter(pk=lab.pk).update(members_url="")
    system.enrol(COURSE, "c", "Chi Cole")
    preview = fetch()
    assert not preview.context["plan"].missing
    assert "restored" in preview.text


def test_a_platform_may_withhold_names(system, course, fetch, confirm):
    enrol(course, "Ana", "Abe", student_id="1")
    system.enrol(COURSE, "a", "", student_id="1")
    confirm(fetch())
    for subject in "bc":
        system.enrol(COURSE, subject, "")
    for _ in range(2):
        confirm(fetch())
    names = {each.person.name for each in course.students.all()}
    assert names == {"Ana Abe", *(each.name for each in Member.objects.exclude(subject="a"))}
    assert names == {name for name, _ in listed(course)}
    assert len(names) == 3


def test_canvas_gives_sections(monkeypatch, course, linked, fetch, confirm):
    def member(name, sections):
        custom = {"https://purl.imsglobal.org/spec/lti/claim/custom": {"section_names": sections}}
        return {"user_id": name, "name": name, "roles": ["Learner"], "message": [custom]}

    address = "https://canvas.example/api/lti/courses/12/names_and_roles"
    Context.objects.update(members_url=address)
    members = [member(name, json.dumps([lab])) for name, lab in [("A Abe", "Mon"), ("B Bo", "Tue")]]
    members.append(member("C Cole", "$com.instructure.User.sectionNames"))
    answer_with(monkeypatch, {f"{address}?rlid={COURSE}": [{"members": members}]}.get)
    preview = fetch()
    confirm(confirm(preview, "no_sections"))
    assert len(listed(course)) == 3
    assert not course.sections.exists()
    confirm(preview)
    assert list(course.students.values_list("section__name", flat=True)) == ["Mon", "Tue", None]


@pytest.mark.second_pass
def test_odd_members_are_text_or_left_out(monkeypatch, course, fetch, confirm):
    learner = {"roles": ["Learner"]}
    members = [None, [], learner, learner | {"user_id": "a\0"}, {"user_id": "r", "roles": 3}]
    members += [
        learner | {"user_id": 5, "name": f"\0{HOSTILE}" * 99, "email": {}, "message": 1}
    ] * 2
    answer_with(monkeypatch, lambda url: [{"members": members}])
    preview = fetch()
    assert "no usable ID: 4" in preview.text
    assert HOSTILE not in preview.text
    confirm(preview)
    assert course.students.get().lti_members.get().subject == "5"


@pytest.mark.parametrize("how", ["fail", "throttle", "garbage"])
def test_a_failure_half_way_imports_nothing(system, course, fetch, how):
    system.page_size = 1
    for name in ("Ana Abe", "Ben Bell"):
        system.enrol(COURSE, name, name)
    system.misbehave("members", how, after=1)
    answer = fetch()
    assert answer.status_code == 424
    assert "Nothing was imported. The list of “Logic and Law” could not be read. The" in answer.text
    assert not course.students.exists()
    assert not Member.objects.exists()


def learners(count):
    return [
        {"user_id": f"u{n}", "name": f"Ana N{n}", "lis_person_sourcedid": n, "roles": ["Learner"]}
        for n in range(1, count + 1)
    ]


@pytest.mark.parametrize(
    ("page", "reason"),
    [
        (lambda url: [{"members": []}, url], "lead back"),
        (lambda url: [{"members": []}, f"{url}0"], "over 1,000 pages"),
        (lambda url: [{"members": [{}] * 999}, f"{url}0"], "over 10,000 people"),
        (lambda url: [{"members": learners(5001)}], "over 5,000 students"),
        (lambda url: [[]], "Page 1 of the answer"),
    ],
)
def test_a_list_has_an_end(monkeypatch, fetch, page, reason):
    answer_with(monkeypatch, page)
    assert reason in fetch().text


def test_a_slow_list_is_given_up(monkeypatch, fetch):
    monkeypatch.setattr(roster, "MAX_SECONDS", -1)
    assert "It took over" in fetch().text


def test_a_long_list_is_imported_in_bulk(
    monkeypatch, fetch, confirm, django_assert_max_num_queries
):
    answer_with(monkeypatch, lambda url: [{"members": learners(600)}])
    with django_assert_max_num_queries(100):
        confirm(fetch())
    assert Student.objects.count() == Member.objects.exclude(student=None).count() == 600


def test_no_transaction_is_open_while_the_platform_is_asked(monkeypatch, teacher, course, linked):
    depths = []
    answer_with(monkeypatch, lambda url: depths.append(len(database.atomic_blocks)) or [{}])
    teacher.post("lti:roster", course.pk, form_token="once")
    assert depths == [len(database.atomic_blocks)]


def test_unlinking_keeps_students_and_spoils_a_preview(system, teacher, course, fetch, confirm):
    system.enrol(COURSE, "a", "Ana Abe")
    confirm(preview := fetch())
    Release.objects.create(course=course, mode=Release.Mode.values[-1])
    assert "incomplete. Sync the list again" in confirm(preview, roster="forged").text
    assert ">Learning system<" in teacher.get("students", course.pk).text
    for status in (302, 409):
        first = preview.context["fetched"].context_ids[0]
        assert teacher.post("lti:unlink", course.pk, context=first).status_code == status
    assert listed(course) == [("Ana Abe", "")]
    assert not Member.objects.exists()
    assert Release.objects.get().mode == Release.Mode.HELD
    assert "has been unlinked since" in confirm(preview).text
    assert ">Learning system<" not in teacher.get("students", course.pk).text
    assert "is not linked" in teacher.get("lti:course", course.pk).text


def test_a_server_with_no_platform_has_no_such_page(teacher, course):
    assert teacher.get("lti:course", course.pk).status_code == 404


@pytest.mark.parametrize("route", ["students", "course"])
def test_a_linked_course_is_told_to_sync_and_not_to_hand_out_slips(teacher, course, linked, route):
    for _ in ("empty", "with a student"):
        page = teacher.get(route, course.pk).text.partition("<main")[2]
        assert "Sync your class list" in page
        assert not re.search(r"\bslips?\b(?!/)", page)
        enrol(course, "Ana", "Abe")
