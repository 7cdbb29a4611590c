"""Requests that no view should have to think about."""

from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.views import defaults

from games.views.common import notice

_LARGEST_ID = 2**63 - 1


class InputMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        # Django would use any codec that is named, and some can spell text that cannot be stored.
        if request.encoding:
            request.encoding = "utf-8"

    def process_view(
        self, request: HttpRequest, view: object, args: object, arguments: dict[str, Any]
    ) -> None:
        if any(isinstance(each, int) and each > _LARGEST_ID for each in arguments.values()):
            raise Http404("Nothing here has so large a number.")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Names the limit that a form has passed."""
    match exception:
        case RequestDataTooBig():
            limit = f"{settings.DATA_UPLOAD_MAX_MEMORY_SIZE / 2**20:g} MB of text"
        case TooManyFieldsSent():
            limit = f"{settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} fields"
        case TooManyFilesSent():
            limit = f"{settings.DATA_UPLOAD_MAX_NUMBER_FILES} files"
        case _:
            return defaults.bad_request(request, exception)
    reason = f"A form can send at most {limit}. Nothing was changed."
    if "HX-Request" in request.headers:
        return notice(reason, 413)
    return HttpResponse(render_to_string("413.html", {"reason": reason}), status=413)
