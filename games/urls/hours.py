from django.urls import path

from games.transport import scheduler
from games.views.courses import classroom, hours

course_patterns = [
    path("", hours.front_page, name="course"),
    path("hours/new/", hours.new_hour, name="new_hour"),
    path("hours/<int:hour_id>/edit/", hours.edit_hour, name="edit_hour"),
    path("hours/<int:hour_id>/copy/", hours.copy_hour, name="copy_hour"),
    path("hours/<int:hour_id>/delete/", hours.delete_hour, name="delete_hour"),
    *scheduler.arrivals.serves(path("classroom/", classroom.classroom, name="classroom")),
    path("classroom/leave/", classroom.leave_class, name="leave_class"),
    path("classroom/return/", classroom.return_to_class, name="return_to_class"),
]
