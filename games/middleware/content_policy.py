"""The content security policy, with the page's own sockets named in it.

Before Safari 16, `'self'` does not cover `ws:` or `wss:`.
"""

import re

from csp.constants import SELF
from csp.middleware import CSPMiddleware, PolicyParts
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest
from django.http.response import HttpResponseBase

# A policy has no way to write an IPv6 address.
_NAMEABLE = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)*\.?(:[0-9]+)?")


def socket_origin(request: HttpRequest) -> str | None:
    """From the request, since under `--lan` the server is reached by any of its names."""
    try:
        host = request.get_host().lower()
    except DisallowedHost:
        return None
    if not _NAMEABLE.fullmatch(host):
        return None
    # Without MOOTHALL_BEHIND_PROXY, only the public address says that a proxy has added TLS.
    secure = request.is_secure() or f"https://{host}" == settings.PUBLIC_URL
    return f"{'wss' if secure else 'ws'}://{host}"


class PolicyMiddleware(CSPMiddleware):
    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> PolicyParts:
        parts = super().get_policy_parts(request, response, report_only)
        if not report_only and (origin := socket_origin(request)):
            parts.update = {"connect-src": f"{SELF} {origin}"}
        return parts
