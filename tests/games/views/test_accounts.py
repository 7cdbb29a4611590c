from games.models import Person
from tests.tables import Visitor, fresh, lobby

PASSWORD = "modus tollens"


def sign_up(visitor, username):
    return visitor.post(
        "sign_up", name="Ana", username=username, password1=PASSWORD, password2=PASSWORD
    )


def test_a_guest_who_signs_up_reaches_their_games_from_another_device(ana, stranger):
    room = lobby(ana)
    sign_up(ana, "Ana")
    assert room.code in ana.get("my_games").text
    stranger.post("sign_in", username="ANA", password=PASSWORD)
    assert room.code in stranger.get("my_games").text
    assert Person.objects.count() == 1


def test_signing_in_keeps_the_seats_taken_as_a_guest(ana, ben):
    sign_up(ana, "ana")
    room = lobby(ben)
    ben.post("sign_in", username="ana", password=PASSWORD)
    assert fresh(room).host == fresh(room).seated[0].person == ana.person


def test_a_username_is_taken_in_any_case(ana, stranger):
    sign_up(ana, "ana")
    assert "taken" in sign_up(stranger, "ANA").text


def test_changing_the_password_keeps_one_signed_in(ana):
    sign_up(ana, "ana")
    new = "ex falso quodlibet"
    ana.post("account", old_password=PASSWORD, new_password1=new, new_password2=new)
    assert ana.get("account").status_code == 200
    assert Visitor().post("sign_in", username="ana", password=new).status_code == 302
