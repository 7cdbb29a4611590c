"""Levels of the path, set as a problem of an assignment."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any
from urllib.parse import urlencode

from django.template.loader import render_to_string

from games import registry
from games.engine.wording import counted, in_series
from games.models import Student
from games.path.journeys import journeys_of
from games.path.models import Climb
from games.path.trails import Trail, trail_of
from games.play.problem_kinds import Checked, Flaw, Option, Setting, Written
from games.play.problem_text import bare, chosen
from games.play.textbooks import or_default
from games.play.tracked_kinds import Finished, TrackedKind


def _named(trail: Trail, typed: str, option: str, index: int = 0) -> list[str]:
    """A level, by its slug or its title in any book, or else the levels of a stage."""
    books = [trail, *(trail_of(trail.track, book) for book in registry.textbooks)]
    names = [(slug, [level]) for slug, level in trail.levels.items()]
    names[:0] = [(level.title, [level]) for level in trail.levels.values()]
    names += [(level.title, [level]) for book in books for level in book.levels.values()]
    names += [(stage.title, list(stage.levels)) for book in books for stage in book.stages]
    # Two titles may differ only in their signs.
    for key in (str.casefold, bare):
        found = [(name, levels) for name, levels in names if key(name) == key(typed) != ""]
        alike = {levels[0].slug: f"“{name}”" for name, levels in found if len(levels) == 1}
        if key is bare and len(alike) > 1:
            raise Flaw(f"“{typed}” fits {in_series(alike.values())}. Name one.", option, index)
        if found:
            return [level.slug for level in found[0][1] if level.slug in trail.levels]
    titles = in_series(f"“{level.title}”" for level in trail.levels.values())
    raise Flaw(f"{trail.track.title} has no level “{typed}”. It has {titles}.", option, index)


def _asked(trail: Trail, written: Written) -> list[str]:
    slugs, listed = list(trail.levels), written.options.get("Levels", ())
    if bool(listed) == ("Reach" in written.options) or (listed and "From" in written.options):
        raise Flaw("Name one level under “Reach”, or else list some under “Levels”.", "Reach")
    if listed:
        named = {s for i, typed in enumerate(listed) for s in _named(trail, typed, "Levels", i)}
        return [slug for slug in slugs if slug in named]
    first = slugs.index(_named(trail, written.option("From", slugs[0]), "From")[0])
    last = slugs.index(_named(trail, written.option("Reach"), "Reach")[-1])
    if first > last:
        raise Flaw("This level comes after the one under “Reach”.", "From")
    return slugs[first : last + 1]


def _titles(trail: Trail, slugs: Sequence[str]) -> list[str]:
    return [trail.levels[slug].title if slug in trail.levels else slug for slug in slugs]


class PathProblem(TrackedKind):
    """Its content lists its levels, so one that is added to the track later changes no mark."""

    slug = "path"
    heading = "Path"
    summary = "Finishes some short levels of the path, with free hints."

    @property
    def text(self) -> Option:  # type: ignore[override]
        titles = [track.title for track in registry.tracks.values()]
        return Option("Track", f"{' or '.join(titles)}. Try its levels on the path.", titles)

    @property
    def options(self) -> Sequence[Option]:  # type: ignore[override]
        trails = (trail_of(t, b) for t in registry.tracks.values() for b in registry.textbooks)
        titles = list({e.title: 0 for trail in trails for e in trail.levels.values() if e.tasks})
        return (
            Option("Reach", "The last level or stage to finish.", titles),
            Option("From", "Where to begin. Left empty, it is the first level.", titles),
            Option("Levels", "Or else some levels or stages, one a line.", repeats=True),
        )

    def check(self, written: Written, setting: Setting) -> Checked:
        tracks = registry.tracks.values()
        track = chosen(written.text, {name: t for t in tracks for name in (t.title, t.slug)})
        # A student reads the path in their course's book, whatever the assignment's is.
        book = setting.course.textbook if setting.course else setting.textbook
        trail = trail_of(track, or_default(book))
        content: dict[str, Any] = {
            "track": track.slug,
            "asked": {name: list(lines) for name, lines in written.options.items()},
        }
        asked = [trail.levels[slug] for slug in _asked(trail, written)]
        slugs = [level.slug for level in asked if level.tasks]
        if not slugs:
            raise Flaw("A coached game is never graded. Set a game with “Play”.")
        if setting.kept and all(setting.kept[key] == content[key] for key in content):
            slugs = setting.kept["levels"]
        titles = [f"“{title}”" for title in _titles(trail, slugs)]
        which = in_series(titles)
        if len(titles) > 1 and "Levels" not in written.options:
            which = f"from {titles[0]} to {titles[-1]}"
        games = " A coached game is never graded, so it is left out." * any(e.game for e in asked)
        return Checked(
            content=content | {"levels": slugs},
            statement=f"Finish {counted(len(slugs), 'level')} of the {track.title} path: {which}",
            parts=len(slugs),
            note=f"Each level earns an equal share: {in_series(titles)}.{games}",
        )

    def parts(self, content: Any, textbook: str = "") -> Mapping[str, str]:
        trail = trail_of(registry.tracks[content["track"]], or_default(textbook))
        return {
            f"{trail.track.slug}/{slug}": f"Finished “{title}” on the path."
            for slug, title in zip(
                content["levels"], _titles(trail, content["levels"]), strict=True
            )
        }

    def terms(self, content: Any) -> str:
        return (
            "A level counts once you finish it without asking to see an answer, even if you did so "
            "before this was set. Here hints are free, and you can try as often as you like."
        )

    def finished(self, contents: Mapping[int, Any], people: Collection[int]) -> Iterator[Finished]:
        parts = defaultdict(list)
        for problem_id, content in contents.items():
            for part, slug in enumerate(content["levels"], 1):
                parts[content["track"], slug].append((problem_id, part))
        earned = Climb.objects.filter(person__in=people, level__in={slug for _, slug in parts})
        columns = ("person", "track", "level", "earned_at", "earned_hints")
        for person, track, slug, moment, hints in earned.values_list(*columns):
            for problem_id, part in parts.get((track, slug), ()) if moment else ():
                yield Finished(person, problem_id, part, moment, hints)

    def panel(self, content: Any, student: Student, back: str = "") -> str:
        book = or_default(student.course.textbook)
        journey = journeys_of(student.person_id, book)[content["track"]]
        trail, query = journey.trail, "?" + urlencode({"back": back})
        rows: list[dict[str, Any]] = [
            {
                "level": level,
                "climb": journey.climbs.get(slug),
                "url": trail.url(level) + query,
            }
            for slug in content["levels"]
            if (level := trail.levels.get(slug))
        ]
        earned = {slug for slug, climb in journey.climbs.items() if climb.earned_at}
        to_do = [row for row in rows if row["level"].slug not in earned]
        context = {"rows": rows, "back": back, "terms": self.terms(content), "next": to_do[:1]}
        return render_to_string("path/problem.html", context)
