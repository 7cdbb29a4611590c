"""PLAIN LANGUAGE's terms of art."""

from games.engine.glossary import TABLE_TERMS, Term

TERMS = (
    *TABLE_TERMS,
    Term("norm", "The hidden rule that links the sentences with IF, THEN, AND, OR and NOT."),
    Term(
        "condition",
        "A sentence that follows IF in the norm. Ne means NOT e, and counts as a different "
        "condition from e.",
    ),
    Term("result", "A sentence that follows THEN in the norm."),
    Term(
        "question",
        "In a question such as .ab > c, a dot means “among”, and no dot means “exactly these”. "
        "Its three answers, such as Y N -, are about the conditions, the results, and whether "
        "the one leads to the other. A dash means that the third does not arise.",
    ),
    Term("goal", "A sentence that every solution must lead to. It has to be a result."),
    Term(
        "solution",
        "A set of conditions that leads to every goal. It uses each required sentence, any "
        "permitted ones, and none that is forbidden.",
    ),
    Term("within one", "Said of a solution that uses at most one unplayed sentence."),
    Term("OK move", "A play that leaves a solution possible, but not within one."),
    Term(
        "force-out",
        "A declaration, on your turn, that a solution is within one and nobody has flubbed. "
        "Everyone must then write one.",
        also=("force out",),
    ),
    Term("bonus", "One more sentence, which you may forbid as part of your play."),
    Term(
        "stall",
        "A call on a slow player, who then loses a point each time the clock runs out.",
        also=("stalling",),
    ),
)
