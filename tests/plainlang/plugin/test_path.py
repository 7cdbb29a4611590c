"""Every task of the track, against truth tables that share no code with its judge."""

import re
from functools import cache
from itertools import product

import pytest
from django.template.loader import render_to_string

from games.engine.refusals import Malformed
from games.play.choices import CHOICE
from plainlang import shelf
from plainlang.engine.solutions import possible, within_one
from plainlang.logic.exploring import truth
from plainlang.logic.form import letters_of, read_norm
from plainlang.logic.writing import to_words
from plainlang.plugin.path.cases import CaseTask, MakeACase, subsets
from plainlang.plugin.path.drafts import FillIn, GuessTheNorm, Write
from plainlang.plugin.path.exercises import EXERCISES, as_form
from plainlang.plugin.path.mats import Solve
from plainlang.plugin.path.questions import AskAQuestion
from plainlang.plugin.path.track import PlainLanguageTrack
from plainlang.plugin.puzzles import OkMoveDrill
from plainlang.search.puzzles import Puzzle

TRACK = PlainLanguageTrack()
LEVELS = {level.slug: level for stage in TRACK.stages("") for level in stage.levels}
TASKS = {
    f"{slug} {number}": task
    for slug, level in LEVELS.items()
    for number, task in enumerate([*level.tasks, *level.spares], 1)
}


def each(kind):
    found = {name: task.content for name, task in TASKS.items() if isinstance(task.content, kind)}
    return pytest.mark.parametrize("task", found.values(), ids=found)


def judged(task, **fields):
    return task.judge(as_form(fields))


@cache
def allowed(norm, letters):
    rows = product((False, True), repeat=len(letters))
    return [case for row in rows if truth(norm, case := dict(zip(letters, row, strict=True)))]


def gives(norm, letters, facts, result):
    cases = [case for case in allowed(norm, tuple(letters)) if facts.items() <= case.items()]
    return bool(cases) and all(case[result.letter] != result.negated for case in cases)


def test_each_idea_has_a_name_and_a_task_to_come_back_to():
    ideas = TRACK.ideas("")
    assert {idea for task in TASKS.values() for idea in task.ideas} == set(ideas)
    for idea in ideas:
        assert len(LEVELS[idea].tasks) >= 2
        assert LEVELS[idea].spares
    for level in LEVELS.values():
        assert len(level.title) <= 22
        assert 1 <= len(level.sign) <= 3
        assert level.learned
        assert level.tasks or level.game.hints


def test_the_first_level_uses_no_term_of_art():
    first = LEVELS["and"]
    said = [first.title, first.goal, *(task.content.prompt for task in first.tasks)]
    assert not re.search("condition|result|norm|[A-Z]{2}", " ".join(said))


def test_no_task_gives_away_a_match_of_the_library():
    for sign in (task.content.sign for task in TASKS.values() if task.kind is EXERCISES):
        for match in shelf.library().values():
            assert len(set(sign.sentences.values()) & set(match.sentences.values())) <= 1
            assert not sign.words or sign.words not in match.provision


@pytest.mark.parametrize("task", TASKS.values(), ids=TASKS)
def test_a_task_is_shown_and_solved_by_its_own_answer(task):
    kind, solution = task.kind, task.kind.solution(task.content)
    assert solution.right
    assert task.hints
    assert all(kind.hints(None, task.content))
    shown = {"task": kind.task(task.content, 1, solution.answer), "shown": solution.shown}
    for template in ("task", "answer"):
        assert render_to_string(f"{kind.folder}/{template}.html", shown).strip()


@each(CaseTask)
def test_a_case_is_right_just_when_the_truth_table_says(task):
    def passes(norm, on):
        facts = {letter: letter in on for letter in task.free} | task.settled
        if task.result:
            return gives(norm, task.sign.sentences, facts, task.result)
        return facts in allowed(norm, tuple(task.sign.sentences))

    settings, norm = list(subsets(task.free)), task.sign.norm
    if isinstance(task, MakeACase):
        right = [on for on in settings if passes(norm, on) == task.wanted]
        right = [on for on in right if not task.fewest or len(on) == len(right[0])]
    else:
        right = [on for on in settings if passes(norm, on) != passes(task.rival, on)]
    assert [on for on in settings if judged(task, on=on).right] == right
    assert tuple(task.on) not in right
    assert task.lit_by.split() == ["".join(on) or "-" for on in settings if passes(norm, on)]
    told = [re.search("“(.*)” on (Yes|No)", hint).groups() for hint in task.hints()]
    letters = {text: letter for letter, text in task.sign.sentences.items()}
    assert any(all((letters[x] in on) == (state == "Yes") for x, state in told) for on in right)


