"""A class's connections, on a system whose `select()` takes only 512."""

import resource
import socket
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from selectors import EVENT_READ, EVENT_WRITE
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.sync.client import connect

from config import batch_selector
from games.lib.form_tokens import new_token
from tests.faults.scene import start_table
from tests.laptop.windows_select import windows_select
from tests.server import Server

CONNECTIONS = 300 * 7
"""A phone keeps up to six for pages, and one for its socket."""


@pytest.fixture
def many_files():
    usual = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(usual[0], 2 * CONNECTIONS), usual[1]))
    yield
    resource.setrlimit(resource.RLIMIT_NOFILE, usual)


def fetch_on_each(connections):
    for first in range(0, len(connections), 100):
        for each in connections[first : first + 100]:
            each.request("HEAD", "/static/games/dom.js")
        for each in connections[first : first + 100]:
            with each.getresponse() as response:
                assert (response.status, response.will_close) == (200, False)


def test_a_class_of_300_stays_connected_and_sees_a_move(tmp_path, many_files):
    settings = {"DJANGO_SETTINGS_MODULE": "tests.laptop.windows_settings"}
    with Server(tmp_path, **settings) as server, ExitStack() as held:
        path, players = start_table(server)
        address = server.url.replace("http", "ws") + path + "socket/"
        first = held.enter_context(connect(address, origin=server.url, proxy=None))
        connections = [
            held.enter_context(closing(HTTPConnection("127.0.0.1", server.port, timeout=60)))
            for _ in range(CONNECTIONS)
        ]
        fetch_on_each(connections)
        last = held.enter_context(connect(address, origin=server.url, proxy=None))
        move = {"action": "move", "square": "x", "place": "reject"}
        players[0].post(path + "act/", **move, seen=0, token=new_token())
        for watcher in (first, last):
            while "Ana put" not in watcher.recv(60):
                continue
        fetch_on_each(connections[::10])
        assert server.process.poll() is None
    assert "Traceback" not in server.log.read_text()


WANTS = st.sampled_from([EVENT_READ, EVENT_WRITE, EVENT_READ | EVENT_WRITE])


@given(st.lists(st.tuples(WANTS, st.booleans()), max_size=12), st.integers(1, 5))
def test_every_ready_socket_is_reported_once_whatever_its_batch(sockets, batch):
    with ExitStack() as held, batch_selector.BatchSelector() as selector:
        held.enter_context(patch.object(batch_selector, "BATCH", batch))
        held.enter_context(patch("select.select", windows_select))
        expected = []
        for number, (wants, has_mail) in enumerate(sockets):
            ours, theirs = map(held.enter_context, socket.socketpair())
            selector.register(ours, wants, number)
            if has_mail:
                theirs.send(b"x")
            if events := wants & (EVENT_WRITE | EVENT_READ * has_mail):
                expected.append((number, events))
        assert sorted((key.data, events) for key, events in selector.select(0)) == expected


@pytest.mark.parametrize(
    ("count", "mail_for", "waits"),
    [(2, None, [60]), (5, None, [0, 0, batch_selector.GLANCE_SECONDS]), (5, 4, [0, 0, 0])],
)
def test_it_neither_spins_nor_sleeps_on_a_ready_socket(monkeypatch, count, mail_for, waits):
    asked = []

    def at_once(readers, writers, urgent, timeout):
        asked.append(timeout)
        return windows_select(readers, writers, urgent, 0)

    monkeypatch.setattr(batch_selector, "BATCH", 2)
    monkeypatch.setattr("select.select", at_once)
    with ExitStack() as held, batch_selector.BatchSelector() as selector:
        for number in range(count):
            ours, theirs = map(held.enter_context, socket.socketpair())
            selector.register(ours, EVENT_READ)
            if number == mail_for:
                theirs.send(b"x")
        selector.select(60)
    assert asked == waits
