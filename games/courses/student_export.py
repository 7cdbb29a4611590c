"""All that is kept about one student, as plain values. It holds no classmate's name or play."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Model
from django.forms.models import model_to_dict

from games import registry
from games.courses import standings
from games.models import Seat, Student
from games.registry import plugin_of

LIST_FIELDS = (
    *("first_name", "last_name", "student_id", "username", "email", "list_cells"),
    *("created_at", "dropped", "claimed_at", "claimed_by_name", "time_percent"),
)


def writing_at(seat: Seat) -> Iterator[Model]:
    """The drafts and notes of a seat: whatever rows a game has attached to it."""
    for relation in Seat._meta.related_objects:
        yield from relation.field.model._default_manager.filter(**{relation.field.name: seat})


def data_of(student: Student) -> dict[str, Any]:
    standing = standings.standings(student.course)[student.pk]
    ladder = {game.room_code: game for game in standing.games}
    seats = student.person.seats.select_related("room").order_by("pk")
    return {
        "course": student.course.name,
        "student": {name: getattr(student, name) for name in LIST_FIELDS},
        "account": model_to_dict(student.person, ["name", "username", "email", "last_login"]),
        "attendance": [
            {"hour": str(each.hour), "date": each.hour.date}
            | model_to_dict(each, ["arrived_at", "excused"])
            for each in student.attendances.select_related("hour").order_by("hour")
        ],
        "games": [_game(seat, ladder.get(seat.room.code)) for seat in seats],
        **{key: kept(student.person) for key, kept in registry.personal_data.items()},
        "grade": _grade(standing),
        "interventions": [
            model_to_dict(each, ["created_at", "kind", "summary", "reason"])
            for each in student.interventions.order_by("pk")
        ],
        "grade_changes": [
            {"at": each.intervention.created_at, "cause": each.intervention.summary}
            | model_to_dict(each, exclude=["id", "intervention", "student"])
            for each in student.grade_changes.select_related("intervention").order_by("pk")
        ],
    }


def _game(seat: Seat, counted: standings.Game | None) -> dict[str, Any]:
    room = seat.room
    facts = (
        "outcome",
        "team_before",
        "team_after",
        "counted",
        "voided",
        "overruled",
        "hollow",
        "computer",
    )
    return {
        **model_to_dict(room, ["code", "game", "started_at", "finished_at"]),
        "seat": model_to_dict(seat, ["number", "name", "outcome", "score"]),
        "ladder": counted and {name: getattr(counted, name) for name in facts},
        "actions": [
            model_to_dict(row, exclude=["id", "room", "seat", "token"])
            for row in plugin_of(room).rows(room).filter(seat=seat.number)
        ],
        "drafts": [model_to_dict(row, exclude=["id", "seat"]) for row in writing_at(seat)],
    }


def _grade(standing: standings.LadderStanding) -> dict[str, Any]:
    grade = standing.grade
    return {
        "team": standing.team,
        "teams_counted": grade.teams,
        "mean": None if grade.mean is None else float(grade.mean),
        "earned": grade.earned,
        "letter": grade.letter,
        "percent": None if grade.percent is None else float(grade.percent),
        "points": None if grade.points is None else float(grade.points),
    }
