from datetime import timedelta

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from games import registry
from games.play import textbooks


@require_POST
def choose_textbook(request: HttpRequest) -> HttpResponse:
    """The browser keeps the choice, so that it needs no name or account."""
    back, slug = request.POST.get("next", ""), request.POST.get("textbook", "")
    is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    response = redirect(back if is_ours and back.isprintable() else "home")
    if slug in registry.textbooks:
        response.set_cookie(
            textbooks.COOKIE,
            slug,
            max_age=timedelta(days=365),
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    else:
        messages.error(request, "There is no such textbook. Choose another.")
    return response
