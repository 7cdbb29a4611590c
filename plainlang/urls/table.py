from django.urls import path

from games.transport import scheduler
from plainlang.views.notepad import draft, notepad

urlpatterns = scheduler.tables.serves(
    path("rooms/<slug:code>/notepad/", notepad, name="notepad"),
    path("rooms/<slug:code>/draft/", draft, name="draft"),
)
