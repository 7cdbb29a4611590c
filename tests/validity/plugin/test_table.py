import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.registry import plugin_of
from tests.tables import fresh, outcomes
from tests.validity.table import REDUCTIO, SELF_IMPLICATION, all_writing, completed, move, started
from validity.engine import play
from validity.engine.sets import drawn

SECRET = "1 (1) (w v w) & --w A"


def finished(ana, ben, chi, proof=REDUCTIO, **options):
    room = completed(ana, ben, chi, **options)
    chi.act(room, "challenge complete", seen=2)
    chi.act(room, "proof", proof=proof)
    return room


@pytest.mark.parametrize("game", range(1, 9))
@pytest.mark.parametrize("deal", ["screened", "raw"])
def test_every_game_is_dealt_its_number_of_squares(ana, ben, game, deal):
    room = started(ana, ben, game=game, deal=deal)
    assert len(plugin_of(room).fold(room).mat.available) == sum(drawn(game).values())


def test_an_agreed_inadequate_set_is_dealt_again(ana, ben):
    room = started(ana, ben, squares="x y")
    ana.act(room, "claim inadequate", seen=0)
    ben.act(room, "agree")
    assert len(plugin_of(room).fold(fresh(room)).mat.available) == 24


def test_blanks_and_turned_squares_are_stored_as_they_lie(ana, ben):
    room = started(ana, ben, game=8, squares="?light -> x")
    assert move(ana, room, "?light", "necessary").status_code == 409
    move(ana, room, "?light", "necessary", **{"way ?light": "?light=v"})
    move(ben, room, "->", "necessary 1 left", **{"way ->": "<-"})
    move(ana, room, "x", "necessary 1 right", **{"way x": "x'"})
    (row,) = plugin_of(room).fold(fresh(room)).mat.necessary
    assert list(map(str, row)) == ["<-", "?light=v", "x'"]


@pytest.mark.parametrize("action", ["deal x", "timeout", "removed", "", "proof 1 (1) x A", "move"])
def test_a_form_cannot_ask_for_what_the_board_does_not_offer(ana, ben, action):
    room = started(ana, ben)
    assert ana.act(room, action, seen=0).status_code == 422
    assert fresh(room).last_event == room.last_event


def test_the_result_shows_the_pairing(ana, ben, chi):
    room = finished(ana, ben, chi)
    assert outcomes(room) == ["middle", "lost", "won"]
    assert "Necessary 1" in ana.sees(room).partition("paid-row")[2]


def test_the_result_shows_the_first_bad_line_and_reports_can_query_it(ana, ben, chi):
    room = finished(ana, ben, chi, "1 (1) x & -x A\n1 (2) -(x & -x) 1,1 RAA", check_steps="")
    assert "Line 2:" in ana.sees(room)
    row = room.validity_events.get(sustained=False)
    assert (row.error, row.bad_line, row.rule) == ("annotation", 2, "RAA")


def test_a_stored_game_is_shown_without_the_referee(ana, ben, chi, monkeypatch):
    room = finished(ana, ben, chi)
    monkeypatch.delattr(play, "judge")
    assert "Chi wins" in ana.sees(room)
    assert "Chi wins" in ana.get("replay", room.code).text


def test_no_page_or_export_shows_a_hidden_proof(ana, ben, chi, outsider):
    room = all_writing(ana, ben, chi)
    ana.post("validity:draft", room.code, proof=SECRET)
    assert "--w" in ana.act(room, "proof", proof=SECRET).text
    for other in (ben, outsider):
        for route in ("room", "replay", "record", "validity:desk", "validity:draft"):
            page = other.get(route, room.code).text
            assert "--w" not in page
            assert "sustained" not in page.partition('id="glossary"')[0]
    assert "--w" not in ben.act(room, "proof", proof=SELF_IMPLICATION).text
    assert "--w" in chi.act(room, "pass").text


def test_resigning_does_not_uncover_a_proof(ana, ben, chi):
    room = all_writing(ana, ben, chi)
    ana.act(room, "proof", proof=SECRET)
    ben.act(room, "resign")
    for route in ("room", "replay", "record"):
        assert "--w" not in chi.get(route, room.code).text


def test_an_outsider_cannot_see_or_act_in_a_private_room(ana, ben, chi, outsider, stranger):
    room = finished(ana, ben, chi, private="on")
    for visitor in (outsider, stranger):
        for route in ("room", "replay", "record", "room_invitation", "validity:desk"):
            assert visitor.get(route, room.code).status_code == 403
        assert visitor.act(room, "resign").status_code == 403


def test_the_draft_is_checked_against_the_mat(ana, ben):
    room = started(ana, ben)
    assert "no z" in ana.post("validity:draft", room.code, proof="1 (1) z A").json()["typo"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_downloaded_record_opens_however_it_was_saved(ana, ben, chi, stranger, encoding):
    chi.person.name = "Zoë Núñez"
    record = ana.get("record", finished(ana, ben, chi).code).text
    file = SimpleUploadedFile("game.txt", record.replace("\n", "\r\n").encode(encoding))
    assert "Zoë Núñez wins" in stranger.post("open_record", "validity", file=file).text


def test_a_bad_record_names_the_line_and_keeps_the_text(ana, ben, chi):
    record = ana.get("record", finished(ana, ben, chi).code).text.replace("right i", "right z")
    page = ana.post("open_record", "validity", text=record).text
    assert "Line 11:" in page
    assert "right z" in page


def test_a_bystander_who_resigns_a_challenge_is_not_offered_it_again(ana, ben, chi):
    room = completed(ana, ben, chi)
    chi.act(room, "challenge complete", seen=2)
    assert 'id="resign"' not in ana.act(room, "resign").text
    assert 'id="resign"' in ben.sees(room)
