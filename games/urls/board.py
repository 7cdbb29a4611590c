from django.urls import URLPattern, URLResolver, include, path

from games.views.courses import board, interventions, projector

_hour = [
    path("", board.live_board, name="hour"),
    path("projector/", projector.projector, name="projector"),
    path("admit/", board.admit, name="admit"),
    path("seat-present/", board.seat_present, name="seat_present"),
    path("students/<int:student_id>/present/", board.mark, {"present": True}, name="mark_present"),
    path("students/<int:student_id>/gone/", board.mark, {"present": False}, name="mark_gone"),
    path("intervene/<slug:kind>/", interventions.intervene, name="intervene"),
    path("tables/<int:table_id>/<slug:kind>/", interventions.intervene, name="intervene_at_table"),
]

course_patterns: list[URLPattern | URLResolver] = [
    path("hours/<int:hour_id>/", include(_hour)),
    path("log/", interventions.course_log, name="course_log"),
]
