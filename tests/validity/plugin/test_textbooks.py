"""The textbook as a setting of a visitor, a course and a room, and a table in forall x."""

import datetime
import re
from html import unescape
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.template.loader import render_to_string
from django.utils.html import strip_tags

from games.actions import new_term, reviews
from games.engine.computer import Strength
from games.engine.refusals import Malformed
from games.live import jinja
from games.models import Course, Room
from games.play.table_game import History
from games.registry import plugin_of, referee_tasks, table_games
from tests import assignments
from tests.benchmarks.duels import at_strength, duel
from tests.boards import drawn
from tests.courses import enrol, new_course, new_hour, signed_in
from tests.games.courses.test_mistakes import on_the_ladder
from tests.hours import begin, live_tables
from tests.sections import plan_form
from tests.tables import fresh, lobby
from tests.validity.search.tables import after
from tests.validity.table import OPTIONS, SQUARES, all_writing, completed, started
from validity.engine import play, records
from validity.engine.actions import Added, Deal, HandIn
from validity.engine.basis import judge
from validity.engine.mat import Mat
from validity.engine.squares import read_squares
from validity.logic.books import BOOKS
from validity.logic.checker import check
from validity.logic.rules import Rule, system
from validity.search import review
from validity.search.player import choose
from validity.search.premiss_deals import patterns, premiss_deal

BOOK = BOOKS["forallx"]
GAME = table_games["validity"]
REDUCTIO = " x ∧ ¬x :AS\n x ∧ ¬x :R 1\n¬(x ∧ ¬x) :¬I 1-2"
LEMMONS = re.compile(
    r"[Λ−&]|\b(?:MPP|MTT|CP|RAA|UE|UI|EI|EE|vI|vE|v|V|Lemmon)\b"
    r"|(?<![\w-])-[(xyzwFGH]|\(E?[xyzw]\)[(FGH]"
)


def read(html):
    """What is seen or spoken."""
    spoken = re.findall(r'(?:aria-label|data-caption)="([^"]*)"', html)
    return unescape(" ".join([strip_tags(html.replace("<", " <")), *spoken]))


def lemmons_in(html):
    return re.findall(f".{{0,30}}(?:{LEMMONS.pattern}).{{0,30}}", read(html))


def book_of(room):
    return fresh(room).validity_setup.textbook


@pytest.fixture
def course(teacher):
    return new_course(teacher, textbook="forallx")


def test_the_search_for_lemmons_notation_finds_it(ana, ben, chi):
    room = completed(ana, ben, chi)
    chi.act(room, "challenge complete", seen=2)
    chi.act(room, "proof", proof="1 (1) x & -x A\n(2) -(x & -x) 1,1 RAA")
    assert {"−", "&", "v", "RAA", "-x", "-("} <= set(LEMMONS.findall(read(ana.sees(room))))


@pytest.mark.parametrize(("game", "seed"), [(2, 1), (4, 2), (6, 3), (8, 4)])
def test_the_computer_plays_and_reviews_with_none_of_lemmons_notation(game, seed, monkeypatch):
    for name in ("MARKING_SECONDS", "CALLS_SECONDS", "ADVICE_SECONDS"):
        monkeypatch.setattr(review, name, 0.3)
    opening = play.start(game, 2, no_padding=True, book=BOOK)
    players = [at_strength(choose, Strength.NOVICE)] * 2
    end = duel(play, lambda rng: after(opening, premiss_deal(game, [], rng)), players, seed).state
    assert all(duty.verdict.sustained for duty in end.dispute.duties if duty.text)
    names = ["Ana", "Ben"]
    history = GAME.read_record(GAME.write_record(end, names))
    assert history.states[-1] == end
    pages = []
    for state in history.states:
        for seat in (1, 2, None):
            board = GAME.board(play.view_for(state, seat), seat, names)
            pages.append(drawn(GAME, board))
        pages.append(GAME.narrate(state, names))
    pages.append(jinja.render("validity/result", board=board))
    remarks = [
        GAME.show_remark(each, History(names, history.states)) for each in GAME.reviewer(end)
    ]
    assert len(remarks) > len(end.moves)
    pages += [render_to_string("validity/remark.html", {"shown": shown}) for shown in remarks]
    assert not lemmons_in("\n".join(pages))


