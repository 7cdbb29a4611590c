"""Guests cannot fill the disk or the search pool, and courses go on when they try."""

from datetime import timedelta
from urllib.error import HTTPError

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone
from limits import parse

from games.actions import cues, hours, play, seating, sweeps
from games.background import jobs, search_pools
from games.limits import quotas
from games.limits.counters import Allowance
from games.models import Job, Person, Room, Tally
from plainlang.models import AuthoredMatch
from rigornomic.actions import citizens, founding, game_transaction, notices, preferences, trials
from rigornomic.models.games import Game
from rigornomic.models.notices import Letter, Notice
from tests.courses import enrol, instructor, new_course, new_hour, signed_in
from tests.plainlang.samples import FORM
from tests.remote import Remote
from tests.rigornomic.legislating import legislate
from tests.rigornomic.scenarios import World
from tests.server import Server
from tests.tables import Visitor, fresh, lobby
from tests.validity.table import OPTIONS, move, started


@pytest.fixture(autouse=True)
def real_quotas(settings):
    settings.QUOTA_SCALE = 1


@pytest.fixture
def students(db):
    return enrol(new_course(instructor("Ida")), "Dee Dunn", "Eve Eng")


def use_up(quota, whose, person=None, leaving=0):
    holder = {"person": f"person {person and person.pk}", "address": "127.0.0.1", "site": ""}
    rate = parse(getattr(quota, whose))
    Allowance(rate, quota.things, holder[whose]).use(rate.amount - leaving)


def seat_for_grades(students):
    hour = new_hour(students[0].course, options=OPTIONS | {"check_steps": True})
    for student in students:
        hours.arrive(hour, student)
    seating.seat_present(hour)
    play.catch_up_all()
    return Room.objects.get(table__hour=hour)


def with_computer(host):
    room = lobby(host)
    host.post("add_computer", room.code, strength="novice", seat=2)
    return room, host.post("start_room", room.code, **OPTIONS)


def test_a_class_of_300_fits_behind_one_address():
    shared = [each for each in vars(quotas).values() if isinstance(each, quotas.Quota)]
    assert min(parse(each.address).amount for each in shared) >= 300


@pytest.mark.parametrize("whose", ["address", "site"])
@pytest.mark.second_pass
def test_new_people_are_limited_by_every_door(ana, whose):
    room = lobby(ana)
    use_up(quotas.PEOPLE, whose, leaving=1)
    assert Visitor().post("join_room", room.code, name="Ben").status_code == 302
    password = dict.fromkeys(["password1", "password2"], "an unguessable phrase")
    for refused in (
        Visitor().post("join_room", room.code, name="Chi"),
        Visitor().post("home", name="Chi", game="validity"),
        Visitor().post("sign_up", name="Chi", username="chi", **password),
        Visitor().post("plainlang:new_match", name="Chi", **FORM),
    ):
        assert "reached the limit on new guests" in refused.text
        assert 'value="Chi"' in refused.text
    assert Person.objects.count() == 2


@pytest.mark.parametrize("whose", ["person", "address", "site"])
def test_guests_rooms_and_matches_run_out_and_a_students_do_not(ana, students, whose):
    for quota in (quotas.ROOMS, quotas.MATCHES):
        use_up(quota, whose, ana.person)
    for visitor, stored in ((ana, 0), (signed_in(students[0]), 1)):
        room = visitor.post("home", name="Ana", game="validity")
        match = visitor.post("plainlang:new_match", **FORM)
        assert Room.objects.count() == AuthoredMatch.objects.count() == stored
        assert stored or ("Try again in" in room.text and FORM["provision"] in match.text)


@pytest.mark.second_pass
def test_sessions_are_limited(students):
    use_up(quotas.SESSIONS, "person", students[0].person, leaving=1)
    assert [Visitor().post("enter", students[0].code).status_code for _ in "12"] == [302, 429]


def test_a_game_has_an_end(ana, ben, monkeypatch):
    room = started(ana, ben)
    monkeypatch.setattr(quotas, "EVENTS_IN_A_ROOM", room.last_event + 1)
    assert move(ana, room, "x", "necessary").status_code == 200
    assert "reached its limit" in move(ben, room, "y", "possible").text
    sweeps.sweep()
    assert "was stopped" in ana.sees(room)


def test_the_computer_is_shared(ana, ben, students, monkeypatch):
    monkeypatch.setattr(quotas, "COMPUTER_GAMES_AT_ONCE", 1)
    assert with_computer(ana)[1].status_code == 200
    assert "under way" in with_computer(ana)[1].text
    monkeypatch.setattr(quotas, "QUEUED_JOBS", 1)
    jobs.enqueue(cues.JOB, "another table")
    assert "busy" in with_computer(ben)[1].text
    assert with_computer(signed_in(students[0]))[1].status_code == 200


def test_guests_cannot_take_every_place_in_the_queue_for_hints(ana, students, monkeypatch):
    monkeypatch.setattr(search_pools, "_queue", [object()] * search_pools.LONGEST_QUEUE)
    assert "busy" in ana.post("validity:is_valid", sequent="P |- P").text
    assert signed_in(students[0]).post("validity:is_valid", sequent="P |- P").status_code == 200


