import gzip
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from urllib.parse import parse_qsl

import jwt
import pytest
from django.db import connections, transaction

from games.lti import connection, keys
from games.lti.connection import PlatformFailure
from games.lti.models import Platform
from games.transport import scheduler, web_requests
from tests.games.lti.scripted import Scripted
from tests.waiting import until

pytestmark = pytest.mark.django_db
PEM = keys._generate()


@pytest.fixture
def far(monkeypatch):
    monkeypatch.setattr(keys, "_generate", lambda: PEM)
    monkeypatch.setattr(connection, "_tokens", {})
    monkeypatch.setattr(connection, "_key_sets", {})
    with Scripted() as far:
        far.answers["/token"] = lambda _: (200, {"access_token": f"t{len(far.to('/token'))}"})
        far.answers["/service"] = (200, {"fine": True})
        far.answers["/keys"] = (200, {"keys": [{"kid": "a"}]})
        yield far
    until(lambda: not web_requests._waiting)


@pytest.fixture
def clock(monkeypatch):
    """Moves on only the caches' time."""
    clock = SimpleNamespace(now=0, time=time.time, monotonic=lambda: clock.now)
    monkeypatch.setattr(connection, "time", clock)
    return clock


def platform_at(far, **changes):
    fields = {"issuer": far.url, "token_url": f"{far.url}/token", "keys_url": f"{far.url}/keys"}
    return Platform(**fields | {"client_id": "us"} | changes)


def call(far, scopes=("a", "b"), **changes):
    return connection.call(platform_at(far, **changes), scopes, "GET", f"{far.url}/service")


def failure_of(far, answer):
    far.answers["/service"] = answer
    with pytest.raises(PlatformFailure) as raised:
        call(far)
    return raised.value


def test_the_independent_platform_takes_our_request_for_a_token(system, linked):
    scope = "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem"
    answer = connection.call(linked.platform, [scope], "GET", linked.line_items_url)
    assert (answer.status, answer.body) == (200, [])


def test_a_request_for_a_token_is_signed_and_addressed_to_the_audience(far):
    call(far), call(far, audience="https://api.example/auth")
    key = jwt.PyJWKSet.from_dict(keys.published())[keys.current().kid]
    audiences = (f"{far.url}/token", "https://api.example/auth")
    for request, audience in zip(far.to("/token"), audiences, strict=True):
        form = dict(parse_qsl(request.body.decode()))
        assert (form["scope"], form["grant_type"]) == ("a b", "client_credentials")
        assert request.headers["Content-Type"] == "application/x-www-form-urlencoded"
        jwt.decode(form["client_assertion"], key, audience=audience, issuer="us", subject="us")


def test_a_token_is_kept_for_its_issuer_client_and_scopes_until_it_lapses(far, clock):
    call(far), call(far, ["b", "a"]), call(far, ["a"]), call(far, client_id="another")
    call(far, issuer=f"{far.url}/another"), call(far)
    clock.now = 3590
    call(far)
    sent = [each.headers["Authorization"] for each in far.to("/service")]
    assert sent == [f"Bearer t{number}" for number in (1, 1, 2, 3, 4, 1, 5)]


def test_a_401_is_tried_once_more_with_a_fresh_token(far):
    far.answers["/service"] = [(401, b""), (204, b"")]
    url, kind = f"{far.url}/service", "application/x+json"
    answer = connection.call(platform_at(far), ["a"], "PUT", url, json=["é"], content_type=kind)
    assert (answer.status, answer.body) == (204, None)
    again = far.to("/service")[1]
    assert (again.headers["Authorization"], again.headers["Content-Type"]) == ("Bearer t2", kind)
    assert again.body == rb'["\u00e9"]'
    assert failure_of(far, (401, b"")).status == 401
    assert len(far.to("/service")) == 4


def test_a_refused_or_unusable_token_goes_no_further(far):
    far.answers["/token"] = [(404, {"error": "invalid_client"}), (200, {"access_token": "a\r\nb"})]
    refused = failure_of(far, None)
    assert (refused.status, "“invalid_client”" in refused.message) == (401, True)
    assert "no token" in failure_of(far, None).message
    assert not far.to("/service")


def test_failures_are_short_plain_lines(far):
    throttled = failure_of(far, (429, {"errors": [{"message": "Wait"}]}, {"Retry-After": "90"}))
    assert (throttled.status, throttled.retry_after) == (429, 90)
    assert str(throttled) == "The learning system answered 429: “Wait”."
    assert failure_of(far, (403, b"403 Forbidden (Rate Limit Exceeded)")).status == 429
    distant = {"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"}
    assert failure_of(far, (503, b"<html>Down", distant)).retry_after == 3600
    rude = failure_of(far, (500, {"message": "<b>\0\x1b[2J\n\ud800" + "x" * 9999})).message
    assert ("<b> [2J x" in rude, rude.isprintable(), len(rude) < 250) == (True, True, True)
    for garbage in (b"<html>", b"[" * 100_000, b"\xff\xfe\xfd"):
        assert "could not be read" in failure_of(far, (200, garbage)).message
    assert "reached" in failure_of(far, (200, b"[1]", {"Content-Length": 50})).message


