"""A finished room's line, and its one next step."""

import re
from html import unescape

import pytest
from django.urls import reverse

from games import registry
from games.actions import opponents, play, rooms
from games.models import Table
from games.play.next_steps import NextStep
from games.registry import plugin_of
from tests.courses import new_hour, signed_in
from tests.hours import begin, live_tables, players_at, resign_all_but_first, sit_down
from tests.tables import fresh, lobby
from tests.validity.table import completed, started


def words(html):
    return " ".join(unescape(re.sub("<[^>]*>", "", html)).split())


def ending(visitor, room):
    """Its line, and the main buttons of the whole live region."""
    page = visitor.sees(room).partition('id="live"')[2]
    line = re.search(r'class="headline"[^>]*>(.*?)</p>', page, re.S)[1]
    card = page.partition('id="after"')[0]
    return words(line), [words(each) for each in re.findall(r'primary"[^>]*>(.*?)</', card)]


def beat_the_computer(room):
    play.perform(fresh(room), plugin_of(room).removal(2), "gone")


@pytest.mark.parametrize("game", ["validity", "plainlang"])
def test_a_lone_win_leads_to_the_daily_puzzle_and_a_loss_to_the_review(ana, game):
    room = opponents.start_game(ana.person, game)
    ana.sees(room)
    beat_the_computer(room)
    won = "You win. Computer was removed from the table."
    assert ending(ana, room) == (won, ["Try today's puzzle"])
    assert reverse("daily_game", args=[game]) in ana.sees(room)
    room = opponents.start_game(ana.person, game)
    ana.act(room, "resign")
    assert ending(ana, room) == ("You lose. You resigned.", ["Review the game"])


def test_solitaire_is_played_again_at_once_and_never_offers_a_rematch(ana):
    room = lobby(ana, game="plainlang")
    ana.post("start_room", room.code, match="allen-1")
    ana.act(room, "guess", guess="(a & (b V c)) > (d & (e > f))")
    assert ending(ana, room)[1] == ["Try today's puzzle"]
    assert "Offer a rematch" not in ana.sees(room)
    ana.post("rematch", room.code)
    again = fresh(room).next_room
    ana.act(again, "give-up")
    assert ending(ana, again) == ("No result. You gave up after 0 questions.", ["Play again"])


def test_whatever_began_the_room_names_the_step(ana, monkeypatch):
    step = NextStep("Back to the map", "/map/")
    monkeypatch.setattr(registry, "next_steps", [lambda room, seat: None, lambda room, seat: step])
    room = opponents.start_game(ana.person, "validity")
    ana.act(room, "resign")
    assert ending(ana, room)[1] == ["Back to the map"]


def test_a_winner_sees_the_failed_proof_folded_and_its_writer_sees_it_open(ana, ben, chi, outsider):
    room = completed(ana, ben, chi)
    chi.act(room, "challenge complete", seen=2)
    chi.act(room, "proof", proof="1 (1) x A\n1 (2) y 1 DN")
    folds = r"<details[^>]*?( open)?\s*>\s*<summary><bdi>([^<]*)</bdi> does not hold"
    assert re.findall(folds, ben.sees(room)) == [("", "Chi&#39;s proof")]
    assert re.findall(folds, chi.sees(room)) == [(" open", "Your proof")]
    why = "said that {} move completed a proof, but did not show one."
    assert ending(ben, room) == (f"You win. Chi {why.format('your')}", ["Offer a rematch"])
    watched = "Ben wins. Chi " + why.format("Ben's")
    assert ending(outsider, room) == (watched, ["Review the game"])
    replays = [each.get("replay", room.code).text for each in (ben, outsider)]
    assert ["You win" in page for page in replays] == [True, False]


def test_any_player_may_offer_a_rematch_and_two_offers_make_one_game(ana, ben, outsider):
    room = started(ana, ben)
    ben.act(room, "resign")
    assert outsider.post("rematch", room.code).status_code == 403
    ben.post("rematch", room.code)
    assert ending(ana, room)[1] == ["Accept the rematch"]
    assert ending(ben, room)[1] == ["Go to the rematch"]
    ana.post("rematch", room.code)
    rematch = fresh(room).next_room
    assert (rematch.host, rematch.names) == (ben.person, ["Ben", "Ana"])


def test_a_rematch_can_be_declined_and_then_joined_after_all(ana, ben):
    room = started(ana, ben)
    ben.act(room, "resign")
    assert ben.post("rematch", room.code, decline=1).status_code == 409
    rematch = rooms.offer_rematch(fresh(room), ana.person)
    for _ in range(2):
        assert "You declined" in ben.post("rematch", room.code, decline=1).text
    assert "Ben declined the rematch" in words(ana.sees(rematch))
    assert "Accept the rematch" not in ben.sees(room) + ben.get("my_games").text
    ben.post("join_room", rematch.code, accept=1)
    assert "declined" not in ana.sees(rematch)

    ben.post("leave_room", rematch.code)
    ben.post("rematch", room.code, decline=1)
    ana.post("close_room", rematch.code)
    ana.post("rematch", room.code)
    assert ending(ben, room)[1] == ["Accept the rematch"]


@pytest.mark.parametrize("game", ["validity", "plainlang"])
def test_a_ladder_leads_on_and_the_instructors_word_replaces_the_referees(
    course, teacher, students, game
):
    hour = new_hour(course, game)
    begin(hour, students[:2])
    (table,) = live_tables(hour)
    sit_down(*students[:2])
    winner, loser = map(signed_in, players_at(table))
    resign_all_but_first(table)
    room, name = table.room, table.room.names[1]
    assert ending(winner, room) == (f"You win. {name} resigned.", ["Go to table 2"])

    Table.objects.filter(pk=table.pk).update(overruled=True)
    for seat, outcome in enumerate(["lost", "won"], 1):
        table.placings.filter(seat=seat).update(outcome=outcome)
    why = "The instructor overruled this game, and this is the result that counts."
    told = [ending(each, room)[0] for each in (winner, loser, teacher)]
    assert told == [f"{title}. {why}" for title in ("You lose", "You win", f"{name} wins")]

    Table.objects.filter(pk=table.pk).update(voided=True)
    for each in (winner, loser, teacher):
        assert ending(each, room)[0].startswith("No result. The instructor voided this game")
