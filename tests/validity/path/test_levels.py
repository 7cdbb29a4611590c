import re
from html import unescape

import pytest
from django.contrib.auth.models import AnonymousUser
from django.http import QueryDict
from django.test import RequestFactory
from django.utils.html import strip_tags

from games.actions import opponents
from games.engine.refusals import Illegal, Malformed
from games.play.choices import Question
from validity.display.rule_reference import reference
from validity.engine.actions import Added, ChallengeKind, ClaimKind
from validity.engine.basis import judge
from validity.engine.lines import read_placement
from validity.logic.books import BOOKS
from validity.logic.countermodels import find_countermodel
from validity.logic.formulas import Sequent
from validity.logic.rules import Rule, system
from validity.plugin.path.entries import formula_in
from validity.plugin.path.positions import Position
from validity.plugin.path.spelling import Spelling
from validity.plugin.path.track import ValidityTrack
from validity.plugin.path.writing import Writing
from validity.search.moves import legal_moves

TRACK = ValidityTrack()
LEVELS = {
    book: {level.slug: level for stage in TRACK.stages(book) for level in stage.levels}
    for book in BOOKS
}
in_each_book = pytest.mark.parametrize("book", BOOKS)


def tasks(book, key=None):
    every = (task for level in LEVELS[book].values() for task in (*level.tasks, *level.spares))
    return [task for task in every if key is None or key in task.content.keys]


def shown(task):
    return task.kind.task(task.content, 1, "")


def hints(task):
    return [*task.hints, *task.kind.hints(RequestFactory().post("/"), task.content)]


def words(html):
    return " ".join(unescape(strip_tags(str(html))).split())


def answer(task, **fields):
    data = QueryDict(mutable=True)
    data.update(fields)
    return task.kind.judge(task.content, data)


def move(task, line):
    place, square = line.rsplit(" ", 1)
    return answer(task, action="move", seen="0", square=square, place=place)


def written(slug, proof, book="lemmon"):
    task = next(task for task in LEVELS[book][slug].tasks if isinstance(task.kind, Writing))
    return answer(task, proof=proof.replace("; ", "\n"))


@in_each_book
def test_every_task_is_solved_by_its_own_answer_and_has_hints(book):
    for task in tasks(book):
        own = task.kind.solution(task.content).answer
        if "move" in task.content.keys:
            judged = move(task, own)
        else:
            judged = answer(task, row=own, option=own, proof=own)
        assert judged.right, task.content.keys["place"]
        assert len(set(hints(task))) >= 3
        assert set(task.ideas) <= set(TRACK.ideas(book))


@in_each_book
def test_a_question_has_one_right_option_and_says_why_each_other_is_wrong(book):
    for task in tasks(book):
        if isinstance(question := shown(task), Question):
            marks = [option.right for option in question.options]
            assert sorted(marks) == [False] * max(1, len(marks) - 1) + [True]
            assert all(words(option.why) for option in question.options)


@in_each_book
def test_where_the_question_is_what_must_be_true_no_wrong_option_follows(book):
    for entry in (task.content for task in tasks(book, "as_rows")):
        for wrong in map(formula_in, entry.keys["wrong"]):
            assert find_countermodel(Sequent(entry.proof.sequent.premisses, wrong))


def test_each_idea_has_a_spare_task_and_each_book_has_the_same_levels():
    assert list(LEVELS["lemmon"]) == list(LEVELS["forallx"])
    for level in LEVELS["lemmon"].values():
        assert level.game or (len(level.tasks) >= 2 and level.spares)
        assert len(level.title) <= 22
        assert len(level.sign) <= 3
    assert all(stage.levels[-1].game for stage in TRACK.stages("lemmon"))


