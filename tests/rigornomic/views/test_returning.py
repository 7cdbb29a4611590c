import pytest

from games.actions.people import adopt
from games.models import Course, Person, Student
from tests.rigornomic.reach import own, settings_page
from tests.tables import Visitor


def is_in(world, browser):
    return browser.get("rigornomic:home", world.game.code).status_code == 200


def test_a_guest_comes_back_weeks_later_and_only_a_post_signs_in(world):
    key, code = own(world, "Ben").return_key, world.game.code
    assert key in world.browser("Ben").get("rigornomic:preferences", code).text
    world.at("2027-04-01T10:00:00-07:00")
    laptop = Visitor()
    assert "Ben" in laptop.get("rigornomic:return_link", key).text
    assert not is_in(world, laptop)
    laptop.post("rigornomic:return_link", key)
    assert laptop.get("rigornomic:home", code).context["me"] == world.citizen("Ben")


def test_the_link_is_pointed_out_until_it_is_saved(world):
    ben, code = world.browser("Ben"), world.game.code
    assert "Save your return link" in ben.get("rigornomic:home", code).text
    settings_page(world, "Ben", "saved_return")
    assert "Save your return link" not in ben.get("rigornomic:home", code).text


def test_renewing_ends_the_old_link_and_the_sessions_that_it_opened(world):
    key, phone, laptop = own(world, "Ben").return_key, world.browser("Ben"), Visitor()
    laptop.post("rigornomic:return_link", key)
    phone.post("rigornomic:preferences", world.game.code, action="renew_return")
    assert Visitor().post("rigornomic:return_link", key).status_code == 404
    assert (is_in(world, phone), is_in(world, laptop)) == (True, False)


@pytest.mark.parametrize("becomes", ["account", "student", "adopted"])
def test_the_link_opens_no_account_and_no_student(world, becomes):
    key, ben = own(world, "Ben").return_key, world.person("Ben")
    if becomes == "account":
        Person.objects.filter(pk=ben.pk).update(username="ben")
    elif becomes == "student":
        Student.objects.create(course=Course.objects.create(), person=ben)
    else:
        adopt(Person.objects.create(name="Ben", username="ben"), ben)
    stranger = Visitor()
    stranger.post("rigornomic:return_link", key)
    assert "_auth_user_id" not in stranger.client.session


def test_an_account_cannot_lose_its_password_by_renewing(world):
    ben = world.person("Ben")
    ben.username = "ben"
    ben.set_password("a long phrase")
    ben.save()
    page = settings_page(world, "Ben", "renew_return")
    assert own(world, "Ben").return_key not in page.text
    assert Person.objects.get(pk=ben.pk).check_password("a long phrase")


def test_preferences_follow_a_guest_into_their_account(world):
    feed_key = own(world, "Ben").feed_key
    account = Person.objects.create(name="Ben", username="ben")
    adopt(account, world.person("Ben"))
    assert account.rigornomic_preferences.get().feed_key == feed_key
