"""A proof in the editor, with some of its lines given: of a conclusion, or of a basis on a mat."""

from dataclasses import dataclass, replace
from urllib.parse import urlencode

from django.http import HttpRequest, QueryDict
from django.urls import reverse
from django.utils.html import format_html

from games.background import search_pools
from games.play.problem_kinds import Desk
from games.play.puzzles import Judgement, TaskKind
from validity.display import hints
from validity.display.board import Board
from validity.display.editor import MAT_LETTERS, Editor
from validity.display.feedback import annotated
from validity.display.layouts import layout_of
from validity.display.proofs import drawn_lines
from validity.display.worked_proofs import WorkedProof, drawn_formula
from validity.engine import basis
from validity.engine.actions import Added, Verdict
from validity.forms import read_proof
from validity.logic import exercises
from validity.logic.subjects import subject_of
from validity.plugin.path.entries import Entry
from validity.plugin.puzzles import handed_in, judged
from validity.search import coaching
from validity.search.hints import HintKind


@dataclass(frozen=True)
class Sheet:
    ask: str
    how: str
    editor: Editor
    board: Board | None


def _given(entry: Entry) -> int:
    """`write` is how many lines are left to write."""
    return len(entry.proof.lines) - min(int(entry.keys["write"]), len(entry.proof.lines))


def _required(entry: Entry) -> str:
    """A level about a rule is not passed without it."""
    return entry.rule_name if "rule" in entry.keys else ""


class Writing(TaskKind):
    folder = "validity/path/write"

    def task(
        self, content: Entry, number: int, last_answer: str, desk: Desk | None = None
    ) -> Sheet:
        book, proof, given = content.book, content.proof, _given(content)
        options = {"game": content.game, "textbook": book.slug}
        if on_mat := "mat" in content.keys:
            options["loose"] = "on"
        editor = Editor(
            last_answer or layout_of(book).as_text(proof.lines[:given]),
            content.table_system if on_mat else content.system,
            True,
            f"{reverse('validity:review_proof')}?{urlencode(options)}",
            f"path-{content.keys['place']}-{book.slug}",
            MAT_LETTERS,
            book,
            None if last_answer else proof.lines[given].depth - proof.lines[given].opens,
        )
        ask = content.ask("")
        if not ask:
            ask = format_html(
                "{} {}{}.",
                "Write the last line, to reach" if len(proof.lines) - given == 1 else "Prove",
                drawn_formula(proof.sequent.conclusion, book),
                f", using {_required(content)}" if _required(content) else "",
            )
        how = content.prose(content.keys.get("how", ""))
        return Sheet(ask, how, editor, content.board() if on_mat else None)

    def judge(self, content: Entry, data: QueryDict, checks_steps: bool = True) -> Judgement:
        system = content.table_system if "mat" in content.keys else content.system
        return self._judge(content, handed_in(data, system, content.book, checks_steps))

    def solution(self, content: Entry) -> Judgement:
        return self._judge(content, content.proof.text)

    def subject(self, content: Entry) -> str:
        return subject_of(content.proof.sequent)

    def _judge(self, entry: Entry, text: str) -> Judgement:
        book = entry.book
        if "mat" in entry.keys:
            system, added = entry.table_system, Added(entry.keys["added"])
            verdict = basis.judge(text, entry.mat, added, system, book=book)
        else:
            system, verdict = entry.system, self._marked(entry, text)
        error = None if verdict.sustained else book.check(text, system).error
        idea = entry.ideas.get(error.rule, "") if error and error.rule else ""
        return replace(judged(text, book, verdict), idea=idea)

    def _marked(self, entry: Entry, text: str) -> Verdict:
        marked = exercises.mark(text, entry.proof.sequent, entry.system, entry.book)
        if marked.right and (rule := _required(entry)):
            written = WorkedProof(text, entry.system, entry.book)
            if rule not in written.rules:
                return Verdict(False, f"{marked.reason} But it does without {rule}. Use {rule}.")
            # Or a step there and back would count as using the rule.
            if (padding := written.report.padding) and not entry.proof.report.padding:
                return Verdict(False, padding.reason, bad_line=padding.line)
        return Verdict(marked.right, marked.reason, bad_line=marked.bad_line)

    def hints(self, request: HttpRequest, content: Entry) -> list[str]:
        """They go on from the draft. The stored proof leads for as long as the draft keeps to it,
        and again if the prover's way would not pass the level."""
        proof, book, given = content.proof, content.book, _given(content)
        on_mat = "mat" in content.keys
        system = content.table_system if on_mat else content.system
        draft = annotated(read_proof(request.POST).rstrip(), system, book)
        written = [line.read for line in layout_of(book).shown(draft) if line.formula]
        mend = []
        if written and written != [line.read for line in proof.lines[:given]]:
            if self._judge(content, draft).right:
                return ["Your proof is finished. Hand it in."]
            asked = (draft, proof.sequent, system, book)
            step = search_pools.compute_for(request, coaching.next_step, *asked)
            if step.kind is HintKind.MISTAKE:
                mend = [step.message]
            elif written == [line.read for line in proof.lines[:-1]][: len(written)]:
                given = len(written)
            elif step.added and not on_mat:
                longer = drawn_lines(layout_of(book).shown(step.whole), book)
                return [step.message, format_html("Here it is, with that line.{}", longer)]
        aims = hints.toward_sequent(proof) if on_mat else []
        # Given lines already say where it starts.
        return [*mend, *(aims[-1:] if given else aims), *hints.toward_proof(proof, given)]
