"""Prove: the student proves a sequent with the rules allowed."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from django.http import QueryDict

from games.engine.refusals import Illegal, Malformed
from games.engine.wording import counted, in_series
from games.play.problem_kinds import (
    STEPS_CHECKED,
    AnsweredKind,
    Checked,
    Compute,
    Desk,
    Flaw,
    Hint,
    Marking,
    Option,
    Setting,
    Verdict,
    Written,
)
from validity.display.editor import Editor
from validity.display.feedback import State, annotated, review_json
from validity.display.marked_proofs import mark_proof
from validity.display.proofs import drawn_proof
from validity.forms import MAX_SEQUENT, read_proof
from validity.logic import exercises
from validity.logic.countermodels import Countermodel, is_decidable
from validity.logic.layouts import Layout
from validity.logic.subjects import subject_of
from validity.logic.textbook import Textbook
from validity.logic.worlds import vocabulary
from validity.plugin.problems.textbooks import Goal, book_for, book_of, goal_of
from validity.search import coaching, set_work
from validity.search.hints import HintKind

RULES = Option(
    "Rules",
    "A list in your book’s names, or basic, derived or Game 2. Left empty, the basic rules.",
    suggestions=("basic", "derived", *(f"Game {game}" for game in range(1, 9))),
)
_HOW_TO_PROVE = {
    Layout.COLUMNS: "Write each premiss on a line, with A (assumption) as its rule. Your last line "
    "must be the conclusion, resting on no other assumptions.",
    Layout.NESTED: "Begin with the premisses, one on each line. Your last line must be the "
    "conclusion, outside every subproof.",
}


class NoHint(Illegal):
    def __init__(self) -> None:
        super().__init__("The computer found no hint in time.")


@dataclass(frozen=True)
class ProofTask:
    sequent: str
    rules: str
    how: str
    editor: Editor


class Prove(AnsweredKind):
    slug = "prove"
    heading = "Prove"
    summary = "Proves a sequent, with the rules that you allow."
    text = Option("Sequent", "Such as P -> Q, -Q |- -P. Or one from the catalogue: Exercise 15.")
    options = (RULES,)
    draft_fields: Sequence[str] = ("proof",)
    gives_hints = True
    in_question = False

    def check(self, written: Written, setting: Setting) -> Checked:
        goal = _read_goal(written, book_for(setting), self.in_question)
        found = survey(goal, setting.compute)
        if found.countermodel:
            model, note = self.if_invalid(goal, found.countermodel)
        else:
            model, note = _model_proof(found, goal)
        statement, subject = goal.book.show_sequent(goal.sequent), subject_of(goal.sequent)
        return Checked(goal.stored(), statement, model=model, note=note, subject=subject)

    def if_invalid(self, goal: Goal, countermodel: Countermodel) -> tuple[str, str]:
        """The model answer and the note."""
        raise Flaw(coaching.refutation(countermodel, goal.sequent, goal.book))

    def folder(self, content: Any) -> str:
        return "validity/problems/prove"

    def task(self, content: Any, desk: Desk) -> object:
        goal = goal_of(content)
        book, used = goal.book, vocabulary([*goal.sequent.premisses, goal.sequent.conclusion])
        symbols = [*(letter for letter, _ in used.letters), *map(book.show_term, used.names)]
        text, letters = desk.draft.get("proof", ""), "".join(each[0] for each in symbols)
        editor = Editor(text, goal.system, desk.checks_steps, desk.url, desk.key, letters, book)
        sequent = book.show_sequent(goal.sequent)
        return ProofTask(sequent, _rules_in_words(goal), _HOW_TO_PROVE[book.layout], editor)

    def review(self, content: Any, desk: Desk) -> Mapping[str, object]:
        goal, text = goal_of(content), read_proof(desk.draft)
        said: Any = review_json(text, goal.system, desk.checks_steps, None, book=goal.book)
        # A miscopied premiss is a slip of typing, so it is shown even where steps are not checked.
        if said["lines"] and (faults := exercises.not_given(text, goal.sequent, goal.book)):
            for number, fault in faults.items():
                said["lines"][number - 1] |= {"state": State.WRONG, "message": fault}
            said |= {"warning": f"Line {min(faults)}: {faults[min(faults)]}", "verdict": ""}
        return dict(said)

    def judge(self, content: Any, answer: QueryDict) -> Marking:
        goal = goal_of(content)
        if not (text := _proof(goal, answer)):
            raise Malformed("Your proof is empty. Write its first line.")
        marked = mark_proof(text, goal.sequent, goal.system, goal.book)
        verdict = Verdict.RIGHT if marked.right else Verdict.WRONG
        detail = {"proof": text, "lines": marked.lines}
        return Marking(verdict, marked.reason, text, marked.mistakes, detail)

    def show(self, content: Any, answer: QueryDict, detail: Any) -> object:
        if "lines" not in (detail or ()):
            return {**(detail or {}), "book": book_of(content)}
        faults, notes = (
            {number: line[key] for number, line in enumerate(detail["lines"], 1) if line[key]}
            for key in ("fault", "note")
        )
        text = detail.get("proof") or _proof(goal_of(content), answer)
        return {"proof": drawn_proof(text, book_of(content), faults, notes)}

    def show_model(self, content: Any, model: str) -> object:
        return {"proof": drawn_proof(model, book_of(content))}

    def hint(self, content: Any, answer: QueryDict, compute: Compute) -> Hint:
        found = next_step(goal_of(content), answer, compute)
        if isinstance(found, Countermodel):
            raise NoHint
        return found

    def share_hinted(self, content: Any, answer: str, hinted: Sequence[str]) -> tuple[int, int]:
        """By formula, since a line is still the hint's after it has been moved or respelt."""
        goal = goal_of(content)
        written, *given = (goal.book.review(text, goal.system, False) for text in (answer, *hinted))
        own = Counter(line.formula for line in written if line.formula or line.error)
        shared = own & Counter(line.formula for lines in given for line in lines if line.formula)
        return shared.total(), own.total()


