from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from games import access
from games.actions import erasure
from games.forms.erasure import EraseForm
from games.models import Course
from games.views.common import form_page
from games.views.courses.common import for_instructors
from games.views.courses.feedback import refusals_on


@form_page
@for_instructors
def erase_student(request: HttpRequest, course: Course, student_id: int) -> HttpResponse:
    student = get_object_or_404(course.students, pk=student_id)
    form = EraseForm(student, request.POST if request.method == "POST" else None)
    if form.is_valid():
        instructor = access.require_any_instructor(request.user)
        with refusals_on(form):
            erasure.erase(student, instructor, form.cleaned_data.get("theirs", ()))
            messages.success(request, "The student's data is erased.")
            return redirect("students", course.pk)
    context = {"course": course, "student": student, "form": form}
    return render(request, "games/courses/erase.html", context)
