"""One hour, from the class list to its last round, as one set of figures."""

import asyncio
import gc
import re
import sys
from datetime import UTC, datetime
from time import perf_counter, process_time
from urllib.parse import urlsplit

import psutil

from tests.benchmarks.class_hour.phones import Phone, delays
from tests.benchmarks.load import servers
from tests.benchmarks.load.browser import Browser
from tests.benchmarks.load.run import allow_connections
from tests.benchmarks.load.schedule import percentile_ms
from tests.benchmarks.load.signins import HOUR, PASSWORD
from tests.benchmarks.pool import peak_megabytes

PLAN = {**HOUR, "graded": "on", "validity-deal": "premisses", "move_seconds": 300}
PATIENCE = 900
AT_ONCE = 8
FETCHES = 15


def measure(students, setup, rounds, think):
    allow_connections(students)
    with servers.site(setup) as site:
        try:
            figures = asyncio.run(ClassHour(site, students, think).run(rounds))
        finally:
            site.server.kill()
            print(site.server.log.read_text()[-3000:], end="", file=sys.stderr)
    return {"setup": setup, "students": students, "think": think, **figures}


class ClassHour:
    def __init__(self, site, students, think):
        self.server, port = site.server, site.server.port
        self.process = psutil.Process(site.server.process.pid)
        self.instructor, self.screens = Browser(port), [Browser(port), Browser(port)]
        self.phones = [Phone(port, seed, think) for seed in range(students)]

    async def run(self, rounds):
        await self._prepare()
        async with asyncio.timeout(PATIENCE), asyncio.TaskGroup() as group:
            attending = [group.create_task(each.attend(self.course)) for each in self.phones]
            await asyncio.gather(*(phone.waiting.wait() for phone in self.phones))
            for screen, page in zip(self.screens, ("", "projector/"), strict=True):
                screen.cookies = self.instructor.cookies
                await screen.follow(self.hour + page, self.course + "socket/")
            figures = await self._play(rounds)
            for task in attending:
                task.cancel()
        for browser in (*self.phones, *self.screens):
            browser.vanish()
        pages = {"board": self.hour, "mistakes": self.course + "mistakes/"}
        for name, page in pages.items():
            figures[f"{name}_mb_per_fetch"] = await self._growth(page)
        return figures

    async def _prepare(self):
        instructor = self.instructor
        account = {"name": "Dee", "username": "dee", "password1": PASSWORD, "password2": PASSWORD}
        await instructor.submit(urlsplit(self.server.instructor_link()).path, **account)
        students = await instructor.submit("/courses/new/", name="Logic", time_zone="UTC")
        self.course = students.removesuffix("students/")
        listing = self.server.data / "list.txt"
        listing.write_text("".join(f"Kim Lee{n:04}\n" for n, _ in enumerate(self.phones)))
        self.server.command("import_roster", "--course", re.sub(r"\D", "", self.course), listing)
        today = datetime.now(UTC).date()
        self.hour = await instructor.submit(self.course + "hours/new/", date=today, **PLAN)
        codes = zip(self.phones, self.server.sql("SELECT code FROM games_student"), strict=True)

        async def sign_in():
            for phone, (code,) in codes:
                await phone.submit(f"/enter/{code}/")

        await asyncio.gather(*(sign_in() for _ in range(AT_ONCE)))

    def _cpu(self):
        """The server's own, without its searches."""
        return sum(self.process.cpu_times()[:2])

    async def _until(self, holds):
        while not all(map(holds, self.phones)):
            await asyncio.sleep(0.05)

    async def _play(self, rounds):
        gc.freeze()
        phones, began, cpu, own = self.phones, perf_counter(), self._cpu(), process_time()
        await self.instructor.post(self.hour + "seat-present/", {})
        # The first push down a socket comes after the page, and shows that the student has sat.
        await self._until(lambda phone: any(len(seen) > 1 for seen in phone.sightings.values()))
        seating_s, seating_cpu = perf_counter() - began, self._cpu() - cpu
        await self._until(lambda phone: len(phone.results) >= rounds)
        elapsed, cpu = perf_counter() - began, self._cpu() - cpu
        timed = list(delays(phones))
        seconds = [each for _, each in timed if each is not None]
        # No game has ended before the first result, so nothing is being reviewed.
        first_result = min(phone.results[0] for phone in phones)
        periods = {
            "seating": (began, began + seating_s),
            "before_reviews": (began + seating_s, first_result),
            "with_reviews": (first_result, perf_counter()),
        }
        return {
            "seating_s": round(seating_s, 1),
            "seating_cpu_ms_per_student": round(1000 * seating_cpu / len(phones), 1),
            "moves": len(timed),
            "lost": len(timed) - len(seconds),
            "p50_ms": percentile_ms(seconds, 50),
            "p95_ms": percentile_ms(seconds, 95),
            "max_ms": percentile_ms(seconds, 100),
            **{
                f"p95_{name}_ms": percentile_ms(
                    (each for act, each in timed if each and start <= act.sent < end), 95
                )
                for name, (start, end) in periods.items()
            },
            "reviews": self.server.sql("SELECT count(*) FROM games_review")[0][0],
            "server_cpu_share": round(cpu / elapsed, 2),
            "generator_cpu_share": round((process_time() - own) / elapsed, 2),
            "peak_mb": round(peak_megabytes(self.process)),
        }

    async def _growth(self, page):
        sizes = []
        for _ in range(2):  # The first batch fills the caches.
            for _ in range(FETCHES):
                await self.instructor.get(page)
            sizes.append(self.process.memory_info().rss)
        return round((sizes[1] - sizes[0]) / FETCHES / 10**6, 2)
