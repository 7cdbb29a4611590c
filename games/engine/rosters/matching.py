"""Which entries of a new list are students already known."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace

from games.engine.rosters.entries import KEY_FIELDS, Entry
from games.engine.rosters.names import name_words


@dataclass(frozen=True)
class Match:
    known: int
    """A place among the known students."""
    by_order: bool = False
    """Only the order of the list told them from another student of the same name."""


def _number(entry: Entry) -> str:
    """An ID as it is after Excel has dropped its zeros."""
    return entry.student_id.casefold().lstrip("0") or entry.student_id


def _canvas_id(entry: Entry) -> str:
    return entry.canvas.get("ID", "")


def _username(entry: Entry) -> str:
    """Version 0.1.0 stored the # that Brightspace puts first."""
    return entry.username.casefold().removeprefix("#")


def _address(entry: Entry) -> str:
    return entry.email.casefold()


def _login(entry: Entry) -> str:
    """One system's username is often another's address, or the start of it."""
    return (_username(entry) or _address(entry)).partition("@")[0]


def whole_name(entry: Entry) -> tuple[str, ...]:
    """A name, whatever its case, accents or word order."""
    return tuple(sorted(name_words(entry.name)))


KEYS = dict(zip(KEY_FIELDS, (_number, _username, _address), strict=True))
"""By field, strongest first, each key in the form in which it is compared."""

_IDS: tuple[Callable[[Entry], str], ...] = (lambda entry: entry.student_id, _number, _canvas_id)
_NAMES: tuple[Callable[[Entry], Hashable], ...] = (
    lambda entry: (entry.name, entry.keys),
    lambda entry: entry.name,
    whole_name,
)


def match(entries: Sequence[Entry], known: Sequence[Entry]) -> dict[int, Match]:
    """By place in `entries`. No known student is matched twice."""
    matches: dict[int, Match] = {}

    def groups(key: Callable[[Entry], Hashable]) -> Iterator[tuple[list[int], list[int]]]:
        taken = {found.known for found in matches.values()}
        grouped: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for place, entry in enumerate(entries):
            if place not in matches:
                grouped[key(entry)][0].append(place)
        for place, entry in enumerate(known):
            if place not in taken:
                grouped[key(entry)][1].append(place)
        return (group for value, group in grouped.items() if value and all(group))

    def by_key(key: Callable[[Entry], str], agree: Callable[[Entry, Entry], bool]) -> None:
        for new, old in groups(key):
            if len(new) == len(old) == 1 and agree(entries[new[0]], known[old[0]]):
                matches[new[0]] = Match(old[0])

    # Whole names come first, or two siblings whose IDs were mixed up would change places.
    for agree in (lambda new, old: whole_name(new) == whole_name(old), _share_a_name):
        for key in (*_IDS, _username, _address):
            by_key(key, agree)
    by_key(_login, lambda new, old: _share_a_name(new, old) and not _differ(new, old))
    for name in _NAMES:
        for new, old in groups(name):
            several = len(new) > 1 or len(old) > 1
            for place in new:
                # Few students share a name, and the bound keeps a list of one name from costing n².
                fitting = (other for other in old[:50] if not _differ(entries[place], known[other]))
                if (other := next(fitting, None)) is not None:
                    old.remove(other)
                    matches[place] = Match(other, by_order=several)
    # A wholly new name is believed last, once no namesake has a better claim.
    for key in _IDS:
        by_key(key, lambda new, old: True)
    for key in (_username, _address):
        by_key(key, lambda new, old: not _differ(new, old))
    return matches


def match_surely(
    entries: Sequence[Entry], known: Sequence[Entry]
) -> tuple[dict[int, int], dict[int, str]]:
    """For giving grades, where no guess will do. By place in `known`: each student's place in
    `entries`, and the reason for each who may have one but is not given it."""
    holders: dict[Hashable, list[Entry]] = defaultdict(list)
    keys = (*KEYS.values(), _canvas_id)
    for entry in entries:
        for key in (*keys, whole_name):
            if key(entry):
                holders[key, key(entry)].append(entry)

    def doubt(entry: Entry, student: Entry, by_order: bool) -> str:
        if by_order:
            return "They share their name, and no ID says which row is theirs."
        names = (student, student.as_listed())
        renamed = whole_name(entry) not in map(whole_name, names)
        for key in (*keys, whole_name) if renamed else keys:
            others = holders.get((key, key(student)))
            if others and key(entry) != key(student):
                return f"Their details fit both row {entry.line} and row {others[0].line}."
        agreeing = sum(key(entry) == key(student) != "" for key in keys)
        if entry.name and agreeing < 2 and not any(_share_a_name(entry, each) for each in names):
            return f"Row {entry.line} has their details, but is {entry.name}'s."
        return ""

    places = {}
    doubts = {at: student.doubt for at, student in enumerate(known) if student.doubt}
    for place, found in match(entries, known).items():
        student = known[found.known]
        if reason := student.doubt or doubt(entries[place], student, found.by_order):
            doubts[found.known] = reason
        else:
            places[found.known] = place
    return places, doubts


def has_left_canvas_row(student: Entry) -> bool:
    """Whether a student's ID, or failing that their username, is no longer the one that Canvas
    gave. Canvas's own number, which it believes before either, may then be someone else's."""
    row = student.in_canvas()
    if _number(row) and _number(student):
        return _number(row) != _number(student)
    return bool(_login(row) and student.username) and _login(row) != _login(student)


def _share_a_name(new: Entry, old: Entry) -> bool:
    """Siblings may share an address, so with different IDs the whole name must agree."""
    ours, theirs = set(name_words(new.name)), set(name_words(old.name))
    if _number(new) and _number(old) and _number(new) != _number(old):
        return ours == theirs
    return bool(ours & theirs)


def _differ(new: Entry, old: Entry) -> bool:
    """Whether the strongest key that both have shows them to be two people."""
    for key in (_number, _canvas_id, _address, _username):
        if key(new) and key(old):
            return key(new) != key(old)
    return False


def merge(old: Entry, new: Entry) -> Entry:
    """The new list wins, but erases nothing: not a key that it lacks, nor an ID's zeros."""
    named = old if new.split_is_guess and new.name == old.name else new
    lost_zeros = _number(new) == _number(old) and len(new.student_id) < len(old.student_id)
    student_id = old.student_id if lost_zeros else new.student_id or old.student_id
    canvas = {**old.canvas, **new.canvas}
    if lost_zeros and new.canvas.get("SIS User ID"):
        canvas["SIS User ID"] = student_id
    merged = replace(
        new,
        first_name=named.first_name,
        last_name=named.last_name,
        student_id=student_id,
        username=new.username or old.username,
        email=new.email or old.email,
        canvas=canvas,
    )
    # A list of bare names does not say whose keys these are.
    given = [key for key in KEY_FIELDS if getattr(new, key)]
    vouched = {key: getattr(merged, key) for key in (["name", *given] if given else [])}
    return replace(merged, listed={**old.listed, **vouched})
