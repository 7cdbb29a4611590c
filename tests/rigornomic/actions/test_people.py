"""A game as the rest of the site sees it: accounts, courses and exports."""

import csv
import io
import json
import re

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.actions import people
from games.models import Person
from rigornomic import exports
from rigornomic.actions import citizens, drafting, founding, posts, trials, voting
from rigornomic.display.participation import parts
from rigornomic.models.citizens import Form, Player
from rigornomic.models.records import RECORDS
from rigornomic.proposing import drafts
from tests.courses import enrol, instructor, new_course
from tests.tables import Visitor


def play(world):
    """Ada proposes, comments and files against F. Ben votes and judges."""
    draft = drafts.Draft(title="Hats", steps=[drafts.enact(311, "Hats", "Hats are red.")])
    proposal = world.do("Ada", drafting.create, draft)
    world.do("Ada", drafting.finalize, proposal.pk)
    world.do("Ada", posts.publish, proposal, "Red suits us all.")
    world.do("Ben", voting.vote, proposal.pk, Form.SO)
    case = world.do("Ada", trials.file, "Hats exist.", "", [world.citizen("F").pk])
    world.draw("F", case, "Ben")
    world.do("Ben", trials.accept, case.pk)
    world.do("Ben", trials.decide, case.pk, "true")


@pytest.fixture
def course(site):
    """Ada and Ben have played, and Cy has not joined."""
    site.teacher = instructor("Ida")
    course = new_course(site.teacher)
    ada, ben, _ = enrol(course, "Adeline Abe", "Benno Bell", "Cyrus Cole")
    site.people |= {"F": site.teacher.person, "Ada": ada.person, "Ben": ben.person}
    site.found(course=course, joining="course")
    site.join("Ada")
    site.join("Ben")
    site.game.citizens.update(standing_order=False)
    play(site.at("2027-01-15T10:00:00-08:00"))
    return course


def test_an_instructor_sees_each_students_part(site, course):
    sheet = site.teacher.get("rigornomic:participation_csv", course.pk).content.decode("utf-8-sig")
    columns = ("joined", "citizen", "proposals", "votes", "cfjs_filed", "cfjs_judged", "comments")
    rows = list(csv.DictReader(io.StringIO(sheet)))
    assert [[row[name] for name in (*columns, "last_active")] for row in rows] == [
        ["yes", "Ada", "1", "0", "1", "0", "1", "2027-01-15 18:00:00"],
        ["yes", "Ben", "0", "1", "0", "1", "0", "2027-01-15 18:00:00"],
        ["no", "", "0", "0", "0", "0", "0", ""],
    ]
    assert "has not joined" in site.teacher.get("rigornomic:participation", course.pk).text
    assert f"/rigornomic/courses/{course.pk}/" in site.teacher.get("students", course.pk).text


def test_the_report_costs_the_same_for_any_class(site, course):
    def queries():
        game = site.game
        with CaptureQueriesContext(connection) as asked:
            parts(course, game)
        return len(asked)

    few = queries()
    for student in enrol(course, "Dee Dunn", "Eve Eng"):
        site.do("F", citizens.join, student.person, student.first_name, True)
    assert queries() == few


def test_a_students_data_is_exported_and_erased(site, course):
    ada = site.person("Ada").student
    (kept,) = json.loads(site.teacher.get("export_student", course.pk, ada.pk).content)[
        "rigornomic"
    ]
    assert kept["citizen"]["name"] == "Ada"
    assert [each["text"] for each in kept["comments"]] == ["Red suits us all."]
    assert [each["claim"] for each in kept["cases"]] == ["Hats exist."]

    player, log = site.citizen("Ada").player, list(site.game.entries.values())
    site.teacher.post("erase_student", course.pk, ada.pk, confirmed="on")
    assert site.citizen("Ada").participation == "dead"
    assert Player.objects.get(pk=player.pk).person is None
    assert not player.notices.exists()
    assert list(site.game.entries.values())[: len(log)] == log


def test_a_guests_citizen_follows_them_into_an_account(world):
    account = Person.objects.create(name="Adeline", username="ada")
    people.adopt(account, world.person("Ada"))
    assert world.citizen("Ada").player.person == account

    people.adopt(account, world.person("Ben"))
    assert world.citizen("Ada").player.person == account
    assert world.citizen("Ben").participation == "unanimated"

    world.people["Ada"] = account
    world.do("Ada", citizens.fiat, "dead")
    people.adopt(account, world.person("Cy"))
    assert world.citizen("Cy").player.person == account


def test_my_games_and_the_front_page_say_what_waits(world):
    ben = world.browser("Ben")
    assert "You are Ben" in ben.get("my_games").text
    assert "CFJ #1" not in ben.get("home").text
    world.draw("F", world.do("Ada", trials.file, "Hats exist."), "Ben")
    assert "CFJ #1" in ben.get("my_games").text
    assert "CFJ #1" in ben.get("home").text


def test_the_export_is_whole_and_holds_no_secret(world):
    play(world)
    founding.found(world.person("Ada"), name="Another")
    Person.objects.update(email="someone@campus.example")
    game = world.game
    assert Visitor().get("rigornomic:export", game.code).status_code == 403
    text = world.browser("Ada").get("rigornomic:export", game.code).text
    data = json.loads(text)
    assert (data["format"], data["version"]) == ("moothall-rigornomic", 1)
    assert [entry["number"] for entry in data["log"]] == list(range(1, game.last_entry + 1))
    name = {each["id"]: each["name"] for each in data["citizens"]}
    assert [(name[each["citizen"]], each["form"]) for each in data["votes"]] == [("Ben", "so")]
    assert [name[each] for each in data["draws"][0]["pool"]] == ["Ben", "Cy", "Dee", "Eve"]
    assert (len(data["rules"]), len(data["comments"])) == (20, 1)
    for secret in ("campus.example", *game.citizens.values_list("invitation", flat=True)):
        assert secret not in text
    assert not re.search(r'"\w*(person|token|key|address)\w*":', text)


def test_a_game_that_moves_during_an_export_is_read_again(world):
    stale = world.game
    world.join("Gil")
    data = json.loads(exports.game_as_json(stale))
    assert data["game"]["last_entry"] == len(data["log"]) > stale.last_entry


def test_every_model_is_exported_or_known_to_be_private():
    exported = {model for model, _ in RECORDS.values()}
    rest = {
        each.__name__ for each in set(apps.get_app_config("rigornomic").get_models()) - exported
    }
    assert rest == {
        "Bookmark",
        "Game",
        "Receipt",
        "Victory",
        "Notice",
        "Preferences",
        "Letter",
        "Channel",
        "Token",
        "Prompt",
        "Watch",
    }
