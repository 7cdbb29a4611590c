"""Three players at a table: of Moothall, or of the bare broadcast."""

import asyncio
import re
from itertools import cycle
from time import perf_counter

from tests.benchmarks.load.browser import Browser, Failed

SEATS = 3
NAMES = ("Ana", "Ben", "Chi")
CLOCKS = {"move_seconds": 300, "writing_seconds": 600}

_VERSION = re.compile(rb'data-version="(\d+)"')
_TOKEN = re.compile(rb'name="token" value="(\w+)"')
_FINISHED = b'data-phase="finished"'


class Player(Browser):
    """Keeps the newest board that has come by socket or by response, as room.js does."""

    def __init__(self, port):
        super().__init__(port)
        self.pushes = self.pushed_bytes = 0
        self._news = asyncio.Event()
        self._forget()

    def _forget(self):
        self.version, self.board, self._shown_at = -1, b"", {}

    async def watch(self, room):
        await self.hang_up()
        self._forget()
        await self.listen(room + "socket/", self._pushed)
        await self.sees(0)

    async def act(self, path, form):
        """Returns the version of the room that the action made."""
        before = self.version
        token = _TOKEN.search(self.board)[1].decode()
        response = await self.post(path, {**form, "token": token})
        version = self._show(response.body)
        if version <= before:
            raise Failed(f"POST {path} changed nothing")
        return version

    async def sees(self, version):
        """The time at which this version, or a later one, was first shown."""
        while self.version < version:
            self._news.clear()
            await self._news.wait()
        return min(at for shown, at in self._shown_at.items() if shown >= version)

    def _pushed(self, board):
        self.pushes += 1
        self.pushed_bytes += len(board)
        self._show(board)

    def _show(self, board):
        version = int(_VERSION.search(board)[1])
        if version > self.version:
            self.version, self.board = version, board
            self._shown_at[version] = perf_counter()
            self._news.set()
        return version


class Seating:
    def __init__(self, port):
        self.players = [Player(port) for _ in range(SEATS)]

    async def seen_by_all(self, player, path, form):
        """The time at which the last seat saw this action."""
        version = await player.act(path, form)
        return max([await each.sees(version) for each in self.players])


class Table(Seating):
    """Plays its scripts in turn for ever, with a rematch after each."""

    def __init__(self, port, scripts, head_start):
        super().__init__(port)
        self.host = self.players[0]
        self.scripts, self.head_start = cycle(scripts), head_start
        self.script = next(self.scripts)
        self.played = 0

    async def sit_down(self):
        self.room = await self.host.submit("/", name=NAMES[0], game=self.script.game)
        for player, name in zip(self.players[1:], NAMES[1:], strict=True):
            await player.submit(self.room + "join/", name=name)
        for player in self.players:
            await player.watch(self.room)
        # A clock could run out while the other tables are being seated.
        await self._start(clocks={})
        for _ in range(self.head_start):
            await self.move()

    async def move(self):
        seat, form = self.script.moves[self.played]
        seen_at = await self.seen_by_all(self.players[seat - 1], self.room + "act/", form)
        self.played += 1
        if any((_FINISHED in player.board) != self.over for player in self.players):
            raise Failed(f"{self.room} has left its script at move {self.played}")
        return seen_at

    @property
    def over(self):
        return self.played == len(self.script.moves)

    async def rematch(self):
        offer = await self.host.post(self.room + "rematch/", {})
        self.room, self.script = offer.headers["hx-redirect"], next(self.scripts)
        # Whoever moved first now moves last.
        self.players = self.players[1:] + self.players[:1]
        for player in self.players:
            await player.hang_up()
            if player is not self.host:
                await player.post(self.room + "join/", {"accept": 1})
            await player.get(self.room)
            await player.watch(self.room)
        await self._start(CLOCKS)

    async def _start(self, clocks):
        self.played = 0
        await self.seen_by_all(self.host, self.room + "start/", self.script.options | clocks)


class BareTable(Seating):
    over = False

    def __init__(self, port, number):
        super().__init__(port)
        self.room, self.played = f"/{number}/", 0

    async def sit_down(self):
        for player in self.players:
            await player.get(self.room)
            await player.watch(self.room)

    async def move(self):
        self.played += 1
        return await self.seen_by_all(self.players[self.played % SEATS], self.room, {})
