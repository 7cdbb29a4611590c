"""Usage: python -m tests.benchmarks.plumbing [ROUNDS]"""

import asyncio
import subprocess
import sys
from contextlib import ExitStack
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from tests.benchmarks.load import scripts
from tests.benchmarks.load.tables import Table
from tests.server import ROOT, Server
from tests.services import PostgreSQL, Redis

PIECES = [
    "nothing",
    "handler",
    "reads",
    "writes",
    "states",
    "borrowing",
    "answer",
    "dispatch",
]
"""Going without nothing shows how far two runs differ by chance."""
STRETCH = 10
GAME = max(scripts.VALIDITY, key=lambda script: len(script.moves))


class SwitchedServer(Server):
    def launch(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "tests.benchmarks.plumbing.server", "serve"],
                cwd=ROOT,
                env=self.env,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )

    def kill(self):
        super().kill()
        self.process.stdin.close()

    def go_without(self, piece):
        """Returns the server's processor time so far, in milliseconds."""
        print(piece or "nothing", file=self.process.stdin, flush=True)
        answer = next((line for line in self.process.stdout if line.startswith("used ")), None)
        assert answer, self.log.read_text()
        return 1000 * float(answer.split()[1])


async def move(table):
    """With a ping from each seat, since in real play they come about as often as moves."""
    for player in table.players:
        await player.ping()
    await table.move()


async def play(server, pieces, rounds, moves):
    """For each piece, the mean cost of a move without it, in each round. None has them all.

    Each has a table, and the tables take turns, so that all meet the same machine."""
    tables = {piece: Table(server.port, [GAME], 0) for piece in (None, *pieces)}
    costs, chance = {piece: [] for piece in tables}, Random(0)
    counted = moves - len(range(0, moves, STRETCH))
    for number in range(rounds):
        server.go_without(None)
        for piece, table in tables.items():
            await (table.rematch() if number else table.sit_down())
            costs[piece].append(0)
        for first in range(0, moves, STRETCH):
            for piece in chance.sample(list(tables), len(tables)):
                # The first move after a switch finds the processor's caches cold, so is left out.
                server.go_without(piece)
                await move(tables[piece])
                before = server.go_without(piece)
                for _ in range(first + 1, min(first + STRETCH, moves)):
                    await move(tables[piece])
                costs[piece][-1] += (server.go_without(piece) - before) / counted
    for table in tables.values():
        for player in table.players:
            player.vanish()
    return costs


def measure(setup, rounds):
    with ExitStack() as stack:
        env = {}
        if setup == "PostgreSQL":
            env["DATABASE_URL"] = stack.enter_context(PostgreSQL()).new_database()
            env["REDIS_URL"] = stack.enter_context(Redis()).url
        data = stack.enter_context(TemporaryDirectory())
        server = stack.enter_context(SwitchedServer(data, **env))
        # The first round fills the caches.
        costs = asyncio.run(play(server, PIECES, rounds + 1, len(GAME.moves)))
    built, *others = (each[1:] for each in costs.values())
    print(f"{setup}: a move takes {median(built):.1f} ms, over {rounds} games of {len(GAME.moves)}")
    for piece, without in zip(PIECES, others, strict=True):
        savings = [slow - quick for slow, quick in zip(without, built, strict=True)]
        low, saved, high = quantiles(savings)
        print(
            f"  without {piece:10} {median(without):5.1f} ms: it saves {saved:z4.1f} ms, "
            f"or {saved / median(built):z4.0%} of a move (quartiles {low:.1f} and {high:.1f} ms)"
        )


if __name__ == "__main__":
    for setup in ("SQLite", "PostgreSQL"):
        measure(setup, rounds=int(sys.argv[1]) if sys.argv[1:] else 6)
