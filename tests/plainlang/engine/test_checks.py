import pytest

from plainlang.engine.checks import Concern, check
from plainlang.logic.form import read_norm


@pytest.mark.parametrize(
    ("norm", "letters", "concerns"),
    [
        ("a & b > c", "abc", []),
        ("a & b > c", "abcd", [Concern.UNUSED]),
        ("a > (c UNLESS b)", "abc", []),
        ("(a & d > c) & (a & d & b > Nc)", "abcd", [Concern.DEAD_RULE]),
        ("a & Na & b > c", "abc", [Concern.DEAD_RULE, Concern.NO_GOAL]),
        ("N(a & b > c)", "abc", [Concern.NO_GOAL]),
        ("(a & c > c) & N(a > b)", "abc", [Concern.NO_GOAL]),
        ("a V b > c", "abc", [Concern.SHORT]),
        ("(a > c) & (a & b > d)", "abcd", []),
    ],
)
def test_what_an_author_is_warned_of(norm, letters, concerns):
    assert [finding.concern for finding in check(read_norm(norm), letters)] == concerns


def test_unused_sentences_are_named():
    [finding] = check(read_norm("a & c > d"), "abcde")
    assert "sentences b, e" in finding.text


def test_an_exception_that_contradicts_its_rule_comes_with_the_remedy():
    [finding] = check(read_norm("(a & d > c) & (a & d & b > Nc)"), "abcd")
    assert "UNLESS" in finding.text
