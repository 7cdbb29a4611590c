"""Guessing is slowed, and a class behind the guesser's address is not. All share one address."""

import threading
from datetime import timedelta

import pytest
from django.contrib.auth.hashers import make_password
from django.db import connection
from django.utils import timezone
from limits import parse

from games.engine.wording import duration
from games.limits import hash_queue, throttles
from games.limits.counters import Allowance, network_of
from games.models import Person, Tally
from rigornomic.actions import founding
from tests.courses import enrol, instructor, new_course
from tests.tables import Visitor, lobby
from tests.validity.table import move, started

PASSWORD = "an unguessable phrase"
GUESSES = {
    "front page": lambda visitor: visitor.get("home", code="AAAAAA"),
    "room": lambda visitor: visitor.get("room", "AAAAAA"),
    "move": lambda visitor: visitor.post("act", "AAAAAA"),
    "join": lambda visitor: visitor.post("join_room", "AAAAAA", name="Oz"),
    "desk": lambda visitor: visitor.get("validity:desk", "AAAAAA"),
    "notepad": lambda visitor: visitor.post("plainlang:notepad", "AAAAAA"),
    "personal code": lambda visitor: visitor.get("enter", "A" * 12),
    "class code": lambda visitor: visitor.get("join_course", "A" * 8),
    "claim": lambda visitor: visitor.post("claim_name", "A" * 8, 1),
    "invitation": lambda visitor: visitor.get("invitation", "wrong"),
    "citizen's link": lambda visitor: visitor.get("rigornomic:invitation", "wrong", "wrong"),
    "return link": lambda visitor: visitor.post("rigornomic:return_link", "wrong"),
    "feed": lambda visitor: visitor.get("rigornomic:feed", "wrong"),
}


def use_up(rate, thing, holder, leaving=0):
    Allowance(rate, thing, holder).use(rate.amount - leaving)


def sign_in(visitor, password, username="ida"):
    return visitor.post("sign_in", username=username, password=password)


