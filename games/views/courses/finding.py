"""Finding a student in a long report."""

import unicodedata
from collections.abc import Iterable

from django.http import HttpRequest

from games.courses.standings import LadderStanding
from games.engine.normalising import normalised


def named(request: HttpRequest, standings: Iterable[LadderStanding]) -> list[LadderStanding]:
    """Those whose name or ID has every word of the query `q`, whatever its case and accents."""
    words = set(_folded(request.GET.get("q", "")).replace(",", " ").split())

    def matches(standing: LadderStanding) -> bool:
        known_as = _folded(f"{standing.student.name} {standing.student.student_id}")
        return all(word in known_as for word in words)

    return list(filter(matches, standings))


def _folded(text: str) -> str:
    letters = normalised("NFKD", text.casefold().replace("’", "'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
