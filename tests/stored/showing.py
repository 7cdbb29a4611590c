"""What a database shows its users, as plain data. Django must have been set up."""

import json

from django.contrib.auth.hashers import check_password
from django.core.serializers.json import DjangoJSONEncoder
from django.forms.models import model_to_dict
from django.test import Client
from django.urls import reverse

from games import registry
from games.assignments.marks import Markbook
from games.courses import student_export
from games.courses.standings import standings
from games.daily.results import Record
from games.lti import keys
from games.models import Course, Person, Remark, Room, Student
from games.path.journeys import journeys_of
from games.play.textbooks import or_default
from games.registry import plugin_of
from plainlang import shelf
from plainlang.engine.matchfile import write_match
from plainlang.models.matches import AuthoredMatch
from rigornomic.actions import game_transaction
from rigornomic.exports import game_as_json
from rigornomic.law import clerk
from rigornomic.models.games import Game

WORDING = {"cause", "hour", "label", "note", "stage", "statement", "summary"}
"""The keys of a student's export under which Moothall puts things in its own words."""
FORGOTTEN_BY_A_RESTORE = {"acknowledged_at"}


def everything(held=None):
    """`held` is what its users hold: cookies, links and a token. Version 0.1.0 stored none."""
    shown = {
        "rooms": {room.code: _room(room) for room in Room.objects.order_by("pk")},
        "courses": {course.name: _grades(course) for course in Course.objects.all()},
        "rigornomic": {game.name: _rigornomic(game) for game in Game.objects.all()},
    }
    if held:
        shown |= {
            "students": {each.name: _student(each) for each in Student.objects.order_by("pk")},
            "marks": {course.name: _marks(course) for course in Course.objects.all()},
            "matches": {each.key: _match(each) for each in AuthoredMatch.objects.all()},
            "secrets": _secrets(held),
            "path": {"levels": _levels()},
            # Last, since opening a page may write.
            "browsers": {name: _browser(**each) for name, each in held["browsers"].items()},
        }
    return json.loads(json.dumps(shown, cls=DjangoJSONEncoder))


def _facts(data):
    if isinstance(data, dict):
        kept = (key for key in data if key not in WORDING | FORGOTTEN_BY_A_RESTORE)
        return {key: _facts(data[key]) for key in kept}
    return list(map(_facts, data)) if isinstance(data, list) else data


def _room(room):
    if room.in_lobby:
        seats, barred = [seat.name for seat in room.seated], [p.name for p in room.barred.all()]
        return {"game": room.game, "phase": room.phase, "seats": seats, "barred": barred}
    game, state = plugin_of(room), plugin_of(room).fold(room)
    standing = game.engine.standing(state)
    return {
        "game": room.game,
        "phase": standing.phase,
        "waiting": sorted(standing.waiting),
        "outcomes": dict(standing.outcomes),
        "scores": dict(standing.scores),
        "seats": [(seat.name, seat.outcome, seat.score) for seat in room.seated],
        "record": game.write_record(game.engine.view_for(state, None), room.names).splitlines(),
        "writing": [
            model_to_dict(row, exclude=["id"])
            for seat in room.seated
            for row in student_export.writing_at(seat)
        ],
        "held": [(each.action, each.taken_back) for each in room.held_moves.order_by("pk")],
        "review": [
            (remark.event, remark.seat, remark.mark, remark.act, remark.better)
            for remark in map(Remark.read, Remark.objects.filter(review__room=room))
        ],
        **BOARDS[room.game](state),
    }


def _validity(state):
    mat, duties = state.mat, state.dispute.duties if state.dispute else ()
    return {
        "mat": {
            "necessary": [_squares(row) for row in mat.necessary],
            "possible": [_squares(row) for row in mat.possible],
            "rejected": _squares(mat.rejected),
            "available": _squares(mat.available),
        },
        "verdicts": {duty.seat: _verdict(duty.verdict) for duty in duties if duty.verdict},
    }


def _squares(squares):
    return " ".join(map(str, squares))


def _plainlang(state):
    mat, verdicts = state.mat, state.dispute.verdicts if state.dispute else {}
    return {
        "mat": {
            "goals": [(goal.letter, goal.negated) for goal in mat.goals],
            "forbidden": mat.forbidden,
            "permitted": mat.permitted,
            "required": mat.required,
            "unmoved": mat.unmoved,
        },
        "verdicts": {seat: _verdict(verdict) for seat, verdict in verdicts.items()},
    }


def _verdict(verdict):
    return verdict.sustained, verdict.reason


BOARDS = {"validity": _validity, "plainlang": _plainlang}


def _grades(course):
    return {
        each.student.name: {
            "team": each.team,
            "games": [(game.room_code, game.outcome, game.team_after) for game in each.games],
            "mean": str(each.grade.mean),
            "letter": each.grade.letter,
        }
        for each in standings(course).values()
    }


def _student(student):
    return _facts(student_export.data_of(student)) | _alone(student.person)


def _marks(course):
    students = list(course.students.all())
    book = Markbook(course.assignments.all(), students)
    return {
        student.name: {
            result.terms.assignment.title: [float(cell.points) for _, cell in result.rows]
            for result in book.results(student)
        }
        for student in students
    }


def _alone(person):
    record = Record(person)
    return {
        "streak": record.streak,
        "best_streak": record.best_streak,
        "puzzles_solved": sorted(
            (each.puzzle.kind, each.puzzle.number) for each in person.progress.all() if each.solved
        ),
        "tracks": {
            track: {
                "levels": sorted((each.level, each.stars) for each in journey.climbs.values()),
                "ideas_to_return_to": [miss.idea for miss, _ in journey.returns],
            }
            for track, journey in journeys_of(person.pk, or_default("")).items()
        },
    }


def _levels():
    """As keys, so that a later version may add levels, but not lose one."""
    return {
        f"{track.slug}/{level.slug}": True
        for track in registry.tracks.values()
        for stage in track.stages(or_default(""))
        for level in stage.levels
    }


def _match(row):
    entry = shelf.entry(row.key)
    return {
        "file": write_match(shelf.find(row.key)).splitlines(),
        "author": entry.author_id,
        "public": entry.public,
        "course": entry.course_id,
        "accepted": entry.accepted,
    }


def _secrets(held):
    script, account = held["script"], Person.objects.get(username="ann")
    state = Client().get(script["address"], headers={"Authorization": f"Bearer {script['token']}"})
    return {
        "password_fits": check_password(held["password"], account.password),
        "script_plays": state.status_code == 200 and state.json()["you"]["name"],
        "calendar_events": Client().get(held["calendar"]).text.count("BEGIN:VEVENT"),
        "published_keys": keys.published(),
    }


def _browser(cookies, pages):
    client = Client()
    client.cookies.load(cookies)
    person = client.get(reverse("home")).wsgi_request.user
    if not person.pk:
        return {"signed_in_as": None}
    return {
        "signed_in_as": person.name,
        **_facts({key: kept(person) for key, kept in registry.personal_data.items()}),
        **_alone(person),
        "pages": {address: client.get(address).status_code for address in pages},
    }


def _rigornomic(game):
    """The export is the rows. The rest is what the program makes of them."""
    return {
        "export": json.loads(game_as_json(game)),
        "voting_days": clerk.of(game).voting_days,
        "timers": [(timer.rule, timer.due.isoformat()) for timer in game_transaction.timers(game)],
    }
