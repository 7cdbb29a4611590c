from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.actions import new_term
from games.forms.courses import NewTermForm
from games.models import Course
from games.views.common import form_page
from games.views.courses.common import for_instructors
from games.views.courses.feedback import refusals_on


@form_page
@for_instructors
def copy_course(request: HttpRequest, course: Course) -> HttpResponse:
    posted = request.POST if request.method == "POST" else None
    form = NewTermForm(posted, initial={"name": course.name})
    if form.is_valid():
        with refusals_on(form):
            copy = new_term.copy_course(course, **form.cleaned_data)
            messages.success(request, "This is the copy. Check its dates against your holidays.")
            return redirect(copy)
    context = {"course": course, "form": form, "first_day": new_term.first_day_of(course)}
    return render(request, "games/courses/copy.html", context)
