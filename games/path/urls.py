from django.urls import path

from games.views.practice import index

urlpatterns = [
    path("path/", index, name="path"),
    path("path/<slug:track>/", index, name="path_track"),
    path("path/<slug:track>/next/", index, name="path_next"),
    path("path/<slug:track>/<slug:level>/", index, name="path_level"),
]
