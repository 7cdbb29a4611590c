"""All that a person has done at the workbench. Their page holds it, and sends it with each tap."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import pairwise
from operator import index
from typing import Any

from games.engine.refusals import Malformed
from plainlang.logic.drafts import CONNECTIVES
from plainlang.logic.marking import LEFT_OUT, STOPS, Cut, Marking
from plainlang.logic.splitting import split
from plainlang.templatetags.workbench import Terms

MAX_PROVISION = 10_000
MAX_STATE = 400_000
MAX_CUTS = 2_000
MAX_KEPT = 64
CUT_MEANINGS = frozenset({LEFT_OUT, *STOPS, *CONNECTIVES})


class Step(StrEnum):
    PASTE = "paste"
    MARK = "mark"
    WORD = "word"
    READ = "read"
    REDRAFT = "redraft"


@dataclass(frozen=True)
class Work:
    marking: Marking
    step: Step = Step.PASTE
    answers: tuple[int, ...] = ()
    kept: tuple[str, ...] = ()
    """Readings, in notation."""
    shown: str = ""
    """The reading that is being redrafted."""
    picked: tuple[int, int] | None = None
    """The word that was tapped."""
    typed: Mapping[str, str] = field(default_factory=dict)
    """What is in each box and has not been acted on. The page writes this part."""
    terms: Terms | None = None
    doubts_unless: bool = True
    """Whether UNLESS may also reverse its result, as it never does in the game."""

    def written(self) -> str:
        marking = self.marking
        parts = {
            "provision": marking.provision,
            "cuts": marking.cuts,
            "doubts": marking.doubts,
            "numbering": marking.uses_numbering,
            "wordings": marking.wordings,
            "step": self.step,
            "answers": self.answers,
            "kept": self.kept,
            "shown": self.shown,
            "typed": self.typed,
            "unless": self.doubts_unless,
        }
        return json.dumps(parts, separators=(",", ":"))


def fresh(terms: Terms | None) -> Work:
    if terms is None:
        return Work(Marking(""))
    return Work(split(terms.provision, terms.sentences), Step.MARK, terms=terms)


def read_work(text: str, terms: Terms | None) -> Work:
    if not text.strip():
        return fresh(terms)
    try:
        if len(text) <= MAX_STATE:
            return _read(json.loads(text), terms)
    except (ValueError, TypeError, KeyError, RecursionError):
        pass
    raise Malformed("The work that this page holds cannot be read.")


def _text(value: Any) -> str:
    """JSON can spell half of a surrogate pair, which no page can hold."""
    return str.encode(value, errors="replace").decode()


def _texts(value: Any) -> dict[str, str]:
    return {_text(key): _text(text) for key, text in dict(value).items()}


def _cuts(value: Any, provision: str) -> tuple[Cut, ...]:
    cuts = tuple(Cut(index(start), index(end), means) for start, end, means in value)
    edges = [0, *(edge for cut in cuts for edge in cut[:2]), len(provision)]
    in_order = all(low <= high for low, high in pairwise(edges))
    if not in_order or len(cuts) > MAX_CUTS or any(cut.means not in CUT_MEANINGS for cut in cuts):
        raise ValueError
    return cuts


def _read(parts: Any, terms: Terms | None) -> Work:
    provision = _text(parts["provision"])
    kept = tuple(_text(each) for each in parts["kept"][:MAX_KEPT])
    if terms and provision != terms.provision:
        return replace(fresh(terms), kept=kept)
    if not terms and len(provision) > MAX_PROVISION:
        raise ValueError
    marking = Marking(
        provision,
        _cuts(parts["cuts"], provision),
        _cuts(parts["doubts"], provision),
        split(provision).groups,
        bool(parts["numbering"]),
        _texts(parts["wordings"]),
        (terms and terms.sentences) or None,
    )
    return Work(
        marking,
        Step(parts["step"]),
        tuple(index(each) for each in parts["answers"]),
        kept,
        _text(parts["shown"]),
        typed=_texts(parts["typed"]),
        terms=terms,
        doubts_unless=bool(parts["unless"]),
    )