def survey(goal: Goal, compute: Compute, seconds: float = set_work.SECONDS) -> set_work.Survey:
    found: set_work.Survey = compute(set_work.survey, goal.sequent, goal.system, goal.book, seconds)
    return found


def next_step(goal: Goal, answer: QueryDict, compute: Compute) -> Hint | Countermodel:
    """A refusal is free, so it says only what the editor has already shown."""
    text, checks_steps = _proof(goal, answer), bool(answer.get(STEPS_CHECKED))
    for line in goal.book.review(text, goal.system, checks_steps):
        if line.error:
            raise Illegal(f"Mend line {line.number} first. {line.error.message}")
    for number, fault in exercises.not_given(text, goal.sequent, goal.book).items():
        raise Illegal(f"Mend line {number} first. {fault}")
    found = compute(coaching.next_step, text, goal.sequent, goal.system, goal.book)
    if isinstance(found.countermodel, Countermodel):
        return found.countermodel
    if found.added:
        return Hint(found.message, found.added, found.whole)
    if found.kind not in (HintKind.MISTAKE, HintKind.DONE):
        raise NoHint
    if checks_steps:
        raise Illegal(found.message)
    return Hint(found.message)


def _proof(goal: Goal, answer: QueryDict) -> str:
    """With whatever the editor fills in. A first line's indent can open a subproof."""
    text = read_proof(answer).rstrip().lstrip("\n")
    return annotated(text, goal.system, book=goal.book) if answer.get(STEPS_CHECKED) else text


def _rules_in_words(goal: Goal) -> str:
    book, allowed = goal.book, goal.book.allowed(goal.system)
    basic, every = (book.allowed(book.exercise_system(rules)) for rules in ("basic", "all"))
    if not set(basic) <= set(allowed):
        return f"Use only {in_series(allowed)}."
    if not (barred := [rule for rule in every if rule not in allowed]):
        return "Use any rule."
    if barred == book.derived_rules():
        return "Use only the basic rules."
    return f"Use any rule but {in_series(barred)}."


def _read_goal(written: Written, book: Textbook, in_question: bool) -> Goal:
    if len(written.text) > MAX_SEQUENT:
        raise Flaw(f"A sequent may have at most {MAX_SEQUENT:,} characters.")
    try:
        listed = exercises.referred_to(written.text)
        sequent = book.adopt(listed) if listed else book.read_sequent(written.text)
        for formula in (*sequent.premisses, sequent.conclusion):
            # With every bracket and space, a formula can pass the limit on its length.
            book.read_formula(book.store(formula))
    except Malformed as error:
        raise Flaw(f"The sequent cannot be read. {error}") from None
    try:
        system = book.exercise_system(written.option(RULES.name), not is_decidable(sequent))
    except Malformed as error:
        raise Flaw(str(error), RULES.name) from None
    return Goal(book, sequent, replace(system, explains=not in_question))


def _model_proof(found: set_work.Survey, goal: Goal) -> tuple[str, str]:
    book = goal.book
    if not found.text:
        return "", (
            "The computer found neither a proof nor a countermodel in time, so make sure that it "
            "can be done. Answers will still be marked, but there may be no hints."
        )
    if found.lacking_names:
        needs = f"Its own also uses {in_series(found.lacking_names)}."
        basic = book.allowed(book.exercise_system())
        if derived := [rule for rule in book.allowed(goal.system) if rule not in basic]:
            return "", (
                f"It is valid, but the computer finds no proof with these rules. It may have "
                f"missed one by {' or '.join(derived)}. {needs} Make sure that it can be done. "
                "There are no hints."
            )
        raise Flaw(
            f"It is valid, but the computer finds no proof with only these rules. {needs} "
            "Allow more rules.",
            RULES.name,
        )
    length = counted(len(found.text.splitlines()), "line")
    with suppress(Malformed):
        if not book.check(found.text, goal.system).error:
            return found.text, f"It is valid. The computer's proof has {length}."
    return "", (
        f"It is valid, but the computer's proof, of {length}, is more than a student may type. "
        "Make sure that there is a shorter one."
    )
