"""Where a title ends, when nothing but a space parts it from the rule's text."""

import re
from itertools import islice, takewhile

from rigornomic.ruleset import initial
from rigornomic.text.name_keys import key_of

_MOST_WORDS = 16
_DASHES = {"-", "--", "–", "—"}
# A title leaves these in lower case, and never ends with one.
_JOINERS = re.compile(r"(a|an|and|as|at|by|for|from|in|of|on|or|the|to|with|&|.*,)", re.IGNORECASE)
# With a capital, these begin a sentence far more often than they continue a title.
_OPENERS = re.compile(
    r"A|An|The|This|These|There|If|When|Whenever|While|Unless|Once|Each|Every|Any|All|No|It"
)


def title_length(passage: str) -> int | None:
    """In characters. None if it cannot be told."""
    found = list(islice(re.finditer(r"\S+", passage), _MOST_WORDS))
    words = [word[0] for word in found]
    count = _by_punctuation(words) or _by_capitals(words) or _by_known_title(words)
    return found[count - 1].end() if count else None


def _by_punctuation(words: list[str]) -> int | None:
    """As in "Hats. Everyone wears one"."""
    for count, word in enumerate(words[:-1], 1):
        if word[-1] in ".:" or word in _DASHES:
            by_capitals = _by_capitals(words)
            return count if count <= (by_capitals + 1 if by_capitals else 4) else None
    return None


def _by_capitals(words: list[str]) -> int | None:
    """The text begins at the capital that opens its first sentence."""
    if not any(word.islower() for word in words):
        return None
    starts = [
        place
        for place in range(1, len(words))
        if _capital(words[place]) and not _JOINERS.fullmatch(words[place - 1])
    ]
    run = len(list(takewhile(lambda word: not word.islower() or _JOINERS.fullmatch(word), words)))
    within = [place for place in starts if place < run]
    openers = [place for place in within if _OPENERS.fullmatch(words[place])]
    nouns = [place for place in within if not _JOINERS.fullmatch(words[place]) or place == run - 1]
    return next(iter(openers or nouns[-1:] or starts), None)


def _by_known_title(words: list[str]) -> int | None:
    """For a text all in one case. The source misspells one title."""
    known = {key_of(rule.title) for rule in initial.RULES.values()} | {"defintion of entities"}
    counts = range(len(words) - 1, 0, -1)
    return next((n for n in counts if key_of(" ".join(words[:n])) in known), None)


def _capital(word: str) -> bool:
    return word.lstrip("\"'“‘(")[:1].isupper()
