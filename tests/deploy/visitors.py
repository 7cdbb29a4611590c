"""A visitor who may go through nginx, or straight to one process as nginx would."""

import ssl
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPSConnection
from http.cookies import SimpleCookie
from itertools import takewhile
from urllib.parse import urlencode

from websockets.client import ClientProtocol
from websockets.frames import Opcode
from websockets.uri import parse_uri

from games.lib.form_tokens import new_token

HANDSHAKE_SECONDS = 10


class Caller:
    def __init__(self, port, certificate=None):
        self.port, self.cookies = port, SimpleCookie()
        self.tls = certificate and ssl.create_default_context(cafile=certificate)

    def headers(self):
        return {
            "Cookie": "; ".join(f"{name}={each.value}" for name, each in self.cookies.items()),
            "Origin": f"https://127.0.0.1:{self.port}",
            **({} if self.tls else {"X-Forwarded-Proto": "https"}),
        }

    def _connection(self):
        if self.tls:
            return HTTPSConnection("127.0.0.1", self.port, timeout=30, context=self.tls)
        return HTTPConnection("127.0.0.1", self.port, timeout=30)

    def ask(self, path, body=None, headers=()):
        connection = self._connection()
        connection.request("POST" if body else "GET", path, body, self.headers() | dict(headers))
        response = connection.getresponse()
        response.text = response.read().decode()
        connection.close()
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return response

    def post(self, path, **data):
        """The path to which the answer leads, if any."""
        if not self.cookies:
            self.ask("/")
        csrf = self.cookies["moothall_csrf"].value
        body = urlencode({"csrfmiddlewaretoken": csrf, "token": new_token(), **data})
        response = self.ask(path, body, {"Content-Type": "application/x-www-form-urlencoded"})
        assert response.status in {200, 204, 302}, response.text[:500]
        return response.headers["Location"]

    @contextmanager
    def listen(self, path):
        address = f"{'wss' if self.tls else 'ws'}://127.0.0.1:{self.port}{path}socket/"
        with closing(self._connection()) as connection:
            connection.connect()
            yield Socket(connection.sock, address, self.headers())


class Socket:
    """A websocket that is read and written by one thread, as OpenSSL requires.

    `websockets.sync` reads in a second thread. If that is taking in a TLS 1.3 session ticket as
    the first writes its request, the request is never sent, and the server seems to have stalled.
    """

    def __init__(self, wire, address, headers):
        self.wire, self._protocol = wire, ClientProtocol(parse_uri(address))
        request = self._protocol.connect()
        request.headers.update(headers)
        self._protocol.send_request(request)
        events = self._events()
        patience = wire.gettimeout()
        wire.settimeout(HANDSHAKE_SECONDS)
        assert next(events).status_code == 101
        wire.settimeout(patience)
        frames = takewhile(lambda frame: frame.opcode is not Opcode.CLOSE, events)
        self.pushes = (str(frame.data, "utf-8") for frame in frames if frame.opcode is Opcode.TEXT)

    def _events(self):
        while True:
            self.wire.sendall(b"".join(self._protocol.data_to_send()))
            if not (data := self.wire.recv(65536)):
                return
            self._protocol.receive_data(data)
            yield from self._protocol.events_received()


def hear(socket, words):
    """Wait for a push that has these words."""
    assert any(words in push for push in socket.pushes), "The socket closed"
