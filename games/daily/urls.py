from django.urls import path

from games.daily import views

urlpatterns = [
    path("", views.index, name="daily"),
    path("<slug:slug>/", views.puzzle_page, name="daily_game"),
    path("<slug:slug>/draft/", views.draft, name="daily_draft"),
    path("<slug:slug>/answer/", views.answer, name="daily_answer"),
    path("<slug:slug>/hint/", views.hint, name="daily_hint"),
    path("<slug:slug>/give-up/", views.give_up, name="daily_give_up"),
]
