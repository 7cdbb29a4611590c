"""Whether a proof shows a basis on a mat."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice

from games.engine.refusals import OverBudget
from games.engine.wording import in_series
from validity.engine.actions import Added, Fault, Payment, Purpose, Verdict
from validity.engine.faults import NO_PAIRING, find_fault
from validity.engine.mat import Mat, Placement, Section
from validity.engine.pairing import Debt, Pairing, Search
from validity.engine.spelling import spell
from validity.engine.squares import write_squares
from validity.logic.books import LEMMON
from validity.logic.checker import Report
from validity.logic.formulas import Formula, Sequent
from validity.logic.padding import bare
from validity.logic.proofs import Line
from validity.logic.rules import Rule, System
from validity.logic.textbook import Textbook

_SUSTAINED = {
    Added.NONE: "The proof is correct, and its basis is complete on the mat.",
    Added.ONE: "The proof is correct, and its basis lacks exactly one square.",
    Added.ANY: "The proof is correct, and the squares left can finish its basis and every row.",
}


def judge(
    text: str,
    mat: Mat,
    added: Added,
    system: System,
    for_draw: bool = False,
    book: Textbook = LEMMON,
) -> Verdict:
    """The verdict on a typed proof. One for a draw also says whether the draw is hollow.

    Raises `Malformed` for a proof past the limits, and `OverBudget` if it cannot be judged.
    """
    if not text.strip():
        return Verdict(False, "No proof was handed in.", error=Fault.NO_PROOF.value)
    report = book.check(text, system)
    if error := report.error:
        rule = book.rule_at(text).get(error.line, str(error.rule)) if error.rule else ""
        return Verdict(False, error.message, error=error.kind.value, bad_line=error.line, rule=rule)
    verdict = _judge(report, mat, added, system, book, _as_written(text, report, book))
    if for_draw and verdict.sustained:
        for spare in dict.fromkeys(mat.available):
            smaller = mat.place(Placement(spare, Section.REJECTED))
            if _find(_search(report.lines, smaller, system), added) is not None:
                return replace(
                    verdict,
                    hollow=True,
                    reason=f"{verdict.reason} It would still do so if a "
                    f'"{spare.spoken}" square were rejected, so the draw is hollow.',
                )
    return verdict


def shows_basis(lines: Sequence[Line], mat: Mat, added: Added, system: System) -> bool:
    """`judge_lines` without the reasons."""
    idle = _idle_fault(Report(tuple(lines), None, {}, None), system, LEMMON)
    return not idle and _find(_search(lines, mat, system), added) is not None


def judge_lines(
    lines: Sequence[Line], mat: Mat, added: Added, system: System, book: Textbook = LEMMON
) -> Verdict:
    """The verdict on a proof that the checker has accepted."""
    return _judge(Report(tuple(lines), None, {}, None), mat, added, system, book, {})


def _as_written(text: str, report: Report, book: Textbook) -> dict[Rule, str]:
    """The writer's names for the steps that each row pays for, where the book has several."""
    if report.origins is None:
        return {}
    written, names = book.rule_at(text), defaultdict[Rule, list[str]](list)
    for line in needed_lines(report.lines):
        names[line.rule].append(written[report.origins[line.number]])
    return {rule: in_series(dict.fromkeys(each)) for rule, each in names.items()}


def _judge(
    report: Report,
    mat: Mat,
    added: Added,
    system: System,
    book: Textbook,
    written: Mapping[Rule, str],
) -> Verdict:
    lines = report.lines
    sequent = book.show_sequent(Sequent(tuple(_premisses(lines)), lines[-1].formula))
    fault = _idle_fault(report, system, book)
    if fault is None:
        search = _search(lines, mat, system, book, written)
        if pairing := _find(search, added):
            paired = pairing.names.items()
            names = " ".join(f"{book.show_term(name)}={letter}" for name, letter in paired)
            payments = _payments(pairing, search)
            return Verdict(True, _SUSTAINED[added], sequent=sequent, pairing=payments, names=names)
        try:
            fault = find_fault(search, added, book)
        except OverBudget:
            # The verdict is settled; only the search for a better reason ran out.
            fault = NO_PAIRING
    return Verdict(False, fault[1], error=fault[0].value, sequent=sequent)


def _premisses(lines: Sequence[Line]) -> list[Formula]:
    return [line.formula for line in lines if line.number in lines[-1].assumptions]


def _rules_used(lines: Sequence[Line]) -> Counter[Rule]:
    return Counter(line.rule for line in needed_lines(lines))


def needed_lines(lines: Sequence[Line]) -> list[Line]:
    """The last line, and the lines that it depends on."""
    needed = {lines[-1].number}
    for line in reversed(lines):
        if line.number in needed:
            needed.update(line.cited)
    return [line for line in lines if line.number in needed]


def _idle_fault(report: Report, system: System, book: Textbook) -> tuple[Fault, str] | None:
    """What keeps a proof from being a basis on any mat at all."""
    lines = report.lines
    needed = needed_lines(lines)
    if not any(line.rule.squares for line in needed):
        return Fault.NO_PAID_RULE, (
            "The last line depends only on free rules. A basis needs a rule that squares name."
        )
    if bare(lines[-1].formula) in map(bare, _premisses(lines)):
        return Fault.PREMISS_RESTATED, (
            "The conclusion only restates a premiss, give or take double negations."
        )
    borrowed = [line.formula for line in needed if line.rule in (Rule.TI, Rule.SI)]
    # Ruling: a line in a subproof that has ended must be written again, and then counts once.
    if (count := len(borrowed if report.origins is None else set(borrowed))) > 1:
        *others, last = (*book.paid_for(Rule.TI, system), *book.paid_for(Rule.SI, system))
        return Fault.BORROWED_TWICE, (
            f"The last line depends on {count} lines by {', '.join(others)} or {last}, "
            "and a basis may have only one."
        )
    if system.no_padding and (padding := report.padding):
        return Fault.PADDED, f"Line {padding.line}: {padding.reason}"
    return None


def _search(
    lines: Sequence[Line],
    mat: Mat,
    system: System,
    book: Textbook = LEMMON,
    written: Mapping[Rule, str] = {},
) -> Search:
    show = book.show
    debts = [Debt(Purpose.PREMISS, show(premiss), spell(premiss)) for premiss in _premisses(lines)]
    for rule, uses in _rules_used(lines).items():
        if rule.squares:
            name = written.get(rule) or book.name(rule)
            debts.append(Debt(Purpose.RULE, name, rule.squares, uses))
    conclusion = Debt(Purpose.CONCLUSION, show(lines[-1].formula), spell(lines[-1].formula))
    return Search(mat, debts, conclusion, [rule.squares for rule in system.rules if rule.squares])


def _find(search: Search, added: Added) -> Pairing | None:
    if added is Added.ANY:
        return search.find(finish=True)
    return search.find(least=int(added), most=int(added))


def _payments(pairing: Pairing, search: Search) -> tuple[Payment, ...]:
    squares = iter(search.supply.take([face for pair in pairing.pairs for face in pair.added]))
    return tuple(
        Payment(
            pair.debt.purpose if pair.debt else Purpose.UNUSED,
            pair.debt.label if pair.debt else "",
            pair.place.section if pair.place else None,
            pair.place.number if pair.place else None,
            write_squares(filter(None, islice(squares, len(pair.added)))),
        )
        for pair in pairing.pairs
    )