def test_a_platform_that_is_down(far):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(PlatformFailure, match="could not be reached"):
            call(far, token_url=f"http://127.0.0.1:{deaf.getsockname()[1]}/")


def test_the_deadline_is_for_the_whole_request(far, monkeypatch):
    call(far)
    monkeypatch.setattr(web_requests, "SECONDS", 0.15)
    start = b"HTTP/1.0 200 OK\r\nA: b"
    for answer in (far.hang, far.drip(start), far.drip(start + b"\r\n\r\n")):
        assert "did not answer within" in failure_of(far, answer).message


def test_the_size_limit_counts_what_is_unpacked(far):
    most = b"1".rjust(web_requests.MEGABYTES * 2**20)
    far.answers["/service"] = (200, most)
    assert call(far).body == 1
    packed = (200, gzip.compress(most + b" ", 1), {"Content-Encoding": "gzip"})
    assert "larger than 10 MB" in failure_of(far, packed).message


def test_our_token_follows_no_redirect_and_no_link_to_another_site(far):
    links = f'<{far.url}/service?p=9>; rel="last", </service?p=2,A>; rel=next'
    far.answers["/service"] = (200, [], {"Link": links})
    assert call(far).next_url == f"{far.url}/service?p=2,A"
    with Scripted() as other:
        assert "no redirect" in failure_of(far, (307, b"", {"Location": other.url})).message
        away = {"Link": f'<{other.url}/>; rel="next"'}
        assert "another site" in failure_of(far, (200, [], away)).message
        assert not other.requests
    assert "another site" in failure_of(far, (200, [], {"Link": "<http://[>; rel=next"})).message


def test_a_remote_platform_gets_nothing_from_loopback(far):
    remote = platform_at(far, issuer="https://lms.example.edu")
    with pytest.raises(PlatformFailure, match="own computer"):
        connection.call(remote, ["a"], "GET", f"{far.url}/service")
    with pytest.raises(PlatformFailure, match="own computer"):
        connection.platform_keys(remote, "a")
    assert not far.requests


def test_a_platform_with_every_address_on_loopback_is_there_whatever_its_issuer(far):
    assert call(far, issuer="https://lms.example.edu", auth_url=f"{far.url}/auth").status == 200


def test_keys_are_fetched_for_a_new_kid_but_not_for_every_forgery(far, clock):
    def kids(kid):
        return [key["kid"] for key in connection.platform_keys(platform_at(far), kid)["keys"]]

    assert kids("a") == kids("a") == ["a"]
    far.answers["/keys"] = (200, {"keys": [{"kid": "b"}, "junk"]})
    assert kids("b") == kids("forged") == kids("forged too") == ["b"]
    assert len(far.requests) == 3
    far.answers["/keys"] = (500, b"")
    clock.now = 2 * 3600
    assert kids("b") == kids("b") == ["b"]
    assert len(far.requests) == 4
    clock.now = 25 * 3600
    with pytest.raises(PlatformFailure, match="500"):
        kids("b")


def test_a_class_shares_one_fetch_of_keys_and_only_so_many_wait(far, monkeypatch):
    assert web_requests.WAITING_FOR_ALL < scheduler.THREADS
    monkeypatch.setattr(web_requests, "WAITING_FOR_ONE", 4)
    far.answers["/keys"] = lambda _: far.over.wait(30) and (200, {"keys": [{"kid": "a"}]})
    with ThreadPoolExecutor(4) as pool, Scripted() as other:
        waiting = [pool.submit(connection.platform_keys, platform_at(far), "a") for _ in range(4)]
        until(lambda: web_requests._waiting.total() == 4)
        with pytest.raises(PlatformFailure, match="slow to answer"):
            connection.platform_keys(platform_at(far), "a")
        assert "slow to answer" in failure_of(far, None).message
        other.answers["/keys"] = (200, {"keys": []})
        assert connection.platform_keys(platform_at(other), "a") == {"keys": []}
        far.over.set()
    assert [each.result() for each in waiting] == [{"keys": [{"kid": "a"}]}] * 4
    assert len(far.requests) == 1


def test_nobody_may_wait_inside_a_transaction(far):
    with pytest.raises(RuntimeError, match="durable"), transaction.atomic():
        call(far)
    assert not far.requests


@pytest.mark.row_locks
@pytest.mark.second_pass
@pytest.mark.django_db(transaction=True)
def test_the_pool_has_its_connection_back_while_we_wait(far):
    ours = connections["default"]
    far.answers["/token"] = lambda _: (200, {"access_token": str(ours.connection)})
    call(far)
    assert far.to("/service")[0].headers["Authorization"] == "Bearer None"
