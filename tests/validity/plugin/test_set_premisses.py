from games.actions import opponents, play, rooms
from games.registry import plugin_of
from tests.courses import enrol, instructor, new_course, new_hour
from tests.games.courses.test_planning_an_hour import PLAN
from tests.hours import begin, table_of
from tests.tables import fresh, lobby
from tests.validity.table import started

PREMISSES = {"deal": "premisses", "game": 2, "practise": ["RAA", "MTT"]}


def state_of(room):
    return plugin_of(room).fold(fresh(room))


def test_a_room_is_dealt_premisses_and_says_so(ana, ben):
    room = started(ana, ben, **PREMISSES)
    assert state_of(room).mat.necessary
    assert state_of(room).system.no_padding
    page = ben.sees(room)
    assert "Practising MTT and RAA. " in page
    assert "The deal set “" in page


def test_a_redeal_and_a_rematch_keep_the_kind_of_deal(ana, ben):
    room = started(ana, ben, **PREMISSES)
    ana.act(room, "claim inadequate", seen=0)
    ben.act(room, "agree")
    first, _, _, second = state_of(room).log
    assert first.premisses
    assert second.premisses
    ben.act(room, "resign")
    assert rooms.offer_rematch(fresh(room), room.host).validity_setup.practise == ["MTT", "RAA"]


def test_a_rule_that_the_game_lacks_keeps_the_room_from_starting(ana, ben):
    room = lobby(ana, ben)
    response = ana.post("start_room", room.code, **PREMISSES | {"game": 1})
    assert response.status_code == 422
    assert "Game 1 has no deals that need RAA" in response.text
    assert fresh(room).in_lobby


def test_other_deals_name_no_rules_and_ban_padding_only_if_asked(ana, ben, chi):
    room = started(ana, ben, practise=["UE"])
    assert room.validity_setup.practise == []
    assert not state_of(room).system.no_padding
    assert state_of(started(ana, chi, no_padding="on")).system.no_padding


def test_play_the_computer_sets_premisses(ana):
    room = opponents.start_game(ana.person, "validity")
    play.catch_up_all()
    assert state_of(room).mat.necessary


def test_an_hour_deals_this_weeks_rules(db):
    course = new_course(teacher := instructor("Prof"))
    plan = PLAN | {f"validity-{name}": value for name, value in PREMISSES.items()}
    teacher.post("new_hour", course.pk, **plan)
    assert "Set premisses · Practising MTT and RAA" in teacher.get("course", course.pk).text
    begin(course.hours.get(), students := enrol(course, "Ana", "Ben"))
    play.catch_up_all()
    room = table_of(students[0]).room
    assert room.validity_setup.practise == ["MTT", "RAA"]
    assert state_of(room).mat.necessary


def test_new_hours_start_from_set_premisses_until_the_instructor_chooses_otherwise(db):
    course = new_course(teacher := instructor("Prof"))

    def offered(route, *args):
        form = teacher.get(route, course.pk, *args).context["form"].games["validity"]
        return form["game"].value(), form["deal"].value()

    assert offered("new_hour") == (2, "premisses")
    stored = new_hour(course, options={"game": 4, "deal": "screened", "loose": False})
    assert offered("new_hour") == (4, "premisses")
    assert offered("edit_hour", stored.pk) == offered("copy_hour", stored.pk) == (4, "screened")
    teacher.post("new_hour", course.pk, **PLAN)
    assert offered("new_hour") == (3, "raw")


def test_an_hour_stored_without_the_new_options_is_played_as_it_was(db):
    course = new_course(instructor("Prof"))
    begin(new_hour(course, options={"game": 1}), students := enrol(course, "Ana", "Ben"))
    play.catch_up_all()
    state = state_of(table_of(students[0]).room)
    assert (len(state.mat.available), state.mat.necessary, state.no_padding) == (18, (), False)
