"""One run: Moothall, then the bare broadcast, as one set of figures."""

import asyncio
import gc
import resource
import sys
from dataclasses import dataclass
from random import Random
from statistics import fmean
from time import perf_counter, process_time

import psutil

from tests.benchmarks.load import scripts, servers
from tests.benchmarks.load.schedule import percentile_ms, play_all, seat_all
from tests.benchmarks.load.signins import Arrival
from tests.benchmarks.load.tables import SEATS, BareTable, Table
from tests.benchmarks.pool import peak_megabytes

SIGN_IN_SECONDS = 10
SHALLOW = 4


@dataclass(frozen=True)
class Plan:
    players: int
    setup: str
    seconds: float
    interval: float
    sign_ins: int
    plainlang: int
    head_start: int

    @property
    def tables(self):
        return self.players // SEATS


def allow_connections(people):
    # The servers inherit the limit. Each player has two connections, and so two files, at each end.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    needed = 2 * people + 1000
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(needed, hard)), hard))


def measure(plan, bare=True):
    allow_connections(plan.players + plan.sign_ins)
    with servers.site(plan.setup) as site:
        try:
            figures = asyncio.run(_moothall(plan, site))
        finally:
            site.server.kill()
            print(site.server.log.read_text()[-3000:], end="", file=sys.stderr)
        if not bare:
            return figures
        with servers.bare_server(figures["push_bytes"] or 0, site.redis) as (port, pid):
            figures |= asyncio.run(_bare(plan, port, pid))
    if figures["p95_ms"] and figures["bare_p95_ms"]:
        figures["times_bare"] = round(figures["p95_ms"] / figures["bare_p95_ms"], 1)
    return {**vars(plan), **figures}


def _tables(plan, port):
    """Each starts at a random point of its game, while the budget for head starts lasts. Shallow
    ones are free, so that the shortest games end as often in a large run as in a small one."""
    chance, budget = Random(0), plan.head_start
    for number in range(plan.tables):
        plain = number * plan.plainlang % 100 < plan.plainlang
        games = scripts.PLAIN_LANGUAGE if plain else scripts.VALIDITY
        first = number % len(games)
        depth = chance.randrange(len(games[first].moves))
        if depth >= SHALLOW:
            depth = depth if depth <= budget else 0
            budget -= depth
        yield Table(port, games[first:] + games[:first], depth)


async def _moothall(plan, site):
    tables = list(_tables(plan, site.server.port))
    players = [player for table in tables for player in table.players]
    arrival = Arrival(site.server, plan.sign_ins)
    process = psutil.Process(site.server.process.pid)

    began = perf_counter()
    await seat_all(tables[:1])
    warm = process.memory_info().rss
    await seat_all(tables[1:])
    figures = {"seating_s": round(perf_counter() - began, 1)}
    if plan.sign_ins:
        await arrival.enrol()
    # The tables with a head start were made first, and must not all move together.
    Random(0).shuffle(tables)
    for player in players:
        player.pushes = player.pushed_bytes = 0
    gc.freeze()

    cpu, own_cpu, start = site.cpu_seconds(), process_time(), perf_counter()
    work = [play_all(tables, start, plan.seconds, plan.interval)]
    if plan.sign_ins:
        within = min(SIGN_IN_SECONDS, plan.seconds)
        work.append(arrival.sign_in_all(start + (plan.seconds - within) / 2, within))
    tally, *_ = await asyncio.gather(*work)
    elapsed = perf_counter() - start
    cpu = {name: seconds - cpu[name] for name, seconds in site.cpu_seconds().items()}
    own_cpu = process_time() - own_cpu

    timings = tally.timings
    pushes = sum(player.pushes for player in players)
    pushed = sum(player.pushed_bytes for player in players)
    sockets = len(players) + plan.sign_ins - SEATS
    figures |= {
        "moves": len(timings) + tally.lost,
        "lost": tally.lost,
        "failures": len(tally.failures),
        **{f"p{n}_ms": percentile_ms((each.seconds for each in timings), n) for n in (50, 95, 99)},
        "max_ms": percentile_ms((each.seconds for each in timings), 100),
        "games_ended": tally.games_ended,
        "mean_depth": round(fmean(each.depth for each in timings), 1) if timings else None,
        **{
            f"{name}_cpu_ms_per_move": _per(1000 * used, len(timings), 2)
            for name, used in cpu.items()
        },
        "server_cpu_share": _per(cpu["server"], elapsed, 2),
        "peak_mb": round(peak_megabytes(process)),
        "warm_mb": round(warm / 10**6),
        "kb_per_socket": _per((process.memory_info().rss - warm) / 1000, sockets),
        "push_bytes": _per(pushed, pushes),
        "pushed_bytes_per_move": _per(pushed, len(timings)),
        "generator_cpu_share": _per(own_cpu, elapsed, 2),
        "generator_lag_p95_ms": percentile_ms((each.lag for each in timings), 95),
    }
    if plan.sign_ins:
        during = [each.seconds for each in timings if arrival.began <= each.due <= arrival.ended]
        figures |= {
            "p95_during_sign_ins_ms": percentile_ms(during, 95),
            "sign_in_p50_ms": percentile_ms(arrival.seconds, 50),
            "sign_in_p95_ms": percentile_ms(arrival.seconds, 95),
            "sign_ins_failed": len(arrival.failures),
            "marked_present": arrival.marked_present(),
        }
    _finish([*players, *arrival.browsers], tally.failures + arrival.failures)
    return figures


async def _bare(plan, port, pid):
    tables = [BareTable(port, number) for number in range(plan.tables)]
    await seat_all(tables)
    gc.freeze()
    cpu = servers.cpu_seconds(pid)
    tally = await play_all(tables, perf_counter(), plan.seconds, plan.interval)
    seconds = [each.seconds for each in tally.timings]
    figures = {
        "bare_p50_ms": percentile_ms(seconds, 50),
        "bare_p95_ms": percentile_ms(seconds, 95),
        "bare_lost": tally.lost,
        "bare_cpu_ms_per_move": _per(1000 * (servers.cpu_seconds(pid) - cpu), len(seconds), 2),
        "bare_peak_mb": round(peak_megabytes(psutil.Process(pid))),
    }
    _finish([player for table in tables for player in table.players], tally.failures)
    return figures


def _per(amount, count, digits=None):
    return round(amount / count, digits) if count else None


def _finish(browsers, failures):
    for browser in browsers:
        browser.vanish()
    for failure in failures[:5]:
        print(failure, file=sys.stderr)
