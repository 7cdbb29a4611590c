"""A visitor to a real server, with no browser."""

from http.cookiejar import CookieJar
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from games.lib.form_tokens import new_token


class Remote:
    def __init__(self, server):
        self.server, self._cookies = server, CookieJar()
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self._cookies))
        self.get("/")

    @property
    def cookies(self):
        return list(self._cookies)

    def get(self, path):
        with self._opener.open(self.server.url + path) as response:
            response.read()

    def post(self, path, **data):
        """The path at which the request ends up."""
        csrf = next(cookie.value for cookie in self._cookies if "csrf" in cookie.name)
        body = urlencode({"csrfmiddlewaretoken": csrf, "token": new_token(), **data}).encode()
        with self._opener.open(self.server.url + path, body) as response:
            response.read()
            return response.url.removeprefix(self.server.url)
