"""Writing a match, as a problem in an assignment."""

from collections.abc import Collection, Mapping
from typing import Any

from django.http import QueryDict

from games.engine.refusals import Illegal, Malformed
from games.engine.wording import counted, in_series
from games.models import Course, Person
from games.play.marked_kinds import AuthoredKind
from games.play.problem_kinds import Checked, Desk, Marking, Option, Setting, Verdict, Written
from games.play.problem_text import chosen, number
from plainlang import shelf
from plainlang.actions import matches
from plainlang.display.provisions import marked_provision
from plainlang.engine.checks import check
from plainlang.engine.matches import Match
from plainlang.engine.matchfile import MAX_OTHER_READINGS, MIN_SENTENCES, read_match, write_match
from plainlang.logic.fingerprints import fingerprint
from plainlang.logic.redrafts import redraft
from plainlang.logic.statements import LETTERS
from plainlang.models import AuthoredMatch, Setup

_PROVISION = {"required": True, "optional": False, "yes": True, "no": False}


def _needs(content: Any, match: Match | None = None) -> list[str]:
    """What the problem asks of a match, or what this one lacks."""
    sentences, others = content["sentences"], content["other_readings"]
    if match:
        meanings = len({fingerprint(each) for each in (match.norm, *match.other_readings)})
        unmet = len(match.sentences) < sentences, not match.provision, meanings <= others
    else:
        unmet = True, True, True
    needs = (
        f"at least {sentences} sentences" * (sentences > MIN_SENTENCES),
        "the words of its provision" * content["provision"],
        f"{counted(others, 'other reading')} that the words could bear" * bool(others),
    )
    return [need for need, lacking in zip(needs, unmet, strict=True) if need and lacking]


class WriteAMatch(AuthoredKind):
    slug = "write-match"
    heading = "Write a match"
    summary = "Hands in a match of their own. You mark it, and can put it on the class’s shelf."
    text = Option("Task", "What the match should be about, such as “A rule from your own lease”.")
    options = (
        Option("Sentences", f"The fewest that it may have. Left empty, it is {MIN_SENTENCES}."),
        Option(
            "Provision",
            "Whether it must have the prose that it comes from. Left empty, that is required.",
            ("required", "optional"),
        ),
        Option("Other readings", "The fewest, besides the norm. Left empty, none is needed."),
    )
    draft_fields = ("match",)

    def check(self, written: Written, setting: Setting) -> Checked:
        sizes = range(MIN_SENTENCES, len(LETTERS) + 1)
        content = {
            "task": written.text,
            "sentences": number(written, "Sentences", sizes, MIN_SENTENCES),
            "provision": chosen(written.option("Provision", "required"), _PROVISION, "Provision"),
            "other_readings": number(written, "Other readings", range(MAX_OTHER_READINGS + 1), 0),
        }
        return Checked(content, written.text, note="Every match will wait for your mark.")

    def folder(self, content: Any) -> str:
        return "plainlang/problems/write_match"

    def task(self, content: Any, desk: Desk) -> object:
        own = AuthoredMatch.objects.filter(author=desk.person_id or 0, accepted=False)
        return {
            "words": content["task"],
            "needs": in_series(_needs(content)),
            "matches": own.only("key", "title", "size", "updated_at").order_by("-updated_at"),
            "picked": desk.draft.get("match", ""),
        }

    def enclosures(self, answer: QueryDict, person_id: int) -> Mapping[str, str]:
        if not (key := answer.get("match", "")):
            raise Malformed("Choose one of your matches first.")
        entry, match = shelf.entry(key), shelf.find(key)
        if not (entry and match) or entry.author_id != person_id or entry.accepted:
            raise Illegal("You have no such match now. Reload the page, and choose another.")
        played = Setup.objects.filter(dealt=key, room__seats__person__isnull=False)
        others = set(played.values_list("room__seats__person", flat=True)) - {person_id}
        known = entry.public or entry.course_id or others
        return {"copy": write_match(match), "known": "yes" if known else ""}

    def judge(self, content: Any, answer: QueryDict) -> Marking:
        match = read_match(copy := answer.get("copy", ""))
        if lacks := _needs(content, match):
            raise Malformed(f"“{match.title}” needs {in_series(lacks)}. Edit it, and come back.")
        for shipped in shelf.library().values():
            if shipped.sentences == match.sentences:
                raise Illegal(f"These are the sentences of “{shipped.title}”. Write your own.")
        reason = "This is a copy. Changing or deleting the match does not change it."
        return Marking(Verdict.UNDECIDED, reason, copy)

    def show(self, content: Any, answer: QueryDict, detail: Any) -> object:
        match = read_match(answer.get("copy", ""))
        return {
            "match": match,
            "provision": marked_provision(match.provision, match.ambiguous),
            "lines": redraft(match.norm, match.sentences).lines,
            "findings": check(match.norm, match.sentences),
            "known": bool(answer.get("known")),
        }

    def accept(self, course: Course, attempt_id: int, author: Person, answer: QueryDict) -> None:
        matches.shelve(_key(attempt_id), author, read_match(answer.get("copy", "")), course)

    def retract(self, attempt_id: int) -> None:
        matches.delete(_key(attempt_id))

    def accepted(self, attempt_ids: Collection[int]) -> Mapping[int, str]:
        ids = {_key(pk): pk for pk in attempt_ids}
        rows = AuthoredMatch.objects.filter(key__in=ids).only("key")
        return {ids[row.key]: row.get_absolute_url() for row in rows}


def _key(attempt_id: int) -> str:
    """A match that is accepted again has its old key, so those who played it have still seen it.
    It is stored, and no key that is drawn at random has an h."""
    return f"m_h{attempt_id}"
