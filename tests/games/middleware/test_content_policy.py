"""The policy names the page's own socket origin, and no other host."""

import pytest
from django.test import Client

PAGE = "/static/games/icon.svg"
CAMPUS = "games.example.edu"


def sources(host, path=PAGE, **headers):
    policy = Client().get(path, headers={"Host": host, **headers})["Content-Security-Policy"]
    directives = {name: rest for name, *rest in map(str.split, policy.split(";"))}
    return directives.get("connect-src", directives["default-src"])


@pytest.fixture
def lan(settings):
    settings.ALLOWED_HOSTS, settings.PUBLIC_URL = ["*"], "http://192.168.1.20:8000"


@pytest.mark.parametrize("host", ["192.168.1.20:8000", "localhost:8000", "Laptop.local"])
@pytest.mark.parametrize("path", ["/", "/no-such-page/"])
def test_on_a_lan_it_is_the_name_that_the_phone_used(db, lan, host, path):
    assert sources(host, path) == ["'self'", f"ws://{host.lower()}"]


def test_a_proxy_is_believed_only_when_the_host_says_so(settings):
    settings.ALLOWED_HOSTS, forwarded = [CAMPUS], {"X-Forwarded-Proto": "https"}
    assert sources(CAMPUS, **forwarded) == ["'self'", f"ws://{CAMPUS}"]
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    forwarded["X-Forwarded-Host"] = "elsewhere.example"
    assert sources(f"{CAMPUS}:8443", **forwarded) == ["'self'", f"wss://{CAMPUS}:8443"]


def test_an_https_address_is_secure_without_the_proxy_s_word(settings):
    settings.ALLOWED_HOSTS, settings.PUBLIC_URL = [CAMPUS, "localhost"], f"https://{CAMPUS}"
    assert sources(CAMPUS) == ["'self'", f"wss://{CAMPUS}"]
    assert sources("localhost:8001") == ["'self'", "ws://localhost:8001"]


def test_a_host_that_is_not_allowed_is_not_named():
    assert sources("elsewhere.example") == ["'self'"]


@pytest.mark.parametrize("host", ["[::1]:8000", "*", "a..b", "a b", "a; script-src *", "a:*", ""])
def test_what_a_policy_cannot_name_is_left_out(lan, host):
    assert sources(host) == ["'self'"]