def test_a_flood_of_notices_is_not_all_mailed(ana, settings, monkeypatch):
    settings.MAIL_IS_ON = True
    monkeypatch.setattr(quotas, "NOTICES_MAILED_IN_A_DAY", 2)
    game = founding.found(ana.person, name="Hats")
    own, citizen = preferences.of(game, ana.person.pk), game.citizens.get()
    preferences.change(own, address="ana@example.org", confirmed=True, mailing="all")
    for _ in range(4):
        notices.tell_of(citizen, "News.", [citizen])
    assert (Notice.objects.filter(text="News.").count(), Letter.objects.count()) == (4, 2)


@pytest.mark.second_pass
def test_reviews_are_limited_and_the_replay_still_shows(ana, ben):
    room = started(ana, ben)
    ben.act(room, "resign")
    use_up(quotas.REVIEWS, "person", ana.person)
    for route in ("replay", "review"):
        assert "cannot be reviewed just now" in ana.get(route, room.code).text
    assert not Job.objects.exists()
    assert ben.get("review", room.code).status_code == 204
    assert Job.objects.count() == 1


def test_the_computer_is_no_oracle_for_a_graded_table(students):
    dee = signed_in(students[0])
    earlier, _ = with_computer(dee)
    graded = seat_for_grades(students)
    assert "graded table" in dee.post("home", computer="plainlang").text
    assert "graded table" in with_computer(dee)[1].text
    assert move(dee, earlier, "x", "necessary").status_code == 403
    students[0].attendances.update(present=False)
    dee.act(graded, "resign")
    seating.advance(graded.table.hour)
    assert move(dee, earlier, "x", "necessary").status_code == 200


def test_on_a_full_disk_guests_stop_and_courses_go_on(ana, ben, students, settings):
    casual, graded = started(ana, ben), seat_for_grades(students)
    settings.DISK_RESERVE_MB = 10**9
    for refused in (move(ana, casual, "x", "necessary"), Visitor().post("sign_up")):
        assert (refused.status_code, "out of disk space" in refused.text) == (507, True)
    assert ana.get("room", casual.code).status_code == 200
    phone = Visitor()
    phone.post("enter", graded.seated[0].person.student.code)
    assert move(phone, graded, "x", "necessary").status_code == 200


@pytest.mark.second_pass
def test_rigornomic_games_and_their_writing_are_limited(ana):
    game = founding.found(ana.person, name="Hats")
    use_up(quotas.FOUNDINGS, "person", ana.person)
    with quotas.counting("127.0.0.1"), pytest.raises(quotas.OverQuota):
        founding.found(ana.person, name="More hats")
    assert Game.objects.count() == 1
    with game_transaction.acting(game, ana.person.pk) as act:
        case = trials.file(act, "Hats are red.")
    use_up(quotas.WRITING, "person", ana.person, leaving=2)
    for text, stored in (("long " * 500, 0), ("short", 1)):
        ana.post("rigornomic:comments", game.code, "case", case.pk, action="comment", comment=text)
        assert game.comments.count() == stored


def test_an_abandoned_games_clocks_rest_until_somebody_acts(db, time_machine, monkeypatch):
    world = World(time_machine).at("2027-01-04T10:00:00-08:00")
    world.found(day_minutes=1)
    for name in ("Ada", "Ben", "Cy"):
        world.join(name)
    legislate(world, {"dormancy_penalty": False, "lapse_days": 365})
    world.do("Ada", trials.file, "Hats are red.")
    monkeypatch.setattr(game_transaction, "UNATTENDED_ENTRIES", 6)

    def entries_after_a_while():
        time_machine.shift(timedelta(minutes=5))
        return world.game.last_entry

    assert world.game.last_entry < entries_after_a_while() == entries_after_a_while()
    assert (world.game.entries.last().event, world.game.next_due) == ("game.resting", None)
    world.do("Ben", citizens.parent)
    assert world.game.last_entry < entries_after_a_while()


@pytest.mark.second_pass
def test_the_sweep_takes_only_what_nobody_will_miss(ana, ben, chi, students, time_machine):
    playing = started(ana, ben)
    lobby(chi)
    kept = set(Person.objects.all())
    Visitor("Oz")
    sweeps.sweep()
    assert (Room.objects.count(), Person.objects.count()) == (2, len(kept) + 1)
    time_machine.move_to(timezone.now() + timedelta(days=400))
    recent = lobby(Visitor(person=ana.person))
    Tally.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    sweeps.sweep()
    assert set(Room.objects.all()) == {fresh(playing), recent}
    assert set(Person.objects.all()) == kept - {chi.person}
    assert (Session.objects.count(), Tally.objects.count()) == (1, 0)


def test_a_real_server_refuses_a_huge_request(tmp_path):
    with Server(tmp_path) as server:
        visitor = Remote(server)
        with pytest.raises(HTTPError, match="413") as refused:
            visitor.post("/records/validity/", text="x" * 11 * 2**20)
        with refused.value as page:
            assert b"over 10 MB" in page.read()
        assert visitor.post("/", name="Ana", game="validity").startswith("/rooms/")