@pytest.mark.second_pass
def test_a_count_runs_until_it_expires_and_then_starts_afresh(db, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    allowance = Allowance(parse("3 per minute"), "things", "Ana")
    for _ in range(2):
        allowance.use(2)
        time_machine.shift(20)
        assert not allowance.wait()
        allowance.use()
        assert allowance.wait() == 40
        time_machine.shift(40)


@pytest.fixture
def account(db):
    return Person.objects.create(name="Ida", username="ida", password=make_password(PASSWORD))


@pytest.mark.parametrize("guess", GUESSES.values(), ids=GUESSES)
def test_every_way_of_guessing_is_counted(outsider, guess):
    use_up(throttles.CODES_BY_BROWSER, "codes", f"person {outsider.person.pk}", leaving=1)
    assert guess(outsider).status_code != 429
    refused = guess(outsider)
    assert refused.status_code == 429
    assert "Try again in 10 minutes" in refused.text
    assert 540 < int(refused["Retry-After"]) <= 600


@pytest.mark.second_pass
def test_a_guesser_learns_nothing_until_the_wait_is_over(ana, stranger, time_machine):
    room = lobby(ana)
    statuses = [stranger.get("room", f"AAAA{n:02}").status_code for n in range(21)]
    assert statuses == [404] * 20 + [429]
    assert stranger.get("home", code=room.code).status_code == 429
    assert stranger.get("room", room.code).status_code == 429
    for route in ("join_room", "act", "close_room", "validity:draft"):
        assert stranger.post(route, room.code).status_code == 429
    assert Visitor().get("join_room", room.code).status_code == 200
    time_machine.move_to(timezone.now() + timedelta(minutes=11))
    assert stranger.get("join_room", room.code).status_code == 200


def test_right_codes_are_not_counted_and_a_move_asks_nothing(ana, ben):
    room = started(ana, ben)
    Tally.objects.all().delete()
    ben.get("home", code=room.code)
    ben.sees(room)

    def ask_no_tally(execute, sql, *rest):
        assert "tally" not in sql
        return execute(sql, *rest)

    with connection.execute_wrapper(ask_no_tally):
        assert move(ana, room, "x", "necessary").status_code == 200
    assert not Tally.objects.exists()


def test_a_script_without_cookies_stops_neither_codes_nor_tables(ana, ben, chi):
    room, course = lobby(ana, ben), new_course(instructor("Ida"))
    (student,) = enrol(course, "Dee Dunn")
    use_up(throttles.CODES_BY_ADDRESS, "codes", "127.0.0.1", leaving=1)
    use_up(throttles.CODES_BY_BROWSER, "codes", f"person {ben.person.pk}")
    assert Visitor().get("room", "AAAAAA").status_code == 404
    rows = Tally.objects.count()
    assert {guess(Visitor()).status_code for guess in GUESSES.values()} == {429}
    assert Tally.objects.count() == rows
    assert Visitor().get("room", room.code).status_code == 429

    phone = Visitor()
    assert phone.get("join_course", course.code).status_code == 200
    assert phone.get("home", code=student.code).status_code == 302
    assert phone.post("enter", student.code).status_code == 302
    for visitor in (phone, chi):
        assert visitor.get("join_room", room.code).status_code == 200
    assert ben.get("room", room.code).status_code == 200


def test_a_wrong_page_of_a_real_game_is_no_guess(ana):
    game = founding.found(ana.person, name="Hats")
    assert ana.get("rigornomic:rule", game.code, 999).status_code == 404
    assert not Tally.objects.exists()


def test_nobody_can_lock_an_account_out_of_a_browser_that_it_has_used(account):
    own = Visitor()
    assert sign_in(own, PASSWORD).status_code == 302
    own.post("sign_out")
    spellings = ["ida", "IDA", " Ida ", "ｉｄａ"] * 5
    assert {sign_in(Visitor(), "wrong", each).status_code for each in spellings} == {200}
    assert sign_in(Visitor(), PASSWORD).status_code == 429
    use_up(throttles.PASSWORDS_BY_ADDRESS, "passwords", "127.0.0.1")
    assert sign_in(Visitor(), "wrong", "max").status_code == 429
    assert sign_in(own, PASSWORD).status_code == 302


def test_a_known_browser_cannot_guess_freely(account):
    own = Visitor()
    sign_in(own, PASSWORD)
    statuses = [own.post("account", old_password="wrong").status_code for _ in range(11)]
    assert statuses == [200] * 10 + [429]
    own.post("sign_out")
    assert sign_in(own, PASSWORD).status_code == 429
    assert sign_in(Visitor(), PASSWORD).status_code == 302


def test_passwords_are_hashed_one_at_a_time_with_a_short_queue(rf, monkeypatch):
    monkeypatch.setattr(hash_queue, "HASHING_PATIENCE", 0.01)
    inside, release = threading.Event(), threading.Event()

    @hash_queue.hashes_passwords
    def view(request):
        inside.set()
        return release.wait(10)

    first = threading.Thread(target=view, args=[rf.post("/")])
    first.start()
    assert inside.wait(10)
    with pytest.raises(throttles.Throttled):
        view(rf.post("/", REMOTE_ADDR="192.0.2.1"))
    release.set()
    first.join()
    assert view(rf.post("/"))
    monkeypatch.setattr(hash_queue, "HASHING_QUEUE", 0)
    with pytest.raises(throttles.Throttled):
        view(rf.post("/"))


def test_addresses_and_waits():
    assert network_of("2001:db8::1") == network_of("2001:db8::ffff:2") != network_of("2001:db9::1")
    assert network_of("::ffff:192.0.2.1") == network_of("192.0.2.1") == "192.0.2.1"
    assert [*map(duration, (1, 61, 86400))] == ["1 second", "2 minutes", "24 hours"]
