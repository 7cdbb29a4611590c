from django.urls import path
from django.views.generic import RedirectView

urlpatterns = [
    path("", RedirectView.as_view(url="/practice/"), name="daily"),
    path("<slug:slug>/", RedirectView.as_view(url="/practice/"), name="daily_game"),
]
