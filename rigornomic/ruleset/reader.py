"""Reads a ruleset from plain text or Markdown, even one saved as a single line.

"Rule 106, Chronology" may head a rule or cite one. Where it stands in its sentence tells which.
"""

import re
from dataclasses import dataclass
from enum import IntEnum

from games.engine.refusals import Malformed
from rigornomic.ruleset.markdown import unescape
from rigornomic.ruleset.texts import MAX_NUMBER, MAX_TEXT, MAX_TITLE, RuleText
from rigornomic.ruleset.titles import title_length
from rigornomic.text.name_keys import key_of

MAX_BYTES = 1024 * 1024
MAX_RULES = 500
MAX_MENTIONS = 10_000

_NAME = re.compile(r"(?<![^\W_])rule\s{1,9}#?([0-9]{1,20})\s{0,9}([,:–—-]|\.(?=\s))\s*", re.I)
_CITING = re.compile(
    r"(\b(and|or|nor|of|in|by|to|see|under|over|with|per|from|as|than|that|like|despite|"
    r"including|except|unless|if|when|because|but|also)|[,;(])\s*$",
    re.IGNORECASE,
)
_MUTABILITY = re.compile(r"\A\*(?:Im)?mutable\*\n", re.IGNORECASE)
_LOOK_BEHIND = 80


class Place(IntEnum):
    """What comes before a rule's name, from the least like a heading to the most."""

    CITATION = 0
    MID_SENTENCE = 1
    SENTENCE_END = 2
    BLANK_LINE = 3
    MARKDOWN = 4


@dataclass(frozen=True)
class Mention:
    number: int
    start: int
    end: int
    """Where the title begins."""
    place: Place
    begins_line: bool


def read_rules(text: str) -> list[RuleText]:
    """In the order written, without any preamble. Raises `Malformed`, naming the rule at fault."""
    if len(text) > MAX_BYTES:
        raise Malformed(f"A ruleset may have at most {MAX_BYTES:,} characters.")
    if "\0" in text:
        raise Malformed("This is not a text file: it holds a NUL character.")
    text = re.sub("\r\n?", "\n", text.replace("\ufeff", "").replace("\xa0", " "))
    headings = _headings(text)
    if not headings:
        raise Malformed("No rules were found. Begin each with its name, as in “Rule 101, Hats”.")
    if len(headings) > MAX_RULES:
        raise Malformed(f"A ruleset may begin with at most {MAX_RULES} rules.")
    ends = [heading.start for heading in headings[1:]] + [len(text)]
    passages = [
        (each, text[each.end : end].strip()) for each, end in zip(headings, ends, strict=True)
    ]
    # One short line could be chance in wrapped text, so the layout is judged from them all.
    lined = sum(_title_has_a_line(*each) for each in passages) >= 0.75 * len(passages)
    rules = [_rule(heading, passage, lined) for heading, passage in passages]
    numbers: dict[str, int] = {}
    for rule in rules:
        if (other := numbers.setdefault(key_of(rule.title), rule.number)) != rule.number:
            raise Malformed(f"Rules {other} and {rule.number} are both called “{rule.title}”.")
    return rules


def _mention(text: str, found: re.Match[str]) -> Mention:
    lead = text[max(0, found.start() - _LOOK_BEHIND) : found.start()]
    before = lead.rstrip("#*_ \t")
    marks = lead[len(before) :]
    begins_line = not before or before.endswith("\n")
    if begins_line and "#" in marks:
        place = Place.MARKDOWN
    elif not before.strip() or re.search(r"\n[ \t]*\n\Z", before):
        place = Place.BLANK_LINE
    elif _CITING.search(before) or (found[2] != "," and not begins_line):
        place = Place.CITATION
    elif re.search(r"[.!?…:][\"'”’)]*\s*\Z", before):
        place = Place.SENTENCE_END
    else:
        place = Place.MID_SENTENCE
    start = found.start() - len(marks) if begins_line else found.start()
    return Mention(int(found[1]), start, found.end(), place, begins_line)


