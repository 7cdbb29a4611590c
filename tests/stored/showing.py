"""What a database shows its users, as plain data. Django must have been set up."""

import json

from games.courses.standings import standings
from games.models import Course, Room
from games.registry import plugin_of
from rigornomic.actions import game_transaction
from rigornomic.exports import game_as_json
from rigornomic.law import clerk
from rigornomic.models.games import Game


def everything():
    shown = {
        "rooms": {room.code: _room(room) for room in Room.objects.order_by("pk")},
        "courses": {course.name: _grades(course) for course in Course.objects.all()},
        "rigornomic": {game.name: _rigornomic(game) for game in Game.objects.all()},
    }
    return json.loads(json.dumps(shown))


def _room(room):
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


def _rigornomic(game):
    """The export is the rows. The rest is what the program makes of them."""
    return {
        "export": json.loads(game_as_json(game)),
        "voting_days": clerk.of(game).voting_days,
        "timers": [(timer.rule, timer.due.isoformat()) for timer in game_transaction.timers(game)],
    }
