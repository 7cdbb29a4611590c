"""Fair play and Allen's own game, in rooms and class hours."""

import re
from datetime import timedelta

from django.utils import timezone

from games.models import Room
from games.registry import plugin_of
from games.templatetags.moothall import described
from plainlang.engine.options import ALLENS_GAME, FAIR_PLAY
from tests.courses import instructor, new_course, new_hour
from tests.tables import fresh, lobby

PLAN = {
    "date": "2031-02-03",
    "minutes": 45,
    "game": "plainlang",
    "minimum_games": 0,
    "seating": "free",
}


def state_of(room):
    return plugin_of(room).fold(fresh(room))


def options_of(holder):
    return {name: getattr(holder, name) for name in FAIR_PLAY}


def start(host, guest, **options):
    room = lobby(host, guest, game="plainlang")
    assert host.post("start_room", room.code, match="allen-1", **options).status_code == 200
    return room


def test_a_form_that_names_neither_option_starts_allens_game(ana, ben):
    assert options_of(state_of(start(ana, ben))) == ALLENS_GAME


def test_a_table_passes_or_times_out_and_keeps_its_options_for_a_rematch(ana, ben):
    room = start(ana, ben, opening_questions=1, staked_challenges="on", move_seconds=60)
    assert "1 round of opening questions" in ben.sees(room)
    assert ["pass-question" in each.sees(room) for each in (ana, ben)] == [True, False]
    ana.act(room, "pass")
    Room.objects.filter(pk=room.pk).update(deadline=timezone.now() - timedelta(seconds=1))
    assert "Ben passed. Your turn. Choose the first goal" in re.sub("<.*?>", "", ana.sees(room))
    ana.act(room, "play", letter="f", place="goal", seen=0)
    assert "you also score nothing for finding the norm" in ben.sees(room)
    ana.post("end_room", room.code)
    assert "opening questions: 1" in ana.get("record", room.code).text
    assert "Ana passed." in ana.get("replay", room.code).text
    ana.post("rematch", room.code)
    kept = options_of(fresh(room).rematch.plainlang_setup)
    assert kept == {"opening_questions": 1, "staked_challenges": True}


def test_too_many_rounds_are_refused(ana, ben):
    room = lobby(ana, ben, game="plainlang")
    assert ana.post("start_room", room.code, opening_questions=11).status_code == 422
    assert fresh(room).in_lobby


def test_play_the_computer_is_fair_play(ana):
    ana.post("home", computer="plainlang")
    assert options_of(state_of(Room.objects.get())) == FAIR_PLAY


def test_a_new_hour_starts_from_fair_play_and_a_stored_one_stays_as_it_was(ana, ben):
    teacher = instructor("Tess")
    course = new_course(teacher)

    def offered(*route):
        form = teacher.get(*route).context["form"].games["plainlang"]
        return {name: form[name].value() for name in FAIR_PLAY}

    def dealt(hour):
        room = Room.objects.create(game="plainlang")
        plugin_of(hour).hours.set_up(room, hour)
        return options_of(room.plainlang_setup)

    assert offered("new_hour", course.pk) == FAIR_PLAY
    teacher.post(
        "new_hour", course.pk, **PLAN, **{f"plainlang-{k}": v for k, v in FAIR_PLAY.items()}
    )
    planned = course.hours.get()
    assert dealt(planned) == FAIR_PLAY
    assert "opening questions" in " ".join(described(planned))
    stored = new_hour(course, "plainlang", options={"difficulty": "", "matches": []}, rulings=1)
    assert offered("edit_hour", course.pk, stored.pk) == dealt(stored) == ALLENS_GAME
    assert offered("new_hour", course.pk) == FAIR_PLAY
