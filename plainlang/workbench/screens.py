"""What each step's template needs."""

from collections.abc import Collection, Iterable
from typing import Any

from django.utils.html import format_html_join

from plainlang.engine.matchfile import MAX_OTHER_READINGS
from plainlang.logic.drafts import CONNECTIVES, Span
from plainlang.logic.marking import DENIALS, Marking
from plainlang.logic.redrafts import redraft
from plainlang.logic.statements import Signed, Statement
from plainlang.logic.writing import to_notation, to_words
from plainlang.templatetags.statements import spelled
from plainlang.workbench.enquiry import Enquiry, enquire, kept_by, redrafted
from plainlang.workbench.prose import pieces
from plainlang.workbench.work import Step, Work

Context = dict[str, Any]

_NAMES = {
    Step.PASTE: "Paste",
    Step.MARK: "Mark",
    Step.WORD: "Sentences",
    Step.READ: "Readings",
    Step.REDRAFT: "Redraft",
}
_COMMON = ("AND", "OR", "NOT", "IF", "THEN", "UNLESS")
_IMPLIED = ("THEN", "IF", "AND", "OR", ".")


def screen(work: Work) -> Context:
    marking = work.marking
    enquiry = enquire(work, work.step in (Step.READ, Step.REDRAFT))
    tree, step = redrafted(work, enquiry), work.step
    if not marking.provision:
        step = Step.PASTE
    elif (step is Step.PASTE and work.terms) or (step is not Step.PASTE and marking.open_doubts):
        step = Step.MARK
    elif step is Step.REDRAFT and tree is None:
        step = Step.READ
    settled = bool(marking.provision) and not marking.open_doubts
    ready = {Step.PASTE: True, Step.MARK: bool(marking.provision), Step.REDRAFT: settled and tree}
    context: Context = {
        "work": work,
        "step": step,
        "steps": [
            (each, name, ready.get(each, settled))
            for each, name in _NAMES.items()
            if each is not Step.PASTE or not work.terms
        ],
        "name": step.value,
        "lit": enquiry.at_fault,
        "given": marking.given,
        "sentences": marking.sentences,
        "sentence_rows": marking.sentences.items(),
        "draft": enquiry.draft,
        "problem": enquiry.problem,
        "count": len(enquiry.all),
        "has_unless": any(cut.means == "UNLESS" for cut in marking.cuts),
        "kept": _rows(work, kept_by(work)),
    }
    match step:
        case Step.PASTE:
            context["pasted"] = work.typed.get("provision", marking.provision)
        case Step.MARK:
            context |= _doubt(marking) if marking.open_doubts else _marks(work, enquiry)
        case Step.WORD:
            context["rows"] = _passages(work)
        case Step.READ:
            context |= _question(work, enquiry)
        case Step.REDRAFT if tree:
            context |= _redraft(work, tree) | {"lit": (), "place": to_notation(tree)}
    context.setdefault("pieces", pieces(marking, context["lit"]))
    return context | {"template": f"plainlang/workbench/{context['name']}.html"}


def _doubt(marking: Marking) -> Context:
    doubt, *others = marking.open_doubts
    around = marking.around(doubt)
    return {
        "name": "doubt",
        "place": doubt.start,
        "lit": [doubt[:2]],
        "doubt": doubt,
        "around": around,
        "denies": doubt.means in DENIALS,
        "relative": around[1].lower() in ("which", "who", "when", "where"),
        "doubts_left": len(others),
    }


def _marks(work: Work, enquiry: Enquiry) -> Context:
    # With no IF yet, the word that the reader stumbled on is not the one to tap.
    lacks_if = all("IF" not in cut.means.split() for cut in work.marking.cuts)
    at_fault = () if lacks_if else enquiry.at_fault
    drawn = list(pieces(work.marking, [work.picked] if work.picked else at_fault))
    tiles = [piece for piece in drawn if piece.kind != "space"]
    picked = next((piece for piece in tiles if piece[:2] == work.picked), None)
    around = (p for p in work.marking.passages if picked and p.start <= picked.start < p.end)
    return {
        "tappable": True,
        "lacks_if": lacks_if,
        "pieces": drawn,
        "picked": picked,
        "passage": next(around, None),
        "first_tile": picked or next(iter(tiles), None),
        "implied": _IMPLIED,
        "common": _COMMON,
        "rarer": [(means, gloss) for means, gloss in CONNECTIVES.items() if means not in _COMMON],
    }


def _passages(work: Work) -> list[Context]:
    marking, rows = work.marking, []
    seen: dict[str, str] = {}
    for passage, letter in zip(marking.passages, marking.letters, strict=True):
        wording = marking.wording(passage)
        rows.append(
            {
                "passage": passage,
                "letter": letter,
                "first": letter and letter not in seen,
                "wording": work.typed.get(f"word-{letter}", wording),
                "choices": list((marking.given or seen).items()),
            }
        )
        seen |= {letter: wording} if letter else {}
    return rows


def _rows(work: Work, trees: Iterable[Statement], out: Collection[int] = ()) -> list[Context]:
    return [
        {
            "words": to_words(tree),
            "notation": (notation := to_notation(tree)),
            "kept": notation in work.kept,
            "ruled_out": index in out,
        }
        for index, tree in enumerate(trees)
    ]


def _question(work: Work, enquiry: Enquiry) -> Context:
    def case(facts: Iterable[Signed]) -> object:
        return spelled({each.letter: not each.negated for each in facts}, work.marking.sentences)

    out = set(range(len(enquiry.all))) - set(enquiry.remaining)
    context: Context = {
        "place": enquiry.asked,
        "asked": enquiry.asked,
        "left": len(enquiry.remaining),
        "listed": _rows(work, enquiry.all, out),
    }
    if (question := enquiry.question) and enquiry.draft:
        lit: list[Span] = enquiry.draft.in_prose(question.spans)
        return context | {
            "question": question,
            "lit": lit,
            "causes": [
                (enquiry.draft.text[slice(*span)], start)
                for span in question.spans
                for start, _ in enquiry.draft.in_prose([span])[:1]
            ],
            "facts": case(question.facts),
            "result": case([question.result]),
        }
    return context | (_redraft(work, enquiry.all[enquiry.remaining[0]]) if enquiry.all else {})


def _redraft(work: Work, tree: Statement) -> Context:
    written = redraft(tree, work.marking.sentences)
    # A word processor keeps only the styles that are written on each paragraph.
    rich = format_html_join(
        "",
        '<p style="margin:0 0 6pt {}pt;text-indent:{}pt">{}{}</p>',
        (
            (24 * (depth + 1), -24 * bool(label), label and f"{label}\u00a0\u00a0", text)
            for depth, label, text in written.lines
        ),
    )
    return {
        "tree": tree,
        "redraft": written,
        "lines": [(line, range(line.depth)) for line in written.lines],
        "rich": rich,
        "is_kept": to_notation(tree) in work.kept,
        "most_readings": MAX_OTHER_READINGS,
    }
