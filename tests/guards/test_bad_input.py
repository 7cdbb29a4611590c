"""No address and no form answers bad input with a server error.

Each form and route gets one bad value, in turn. `make fuzz` gives every field every kind.
"""

import os
import re

import pytest
from django.db import connection

from tests.guards.crawling import forms_of, send, visits
from tests.guards.site import Site

AT_LENGTH = bool(os.environ.get("FUZZ_EXAMPLES"))
BAD = [
    None,
    "a\0b",
    "9" * 30,
    "x" * 60_000,
    "-1",
    "²",
    "NaN",
    "9" * 5000,
    "1e999",
    "",
    "2147483648",
]
BAD_IN_PATHS = ["9" * 30, "x" * 300, "0", "2147483648", "%00", "%ED%A0%80"]
QUERIES = [
    "after",
    "amend",
    "before",
    "code",
    "contest",
    "course",
    "done",
    "game",
    "heading",
    "hour",
    "next",
    "page",
    "q",
    "status",
    "system",
    "table",
    "target",
    "team",
]


def as_postgresql_would(execute, sql, values, many, context):
    assert not any(isinstance(value, str) and "\0" in value for value in values or ()), sql
    return execute(sql, values, many, context)


def one_of(requests, turn):
    return requests if AT_LENGTH else [requests[turn % len(requests)]]


def bad_addresses(address, visitor, response):
    method, url = "post" if response.status_code == 405 else "get", address.url
    yield visitor, "post", url, {}
    for value in BAD[1:5]:
        yield visitor, method, url, dict.fromkeys(QUERIES, value)
    for part in list(re.finditer(r"(?<=/)[\w:-]+", url))[1:]:
        if not re.fullmatch("[a-z-]+", part[0]) or part[0] == "rooms":
            for value in BAD_IN_PATHS:
                yield visitor, method, url[: part.start()] + value + url[part.end() :], {}


def bad_forms(visitor, form):
    good = {name: value or "Words" * (name in form.typed) for name, value in form.fields.items()}
    yield visitor, form.method, form.url, dict.fromkeys(good, "\0")
    # One lettered sentence stands for the other twenty-four.
    for name in (name for name in good if not re.fullmatch("(sentence_)?[b-z]", name)):
        for value in BAD:
            data = {key: each for key, each in (good | {name: value}).items() if each is not None}
            yield visitor, form.method, form.url, data


def test_no_bad_input_is_a_server_error(db):
    site = Site()
    routes = {each.route: each for each in site.addresses()}
    visited = list(visits(site, None if AT_LENGTH else routes.values()))
    groups = [
        *(bad_addresses(*each) for each in {each[0].route: each for each in visited}.values()),
        *(bad_forms(*each) for each in forms_of(visited)),
    ]
    requests = [each for turn, group in enumerate(groups) for each in one_of(list(group), turn)]
    assert len(requests) > len(routes)
    print(len(requests), "requests")
    faults = {}
    with connection.execute_wrapper(as_postgresql_would):
        for visitor, method, url, data in requests:
            if (response := send(visitor, method, url, data)).status_code == 500:
                error = repr(response.exc_info and response.exc_info[1])[:150]
                faults[error] = method, url[:80], {key: value[:12] for key, value in data.items()}
    assert not faults, "\n".join(map(str, faults.items()))


@pytest.mark.parametrize("charset", ["utf-7", "unicode_escape", "hex"])
def test_a_request_cannot_choose_a_charset_that_spells_a_lone_surrogate(stranger, charset):
    body = b'--B\r\nContent-Disposition: form-data; name="first"\r\n\r\n+2AA- \\ud800\r\n--B--\r\n'
    response = stranger.client.generic(
        "POST", "/plainlang/compare/", body, f"multipart/form-data; boundary=B; charset={charset}"
    )
    assert "+2AA- \\ud800" in response.text


@pytest.mark.second_pass
def test_a_name_too_long_for_a_file_is_no_page_of_the_manual(stranger):
    assert stranger.get("manual", "x" * 300).status_code == 404


def test_a_number_too_large_for_the_database_names_nothing(ana):
    assert ana.get("my_code", 10**30).status_code == 404
