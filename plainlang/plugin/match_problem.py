"""Finding a norm alone, within a par, as a problem in an assignment."""

from importlib.resources import files
from typing import Any

from games.engine.refusals import OverBudget
from games.engine.wording import in_series
from games.models import Course, Person, Room, Seat
from games.play.problem_kinds import (
    Checked,
    Flaw,
    Marking,
    Option,
    PlayedKind,
    Setting,
    Verdict,
    Written,
)
from games.play.problem_text import bare, number
from games.registry import plugin_of
from plainlang import access, shelf
from plainlang.actions import dealing
from plainlang.engine.legality import MAX_QUESTIONS
from plainlang.engine.matches import Match
from plainlang.engine.matchfile import read_match, write_match
from plainlang.engine.state import Ending, State
from plainlang.logic.writing import to_words
from plainlang.plugin.class_hours import pickable
from plainlang.search import par

PARS = range(1, MAX_QUESTIONS + 1)
DRAFTING_TERM = sorted((files("plainlang") / "term").iterdir(), key=lambda file: file.name)


def _offered(course: Course | None) -> list[shelf.Entry]:
    """Not a stranger's public match, whose title could shadow the library's."""
    if course is None:
        return shelf.whole_library()
    authors = {None, *course.instructors.values_list("pk", flat=True)}
    return [e for e in pickable(course) if e.author_id in authors or e.course_id == course.pk]


def named_match(typed: str, setting: Setting) -> tuple[str, Match]:
    """With its key. A problem that is being edited keeps a match that has since been deleted."""
    offered, name = _offered(setting.course), bare(typed)
    found = [each.key for each in offered if bare(each.key) == name]
    found = found or [each.key for each in offered if name and bare(each.title) == name]
    if len(found) == 1 and (match := shelf.find(found[0])):
        return found[0], match
    if setting.kept and "match" in setting.kept:
        key, match = setting.kept["key"], read_match(setting.kept["match"])
        if name in (bare(key), bare(match.title)):
            return key, match
    if found:
        raise Flaw(f"Several matches have that title. Write the key of one: {in_series(found)}.")
    whose = "a library match, of one on the class’s shelf, or of one that an instructor of it wrote"
    raise Flaw(f"There is no such match. Write the title of {whose}.")


def author_of(key: str) -> int | None:
    entry = shelf.entry(key)
    return entry.author_id if entry else None


def _taking(count: int, preposition: str) -> str:
    return "with one guess" if count == 1 else f"{preposition} {count} questions and guesses"


def _computers_counts(match: Match, setting: Setting) -> list[int]:
    try:
        counts: list[int] = setting.compute(par.computers_counts, match)
    except OverBudget:
        return []
    return counts


class FindTheNorm(PlayedKind):
    """Its content has a copy of the match, which outlasts any change to the original."""

    slug = "match"
    heading = "Match"
    summary = "Finds a PLAIN LANGUAGE norm alone, within a par of questions and guesses."
    options = (
        Option(
            "Par",
            "The most questions and guesses, counting the right guess. "
            "Left empty, it is a little more than the computer needs.",
        ),
    )
    only_once = True

    @property
    def text(self) -> Option:  # type: ignore[override]
        titles = [entry.title for entry in shelf.whole_library()]
        return Option(
            "Match",
            "The title of a library match, of one of your own, or of one on the class’s shelf.",
            titles,
        )

    def check(self, written: Written, setting: Setting) -> Checked:
        key, match = named_match(written.text, setting)
        entry, notes = shelf.entry(key), []
        if "Par" in written.options:
            most = number(written, "Par", PARS, default=0)
        elif counts := _computers_counts(match, setting):
            most = par.par_for(counts[-1])
            needs = " to ".join(map(str, dict.fromkeys(counts)))
            notes.append(f"The computer needs {needs} questions and guesses.")
        else:
            raise Flaw("The computer could not work out a par for this match. Give one.", "Par")
        if entry and entry.daily:
            notes.append(
                "The daily puzzle may already have shown this norm to your students. "
                "For marks that matter, set a private match of your own."
            )
        elif entry and entry.public:
            notes.append(
                "Anyone can play this match as a guest. "
                "For marks that matter, set a private match of your own."
            )
        elif entry and entry.course_id:
            notes.append("A course can play this match whenever the problem is not open.")
        if entry and entry.accepted:
            notes.append("Its author is excused from this problem.")
        return Checked(
            content={"key": key, "match": write_match(match), "par": most},
            statement=f"Find the norm of “{match.title}” {_taking(most, 'within')}",
            model=to_words(match.norm),
            note=" ".join(notes),
            subject=access.subject_of(key),
            author_id=author_of(key),
        )

    def terms(self, content: Any) -> str:
        return (
            "You have one game, since the norm is shown when it ends. You can leave it and come "
            "back. Every question and guess counts towards the par, and so does the right guess."
        )

    def begin(self, content: Any, player: Person) -> Room:
        return dealing.start_set_match(player, content["key"], content["match"])

    def judge(self, content: Any, room: Room, seat: Seat) -> Marking:
        state: State = plugin_of(room).fold(room)
        used, most = len(state.exchanges), content["par"]
        if state.ending is Ending.FOUND:
            reason = f"You found the norm {_taking(used, 'in')}. The par is {most}."
            mistakes = ["Went over the par"] if used > most else []
        else:
            reason, mistakes = "You ended the game before you found the norm.", ["Gave up"]
        if room.plainlang_setup.allow_seen:
            reason += " You had played or watched this match before."
        verdict = Verdict.WRONG if mistakes else Verdict.RIGHT
        return Marking(verdict, reason, mistakes=mistakes, detail=access.subject_of(content["key"]))
