"""What each tap does to the work. A button's value is a verb, and then what it acts on."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from games.engine.refusals import Illegal, Malformed, Refusal
from plainlang.engine.matchfile import MAX_SENTENCE, tidy
from plainlang.logic.differences import difference
from plainlang.logic.form import letters_of, read_norm, reletter
from plainlang.logic.marking import Cut, Marking
from plainlang.logic.splitting import phrase_at, split
from plainlang.logic.writing import to_notation
from plainlang.workbench.work import CUT_MEANINGS, MAX_CUTS, MAX_KEPT, MAX_PROVISION, Step, Work

EXAMPLE = (
    "(1) A definite and seasonable expression of acceptance or a written confirmation which is "
    "sent within a reasonable time operates as an acceptance even though it states terms "
    "additional to or different from those offered or agreed upon, unless acceptance is expressly "
    "made conditional on assent to the additional or different terms."
)
"""Uniform Commercial Code § 2-207(1), as the states have enacted it."""

_SPAN = re.compile(r"([0-9]{1,6}) ([0-9]{1,6}) ?(.*)")
_SUFFIX = re.compile(r"(?:n['’]t|(?<=can)not)\Z", re.I)
_STALE = "That button is out of date. Try again from here."


def act(work: Work, action: str) -> Work:
    """Raises a `Refusal`, and then nothing has changed."""
    if not action:
        return work
    work = _reworded(work)
    marking = work.marking
    verb, _, rest = action.partition(" ")
    match verb:
        case "split" if not work.terms:
            return _pasted(work, work.typed.get("provision", marking.provision))
        case "example" if not work.terms:
            return _pasted(work, EXAMPLE)
        case "go" if rest in tuple(Step):
            return replace(work, step=Step(rest))
        case "pick" | "cut" | "join" if found := _SPAN.fullmatch(rest):
            return _at_words(work, verb, Cut(int(found[1]), int(found[2]), found[3]))
        case "settle":
            doubts = sorted(set(marking.doubts) - set(marking.open_doubts))
            return replace(work, marking=replace(marking, doubts=tuple(doubts)))
        case "numbering":
            return _marked(work, replace(marking, uses_numbering=not marking.uses_numbering))
        case "unless":
            return replace(work, doubts_unless=not work.doubts_unless, answers=())
        case "recut":
            return _marked(work, split(marking.provision, marking.given))
        case "answer" if re.fullmatch("[0-9]{1,3}", rest):
            return replace(work, answers=(*work.answers, int(rest)), shown="")
        case "back" if re.fullmatch("[0-9]{1,3}", rest):
            return replace(work, answers=work.answers[: int(rest)], step=Step.READ)
        case "keep":
            return _keeping(work, rest)
        case "drop":
            return replace(work, kept=tuple(each for each in work.kept if each != rest))
        case "show":
            return replace(work, shown=rest, step=Step.REDRAFT)
        case "finish":
            return replace(_keeping(work, rest), shown=rest, step=Step.REDRAFT)
        case "add":
            return _adding(work)
        case "look":
            return work
    raise Illegal(_STALE)


def _pasted(work: Work, text: str) -> Work:
    text = "\n".join(tidy(line) for line in text.splitlines()).strip()
    if len(text) > MAX_PROVISION:
        raise Malformed(
            f"That is {len(text):,} characters, and the limit is {MAX_PROVISION:,}. "
            "Take the provision a part at a time."
        )
    if text == work.marking.provision and text:
        return replace(work, step=Step.MARK, typed=_other_than(work.typed, "provision"))
    marking = split(text)
    if not marking.passages:
        raise Malformed("Paste a provision first.")
    if max(len(marking.cuts), len(marking.doubts)) > MAX_CUTS:
        raise Malformed("That has too many connectives. Take the provision a part at a time.")
    return Work(marking, Step.MARK)


def _other_than(typed: Mapping[str, str], *starts: str) -> dict[str, str]:
    return {key: text for key, text in typed.items() if not key.startswith(starts)}


def _at_words(work: Work, verb: str, cut: Cut) -> Work:
    marking, (start, end, means) = work.marking, cut
    if not start <= end <= len(marking.provision) or means not in CUT_MEANINGS:
        raise Illegal(_STALE)
    if verb == "pick":
        return replace(work, picked=(start, end))
    if verb == "join":
        return _marked(work, marking.without(start, end))
    if means == "NOT" and (suffix := _SUFFIX.search(marking.provision, start, end)):
        start = suffix.start()
    elif means and start < end:
        end = max(end, phrase_at(marking.provision, start) or 0)
    return _marked(work, marking.with_cut(Cut(start, end, means)))


def _draft(marking: Marking) -> str:
    try:
        return marking.draft.text
    except Refusal:
        return ""


def _marked(work: Work, marking: Marking) -> Work:
    """Readings follow their sentences to their new letters. One goes if a sentence of it has."""
    old = work.marking
    if _draft(marking) == _draft(old):
        return replace(work, marking=marking)
    if marking.given:
        return replace(work, marking=marking, answers=())
    now = dict(zip((each[:2] for each in marking.passages), marking.letters, strict=True))
    pairs = reversed(list(zip(old.passages, old.letters, strict=True)))
    moved = {letter: now[each[:2]] for each, letter in pairs if now.get(each[:2])}
    kept = []
    for text in work.kept:
        with suppress(Refusal):
            if set(letters_of(tree := read_norm(text))) <= moved.keys():
                kept.append(to_notation(reletter(tree, moved)))
    return replace(work, marking=marking, answers=(), kept=tuple(dict.fromkeys(kept)), shown="")


def _reworded(work: Work) -> Work:
    """A sentence is reworded wherever it occurs. “Same as” changes only the one passage."""
    marking = work.marking
    if _other_than(work.typed, "word-", "same-") == work.typed:
        return work
    worded = dict(marking.sentences)
    for letter in () if marking.given else marking.sentences:
        worded[letter] = tidy(work.typed.get(f"word-{letter}", worded[letter]))
        if len(worded[letter]) > MAX_SENTENCE and f"word-{letter}" in work.typed:
            raise Malformed(f"Sentence {letter} is over {MAX_SENTENCE:,} characters long.")
    wordings = {}
    for passage, letter in zip(marking.passages, marking.letters, strict=True):
        same = work.typed.get(f"same-{passage.start}", letter)
        if same in worded:
            wordings[passage.key] = (
                worded[same] or marking.passages[marking.letters.index(same)].text
            )
        elif same == "own" and passage.text.casefold() == marking.wording(passage).casefold():
            wordings[passage.key] = f"{passage.text} (in another sense)"
    work = replace(work, typed=_other_than(work.typed, "word-", "same-"))
    return _marked(work, replace(marking, wordings=wordings))


def _keeping(work: Work, text: str) -> Work:
    reading = to_notation(read_norm(text, work.marking.sentences))
    kept = work.kept if work.terms is None or work.terms.several else ()
    if reading in kept:
        return work
    if len(kept) >= MAX_KEPT:
        raise Illegal(f"You can keep at most {MAX_KEPT} readings.")
    return replace(work, kept=(*kept, reading))


def _adding(work: Work) -> Work:
    text = work.typed.get("own", "")
    if not text.strip():
        raise Malformed("Write the reading first, such as IF a AND b, THEN c.")
    tree = read_norm(text, work.marking.sentences)
    for other in work.kept:
        if difference(tree, read_norm(other)) is None:
            raise Illegal("That says the same as a reading that you have kept.")
    work = _keeping(work, text)
    return replace(work, typed=_other_than(work.typed, "own"), shown=to_notation(tree))