@pytest.mark.parametrize("game", [2, 6])
def test_the_computer_defends_with_a_proof_in_the_tables_book(game):
    deal = premiss_deal(game, [Rule.RAA], Random(game))
    state = after(play.start(game, 2, no_padding=True, book=BOOK), deal, "1 claim inadequate")
    state = after(state, "2 challenge adequate")
    proof = choose(state, 2, Strength.EXPERT, 0)
    assert "PR" in proof.text
    assert after(state, proof).ending.winners == (2,)


@pytest.mark.parametrize("game", [2, 4, 7, 8])
def test_the_proof_of_every_set_deal_is_sustained_in_forall_x(game):
    rules = system(game, no_padding=True)
    for pattern in patterns(game):
        text = BOOK.write_at_table(check(pattern.proof.replace("|", "\n"), rules).lines)
        mat = Mat(pattern.deal.squares, pattern.deal.premisses)
        assert judge(text, mat, Added.ANY, rules, book=BOOK).sustained, text


def test_a_review_shows_a_players_proof_that_passes_through_falsum():
    proof = "x :PR\n¬x :PR\n⊥ :¬E 1,2\n¬y :X 3"
    state = after(play.start(2, 2, book=BOOK), Deal(read_squares("- - - & x x y i i")))
    state = after(state, "1 claim inadequate", "2 challenge adequate", HandIn(2, proof))
    shown = [remark.evidence for remark in review.review(state) if remark.evidence]
    assert shown
    assert all(BOOK.check(text, state.system).error is None for text in shown)


def test_a_game_its_replay_review_and_rematch_are_in_the_rooms_book(ana, ben, chi):
    room = completed(ana, ben, chi, textbook="forallx")
    assert "rule: ¬I, IP, X" in " ".join(read(ana.sees(room)).split())
    chi.act(room, "challenge complete", seen=2)
    assert not lemmons_in(chi.sees(room) + chi.get("validity:desk", room.code).text)
    chi.act(room, "proof", proof=REDUCTIO)
    reviews.run(str(room.pk))
    replay = ana.get("replay", room.code).text
    assert "Chi wins" in replay
    assert "A safe move instead" in replay
    assert not lemmons_in(ana.sees(room) + replay)
    record = ana.get("record", room.code).content
    assert b"\ntextbook: forallx\n" in record
    opened = ana.post("open_record", "validity", file=SimpleUploadedFile("game.txt", record)).text
    assert "Chi wins" in opened
    assert not lemmons_in(opened)
    ana.post("rematch", room.code)
    assert book_of(fresh(room).next_room) == "forallx"


def test_lemmons_rows_are_labelled_and_his_records_name_no_book(ana, ben, chi):
    room = completed(ana, ben, chi)
    assert "rule: RAA" in " ".join(read(ana.sees(room)).split())
    record = GAME.write_record(plugin_of(room).fold(room), room.names)
    assert "textbook" not in record
    with pytest.raises(Malformed, match="Line 2: There is no such textbook"):
        records.read_record(record.replace("game:", "textbook: Copi\ngame:"))


def test_the_lobby_words_its_options_and_refusals_in_the_book_chosen(ana):
    room = lobby(ana)

    def options(**sent):
        sent = {**OPTIONS, "textbook": "forallx", **sent}
        page = ana.post("set_room_options", room.code, **sent).text
        assert not lemmons_in(re.sub("(?s)<textarea.*?</textarea>|Lemmon’s", "", page))
        return read(page)

    assert "no red squares, such as ∀" in options(squares="x ∀")
    assert "or ∃ for" in options(squares="x E")
    assert "no deals that need ∀E" in options(deal="premisses", practise="UE")
    options(squares="x ~ & v")
    assert fresh(room).validity_setup.squares == "¬ ∧ ∨ x"
    ana.post("set_room_options", room.code, **OPTIONS)
    assert book_of(room) == "forallx"


def test_a_visitor_keeps_their_choice_and_their_rooms_start_from_it(ana):
    back = ana.post("choose_textbook", textbook="forallx", next="/practice/")
    assert back.url == "/practice/"
    assert ana.post("choose_textbook", textbook="copi", next="//other.example/").url == "/"
    assert book_of(lobby(ana)) == "forallx"
    first = ana.post("home", computer="validity").url
    assert book_of(Room.objects.get(code=first.split("/")[-2])) == "forallx"
    ana.post("choose_textbook", textbook="lemmon")
    assert ana.post("home", computer="validity").url != first


