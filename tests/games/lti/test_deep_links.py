from datetime import date

import jwt
import pytest
from django.urls import reverse

from games.actions.new_term import copy_course
from games.assignments.models import Assignment
from games.lti import deep_links
from rigornomic.actions import founding
from rigornomic.models.games import Game
from tests.courses import new_course
from tests.games.lti.conftest import COURSE
from tests.lti_platform import INSTRUCTOR
from tests.tables import Visitor

DEEP = "https://purl.imsglobal.org/spec/lti-dl/claim/"


@pytest.fixture
def work(course):
    return Assignment.objects.create(course=course, title="Week <1>", published=True)


@pytest.fixture
def ask(system, linked, launch):
    """Launches a request for links, and returns a function that posts the page's form."""
    system.enrol(COURSE, "ida", "Ida Ito", INSTRUCTOR)
    system.enrol(COURSE, "ana", "Ana Abe")

    def ask(**settings):
        usual = {"deep_link_return_url": f"{system.url}/back", "accept_types": ["ltiResourceLink"]}
        claims = {f"{DEEP}deep_linking_settings": usual | settings} if settings else {}
        visitor = Visitor()
        page = launch(visitor, "ida", deep=True, follow=True, **claims)
        return page, lambda **form: visitor.client.post(page.redirect_chain[-1][0], form)

    return ask


def claims_of(answer):
    return jwt.decode(answer.context["jwt"], options={"verify_signature": False})


def custom_for(course, key):
    target = next(each for each in deep_links.targets(course) if each.key == key)
    return {deep_links.PARAMETER: deep_links.name_of(target)}


def test_a_placed_link_takes_each_person_to_their_page(system, work, ask, launch):
    page, choose = ask()
    assert "Week &lt;1&gt;" in page.text
    answer = choose(target=f"assignment-{work.pk}")
    assert "form-action http:" in answer["Content-Security-Policy"]
    assert "csrf" not in answer.text.lower()
    assert "page.js" not in answer.text
    [link] = system.receive_deep_links(COURSE, answer.context["jwt"])
    assert (link["title"], link["url"]) == (work.title, "http://testserver/lti/launch/")
    for user, url in [("ana", work.student_url), ("ida", work.get_absolute_url())]:
        landed = launch(Visitor(), user, link=link, follow=True)
        assert (landed.status_code, landed.request["PATH_INFO"]) == (200, url)


def test_a_student_joins_a_linked_game_with_no_code(system, teacher, course, ask, launch):
    game = founding.found(teacher.person, name="Moot", course=course, joining=Game.Joining.COURSE)
    answer = ask()[1](target=f"rigornomic-{game.pk}")
    [link] = system.receive_deep_links(COURSE, answer.context["jwt"])
    ana = Visitor()
    form = launch(ana, "ana", link=link, follow=True)
    ana.client.post(form.request["PATH_INFO"], {"name": "Ana", "agreed": "on"})
    assert game.players.filter(person=course.students.get().person).exists()
    again = launch(Visitor(), "ana", link=link, follow=True)
    assert again.request["PATH_INFO"] == game.get_absolute_url()


def test_the_platforms_settings_are_honoured(work, ask):
    both = ["classroom", f"assignment-{work.pk}"]
    _, choose = ask(accept_multiple=True, data="", accept_presentation_document_targets=["window"])
    claims = claims_of(choose(target=both))
    assert claims[f"{DEEP}data"] == ""
    assert ["window" in item for item in claims[f"{DEEP}content_items"]] == [True, True]

    _, choose = ask(accept_multiple="false")
    assert [choose(target=wrong).status_code for wrong in (both, [], "assignment-0")] == [422] * 3
    claims = claims_of(choose(target="classroom"))
    assert f"{DEEP}data" not in claims
    assert "window" not in claims[f"{DEEP}content_items"][0]

    page, choose = ask(accept_types=["file"])
    assert "does not take links" in page.text
    assert choose(target="classroom").status_code == 422
    assert claims_of(choose(cancel=""))[f"{DEEP}content_items"] == []


def test_cancelling_places_nothing(system, ask):
    answer = ask()[1](target="classroom", cancel="")
    assert system.receive_deep_links(COURSE, answer.context["jwt"]) == []


@pytest.mark.parametrize("address", ["javascript:alert(1)", "http://lms.example/back"])
def test_an_unsafe_return_address_is_refused(ask, address):
    assert ask(deep_link_return_url=address)[0].status_code == 400


def test_a_request_lapses_with_its_link(linked, ask):
    _, choose = ask()
    linked.delete()
    assert choose(target="classroom").status_code == 410


def test_a_link_finds_its_copy_and_never_leaves_the_course(teacher, course, work):
    custom = custom_for(course, f"assignment-{work.pk}")
    term = copy_course(course, "Next", date(2030, 1, 7))
    copy = term.assignments.get()
    assert deep_links.landing(term, custom, True) == copy.get_absolute_url()
    assert deep_links.landing(term, custom, False) == reverse("lti:early_link", args=[term.pk])

    course.assignments.update(title="Renamed")
    assert deep_links.landing(course, custom, False) == work.student_url
    term.assignments.create(title=copy.title)
    work.delete()
    for each in (term, course, new_course(teacher)):
        lost = deep_links.landing(each, custom, False)
        assert lost == reverse("lti:lost_link", args=[each.pk])
    assert "place a new one" in teacher.client.get(lost).text


@pytest.mark.parametrize("custom", [None, [], {}, {deep_links.PARAMETER: ["x"]}])
def test_a_link_that_names_nothing_leads_to_the_classroom(course, custom):
    assert deep_links.landing(course, custom, False) == reverse("classroom", args=[course.pk])
    assert deep_links.landing(course, custom, True) == reverse("course", args=[course.pk])
