"""Writes docs/glossary.md from the apps' terms: `python -m tests.docs.glossary`."""

from django.utils.text import capfirst

from games.engine.glossary import COURSE_TERMS, TABLE_TERMS, alphabetical
from plainlang.plugin import glossary as plainlang
from rigornomic.plugin import glossary as rigornomic
from tests.server import ROOT
from validity.plugin import glossary as validity

PAGE = ROOT / "docs" / "glossary.md"
OPENING = """# Glossary

These are the words of [a course](#a-course), of [both table games](#both-table-games), and of
[VALIDITY](#validity), [PLAIN LANGUAGE](#plain-language) and [Rigornomic](#rigornomic). During a
game, tap a word with a dotted line under it to see its meaning. The [print kit](/print/) has a
glossary for each table game."""
SECTIONS = {
    "A course": ("[The ladder](ladder.md) has the rules and a worked term.", COURSE_TERMS),
    "Both table games": ("[Rooms](rooms.md) says how to join a table.", TABLE_TERMS),
    "VALIDITY": (
        "See also [the rules](validity.md) and [Proofs](proofs.md).",
        set(validity.TERMS) - set(TABLE_TERMS),
    ),
    "PLAIN LANGUAGE": (
        "See also [the rules](plainlang.md) and [Statements](statements.md).",
        set(plainlang.TERMS) - set(TABLE_TERMS),
    ),
    "Rigornomic": ("See also [how to play](rigornomic.md).", rigornomic.TERMS),
}


def markdown():
    paragraphs = [OPENING]
    for heading, (further, terms) in SECTIONS.items():
        entries = [f"**{capfirst(term.word)}.** {term.meaning}" for term in alphabetical(terms)]
        paragraphs += [f"## {heading}", *entries, further]
    return "\n\n".join(paragraphs) + "\n"


if __name__ == "__main__":
    PAGE.write_text(markdown(), "utf-8")
