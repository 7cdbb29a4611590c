"""Programs that were written for a release keep working."""

import inspect
from pkgutil import resolve_name

import pytest

from tests.stored import promises
from tests.stored.test_stored import RELEASES

POSITIONAL = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)


def parameters(signature):
    return list(inspect.signature(eval(f"lambda {signature[1:-1]}: None")).parameters.values())


def takes_every_call(new, old):
    """Whether every call that fitted the old signature means the same under the new."""
    new, old = parameters(new), parameters(old)
    for place, was in enumerate(old):
        if was.kind in POSITIONAL:
            now = new[place] if place < len(new) else None
        else:
            now = next((each for each in new if each.name == was.name), None)
        if now is None or now.kind not in (was.kind, was.POSITIONAL_OR_KEYWORD):
            return False
        if now.name != was.name or was.default not in (was.empty, now.default):
            return False
    known = {each.name for each in old}
    added = (each for each in new if each.name not in known and each.default is each.empty)
    return all(each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD) for each in added)


def keeps(new, old):
    kind, _, signature = new.partition("def ")
    old_kind, _, old_signature = old.partition("def ")
    if signature and old_signature:
        return kind == old_kind and takes_every_call(signature, old_signature)
    return new == old


def today(name):
    owner, _, member = name.rpartition(".")
    try:
        if ":" in owner:
            return promises.describe_member(resolve_name(owner), member)
        return promises.describe(resolve_name(name))
    except (ImportError, AttributeError):
        return "missing"


def lines(file):
    found = file.read_text(encoding="utf-8").splitlines()
    assert found
    return found


@pytest.mark.parametrize("release", RELEASES)
def test_every_public_name_of_the_logic_and_the_engines_is_still_offered(release):
    promised = (line.split(" ", 1) for line in lines(promises.names_file(release)))
    broken = [
        f"{name} was {old}, and is {new}"
        for name, old in promised
        if not keeps(new := today(name), old)
    ]
    assert not broken, "\n".join(broken)


@pytest.mark.parametrize("release", RELEASES)
def test_every_route_keeps_its_address_and_its_name(release):
    assert set(lines(promises.routes_file(release))) - set(promises.routes()) == set()


@pytest.mark.parametrize(
    ("new", "kept"),
    [
        ("def (a, b=1, *, c)", True),
        ("def (a=0, b=1, d=2, *, c=3, e=4)", True),
        ("def (a, b=1, *, c, d)", False),
        ("def (a, b=2, *, c)", False),
        ("def (a, b, *, c)", False),
        ("def (a, d=0, b=1, *, c)", False),
        ("def (z, b=1, *, c)", False),
        ("def (a, *, b=1, c)", False),
        ("def (a, /, b=1, *, c)", False),
        ("def (a, b=1)", False),
        ("gives 2: def (a, b=1, *, c)", False),
        ("missing", False),
    ],
)
def test_a_signature_may_only_gain_what_is_optional(new, kept):
    assert keeps(new, "def (a, b=1, *, c)") is kept


@pytest.mark.parametrize("name", ["nowhere:X", "table:nothing", "table:Phase.NOTHING"])
def test_a_lost_name_is_noticed(name):
    assert today(f"games.engine.{name}") == "missing"
