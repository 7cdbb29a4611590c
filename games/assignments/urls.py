from django.urls import URLPattern, URLResolver, include, path

from games.assignments.views import answers, granting, marks, problems, setting, work

app_name = "assignments"

setting_patterns = [
    path("", setting.assignment_page, name="assignment"),
    path("settings/", setting.settings_page, name="settings"),
    path("publish/", setting.publish, {"published": True}, name="publish"),
    path("unpublish/", setting.publish, {"published": False}, name="unpublish"),
    path("delete/", setting.delete_assignment, name="delete"),
    path("export/", setting.export, name="export"),
    path("add/<slug:kind>/", problems.new_problem, name="new_problem"),
    path("preview/<slug:kind>/", problems.preview, name="preview"),
    path("try/draft/", problems.try_draft, name="try_draft"),
    path("try/answer/", problems.try_answer, name="try_answer"),
    path("problems/<int:problem_id>/", problems.edit_problem, name="edit_problem"),
    path("problems/<int:problem_id>/up/", problems.move_problem, name="move_problem"),
    path("problems/<int:problem_id>/delete/", problems.delete_problem, name="delete_problem"),
    path("problems/<int:problem_id>/answers/", answers.answers, name="answers"),
    path("problems/<int:problem_id>/answers/project/", answers.project, name="project_answers"),
    path("problems/<int:problem_id>/answers/mark/", answers.mark_answers, name="mark_answers"),
    path("marks/", marks.marks, name="marks"),
    path("students/<int:student_id>/", marks.student_work, name="student_work"),
    path("attempts/<int:attempt_id>/mark/", marks.mark_attempt, name="mark_attempt"),
    path("extensions/", granting.extensions, name="extensions"),
    path("extensions/<int:extension_id>/withdraw/", granting.withdraw, name="withdraw_extension"),
]

desk_patterns = [
    path("", work.work_page, name="work"),
    path("draft/", work.draft, name="draft"),
    path("answer/", work.hand_in, name="hand_in"),
    path("hint/", work.hint, name="hint"),
    path("play/", work.play_game, name="play"),
]

work_patterns: list[URLPattern | URLResolver] = [
    path("", work.my_assignment, name="my_assignment"),
    path("open/", work.sit_paper, {"finishing": False}, name="open_paper"),
    path("finish/", work.sit_paper, {"finishing": True}, name="finish_paper"),
    path("attempts/<int:attempt_id>/", work.verdict, name="verdict"),
    path("<int:problem_id>/<int:part>/", include(desk_patterns)),
]

course_patterns: list[URLPattern | URLResolver] = [
    path("assignments/", setting.index, name="index"),
    path("assignments/new/", setting.new_assignment, name="new"),
    path("assignments/import/", setting.import_page, name="import"),
    path("assignments/ready-term/", setting.ready_term, name="ready_term"),
    path("assignments/publish/", setting.publish_several, name="publish_several"),
    path("assignments/make-up/<int:hour_id>/", granting.make_up, name="make_up"),
    path("assignments/marks/", marks.all_marks, name="all_marks"),
    path("assignments/marks.csv", marks.marks_csv, name="marks_csv"),
    path("assignments/<int:assignment_id>/", include(setting_patterns)),
    path("work/", work.my_assignments, name="my_assignments"),
    path("work/<int:assignment_id>/", include(work_patterns)),
]

urlpatterns = [path("courses/<int:course_id>/", include(course_patterns))]
