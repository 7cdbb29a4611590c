"""The class list, and one student's line on it."""

import json

from django.contrib import messages
from django.core.serializers.json import DjangoJSONEncoder
from django.forms.models import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from games import access
from games.actions import claims
from games.courses.duplicate_names import hints
from games.courses.student_export import data_of
from games.forms.courses import ExtraTimeForm, StudentForm
from games.forms.sections import ChooseSectionForm
from games.lib.form_tokens import new_token, read_token
from games.models import Course, Student
from games.views.common import form_page, is_local, public_link
from games.views.courses.common import for_instructors, for_staff, students_asked_for, way_into
from games.views.courses.feedback import refusals_on, reporting
from games.views.downloads import download


def _find(course: Course, student_id: int) -> Student:
    return get_object_or_404(course.students, pk=student_id)


@require_safe
@for_staff
def students(request: HttpRequest, staff: access.Staff) -> HttpResponse:
    course = staff.course
    sections, chosen = students_asked_for(request, staff)
    everyone = list(chosen.select_related("section"))
    listed = [student for student in everyone if not student.dropped]
    hint = hints(course.students.filter(dropped=False))
    context = {
        "course": course,
        "sections": sections,
        "way_in": way_into(course),
        "unplaced": sum(student.section_id is None for student in listed),
        "listed": [(student, hint.get(student.pk)) for student in listed],
        "dropped": [student for student in everyone if student.dropped],
        "signed_in": sum(student.claimed_at is not None for student in listed),
    }
    return render(request, "games/courses/students.html", context)


@form_page
@for_instructors
def add_student(request: HttpRequest, course: Course) -> HttpResponse:
    form = StudentForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_on(form):
            student = claims.add(course, form.cleaned_data)
            messages.success(request, f"{student.name} is on the list.")
            return redirect("edit_student", course.pk, student.pk)
    return render(request, "games/courses/add_student.html", {"course": course, "form": form})


def _student_page(request: HttpRequest, student: Student, **bound: object) -> HttpResponse:
    context = {
        "course": student.course,
        "student": student,
        "link": public_link(request, reverse("enter", args=[student.code])),
        "form": StudentForm(initial=model_to_dict(student)),
        "time_form": ExtraTimeForm(initial=model_to_dict(student)),
        "section_form": ChooseSectionForm(student.course, initial=model_to_dict(student)),
        "token": new_token(),
        "time_token": new_token(),
    }
    return render(request, "games/courses/student.html", context | bound)


@form_page
@for_instructors
def edit_student(request: HttpRequest, course: Course, student_id: int) -> HttpResponse:
    student = _find(course, student_id)
    if request.method != "POST":
        return _student_page(request, student)
    form = StudentForm(request.POST)
    if form.is_valid():
        with refusals_on(form):
            claims.edit(student, form.cleaned_data)
            messages.success(request, "Saved.")
            return redirect("edit_student", course.pk, student.pk)
    return _student_page(request, student, form=form)


@require_POST
@for_instructors
def set_extra_time(request: HttpRequest, course: Course, student_id: int) -> HttpResponse:
    student = _find(course, student_id)
    form = ExtraTimeForm(request.POST)
    if not form.is_valid():
        return _student_page(request, student, time_form=form)
    percent, reason = form.cleaned_data["time_percent"], form.cleaned_data["reason"]
    instructor = access.require_any_instructor(request.user)
    with reporting(request, "The time is set, from their next table."):
        claims.set_time(student, percent, instructor, reason, read_token(request.POST))
    return redirect("edit_student", course.pk, student.pk)


@require_POST
@for_instructors
def reset_student(request: HttpRequest, course: Course, student_id: int) -> HttpResponse:
    student = _find(course, student_id)
    instructor = access.require_any_instructor(request.user)
    with reporting(request, f"{student.name} has a new code, and is signed out everywhere."):
        claims.reset(student, instructor, read_token(request.POST))
    return redirect("edit_student", course.pk, student.pk)


@require_POST
@for_instructors
def drop(request: HttpRequest, course: Course, student_id: int, dropped: bool) -> HttpResponse:
    student = _find(course, student_id)
    with reporting(request, f"{student.name} is {'dropped' if dropped else 'back on the list'}."):
        claims.set_dropped(student, dropped)
    return redirect("edit_student", course.pk, student.pk)


@require_safe
@for_staff
def slips(request: HttpRequest, staff: access.Staff, student_id: int | None = None) -> HttpResponse:
    course = staff.course
    sections, theirs = students_asked_for(request, staff)
    listed = theirs.filter(dropped=False).select_related("section")
    hint = hints(course.students.filter(dropped=False))
    if student_id is not None:
        chosen = [get_object_or_404(listed, pk=student_id)]
    else:
        chosen = [each for each in listed if not ("unclaimed" in request.GET and each.claimed_at)]
    site = public_link(request, reverse("home"))
    context = {
        "course": course,
        "sections": sections,
        "slips": [
            (each, hint.get(each.pk), public_link(request, reverse("enter", args=[each.code])))
            for each in chosen
        ],
        "site": site.rstrip("/"),
        "local": is_local(site),
    }
    return render(request, "games/courses/slips.html", context)


@require_safe
@for_instructors
def export_student(request: HttpRequest, course: Course, student_id: int) -> HttpResponse:
    student = _find(course, student_id)
    name = f"{slugify(student.name) or 'student'}.json"
    text = json.dumps(data_of(student), cls=DjangoJSONEncoder, indent=2, ensure_ascii=False)
    return download(text, name)
