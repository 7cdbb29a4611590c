"""Questions that look for one solution, for a player who may soon be challenged to write it."""

from collections.abc import Iterator

from plainlang.logic.questions import Question
from plainlang.search.evidence import SHIFT, Evidence
from plainlang.search.terms import PLAIN, before, either_sign, flipped, members, signed_in


def foothold(conditions: int, results: int, goals: int, evidence: Evidence) -> Question | None:
    """The likeliest way to reach a goal, or with none a result, that no answer has ruled out.
    `conditions` and `results` are the roles that are believed."""
    for result in members(goals or results):
        for tried in _ways(conditions & ~either_sign(results | result), results, result):
            roles = tried | result << SHIFT
            if tried and tried not in evidence.unreached[result] and roles not in evidence.not_all:
                return Question(signed_in(tried), signed_in(result), True, True)
    return None


def _ways(conditions: int, results: int, result: int) -> Iterator[int]:
    """A result mostly needs the conditions before it, and otherwise those up to the next result.
    A needless one does no harm. A letter that has both signs is tried plain first."""
    later = results & ~before(result) & ~either_sign(result)
    for reach in (before(result), before(later & -later) if later else -1):
        among = conditions & reach
        both = among & flipped(among)
        yield among & ~(both & ~PLAIN)
        yield among & ~(both & PLAIN)