@in_each_book
def test_every_rule_of_every_game_is_named_and_used_and_every_row_is_spelt(book):
    rules = {e.label for game in range(1, 9) for e in reference(system(game), BOOKS[book])}
    learned = " ".join(level.learned for level in LEVELS[book].values())
    assert not {rule for rule in rules if not re.search(_whole(rule), learned)}
    proofs = [task.content.proof for task in tasks(book, "proof")]
    assert {p.rule_at(n) for p in proofs for n in range(1, len(p.lines) + 1)} == rules
    spelt = {Rule(task.content.keys["pay"]) for task in tasks(book, "pay")}
    assert spelt == {rule for rule in Rule if rule.squares}


@in_each_book
def test_the_row_that_a_task_asks_for_pays_for_its_line(book):
    for entry in (task.content for task in tasks(book, "pay") if "proof" in task.content.keys):
        assert entry.rule_name in entry.book.paid_for(Rule(entry.keys["pay"]), entry.system)


def test_every_challenge_and_claim_is_the_answer_to_some_task():
    right = {
        call
        for task in tasks("lemmon", "calls")
        for call, option in zip(task.content.keys["calls"], shown(task).options, strict=True)
        if option.right
    }
    assert right >= {*ChallengeKind, *ClaimKind, "earlier", "play", "agree-stuck"}


def _whole(term):
    return rf"(?<![\w↔→¬∧∨∀∃=&]){re.escape(term)}(?!\w)"


TERMS = (
    "row premiss conclusion proof basis mat Necessary Possible Rejected Available flub safe "
    "challenge claim discharge subproof padding contradiction theorem sequent arbitrary"
)


@in_each_book
def test_no_term_or_rule_is_used_before_the_level_that_teaches_it(book):
    # A and X also stand for any formula, and R for any letter.
    names = [name for name in BOOKS[book].allowed(system()) if len(name) > 1]
    patterns = {name: _whole(name) for name in names}
    patterns |= {
        term: rf"\b{term}" if term.istitle() else rf"(?i)\b{term}(s|es|d)?\b"
        for term in TERMS.split()
    }
    early = []
    for level in LEVELS[book].values():
        said = [*level.game.brief, *level.game.hints] if level.game else []
        for task in (*level.tasks, *level.spares):
            page = shown(task)
            said += [getattr(page, part, "") for part in ("ask", "how", "prompt")] + hints(task)
            said += [option.label for option in getattr(page, "options", ())]
            if "proof" in task.content.keys and "as_rows" not in task.content.keys:
                said.append(task.content.proof.text)
        taught = {term for term, pattern in patterns.items() if re.search(pattern, level.learned)}
        used = {t for t, pattern in patterns.items() if re.search(pattern, words(" ".join(said)))}
        opens = {t for t, p in patterns.items() if re.search(p, f"{level.title} {level.goal}")}
        early += [(level.slug, term) for term in used - taught | opens]
        patterns = {term: each for term, each in patterns.items() if term not in taught}
    assert early == []


def test_every_move_on_a_levels_mat_is_settled_and_the_referee_accepts_the_proof():
    for entry in (task.content for task in tasks("lemmon", "move")):
        position = Position(entry.mat, entry.table_system, entry.book)
        assert position.fact == "safe"
        facts = set()
        for after in map(position.after, legal_moves(entry.mat)):
            facts.add(after.fact)
            if after.fact != "impossible":
                added = Added.NONE if after.fact == "complete" else Added.ANY
                assert judge(after.basis(added).proof, after.mat, added, after.system).sustained
        assert entry.keys["move"] in facts
        assert len(facts) > 1


def test_any_right_move_counts_and_a_wrong_one_says_why():
    task = LEVELS["lemmon"]["safe-moves"].tasks[0]
    assert read_placement(task.content.keys["answer"]) != read_placement("possible w")
    assert move(task, "possible w").right
    assert "basis is complete" in move(task, "necessary 3 right e").shown.why
    assert "Necessary row 3 (e →)" in move(task, "necessary 3 left e").shown.why
    with pytest.raises(Illegal):
        move(task, "reject z")