def _headings(text: str) -> list[Mention]:
    named = list(_NAME.finditer(text))
    if len(named) > MAX_MENTIONS:
        raise Malformed(f"A ruleset may name a rule at most {MAX_MENTIONS:,} times in all.")
    mentions = [_mention(text, found) for found in named]
    marked = [each for each in mentions if each.place is Place.MARKDOWN]
    mentions = marked or [each for each in mentions if each.place > Place.CITATION]
    cased = text != text.lower()

    def continues_sentence(mention: Mention) -> bool:
        """As "Rule 105, however, says" does."""
        return cased and text[mention.end : mention.end + 1].islower()

    def has_title(mention: Mention) -> bool:
        """A name that ends its sentence, as in "Ignore Rule 99, Ghosts", has no text after it."""
        passage = text[mention.end : mention.end + 3 * MAX_TITLE]
        length = title_length(passage)
        return mention.begins_line or bool(length and passage[length - 1] != ".")

    mentions = [each for each in mentions if each.place > Place.MID_SENTENCE or has_title(each)]
    titled = {each.number for each in mentions if not continues_sentence(each)}
    mentions = [m for m in mentions if not (continues_sentence(m) and m.number in titled)]

    def in_order(place: int) -> int:
        """How many of its two neighbours it follows in order with."""
        number = mentions[place].number
        after = place == 0 or mentions[place - 1].number < number
        return after + (place + 1 == len(mentions) or number < mentions[place + 1].number)

    def likelihood(place: int) -> tuple[int, ...]:
        mention = mentions[place]
        return not continues_sentence(mention), mention.place, in_order(place), mention.begins_line

    by_number: dict[int, list[int]] = {}
    for place, mention in enumerate(mentions):
        by_number.setdefault(mention.number, []).append(place)
    headings = []
    for places in by_number.values():
        best = max(places, key=likelihood)
        heading = mentions[best]
        doubtful = heading.place is Place.MID_SENTENCE or continues_sentence(heading)
        if doubtful and heading.place < Place.BLANK_LINE and in_order(best) < 2:
            continue
        for rival in (mentions[place] for place in places if place != best):
            as_likely = rival.place >= heading.place and not continues_sentence(rival)
            retitled = _first_word(text, rival) != _first_word(text, heading)
            if as_likely and (marked or retitled):
                raise Malformed(f"Two rules have the number {heading.number}.")
        headings.append(heading)
    return sorted(headings, key=lambda heading: heading.start)


def _first_word(text: str, mention: Mention) -> list[str]:
    return re.findall(r"\w+", text[mention.end : mention.end + MAX_TITLE].casefold())[:1]


def _title_has_a_line(heading: Mention, passage: str) -> bool:
    line, _, rest = passage.partition("\n")
    if not (heading.begins_line and rest and len(line.strip()) <= MAX_TITLE):
        return False
    return len(line.split()) <= 5 or rest.startswith("\n") or not rest.lstrip()[0].islower()


def _rule(heading: Mention, passage: str, lined: bool) -> RuleText:
    number = heading.number
    if not 1 <= number <= MAX_NUMBER:
        raise Malformed(f"Rule {number} needs a number from 1 to {MAX_NUMBER:,}.")
    if heading.place is Place.MARKDOWN:
        title, _, text = passage.partition("\n")
        title, text = unescape(title), unescape(_MUTABILITY.sub("", text.strip()))
    else:
        if lined and heading.begins_line:
            title, _, text = passage.partition("\n")
            text = re.sub(r"\A[-=]{3,}\n", "", text)
        elif length := title_length(passage):
            title, text = passage[:length], passage[length:]
        else:
            raise Malformed(
                f"Cannot tell where the title of Rule {number} ends and its text begins. "
                "Give each rule's name a line of its own."
            )
        title = title.rstrip(" \t*_.:-–—")
    title, text = " ".join(title.split()), text.strip()
    if not key_of(title) or len(title) > MAX_TITLE:
        raise Malformed(f"Rule {number} needs a title of 1 to {MAX_TITLE} characters.")
    if not 2 <= len(text) <= MAX_TEXT:
        raise Malformed(f"Rule {number} needs a text of 2 to {MAX_TEXT:,} characters.")
    return RuleText(number, title, text)
