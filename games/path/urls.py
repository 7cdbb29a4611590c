from django.urls import include, path

from games.path.views import answers, levels, maps

task_patterns = [
    path("", levels.second_look, name="path_task"),
    path("answer/", answers.answer, name="path_answer"),
    path("hint/", answers.hint, name="path_hint"),
    path("give-up/", answers.give_up, name="path_give_up"),
]

urlpatterns = [
    path("path/", maps.track_map, name="path"),
    path("path/<slug:track>/", maps.track_map, name="path_track"),
    path("path/<slug:track>/next/", maps.carry_on, name="path_next"),
    path("path/<slug:track>/<slug:level>/", levels.level_page, name="path_level"),
    path("path/<slug:track>/<slug:level>/begin/", levels.begin, name="path_begin"),
    path("path/<slug:track>/<slug:level>/<int:number>/", include(task_patterns)),
]