def test_a_wrong_row_is_read_back_in_the_books_words():
    first = LEVELS["lemmon"]["rows"].tasks[0]
    assert words(answer(first, row="y -> x").shown).endswith("says “if y then x”.")
    assert answer(LEVELS["lemmon"]["rows"].tasks[2], row="x -> - y").right
    assert "says nothing" in answer(first, row="-> x y").shown
    for row in ("", "x -> x", "x ? y"):
        with pytest.raises(Malformed):
            answer(first, row=row)
    for book, name in (("lemmon", "MPP"), ("forallx", "→E")):
        task = next(t for t in LEVELS[book]["if-in"].tasks if isinstance(t.kind, Spelling))
        judged = answer(task, row="<- e")
        assert not judged.right
        assert "pays for MT" in judged.shown
        assert name in words(answer(LEVELS[book]["if-out"].tasks[2], row="-> e").shown)


def test_any_proof_by_the_rule_passes_its_level_and_none_without_it():
    given = "(1) x & y A; "
    assert written("and-in", given + "(2) y 1 &E; (3) x 1 &E; (4) y & x 2,3 &I").right
    around = "(1) x -> y A; (2) y -> z A; (3) x A; (4) y 1,3 MPP; (5) z 2,4 MPP; (6) x -> z 3,5 CP"
    avoided = written("sequents", around)
    assert not avoided.right
    assert "does without SI" in avoided.shown.verdict.reason
    idle = around.replace("(6) x -> z 3,5 CP", "(6) x -> z 1,2 SI; (7) x -> z 3,5 CP")
    assert not written("sequents", idle).right
    by_cases = "(1) x v y A; (2) x -> y A; (3) x A; (4) y 2,3 MPP; (5) y A; (6) y 1,3,4,5,5 vE"
    assert written("or-out", by_cases).right


def test_a_rule_of_one_book_alone_is_not_passed_by_its_neighbour():
    start = "¬(x ∧ ¬y) :PR; x :PR;   ¬y :AS;   x ∧ ¬y :∧I 2, 3;   ⊥ :¬E 1, 4; "
    assert written("indirect", start + "y :IP 3-5", "forallx").right
    avoided = written("indirect", start + "¬¬y :¬I 3-5; y :DNE 6", "forallx")
    assert "does without IP" in avoided.shown.verdict.reason


def test_a_wrong_step_is_put_down_to_its_own_rule():
    judged = written("and-out", "(1) x & y A; (2) y -> z A; (3) x 1 &E; (4) z 2,3 MPP")
    assert (judged.right, judged.idea, judged.shown.verdict.bad_line) == (False, "if-out", 4)
    assert written("writing", "(1) x -> y A; (2) x A; (3) y 1,2 MTT").idea == ""


@in_each_book
def test_each_game_level_deals_its_own_game(book, ana):
    for level in (level for level in LEVELS[book].values() if level.game):
        options = level.game.options
        room = opponents.start_game(ana.person, "validity", book, coached=True, options=options)
        room.refresh_from_db()
        assert not room.in_lobby
        assert room.validity_setup.system.no_padding
        assert room.validity_setup.game == options["game"]


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("(2) x 1 &I", "Mend line 2 first."),
        ("(2) x 1 &E; (3) x & x 2,2 &I", "Take y out of line 1"),
        ("(2) x 1 &E; (3) y 1 &E", "Beside your line, write 3,2 &I"),
        ("(2) y 1 &E; (3) x 1 &E; (4) y & x 2,3 &I", "Hand it in."),
    ],
)
def test_hints_go_on_from_the_draft(lines, said):
    task = LEVELS["lemmon"]["and-in"].tasks[-1]
    request = RequestFactory().post("/", {"proof": f"(1) x & y A; {lines}".replace("; ", "\n")})
    request.user = AnonymousUser()
    assert said in words(" ".join(task.kind.hints(request, task.content)))


@in_each_book
def test_a_wrong_row_is_refuted_before_any_rule_is_named(book):
    options = shown(LEVELS[book]["if-out"].tasks[0]).options
    assert sorted(words(each.why) for each in options if not each.right) == [
        f"To see why, make {case}. Then both rows above are true, but your answer is false."
        for case in ("x true and y true", "x true, y true and z false")
    ]
