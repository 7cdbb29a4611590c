import pytest

from games.assignments import files
from games.play.problem_kinds import Verdict
from tests.validity.problems.desks import Set
from validity.plugin.problems.ready_term import TERMS_BY_BOOK as TERMS

WEEKS = {f"{book}/{week.name}": (book, week) for book in TERMS for week in TERMS[book]}


@pytest.mark.parametrize(("book", "week"), WEEKS.values(), ids=WEEKS)
def test_every_problem_is_sound_and_its_model_answer_is_right(book, week):
    sheet = files.read(week.read_text("utf-8"))
    blocks = sheet.blocks
    assert sheet.settings["textbook"][0].text == book
    assert 6 <= len(blocks) <= 9
    for block in blocks:
        options = {name: [line.text for line in lines] for name, lines in block.lines.items()}
        assert options.pop("Points")
        problem = Set(block.kind.slug, options.pop("")[0], book, **options)
        model = problem.checked.model
        if block.kind.slug in ("puzzles", "play"):
            continue
        if block.kind.slug == "symbolise":
            marked = problem.judge(formula=model)
        elif model.startswith("Countermodel"):
            marked = problem.judge(**problem.follow_hints())
        else:
            assert len(model.splitlines()) <= 14
            marked = problem.judge(steps=False, way="proof", proof=model)
        assert (marked.verdict, marked.answer) == (Verdict.RIGHT, model)


@pytest.mark.parametrize("book", TERMS)
def test_the_term_has_ten_weeks_in_order(book):
    titles = [week.read_text("utf-8").partition(",")[0] for week in TERMS[book]]
    assert titles == [f"Title: Week {number}" for number in range(1, 11)]
