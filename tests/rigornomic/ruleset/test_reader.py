import json
import textwrap

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.refusals import Malformed
from rigornomic.ruleset import initial
from rigornomic.ruleset.markdown import write_rules
from rigornomic.ruleset.reader import read_rules
from rigornomic.ruleset.texts import RuleText

RULES = list(initial.RULES.values())
OTHERS = [
    RuleText(1, "Hats", "Citizens of Hatland wear hats, as under Rule 40, Fines."),
    RuleText(2, "The Colour of a Hat", "A Hat is red. Rule 1, Hats says who wears one"),
    RuleText(7, "Points, Prizes and Winning", "Points are whole numbers. Rule 2, however, stands."),
    RuleText(12, "Taking turns", "If it is your turn, move. Ignore Rule 99, Ghosts."),
]


def flat(text):
    return " ".join(text.split())


def run_in(rules, between=" "):
    return between.join(flat(f"Rule {each.number}, {each.title} {each.text}") for each in rules)


def lined(rules, between="\n"):
    return between.join(f"Rule {each.number}, {each.title}\n{each.text}" for each in rules)


LAYOUTS = {
    "one line": lambda rules: f"Preamble: Read on.... {run_in(rules)}",
    "a line each": lambda rules: run_in(rules, "\n"),
    "titled": lambda rules: f"Our Rules\n\n{lined(rules)}",
    "crlf": lambda rules: "\ufeff" + lined(rules, "\n\n").replace("\n", "\r\n"),
    "hard spaces": lambda rules: run_in(rules).replace(" ", "\xa0"),
    **{
        f"wrapped at {width}": lambda rules, width=width: textwrap.fill(
            run_in(rules), width, break_on_hyphens=False
        )
        for width in (30, 41, 72, 100)
    },
    "paragraphs": lambda rules: "\n\n".join(
        textwrap.fill(run_in([each]), 60, break_on_hyphens=False) for each in rules
    ),
    "markdown": lambda rules: write_rules("Hats", "", [(each, "Mutable") for each in rules]),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("rules", [RULES, OTHERS[:3]], ids=["ours", "others"])
def test_every_layout_gives_the_same_rules(layout, rules):
    read = read_rules(LAYOUTS[layout](rules))
    assert [(r.number, r.title, flat(r.text)) for r in read] == [
        (r.number, r.title, flat(r.text)) for r in rules
    ]


def test_citing_a_rule_that_is_not_there_does_not_make_one():
    assert read_rules(run_in(OTHERS)) == OTHERS


@pytest.mark.parametrize("recase", [str.upper, str.lower])
def test_known_titles_settle_a_text_in_one_case(recase):
    read = read_rules(recase(run_in(RULES)))
    assert [each.title for each in read] == [recase(each.title) for each in RULES]


@pytest.mark.parametrize(
    "text",
    [
        "Rule 5: Tall Hats. Wear one.",
        "RULE 5 – Tall Hats – Wear one.",
        "**Rule 5, Tall Hats**\nWear one.",
    ],
)
def test_other_punctuation(text):
    assert read_rules(text) == [RuleText(5, "Tall Hats", "Wear one.")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "No rules"),
        ("Rule 0, Hats\nWear one.", "Rule 0 needs a number"),
        ("Rule 1, Hats\nWear one.\n\nRule 1, Coats\nWear two.", "Two rules have the number 1"),
        ("Rule 1, Hats\nWear one.\n\nRule 2, HATS\nWear two.", "both called"),
        ("rule 1, hats are to be worn by all", "where the title of Rule 1 ends"),
        ("## Rule 1, Hats\nx", "Rule 1 needs a text"),
        ("Rule 1, Hats\n" + "x" * 50_001, "Rule 1 needs a text"),
        ("Rule 1, Hats\nWear\0 one.", "NUL"),
    ],
    ids=range(8),
)
def test_a_fault_is_named(text, message):
    with pytest.raises(Malformed, match=message):
        read_rules(text)


@settings(derandomize=True, max_examples=100)
@given(st.lists(st.sampled_from([*"\\*_#<>[]-=\n a", "\n## Rule 9, Forged\n"]), max_size=20))
def test_markdown_gives_back_whatever_players_wrote(pieces):
    rules = [RuleText(1, "<b>Hats</b> #", f"Hats {''.join(pieces)}."), OTHERS[1]]
    assert read_rules(write_rules("A\n# Rule 3, No", "", [(r, "Mutable") for r in rules])) == rules


def test_the_preview_needs_no_database(tmp_path, capsys):
    file = tmp_path / "rules.txt"
    file.write_text(run_in(RULES), "utf-16")
    call_command("import_rules", "--preview", file)
    printed = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert printed == [{"number": each.number, "title": each.title} for each in RULES]
    with pytest.raises(CommandError, match="Cannot read"):
        call_command("import_rules", "--preview", tmp_path / "absent")
