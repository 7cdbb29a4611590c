"""An argument for "none": the squares left cannot spell all that a conclusion would have to hold.

Where nothing that is built can be taken apart again, a proof first takes its premisses apart and
then joins some of the pieces. Each such piece stands whole in the conclusion, and together they
must rest on every needed premiss.
"""

from validity.logic.rules import Rule
from validity.search.bases.conclusions import writings
from validity.search.bases.facts import Facts
from validity.search.bases.polish import INTRODUCED, names
from validity.search.bases.stock import LIGHT_BLANK, Stock, letter_count, take

_JOINING = frozenset({Rule.CP, Rule.AND_I})
_Piece = tuple[int, frozenset[Rule], str]
"""The needed premisses that it rests on, the owed rules that it uses, and its squares."""


def cannot_gather(facts: Facts, needed: int, stock: Stock, defined: bool) -> bool:
    """`facts` must hold all that eliminations give, and no two may fold into a double arrow."""
    terms = facts.terms
    owed = frozenset(terms.owed)
    if Rule.CP in terms.rules:
        # An elimination can be spent on a supposition.
        owed = owed.intersection(INTRODUCED)
    if {Rule.UI, Rule.UE} <= terms.rules:
        # The one takes off again what the other puts on.
        owed -= {Rule.UI, Rule.UE}
    pieces = _pieces(facts, needed, owed, stock, defined)
    seen = set()

    def gathers(lacking: int, unused: frozenset[Rule], left: Stock, count: int) -> bool:
        if (lacking, unused, left, count) in seen:
            return False
        seen.add((lacking, unused, left, count))
        terms.budget.check()
        # Only CP can make a line out of no piece at all.
        begun = count or Rule.CP in terms.rules
        if begun and not lacking and _joins(count, unused, left, terms.rules):
            return True
        return any(
            gathers(lacking & ~rests, unused - uses, after, count + 1)
            for rests, uses, written in pieces
            if (rests & lacking or uses & unused or not begun)
            and (after := take(left, written)) is not None
        )

    return not gathers(needed, owed, stock, 0)


def _pieces(
    facts: Facts, needed: int, owed: frozenset[Rule], stock: Stock, defined: bool
) -> set[_Piece]:
    pieces = set()
    for proof in facts:
        wff = proof.wff
        if facts.terms.rules & {Rule.UI, Rule.EI}:
            # Any letter may come to stand where a name does.
            wff = wff.translate(dict.fromkeys(map(ord, names(wff))))
        uses = frozenset(filter(proof.count, owed))
        pieces |= {(proof.rests & needed, uses, each) for each in writings(wff, stock, defined)}
    return pieces


def _joins(count: int, unused: frozenset[Rule], stock: Stock, rules: frozenset[Rule]) -> bool:
    """Whether there are squares to join so many pieces, and for each rule that is still owed."""
    if not unused <= INTRODUCED.keys():
        return False
    left = take(stock, "".join(INTRODUCED[rule] for rule in unused))
    if left is None or (Rule.OR_I in unused and not letter_count(left)):
        return False
    joining = rules & _JOINING
    spare = sum(left.count(INTRODUCED[rule]) for rule in joining)
    blanks = left.count(LIGHT_BLANK) if joining else 0
    return len(unused & _JOINING) + spare + blanks >= count - 1
