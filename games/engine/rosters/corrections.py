"""Who each student is to a gradebook, once their details have been corrected by hand.

A row of a class list ties a name, an ID, a username, an address and Canvas's cells together as one
person's. A correction changes some of these and leaves the rest, which may then be someone else's.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from games.engine.rosters.entries import Entry
from games.engine.rosters.matching import KEYS, whole_name

_LABELS = {"student_id": "ID", "username": "username", "email": "e-mail address"}


def identify(students: Sequence[Entry]) -> list[Entry]:
    """All of a course's students, in order. One who has been given a namesake's ID takes the rest
    of that namesake's row. One whose details belong to several rows has a `doubt`."""
    return _Corrections(students).identified()


def exchanges(students: Sequence[Entry]) -> dict[int, Entry]:
    """By place, those who have taken one another's rows. Storing these loses no row."""
    corrections = _Corrections(students)
    moves = corrections.moves
    while loose := moves.keys() - moves.values():
        moves = {at: to for at, to in moves.items() if at not in loose}
    return {at: corrections.moved(at) for at in moves}


class _Corrections:
    def __init__(self, students: Sequence[Entry]) -> None:
        self.students = students
        self.rows = [student.as_listed() for student in students]
        self.owners = {
            (field, key(row)): at
            for at, row in enumerate(self.rows)
            for field, key in KEYS.items()
            if key(row)
        }
        self.given_up_names = {
            whole_name(row): at
            for at, row in enumerate(self.rows)
            if row.name and whole_name(row) != whole_name(students[at])
        }
        wishes = {at: to for at in range(len(students)) if (to := self._wish(at)) is not None}
        wanted = Counter(wishes.values())
        self.moves = {at: to for at, to in wishes.items() if wanted[to] == 1}

    def _kept(self, at: int) -> list[str]:
        """The keys that a student still has from their own row."""
        student, row = self.students[at], self.rows[at]
        return [field for field, key in KEYS.items() if key(student) == key(row) != ""]

    def _borrowed(self, at: int) -> dict[str, int]:
        """The keys that a student has from other rows, strongest first, and those rows."""
        student, kept = self.students[at], self._kept(at)
        return {
            field: self.owners[field, key(student)]
            for field, key in KEYS.items()
            if field not in kept and (field, key(student)) in self.owners
        }

    def _wish(self, at: int) -> int | None:
        """The other row that a student's corrections say is theirs, if nothing says otherwise."""
        borrowed = self._borrowed(at)
        if len(set(borrowed.values())) != 1:
            return None
        strongest, to = next(iter(borrowed.items()))
        stronger = list(KEYS)[: list(KEYS).index(strongest)]
        if {*self._kept(at), *self._kept(to)}.intersection(stronger):
            return None
        student, row = self.students[at], self.rows[to]
        is_namesake = whole_name(row) in (whole_name(student), whole_name(self.rows[at]))
        has_every_key = all(key(row) in ("", key(student)) for key in KEYS.values())
        return to if is_namesake or has_every_key else None

    def moved(self, at: int) -> Entry:
        student, own, row = self.students[at], self.rows[at], self.rows[self.moves[at]]
        holder = self.students[self.moves[at]]
        keys = {
            field: getattr(row if key(student) == key(own) else student, field)
            for field, key in KEYS.items()
        }
        return replace(student, **keys, canvas=holder.canvas, listed=holder.listed)

    def identified(self) -> list[Entry]:
        takers = {to: at for at, to in self.moves.items()}
        return [
            self.moved(at) if at in self.moves else self._unmoved(at, takers.get(at))
            for at in range(len(self.students))
        ]

    def _unmoved(self, at: int, taker: int | None) -> Entry:
        student = self.students[at]
        others = {_LABELS[field]: self.rows[to] for field, to in self._borrowed(at).items()}
        name = whole_name(student)
        if name in self.given_up_names and name != whole_name(self.rows[at]) and self._kept(at):
            others["name"] = self.rows[self.given_up_names[name]]
        doubts = [
            f"The class list gave their {what} to {row.label}." for what, row in others.items()
        ]
        if taker is not None:
            doubts += [
                f"Their {_LABELS[field]} belongs to {self.students[taker].label}."
                for field in self._kept(at)
            ]
            student = replace(student, canvas={}, listed={})
        return replace(student, doubt=doubts[0]) if doubts else student