@each(FillIn)
def test_a_filled_statement_is_right_just_when_it_allows_the_same_cases(task):
    letters, verdicts = tuple(task.sign.sentences), set()
    for way in product(*task.gaps.values()):
        judgement = judged(task, **{name: [x] for name, x in zip(task.gaps, way, strict=True)})
        same = allowed(task.draft(way), letters) == allowed(task.sign.norm, letters)
        assert judgement.right == same
        assert same or judgement.shown.lines[0]
        verdicts.add(same)
    assert verdicts == {True, False}


@each(Write)
def test_a_draft_with_one_word_changed_is_shown_a_case_that_it_gets_wrong(task):
    words, letters = to_words(task.sign.norm), tuple(task.sign.sentences)
    wrong = task.draft or words.replace(*(("OR", "AND") if " OR " in words else (" AND", " OR")))
    wrong = wrong if wrong != words else words.replace("NOT ", "")
    judgement = judged(task, statement=[wrong])
    assert not judgement.right
    facts = judgement.shown.case.items()
    norm, draft = (
        [case for case in allowed(each, letters) if facts <= case.items()]
        for each in (task.sign.norm, read_norm(wrong))
    )
    assert norm != draft


@each(GuessTheNorm)
def test_a_hidden_norm_is_not_on_its_page(task):
    page = render_to_string("plainlang/path/task.html", {"task": EXERCISES.task(task, 1, "")})
    assert to_words(task.sign.norm).rstrip(".") not in page.replace("IF a AND b, THEN c", "")
    assert task.lit_by in page


def test_any_wording_of_the_same_rule_counts_but_a_guess_needs_the_same_results():
    coffee, parrot = TASKS["writing 1"].content, TASKS["guessing 1"].content
    for text in ("c, if b and a", "a > (b > c)", "if not c and a then not b"):
        assert judged(coffee, statement=[text]).right
    assert judged(parrot, statement=["if b then (c, unless a)"]).right
    assert not judged(parrot, statement=["if b and not c then a"]).right


@each(AskAQuestion)
def test_only_some_questions_tell_the_suspects_apart(task):
    assert all(set(letters_of(each)) == set(task.sign.sentences) for each in task.suspects)
    verdicts = set()
    for asked in filter(None, subsets(task.letters)):
        judgement = judged(task, conditions=asked)
        heard = set(re.findall("answers ([YN] [YN] .)", " ".join(judgement.shown.lines)))
        assert judgement.right == (len(heard) == len(task.suspects))
        verdicts.add(judgement.right)
    assert verdicts == {True, False}


@each(Solve)
def test_a_solution_is_right_just_when_it_obeys_the_mat_and_reaches_the_goal(task):
    mat, norm = task.mat, task.sign.norm
    offered = [str(signed) for zone in task.zones[1:] for signed in zone.letters]
    conditions = set(re.findall("[a-z]", " ".join(re.findall("IF (.*?),", to_words(norm)))))
    for picked in filter(None, subsets(offered)):
        facts = {name[-1]: len(name) == 1 for name in picked}
        right = (
            set(mat.required) <= facts.keys() <= conditions - set(mat.forbidden)
            and gives(norm, mat.letters, facts, *mat.goals)
            and (not task.within_one or len(facts.keys() & set(mat.unmoved)) <= 1)
        )
        assert judged(task, conditions=picked).right == right


def test_a_choice_has_one_right_answer_and_a_move_starts_from_an_open_mat():
    for task in TASKS.values():
        if task.kind is CHOICE:
            assert sum(option.right for option in task.content.options) == 1
        elif isinstance(task.kind, OkMoveDrill):
            puzzle = Puzzle.from_json(task.content)
            assert possible(puzzle.norm, puzzle.mat)
            assert not within_one(puzzle.norm, puzzle.mat)
    calls = [task.content.options for task in LEVELS["challenges"].tasks]
    assert [[each.right for each in options].index(True) for options in calls] == [1, 0, 2, 0]
    assert calls[-1][0].label.startswith("Force-out")


def test_a_half_built_rule_is_asked_to_be_finished():
    with pytest.raises(Malformed, match="Fill each empty place"):
        judged(TASKS["writing 1"].content, statement=["IF a, THEN ?"])


@pytest.mark.parametrize("name", ["and 1", "or 3", "writing 1", "asking 1", "goal 1"])
def test_a_form_that_is_no_answer_is_refused(name):
    for value in ("z", "\0", "Nz"):
        with pytest.raises(Malformed):
            judged(
                TASKS[name].content, on=[value], gap1=[value], statement=[value], conditions=[value]
            )
