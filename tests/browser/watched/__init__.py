"""Settings for the server that WebKit visits.

WebKit's driver has no log of the console, so each page first loads a script that notes its faults.
"""

from pathlib import Path

from config.settings import *  # noqa: F403
from config.settings import MIDDLEWARE, STATICFILES_DIRS

MIDDLEWARE = [f"{__name__}.watch", *MIDDLEWARE]
STATICFILES_DIRS = [*STATICFILES_DIRS, Path(__file__).parent / "static"]
HEAD = b'<head><script src="/static/note-faults.js"></script>'


def watch(get_response):
    def middleware(request):
        response = get_response(request)
        # What 'self' means before Safari 16: the page's origin, and not its sockets.
        policy = response["Content-Security-Policy"]
        response["Content-Security-Policy"] = policy.replace(
            "'self'", f"http://{request.get_host()}"
        )
        if not response.streaming:
            response.content = response.content.replace(b"<head>", HEAD, 1)
            response["Content-Length"] = len(response.content)
        return response

    return middleware
