"""Showing, writing and comparing statements. A page includes `plainlang/statements/head.html`."""

import json
import re
from collections.abc import Collection
from hashlib import sha256
from typing import Any

from django import template
from django.utils.safestring import SafeString, mark_safe

from games.engine.refusals import OverBudget
from plainlang.logic.diagram_svg import draw
from plainlang.logic.differences import Kind, difference
from plainlang.logic.exploring import Known, markable
from plainlang.logic.form import letters_of, occurrences
from plainlang.logic.meaning import meaning_of
from plainlang.logic.outline import outline
from plainlang.logic.redrafts import redraft
from plainlang.logic.statements import LETTERS, Sentences, Statement
from plainlang.logic.writing import to_notation, to_words

register = template.Library()
register.filter("words", to_words)
register.filter("notation", to_notation)


MAX_DRAWN_TEXT = 30_000
"""Characters in all of a diagram's boxes, past which it shows only letters."""


@register.simple_tag
def diagram(
    tree: Statement, known: Known | None = None, sentences: Sentences | None = None
) -> SafeString:
    """With sentences it is drawn twice, and the style sheet shows the size that fits."""
    label, known = f"Arrow diagram of {to_words(tree)}", known or {}
    drawn = draw(tree, label, known)
    if sentences and _fits_diagram(tree, sentences):
        drawn = f'<div class="two-sizes">{draw(tree, label, known, sentences)}{drawn}</div>'
    return mark_safe(drawn)


def _fits_diagram(tree: Statement, sentences: Sentences) -> bool:
    return 0 < sum(len(sentences.get(letter, "")) for letter in occurrences(tree)) <= MAX_DRAWN_TEXT


def following(facts: Known, results: Known | None, sentences: Sentences) -> dict[str, Any]:
    """The context of `plainlang/statements/follows.html`. No `results` means a contradiction."""
    found = {letter: holds for letter, holds in (results or {}).items() if letter not in facts}
    return {
        "marked": bool(facts),
        "consistent": results is not None,
        "results": spelled(found, sentences),
        "known": {**found, **facts} if facts else {},
    }


@register.inclusion_tag("plainlang/statements/statement.html")
def statement(
    tree: Statement,
    sentences: Sentences | None = None,
    id: str = "statement",
    explore: bool = True,
    folded: bool = False,
    facts: Known | None = None,
    results: Known | None = None,
    also_marks: Collection[str] = (),
    light: bool = False,
    redrafted: bool = False,
) -> dict[str, Any]:
    """`folded` starts with the list of sentences shut, as does a statement not to be explored.

    The diagram starts with any `facts` marked, and lit with the `results` that follow from them,
    which are worked out if not given. `also_marks` are more letters that the reader may mark.
    A `light` statement leaves a wide screen to fetch the diagram that has the sentences.
    A `redrafted` one is set out as a numbered provision, in place of Allen's outline.
    """
    facts = facts or {}
    if facts and results is None:
        try:
            results = meaning_of(tree).follows(facts)
        except OverBudget:
            facts = {}
    marks = markable(tree).union(facts, also_marks) if explore else set()
    letters = sorted({*letters_of(tree), *facts, *marks})
    texts = {letter: (sentences or {}).get(letter, "") for letter in letters}
    follows = following(facts, results, texts)
    key = _key(id, tree, texts, sorted(marks), follows["known"], redrafted)
    return {
        **follows,
        "id": id,
        "key": key,
        "ways": ("diagram", "outline", "words", "notation"),
        "diagram": diagram(tree, follows["known"], None if light else texts),
        "fetches_wide": light and _fits_diagram(tree, texts),
        "outline": [(line, texts.get(line.letter)) for line in outline(tree)],
        "redraft": redraft(tree, texts).lines if redrafted else (),
        "words": to_words(tree),
        "notation": to_notation(tree),
        "legend": [
            (letter, text, letter in marks, facts.get(letter))
            for letter, text in texts.items()
            if text or letter in marks
        ],
        "explore": bool(marks),
        "folded": folded or not explore,
    }


def _key(id: str, *content: object) -> str:
    return f"{id}-{sha256(repr(content).encode()).hexdigest()[:10]}"


@register.inclusion_tag("plainlang/statements/composer.html")
def composer(
    name: str,
    sentences: Sentences | None = None,
    value: str | None = "",
    id: str = "",
    label: str = "Statement",
    draft: str = "",
    mode: str = "type",
) -> dict[str, Any]:
    return {
        "name": name,
        "sentences": json.dumps(dict(sentences or {})),
        "letters": LETTERS,
        "value": value or "",
        "id": id or name,
        "label": label,
        "draft": draft,
        "mode": mode,
    }


@register.inclusion_tag("plainlang/statements/comparison.html")
def comparison(
    first: Statement,
    second: Statement,
    sentences: Sentences | None = None,
    first_name: str = "the first statement",
    second_name: str = "the second statement",
    id: str = "comparison",
    light: bool = False,
) -> dict[str, Any]:
    """Each name is used as a heading, and in the middle of a sentence."""
    first_name, second_name = (re.sub("^The ", "the ", name) for name in (first_name, second_name))
    context: dict[str, Any] = {
        "key": _key(id, first, second, sentences, first_name, second_name),
        "sentences": sentences,
        "light": light,
        "marks": markable(first) | markable(second),
        "readings": [
            {"name": first_name, "tree": first, "id": f"{id}-first"},
            {"name": second_name, "tree": second, "id": f"{id}-second"},
        ],
    }
    try:
        found = difference(first, second)
    except OverBudget as refusal:
        return {**context, "refusal": refusal}
    if found:
        context["verdict"] = found.sentence(first_name, second_name, sentences, facts_listed=True)
        context["facts"] = spelled(found.shown_facts, sentences)
        # Only where they treat the case differently does marking it on both tell them apart.
        if found.kind in (Kind.RESULT, Kind.RULED_OUT):
            context["case"] = found.facts
    return context


def spelled(case: Known, sentences: Sentences | None) -> list[tuple[str, bool, str]]:
    """The rows of `plainlang/statements/case.html`."""
    return [(letter, case[letter], (sentences or {}).get(letter, "")) for letter in sorted(case)]
