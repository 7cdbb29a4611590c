"""Symbolise: the student turns an English sentence into a formula, with a key."""

from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any

from django.http import QueryDict

from games.engine.refusals import Malformed
from games.play.problem_kinds import (
    AnsweredKind,
    Checked,
    Compute,
    Desk,
    Flaw,
    Marking,
    Option,
    Setting,
    Verdict,
    Written,
)
from validity.display.editor import Key, keys_in
from validity.logic import keys
from validity.logic.formulas import Formula
from validity.logic.keys import Meaning
from validity.logic.rules import Rule
from validity.logic.symbolisations import Comparison, Difference, compare
from validity.logic.textbook import Textbook
from validity.logic.worlds import vocabulary
from validity.plugin.problems.textbooks import book_for, book_of
from validity.search import set_work

MAX_SENTENCE = 1000
MAX_ANSWERS = 10

KEY = Option(
    "Key",
    "Such as P = the lamp is lit; Q = the door is shut. Or Fx = x is a fox; m = Mary.",
    repeats=True,
)
ANSWER = Option(
    "Answer",
    "Any equivalent formula is right too. Give one on each line if the sentence is ambiguous.",
    repeats=True,
)


@dataclass(frozen=True)
class SentenceTask:
    sentence: str
    key: list[tuple[str, str]]
    """Each symbol as its book writes it, and its meaning."""
    formula: str
    symbols: list[Key]
    letters: list[str]


class Symbolise(AnsweredKind):
    slug = "symbolise"
    heading = "Symbolise"
    summary = "Turns an English sentence into a formula, with your key."
    text = Option("Sentence", "In English, such as: The lamp is lit only if the door is shut.")
    options = (KEY, ANSWER)
    draft_fields = ("formula",)

    def check(self, written: Written, setting: Setting) -> Checked:
        book = book_for(setting)
        if not (sentence := " ".join(written.text.split())):
            raise Flaw("Write the sentence that is to be symbolised.")
        if len(sentence) > MAX_SENTENCE:
            raise Flaw(f"A sentence may have at most {MAX_SENTENCE:,} characters.")
        key = _read_key(written, book)
        answers = _read_answers(written, key, book)
        content = {
            "textbook": setting.textbook,
            "sentence": sentence,
            "key": list(map(asdict, key)),
            "answers": list(map(book.store, answers)),
        }
        note = f"Any formula equivalent to {'one of these' if answers[1:] else 'this'} is right."
        return Checked(content, sentence, model="\n".join(map(book.show, answers)), note=note)

    def folder(self, content: Any) -> str:
        return "validity/problems/symbolise"

    def task(self, content: Any, desk: Desk) -> object:
        key, book = _key(content), book_of(content)
        quantified = any(each.variables or each.is_name for each in key)
        symbols = [each for each in keys_in(book) if quantified or each.needs is Rule.A]
        letters = [book.show_term(each.symbol) for each in key if each.symbol != keys.DOMAIN]
        letters = list(dict.fromkeys([*letters, *"xyz" * quantified]))
        shown = [(each.shown(book), each.words) for each in key]
        typed = desk.draft.get("formula", "")
        return SentenceTask(content["sentence"], shown, typed, symbols, letters)

    def judge(self, content: Any, answer: QueryDict) -> Marking:
        formula = _given(content, answer)
        return _marking(content, formula, compare(formula, _answers(content)), Verdict.PENDING)

    def show(self, content: Any, answer: QueryDict, detail: Any) -> object:
        return {**(detail or {}), "book": book_of(content)}

    def search(self, content: Any, answer: QueryDict, compute: Compute) -> Marking:
        formula = _given(content, answer)
        found = compute(set_work.compare_at_length, formula, _answers(content))
        return _marking(content, formula, found, Verdict.UNDECIDED)


def _key(content: Any) -> list[Meaning]:
    return [Meaning(**each) for each in content["key"]]


def _answers(content: Any) -> list[Formula]:
    return list(map(book_of(content).read_formula, content["answers"]))


def _read_key(written: Written, book: Textbook) -> list[Meaning]:
    key: list[Meaning] = []
    for index, text in enumerate(written.options.get(KEY.name, ())):
        try:
            key = keys.read_key(text, key, book)
        except Malformed as error:
            raise Flaw(str(error), KEY.name, index) from None
    if not key:
        raise Flaw("Give a Key, such as P = the lamp is lit; Q = the door is shut.", KEY.name)
    return key


def _read_answers(written: Written, key: list[Meaning], book: Textbook) -> list[Formula]:
    answers = []
    for index, text in enumerate(written.options.get(ANSWER.name, ())):
        if index == MAX_ANSWERS:
            raise Flaw(f"A problem may have at most {MAX_ANSWERS} answers.", ANSWER.name, index)
        try:
            answers.append(book.read_formula(book.store(_read(text, key, book))))
        except Malformed as error:
            raise Flaw(str(error), ANSWER.name, index) from None
    if not answers:
        raise Flaw("Give an Answer, such as P -> Q.", ANSWER.name)
    return list(dict.fromkeys(answers))


def _given(content: Any, answer: QueryDict) -> Formula:
    if not (text := answer.get("formula", "").strip()):
        raise Malformed("Type your formula first.")
    return _read(text, _key(content), book_of(content))


def _read(text: str, key: list[Meaning], book: Textbook) -> Formula:
    def in_key(spelling: str) -> Formula:
        formula = book.read_formula(spelling)
        keys.require_in_key(formula, key, book)
        return formula

    # A phone puts a full stop for two spaces.
    text = text.strip().removesuffix(".")
    with suppress(Malformed):
        return in_key(text)
    return in_key(keys.in_case_of_key(text, key, book))


def _marking(content: Any, formula: Formula, found: Comparison, unsettled: Verdict) -> Marking:
    shown = book_of(content).show(formula)
    detail = {"formula": shown}
    if isinstance(found, Difference):
        reason = _case(content, formula, found)
        return Marking(Verdict.WRONG, reason, shown, [f"Wrote {shown}"], detail)
    if found:
        reason = "Your formula is true in just the cases in which the sentence is."
        return Marking(Verdict.RIGHT, reason, shown, (), detail)
    reason = "The computer is still comparing your formula with the sentence."
    if unsettled is Verdict.UNDECIDED:
        reason = (
            "The computer cannot tell whether this says the same. Your instructor will mark it."
        )
    return Marking(unsettled, reason, shown, (), detail)


def _case(content: Any, formula: Formula, found: Difference) -> str:
    answers = _answers(content)
    used = vocabulary([formula, *(answers if found.from_every_answer else answers[:1])])
    theirs, yours = ("false", "true") if found.formula_is_true else ("true", "false")
    case = keys.suppose(found.world, _key(content), used)
    if found.from_every_answer:
        return f"{case} Then the sentence is {theirs}, but your formula is {yours}."
    return (
        f"{case} Then on one reading the sentence is {theirs}, but your formula is {yours}. "
        "It fits no other reading either."
    )
