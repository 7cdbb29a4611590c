"""A course's sections, and who is in each."""

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from games.actions import sections as actions
from games.forms.sections import ChooseSectionForm, JoinersForm, SectionForm
from games.models import Course, Section
from games.views.common import form_page
from games.views.courses.common import for_instructors
from games.views.courses.feedback import refusals_on, reporting

GRADES_STAY = "Grades so far stay the same."


@form_page
@for_instructors
def sections(request: HttpRequest, course: Course) -> HttpResponse:
    form = SectionForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_on(form, "name"):
            return redirect("section", course.pk, actions.add(course, **form.cleaned_data).pk)
    size = Count("students", filter=Q(students__dropped=False))
    context = {
        "course": course,
        "form": form,
        "sections": course.sections.annotate(size=size).order_by("name"),
        "unplaced": course.students.filter(dropped=False, section=None).count(),
    }
    return render(request, "games/courses/sections.html", context)


def _section_page(request: HttpRequest, section: Section, **bound: object) -> HttpResponse:
    context = {
        "course": section.course,
        "section": section,
        "members": section.students.filter(dropped=False),
        "form": SectionForm(initial={"name": section.name}),
        "joiners": JoinersForm(section, None),
    }
    return render(request, "games/courses/section.html", context | bound)


@form_page
@for_instructors
def edit_section(request: HttpRequest, course: Course, section_id: int) -> HttpResponse:
    section = get_object_or_404(course.sections, pk=section_id)
    if request.method != "POST":
        return _section_page(request, section)
    form = SectionForm(request.POST)
    if form.is_valid():
        with refusals_on(form, "name"):
            actions.rename(section, **form.cleaned_data)
            messages.success(request, "Saved.")
            return redirect("section", course.pk, section.pk)
    return _section_page(request, section, form=form)


@require_POST
@for_instructors
def fill_section(request: HttpRequest, course: Course, section_id: int) -> HttpResponse:
    section = get_object_or_404(course.sections, pk=section_id)
    form = JoinersForm(section, request.POST)
    if not form.is_valid():
        return _section_page(request, section, joiners=form)
    chosen = set(form.cleaned_data["students"])
    with reporting(request, f"Students moved to {section}: {len(chosen)}. {GRADES_STAY}"):
        actions.move(course, chosen, section)
    return redirect("section", course.pk, section.pk)


@require_POST
@for_instructors
def delete_section(request: HttpRequest, course: Course, section_id: int) -> HttpResponse:
    section = get_object_or_404(course.sections, pk=section_id)
    with reporting(request, f"{section} is deleted."):
        actions.delete(section)
    return redirect("sections", course.pk)


@require_POST
@for_instructors
def move_student(request: HttpRequest, course: Course, student_id: int) -> HttpResponse:
    student = get_object_or_404(course.students, pk=student_id)
    form = ChooseSectionForm(course, request.POST)
    if form.is_valid():
        section = form.cleaned_data["section"]
        with reporting(request, f"{student.name} is in {section or 'no section'}. {GRADES_STAY}"):
            actions.move(course, [student.pk], section)
    else:
        messages.error(request, "That section has been deleted. Choose another.")
    return redirect("edit_student", course.pk, student.pk)
