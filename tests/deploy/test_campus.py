"""Two real servers on PostgreSQL and Redis, started at the same moment, behind nginx."""

import json
import secrets
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.client import HTTPConnection

import pytest
from django.urls import reverse
from websockets.frames import Frame, Opcode

from games.limits import throttles
from tests.deploy.site import Nginx, documented
from tests.deploy.visitors import Caller, hear
from tests.server import ROOT, Server, free_port
from tests.services import require
from tests.waiting import until

pytestmark = pytest.mark.xdist_group("campus")

OPTIONS = {"game": 1, "deal": "picked", "squares": "- - -> -> x x x y y w w i i e e"}
EVENTS = (
    "SELECT seat, action FROM validity_event JOIN games_room ON room_id = games_room.id "
    "WHERE code = ? AND seat > 0 ORDER BY number"
)


@pytest.fixture(scope="module")
def site(postgres, redis, tmp_path_factory):
    require("nginx")
    nginx = Nginx(free_port())
    nginx.env = dict(line.split("=") for line in documented("env").splitlines()) | {
        "MOOTHALL_URL": nginx.url,
        "MOOTHALL_SECRET_KEY": secrets.token_hex(32),
        "DATABASE_URL": postgres.new_database(),
        "DJANGO_ALLOW_ASYNC_UNSAFE": "",
    }
    del nginx.env["MOOTHALL_DATA"]
    with ExitStack() as running:
        # As on two machines: each has its own folder, and its own address for Redis.
        for url in (redis.url, redis.url.removesuffix("/0")):
            server = Server(tmp_path_factory.mktemp("data"), **nginx.env | {"REDIS_URL": url})
            server.launch()
            running.callback(server.kill)
            nginx.servers.append(server)
        for server in nginx.servers:
            server.wait_until_ready()
        yield running.enter_context(nginx)


def events(site, room):
    return site.servers[0].sql(EVENTS, room.split("/")[2])


def start_game(ana, ben):
    room = ana.post("/", name="Ana", game="validity")
    ben.post(room + "join/", name="Ben")
    ana.post(room + "start/", **OPTIONS)
    return room


def exchange_moves(ana, ben):
    room = start_game(ana, ben)
    with ana.listen(room) as anas, ben.listen(room) as bens:
        hear(anas, "data-my-turn")
        ana.post(room + "act/", action="move", square="x", place="reject", seen=0)
        hear(bens, "data-my-turn")
        while "data-my-turn" in next(anas.pushes):
            continue
        ben.post(room + "act/", action="move", square="y", place="reject", seen=1)
        hear(anas, "data-my-turn")
    return room


def test_players_on_different_processes_see_each_others_moves(site):
    room = exchange_moves(*(Caller(server.port) for server in site.servers))
    assert [seat for seat, _ in events(site, room)] == [1, 2]


def test_a_game_is_played_through_nginx(site):
    room = exchange_moves(*(Caller(site.port, site.certificate) for _ in range(2)))
    assert [seat for seat, _ in events(site, room)] == [1, 2]
    assert all(f"127.0.0.1:{server.port} " in site.logs() for server in site.servers)


def test_a_deadline_fires_once(site):
    callers = [Caller(server.port) for server in site.servers]
    room = start_game(*callers)
    site.servers[0].sql("UPDATE games_room SET deadline = now() WHERE code = ?", room.split("/")[2])
    with ThreadPoolExecutor(8) as threads:
        assert set(threads.map(lambda caller: caller.ask(room).status, callers * 4)) == {200}
    [(seat, action)] = site.servers[0].sql(
        EVENTS.replace("seat > 0", "action LIKE ?"), room.split("/")[2], "%timeout%"
    )
    assert not any("Traceback" in server.log.read_text() for server in site.servers), (seat, action)


def test_a_computer_moves_once(site):
    ana, elsewhere = (Caller(server.port) for server in site.servers)
    room = ana.post("/", name="Ana", game="validity")
    ana.post(room + "computers/", strength="novice", seat=2)
    ana.post(room + "start/", **OPTIONS)
    elsewhere.cookies = ana.cookies
    elsewhere.post(room + "act/", action="move", square="x", place="reject", seen=0)
    until(lambda: len(events(site, room)) > 1)
    until(lambda: not site.servers[0].sql("SELECT 1 FROM games_job"))
    # After a challenge it may go on to hand in its proof, but it repeats nothing.
    played = events(site, room)[1:]
    assert {seat for seat, _ in played} == {2}
    assert len(set(played)) == len(played)
    assert len(played) == 1 or "challenge" in played[0][1], played


