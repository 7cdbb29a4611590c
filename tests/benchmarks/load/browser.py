"""What a browser does on the wire, and no more: the generator shares its cores with the server."""

import asyncio
import random
import re
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlencode

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

PING_EVERY = 15
"""Seconds, as in static/games/socket.js."""
REST = 0.4
"""Seconds, as in static/games/live.js."""

_HIDDEN = re.compile(rb'name="(csrfmiddlewaretoken|token)" value="(\w+)"')


class Failed(Exception):
    """The server's answer is not the one that lets play go on."""


@dataclass(frozen=True)
class Response:
    headers: dict
    body: bytes


class Browser:
    """A cookie jar, one kept-alive connection and at most one socket."""

    def __init__(self, port):
        self.port, self.host = port, f"127.0.0.1:{port}"
        self.cookies = {}
        self._reader = self._writer = self._socket = None
        self._chores = []

    async def get(self, path):
        return await self._request("GET", path)

    async def submit(self, path, **fields):
        """Fetch a page and send its form. Returns the path that the answer leads to."""
        page = await self.get(path)
        hidden = {name.decode(): value.decode() for name, value in _HIDDEN.findall(page.body)}
        response = await self._request("POST", path, {**hidden, **fields})
        if "location" not in response.headers:
            raise Failed(f"The form at {path} was refused")
        return response.headers["location"]

    async def post(self, path, fields):
        """As htmx sends it."""
        headers = ("HX-Request: true", f"X-CSRFToken: {self.cookies.get('moothall_csrf', '')}")
        return await self._request("POST", path, fields, headers)

    async def listen(self, path, hear):
        """Call `hear` with the bytes of each push to a new socket, which replaces any other."""
        await self.hang_up()
        self._socket = await connect(
            f"ws://{self.host}{path}",
            origin=f"http://{self.host}",
            additional_headers={"Cookie": self._cookie()},
            proxy=None,
            ping_interval=None,
            open_timeout=None,
            close_timeout=1,
        )
        self._chores = [asyncio.create_task(each) for each in (self._read(hear), self._ping())]

    async def follow(self, page, socket):
        """As live.js does, fetch the page again at each signal. Returns at the first signal."""
        stale, heard = asyncio.Event(), asyncio.Event()

        async def refresh():
            while await stale.wait():
                stale.clear()
                heard.set()
                await self.get(page)
                await asyncio.sleep(REST)

        await self.listen(socket, lambda _: stale.set())
        self._chores.append(asyncio.create_task(refresh()))
        await heard.wait()

    async def ping(self):
        await self._socket.send("ping")

    async def hang_up(self):
        for chore in self._chores:
            chore.cancel()
        if self._socket:
            await self._socket.close()

    def vanish(self):
        for chore in self._chores:
            chore.cancel()
        if self._socket:
            self._socket.transport.abort()
        if self._writer:
            self._writer.close()

    async def _read(self, hear):
        with suppress(ConnectionClosed):
            while True:
                if (push := await self._socket.recv(decode=False)) != b"pong":
                    hear(push)

    async def _ping(self):
        await asyncio.sleep(random.uniform(0, PING_EVERY))
        with suppress(ConnectionClosed):
            while True:
                await self.ping()
                await asyncio.sleep(PING_EVERY)

    def _cookie(self):
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    async def _request(self, method, path, fields=None, headers=()):
        body = urlencode(fields or {}, doseq=True)
        lines = [f"{method} {path} HTTP/1.1", f"Host: {self.host}", f"Cookie: {self._cookie()}"]
        if method == "POST":
            lines += [
                f"Origin: http://{self.host}",
                "Content-Type: application/x-www-form-urlencoded",
                f"Content-Length: {len(body)}",
            ]
        head = await self._exchange("\r\n".join([*lines, *headers, "", body]).encode())
        status, *answered = head.decode().strip().split("\r\n")
        found = {}
        for line in answered:
            name, _, value = line.partition(": ")
            found[name.lower()] = value
            if name.lower() == "set-cookie":
                cookie, _, content = value.partition(";")[0].partition("=")
                self.cookies[cookie] = content
        content = await self._reader.readexactly(int(found.get("content-length", 0)))
        if int(status.split()[1]) >= 400:
            raise Failed(f"{method} {path}: {status}: {content[:200].decode(errors='replace')}")
        return Response(found, content)

    async def _exchange(self, request):
        if self._writer:
            # Like a browser, try a new connection if the server has closed the idle one.
            with suppress(asyncio.IncompleteReadError, ConnectionError):
                return await self._send(request)
            self._writer.close()
        self._reader, self._writer = await asyncio.open_connection("127.0.0.1", self.port)
        return await self._send(request)

    async def _send(self, request):
        self._writer.write(request)
        return await self._reader.readuntil(b"\r\n\r\n")
