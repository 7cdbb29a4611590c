"""A draft: letters and drafters' words in a provision's own order, with brackets missing."""

from collections.abc import Iterator
from dataclasses import dataclass

from lark import Token

from plainlang.logic.tokens import ENDS, Unreadable, draft_tokens, fault

_MAX_WORDS = 200
"""Letters, connectives and brackets together."""

CONNECTIVES = {
    "IF": "starts a condition",
    "THEN": "starts a result",
    "AND": "both hold",
    "OR": "at least one holds",
    "NOT": "denies what comes next",
    "UNLESS": "the result follows if this is not so",
    "BUT OTHERWISE": "starts what follows when the condition fails",
    "IF AND ONLY IF": "the result follows if this is so, and fails if it is not",
    "THEN AND ONLY THEN": "starts a result that fails when the condition does",
    "ONLY IF": "this is needed, and may or may not be enough",
    "PROVIDED THAT": "this is enough, and may or may not be needed",
    "EXCEPT WHERE": "an exception, which may lift the rule or reverse it",
    "SUBJECT TO": "a condition to be met, or an exception that overrides",
    "AND/OR": "at least one holds",
    "EITHER": "marks where an OR begins",
    "BOTH": "marks where an AND begins",
    "NEITHER": "with NOR, denies each part",
    "NOR": "denies the next part too",
}
"""The words that a draft may hold, with a gloss for each."""

_EXCEPTION = ("only lifts the rule", "reverses the result")
MEANINGS = {
    "ONLY_IF": ("makes its condition needed, but not enough", "means IF AND ONLY IF"),
    "PROVIDED": ("means IF", "means IF AND ONLY IF"),
    "EXCEPT": _EXCEPTION,
    "UNLESS": _EXCEPTION,
    "SUBJECT": ("sets a condition, like IF", "makes an exception, like UNLESS"),
}
"""For each kind of token that can have two meanings, what may be said of it."""

QUALIFIERS = ("IF", "IFF", *MEANINGS)
"""Each starts a condition, before its result or after it."""

Span = tuple[int, int]


@dataclass(frozen=True)
class Draft:
    text: str
    tokens: tuple[Token, ...]
    """Without punctuation."""
    pauses: frozenset[int]
    """The tokens that come after a comma, semicolon or colon."""
    provisions: tuple[Span, ...]
    """The runs of tokens between full stops."""

    def span(self, index: int) -> Span:
        start = self.tokens[index].start_pos or 0
        return start, start + len(self.tokens[index])

    def word(self, index: int) -> str:
        start, end = self.span(index)
        return " ".join(self.text[start:end].upper().split())


def read_draft(text: str) -> Draft:
    tokens: list[Token] = []
    pauses: set[int] = set()
    stops: set[int] = set()
    for token in _with_bare_nor_spelt_out(draft_tokens(text)):
        if token.type in ("COMMA", "STOP"):
            (pauses if token.type == "COMMA" else stops).add(len(tokens))
        else:
            tokens.append(token)
    if not tokens:
        raise Unreadable(text, 0, "Type a draft, such as “IF a AND b OR c, THEN r”.")
    if len(tokens) > _MAX_WORDS:
        reason = (
            f"A draft can have at most {_MAX_WORDS} letters, connectives and brackets. "
            "Take one part of the provision at a time."
        )
        raise fault(text, tokens[_MAX_WORDS], reason)
    starts, depth = [0], 0
    for index, token in enumerate(tokens):
        if index in stops and index and not depth and _starts_afresh(tokens, index, stops):
            starts.append(index)
        depth += (token.type == "OPEN") - (token.type == "CLOSE")
    provisions = tuple(zip(starts, [*starts[1:], len(tokens)], strict=True))
    return Draft(text, tuple(tokens), frozenset(pauses | stops), provisions)


def _starts_afresh(tokens: list[Token], index: int, stops: set[int]) -> bool:
    """A proviso or an OTHERWISE may be written as a sentence, and still belong to the last."""
    kind = tokens[index].type
    if kind in ("OTHERWISE", "THEN", "ONLY_THEN", "AND", "OR", "NOR"):
        return False
    if kind not in QUALIFIERS:
        return True
    end = min((stop for stop in stops if stop > index), default=len(tokens))
    joiners = ("AND", "OR", "NOR", "CLOSE")
    return any(
        tokens[at - 1].type in ENDS and tokens[at].type not in joiners
        for at in range(index + 1, end)
    )


def _with_bare_nor_spelt_out(tokens: list[Token]) -> Iterator[Token]:
    """In “NOT a, NOR b”, with no NEITHER, NOR is AND NOT."""
    paired = False
    for token in tokens:
        if token.type in ("NEITHER", "STOP"):
            paired = token.type == "NEITHER"
        if token.type == "NOR" and not paired:
            yield from (token.update("AND"), token.update("NOT"))
        else:
            yield token
