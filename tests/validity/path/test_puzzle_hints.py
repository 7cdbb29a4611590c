import json
import re
from html import unescape
from pathlib import Path

import pytest

from games.engine.computer import Mark
from validity.engine.actions import Added, Purpose
from validity.engine.basis import judge
from validity.engine.mat import Section
from validity.engine.spelling import spell
from validity.engine.squares import glyph
from validity.logic.books import BOOKS
from validity.logic.rules import system
from validity.plugin.puzzles import ProofDrill, SafeMoveDrill
from validity.search.puzzles import Kind, Puzzle, make


def formulas(hint):
    return [unescape(each) for each in re.findall(r'class="mono formula"[^>]*>([^<]+)<', hint)]


def paid(verdict, purpose):
    return [each.paid_for for each in verdict.pairing if each.purpose is purpose]


@pytest.mark.parametrize(("level", "seed"), [(1, 1), (1, 2), (2, 3), (2, 4), (3, 5), (4, 6)])
def test_what_is_hinted_of_a_proof_is_true_of_one_that_the_referee_sustains(level, seed):
    content = make(Kind.PROOF, level, seed).to_json()
    for slug, book in BOOKS.items():
        drill = ProofDrill().in_textbook(slug)
        size, start, aim, last, *rest = drill.hints(None, content)
        shown = drill.solution(content).shown
        assert shown.verdict.sustained
        assert set(formulas(start)) == set(paid(shown.verdict, Purpose.PREMISS))
        (conclusion,) = formulas(aim)
        assert [conclusion] == paid(shown.verdict, Purpose.CONCLUSION)
        assert f"takes {len(spell(book.read_formula(conclusion, True)))} square" in size
        rule = re.fullmatch(r".* by (.+)\.", last)[1]
        assert rule.replace("↔", "<->") in shown.text.splitlines()[-1].replace("↔", "<->")
        assert rest


def assert_true_of_a_safe_move(content):
    puzzle = Puzzle.from_json(content)
    for slug, book in BOOKS.items():
        _, kept, square, place = SafeMoveDrill().in_textbook(slug).hints(None, content)
        rules = system(puzzle.game, book.loose, puzzle.no_padding)
        sequents = []
        for move, found in puzzle.marks.items():
            plain = move.square.plain
            named = plain.spoken if plain.blank else f"“{glyph(plain.face, book)}”"
            there = f"{move.section.label} row {move.row}" if move.row else move.section.label
            there = "out of every row" if move.section is Section.REJECTED else there
            if found.mark is Mark.SAFE and named in square and there in place:
                proof = puzzle.judge_move(move, book).evidence
                verdict = judge(proof, puzzle.mat.place(move), Added.ANY, rules, book=book)
                ends = (*paid(verdict, Purpose.PREMISS), *paid(verdict, Purpose.CONCLUSION))
                sequents.append(set(ends))
        assert set(formulas(kept)) in sequents


@pytest.mark.parametrize(("level", "seed"), [(1, 1), (1, 2), (1, 3), (2, 4)])
def test_what_is_hinted_of_a_move_is_true_of_a_safe_one(level, seed):
    assert_true_of_a_safe_move(make(Kind.SAFE_MOVE, level, seed).to_json())


def test_a_puzzle_that_the_first_release_stored_has_true_hints():
    assert_true_of_a_safe_move(json.loads(Path(__file__).with_name("safe_move.json").read_text()))