def test_a_student_has_their_courses_book_and_an_instructor_may_choose(teacher, course):
    student = signed_in(*enrol(course, "Ana"))
    student.post("choose_textbook", textbook="lemmon")
    assert book_of(lobby(student)) == "forallx"
    room = lobby(teacher)
    assert book_of(room) == "forallx"
    teacher.post("close_room", room.code)
    teacher.post("choose_textbook", textbook="lemmon")
    assert book_of(lobby(teacher)) == "lemmon"


def test_a_course_is_made_with_a_book_and_copied_with_it(teacher):
    teacher.post("new_course", name="Logic", time_zone="UTC", textbook="forallx")
    course = Course.objects.get()
    teacher.post("course_settings", course.pk, name="Logic 1", time_zone="UTC")
    copy = new_term.copy_course(course, "Logic 2", datetime.date(2027, 9, 1))
    assert copy.textbook == "forallx"


def test_an_hour_follows_its_course_until_it_begins(teacher, course):
    assert not lemmons_in(teacher.get("new_hour", course.pk).text)
    options = {"validity-game": 2, "validity-deal": "premisses", "validity-practise": "RAA"}
    teacher.post("new_hour", course.pk, **plan_form(game="validity", **options))
    first = course.hours.get()
    second = new_hour(course, options=first.options)
    begin(first, enrol(course, "Ana", "Ben"))
    teacher.post("course_settings", course.pk, name="Logic", time_zone="UTC", textbook="lemmon")
    first, second = (course.hours.model.objects.get(pk=each.pk) for each in (first, second))
    assert "Practising ¬I" in GAME.hours.describe(first)
    assert "Practising RAA" in GAME.hours.describe(second)
    assert [book_of(table.room) for table in live_tables(first)] == ["forallx"]


def test_a_set_game_is_in_its_assignments_book(course):
    work = assignments.set_work(course, "Textbook: forallx", "Play: VALIDITY\nRules: ->E, IP")
    assert "Practising →E and ¬I" in work.problems.get().statement
    assignments.at_desk(signed_in(*enrol(course, "Ana")), "post", "play", work)
    assert book_of(Room.objects.get()) == "forallx"


def test_mistakes_name_each_rule_as_the_student_did(teacher, course):
    students = enrol(course, "Ana", "Ben", "Chi")
    players = list(map(signed_in, students))
    room = all_writing(*players)
    proofs = ("x :PR\ny :X 1", " x :AS\n¬x :IP 1-1", "x :PR\n¬x :PR\n⊥ :¬E 1,2\ny :X 3")
    for player, proof in zip(players, proofs, strict=True):
        player.act(room, "proof", proof=proof)
    on_the_ladder(room, new_hour(course), students)
    page = teacher.get("mistakes", course.pk).text
    assert re.findall(r"\b(X|IP|¬I): ", read(page)) in (["X", "IP"], ["IP", "X"])
    assert not lemmons_in(page)


def test_the_pairing_names_the_rules_that_were_written(ana, ben):
    room = started(ana, ben, textbook="forallx", squares="- - & x x y i i")
    ana.act(room, "claim inadequate", seen=0)
    ben.act(room, "challenge adequate", seen=0)
    ben.act(room, "proof", proof="x :PR\n¬x :PR\n⊥ :¬E 1,2\ny :X 3")
    paid = room.validity_events.get(sustained=True).pairing
    assert {each["paid_for"] for each in paid} == {"x", "¬x", "¬E", "X", "y"}


def test_the_referee_replays_and_reviews_in_either_book():
    proof = "3 proof " + REDUCTIO.replace("\n", " | ").replace(" x", "\\u0020x", 1)
    actions = ["1 necessary ¬", "2 necessary 1 right i", "3 challenge complete", proof]
    game = {"game": 2, "players": 3, "available": SQUARES, "actions": actions}
    assert referee_tasks["validity.replay"](game)["winners"] == [2]
    assert referee_tasks["validity.replay"]({**game, "system": "forallx"})["winners"] == [3]
    assert referee_tasks["validity.review"]({**game, "system": "forallx"})["decisive"] == 2
