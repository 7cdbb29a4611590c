"""All that is kept about one student, as plain values. It holds no classmate's name or play."""

from collections.abc import Iterator
from typing import Any, SupportsFloat

from django.db.models import Model
from django.forms.models import model_to_dict

from games import registry
from games.courses import standings
from games.courses.course_grades import CourseGrade, course_grades
from games.engine.weighting import Score
from games.models import GradeChange, Seat, Student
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
    everyone = standings.standings(student.course)
    standing = everyone[student.pk]
    whole = course_grades(student.course, [student], ladder=everyone)[student.pk]
    changes = student.grade_changes.select_related("intervention", "total").order_by("pk")
    ladder = {game.room_code: game for game in standing.games}
    seats = student.person.seats.select_related("room").order_by("pk")
    return {
        "course": student.course.name,
        "student": {name: getattr(student, name) for name in LIST_FIELDS},
        "section": student.section.name if student.section else None,
        "account": model_to_dict(student.person, ["name", "username", "email", "last_login"]),
        "attendance": [
            {"hour": str(each.hour), "date": each.hour.date}
            | {"section": each.hour.section.name if each.hour.section else None}
            | model_to_dict(each, ["arrived_at", "excused", "expected"])
            for each in student.attendances.select_related("hour__section").order_by("hour")
        ],
        "games": [_game(seat, ladder.get(seat.room.code)) for seat in seats],
        **{key: kept(student.person) for key, kept in registry.personal_data.items()},
        "grade": _grade(standing),
        "course_grade": _course_grade(whole),
        "part_overrides": [
            {"part": each.part, "percent": _number(each.percent), "excused": each.percent is None}
            for each in student.part_overrides.order_by("part")
        ],
        "interventions": [
            model_to_dict(each, ["created_at", "kind", "summary", "reason"])
            for each in student.interventions.order_by("pk")
        ],
        "grade_changes": [
            {"at": each.intervention.created_at, "cause": each.intervention.summary}
            | model_to_dict(each, exclude=["id", "intervention", "student"])
            | _total_change(each)
            for each in changes
        ],
    }


def _game(seat: Seat, counted: standings.Game | None) -> dict[str, Any]:
    room = seat.room
    held = room.held_moves.order_by("pk") if room.coached else room.held_moves.none()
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
        "moves_taken_back": list(held.filter(taken_back=True).values("after", "action", "warning")),
        "drafts": [model_to_dict(row, exclude=["id", "seat"]) for row in writing_at(seat)],
    }


def _grade(standing: standings.LadderStanding) -> dict[str, Any]:
    grade = standing.grade
    return {
        "team": standing.team,
        "teams_counted": grade.teams,
        "mean": _number(grade.mean),
        "earned": grade.earned,
        "letter": grade.letter,
        "percent": _number(grade.percent),
        "points": _number(grade.points),
    }


def _course_grade(grade: CourseGrade) -> dict[str, Any]:
    parts = {}
    for part in grade.parts:
        parts[part.column.slug] = _score(part.score)
        if part.working:
            parts[part.column.slug]["items"] = [
                {"label": label, "earned": float(earned), "possible": float(possible), "note": note}
                for label, earned, possible, note in part.working.items
            ]
    return _score(grade.total) | {"parts": parts}


def _score(score: Score) -> dict[str, Any]:
    return {
        "out_of": float(score.weight),
        "percent": _number(score.percent),
        "points": _number(score.points),
        "excused": score.excused,
    }


def _total_change(change: GradeChange) -> dict[str, float | None]:
    if total := getattr(change, "total", None):
        return {"total_before": _number(total.before), "total_after": _number(total.after)}
    return {}


def _number(exact: SupportsFloat | None) -> float | None:
    return None if exact is None else float(exact)
