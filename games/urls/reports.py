from django.urls import path

from games.views.courses import exports, grade_files, gradebook, ladder, mistakes, record, scale

course_patterns = [
    path("ladder/", ladder.ladder, name="ladder"),
    path("grades/", gradebook.gradebook, name="gradebook"),
    path("grades/scale/", scale.grade_scale, name="grade_scale"),
    path("grades/file/", grade_files.grade_file, name="grade_file"),
    path("mistakes/", mistakes.mistakes, name="mistakes"),
    path("grades.csv", exports.grades_csv, name="grades_csv"),
    path("games.csv", exports.games_csv, name="games_csv"),
    path("record/", record.my_record, name="my_record"),
    path("students/<int:student_id>/record/", record.student_record, name="student_record"),
    path("students/<int:student_id>/override/", record.override_grade, name="override_grade"),
    path("students/<int:student_id>/override/part/", record.override_part, name="override_part"),
    path("students/<int:student_id>/excuse/", record.excuse_student, name="excuse_student"),
]
