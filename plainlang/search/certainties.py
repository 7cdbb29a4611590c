"""What the public answers show about a mat outright, so that no player can overlook it."""

from plainlang.engine.mat import Mat
from plainlang.engine.solutions import possible
from plainlang.logic.statements import Signed
from plainlang.search.evidence import SHIFT, Evidence
from plainlang.search.terms import bits_of, closure, either_sign, members, signed_in


def plainly_impossible(evidence: Evidence, mat: Mat) -> bool:
    """Whether a goal is known to be no result, or a letter that a solution would need is known to
    be no condition. Once the norm has been found, any impossible mat is plainly so."""
    if not mat.goals:
        return False
    if evidence.norm:
        return possible(evidence.norm, mat) is None
    goals = bits_of(mat.goals) << SHIFT

    def may_serve(letter: str) -> bool:
        signs = members(either_sign(bits_of([Signed(letter)])))
        return any(not _ruled_out(evidence, goals | sign) for sign in signs)

    if mat.required:
        return not all(map(may_serve, mat.required))
    return not any(map(may_serve, (*mat.permitted, *mat.unmoved)))


def _ruled_out(evidence: Evidence, roles: int) -> bool:
    unheard = roles & ~evidence.roles
    return bool(unheard & evidence.complete) or any(
        not each & ~(roles | evidence.roles) for each in evidence.not_all
    )


def heard_solution(evidence: Evidence, mat: Mat, *, within_one: bool) -> frozenset[Signed] | None:
    """Conditions that some question listed, which keep to the mat and are known to reach it."""
    goals, rules = bits_of(mat.goals), evidence.rules
    if goals << SHIFT & ~evidence.roles:
        return None
    for listed in evidence.consistent:
        conditions = frozenset(signed_in(listed))
        letters = {letter for letter, _ in conditions}
        others = letters.difference(mat.required, mat.permitted)
        if (
            letters.issuperset(mat.required)
            and others.issubset(mat.unmoved)
            and not (within_one and len(others) > 1)
            and not goals & ~closure(rules, listed)
        ):
            return conditions
    return None