def test_a_rigornomic_signal_crosses(site):
    ana, elsewhere = (Caller(server.port) for server in site.servers)
    founding = {"name": "Moot", "founder": "Ana", "time_zone": "UTC", "joining": "invited"}
    game = ana.post("/rigornomic/found/", agreed="on", **founding).removesuffix("citizens/")
    [(rule,)] = site.servers[0].sql("SELECT min(id) FROM rigornomic_rule")
    elsewhere.cookies = ana.cookies
    with elsewhere.listen(game) as socket:
        hear(socket, "fetch again")
        pick = {"pick-options": "Red\nBlue", "pick-purpose": "hats", "pick-rule": rule}
        ana.post(game + "dice/", action="pick", **pick)
        hear(socket, "fetch again")


def test_a_class_joins_one_rigornomic_game_at_once_on_both_processes(site):
    founding = {"name": "Crowd", "founder": "Ana", "time_zone": "UTC", "joining": "invited"}
    game = Caller(site.servers[0].port).post("/rigornomic/found/", agreed="on", **founding)
    code, sql = game.split("/")[2], site.servers[0].sql
    of_game = "game_id = (SELECT id FROM rigornomic_game WHERE code = ?)"
    [(key,)] = sql(f"SELECT invitation FROM rigornomic_citizen WHERE {of_game}", code)
    link = reverse("rigornomic:invitation", args=[code, key])

    def join(number):
        return Caller(site.servers[number % 2].port).post(link, name=f"No. {number}", agreed="on")

    with ThreadPoolExecutor(30) as threads:
        assert set(threads.map(join, range(30))) == {f"/rigornomic/{code}/"}
    assert sql(f"SELECT count(*) FROM rigornomic_citizen WHERE {of_game}", code) == [(31,)]
    entries = "SELECT count(DISTINCT number), max(number) FROM rigornomic_entry WHERE " + of_game
    [(count, last)] = sql(entries, code)
    assert count == last


def test_wrong_codes_are_counted_across_processes(site):
    callers = [Caller(server.port) for server in site.servers]
    callers[0].ask("/")
    callers[1].cookies = callers[0].cookies
    allowed = throttles.CODES_BY_BROWSER.amount
    answers = [callers[n % 2].ask("/rooms/AAAAAA/").status for n in range(allowed + 2)]
    assert answers == [404] * allowed + [429] * 2


def test_a_socket_that_closes_before_its_answer_logs_no_error(site):
    callers = [Caller(server.port) for server in site.servers]
    room = start_game(*callers)
    with callers[0].listen(room) as socket:
        hear(socket, "data-my-turn")
        frames = [Frame(Opcode.TEXT, b"ping"), Frame(Opcode.CLOSE, b"")]
        socket.wire.sendall(b"".join(frame.serialize(mask=True) for frame in frames))
        assert list(socket.pushes) == []
    present = "SELECT 1 FROM games_presence JOIN games_room r ON room_id = r.id WHERE code = ?"
    until(lambda: not site.servers[0].sql(present, room.split("/")[2]))
    time.sleep(1.1)  # daphne looks for failed applications once a second.
    assert not site.servers[0].log.read_text().partition("Traceback")[2]


def test_https_is_insisted_on(site):
    ana = Caller(site.port, site.certificate)
    ana.post("/", name="Ana", game="validity")
    assert [cookie["secure"] for cookie in ana.cookies.values()] == [True, True]
    assert "max-age=31536000" in ana.ask("/").headers["Strict-Transport-Security"]
    for port in (site.plain_port, site.servers[0].port):
        plain = HTTPConnection("127.0.0.1", port)
        plain.request("GET", "/games/")
        assert plain.getresponse().headers["Location"].startswith("https://")
        plain.close()


def test_each_process_is_healthy(site):
    for server in site.servers:
        answer = Caller(server.port).ask("/healthz", headers={"X-Forwarded-Proto": "http"})
        parts = ("status", "database", "channel_layer", "clock")
        assert (answer.status, json.loads(answer.text)) == (200, dict.fromkeys(parts, "ok"))


def test_nginx_logs_no_key(site):
    ana = Caller(site.port, site.certificate)
    for path in ("/enter/SESAME/", "/?code=SESAME", "/rigornomic/calendar/SESAME.ics", "/games/"):
        ana.ask(path, headers={"Referer": f"{site.url}/enter/SESAME/"})
    until(lambda: '"/rigornomic/calendar/[hidden]"' in site.logs())
    assert "SESAME" not in site.logs()


def test_the_deployment_check_is_clean(site):
    command = [sys.executable, "manage.py", "check", "--deploy", "--fail-level", "WARNING"]
    ran = subprocess.run(command, cwd=ROOT, env=site.servers[0].env, text=True, capture_output=True)
    assert "no issues" in ran.stdout, ran.stderr


def test_processes_can_be_restarted_in_turn(site):
    ana = Caller(site.port, site.certificate)
    for server in site.servers:
        server.kill()
        statuses = [ana.ask("/").status for _ in range(4)]
        server.start()
        assert statuses == [200] * 4
