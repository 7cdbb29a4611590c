"""A student's phone, which does what the pages' scripts and a hasty player would."""

import asyncio
import re
from dataclasses import dataclass
from html import unescape
from random import Random
from time import perf_counter

from tests.benchmarks.load.browser import REST, Browser, Failed

MOVES = range(4, 9)
"""How many are made at a table before one is challenged."""


def found(pattern, text):
    match = re.search(pattern, text)
    return match and unescape(match[1])


@dataclass(frozen=True)
class Act:
    room: str
    version: int
    sent: float


class Phone(Browser):
    def __init__(self, port, seed, think):
        super().__init__(port)
        self.chance, self.think = Random(seed), think
        self.board, self.acts = "", []
        self.sightings = {}
        """By room, each version that was shown, with the time."""
        self.results = []
        """When each game ended."""
        self.waiting = asyncio.Event()
        self._changed = asyncio.Event()

    async def attend(self, course):
        room = await self._wait_in(course)
        while True:
            room = await self._play_at(room)

    async def _wait_in(self, course):
        await self.listen(course + "socket/", lambda _: self._changed.set())
        while True:
            await self._changed.wait()
            self._changed.clear()
            page = (await self.get(course + "classroom/")).body.decode()
            self.waiting.set()
            if room := found('data-go="(.*?)"', page):
                return room
            await asyncio.sleep(REST)

    def _show(self, room, board):
        version = int(found(r'data-version="(\d+)"', board))
        seen = self.sightings.setdefault(room, [])
        if not seen or version > seen[-1][0]:
            seen.append((version, perf_counter()))
            self.board = board
            self._changed.set()
        return version

    async def _play_at(self, room):
        """Returns the next table, once its countdown has run."""
        await self.hang_up()
        self._show(room, (await self.get(room)).body.decode())
        await self.listen(room + "socket/", lambda push: self._show(room, push.decode()))
        desk = None
        while 'data-phase="finished"' not in self.board:
            self._changed.clear()
            if not desk and 'id="hand-in"' in self.board:
                desk = found('id="editor"[^>]* hx-get="(.*?)"', self.board)
                await self.get(desk)
            elif self._choice(room):
                await asyncio.sleep(self.think * self.chance.uniform(0.5, 1.5))
                await self._act(room)
            else:
                await self._changed.wait()
        self.results.append(perf_counter())
        while not (onward := found('id="next-table"[^>]* href="(.*?)"', self.board)):
            self._changed.clear()
            await self._changed.wait()
        await asyncio.sleep(int(found(r'id="countdown"[^>]* data-seconds="(\d+)"', self.board)))
        return onward

    def _choice(self, room):
        """Squares laid at random, and then a challenge that the mover does not answer."""
        if "data-my-turn" not in self.board:
            return None
        if 'id="hand-in"' in self.board:
            return {"action": "pass"}
        seen = int(found(r'name="seen" value="(\d+)"', self.board))
        squares = re.findall('name="square"[^>]* value="([^"?]*)"', self.board)
        if not squares or seen >= Random(room).choice(MOVES):
            return {"action": "challenge impossible", "seen": seen}
        square = self.chance.choice(squares)
        place = self.chance.choice(re.findall('name="place"[^>]* value="(.*?)"', self.board))
        return {"action": "move", "seen": seen, "square": unescape(square), "place": place}

    async def _act(self, room):
        if choice := self._choice(room):
            token, sent = found('id="token" name="token" value="(.*?)"', self.board), perf_counter()
            try:
                answer = await self.post(room + "act/", {**choice, "token": token})
            except Failed as failure:
                # A square that cannot lie there, which the player then takes back.
                if " 409 " not in str(failure):
                    raise
            else:
                self.acts.append(Act(room, self._show(room, answer.body.decode()), sent))


def delays(phones):
    """For each act, the seconds until every phone then at its table had shown it, or None."""
    at_table = {}
    for phone in phones:
        for room, seen in phone.sightings.items():
            at_table.setdefault(room, []).append(seen)
    for act in (act for phone in phones for act in phone.acts):
        times = [
            next((when for version, when in seen if version >= act.version), None)
            for seen in at_table[act.room]
            if seen[0][1] < act.sent
        ]
        yield act, None if None in times else max(times) - act.sent
