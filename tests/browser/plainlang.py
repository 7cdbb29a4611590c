"""A PLAIN LANGUAGE record's actions, made by tapping."""

import re

from tests.browser.table import gather, start, submit, unfold

PLACES = {"goal": "Goal", "require": "Require", "permit": "Permit", "forbid": "Forbid"}


def deal(phone, match, players=3):
    pages = gather(phone, "PLAIN LANGUAGE", players)
    pages[0].locator("[name=match]").select_option(match)
    start(pages)
    return pages


def pick_signed(form, name, letters):
    for signed in re.findall("N?[a-z]", letters):
        form.locator(f"[name={name}][value={signed}]").tap()


def pick_play(form, words):
    """`words` is as in a record: `bonus b permit c`."""
    *bonus, place, signed = words.split()
    form.locator(f"[name=letter][value={signed[-1]}]").tap()
    label = "Goal, negated" if signed.startswith("N") else PLACES[place]
    form.get_by_role("radio", name=label, exact=True).tap()
    if bonus:
        form.get_by_label("Bonus").select_option(bonus[1])


def pick_question(page, question):
    unfold(page, "ask")
    form = page.locator("[data-picks=question]")
    for name, side in zip(("conditions", "results"), question.split(" > "), strict=True):
        form.locator(f"[name=side][value={name}]").tap()
        pick_signed(form, name, side)
        if not side.startswith("."):
            form.locator(f"[name={name}_scope][value=exactly]").tap()


def write_guess(page, statement):
    unfold(page, "guess")
    page.get_by_role("textbox", name="Your guess").fill(statement)


def play(pages, line):
    seat, verb, *rest = line.split(maxsplit=2)
    page, words = pages[int(seat) - 1], "".join(rest)
    match verb:
        case "ask":
            pick_question(page, words)
            button = "Ask this question"
        case "guess":
            write_guess(page, words)
            button = "Send this guess"
        case "challenge":
            kind, *earlier = words.split()
            unfold(page, "challenge")
            page.locator(f"[name=kind][value={kind}]").tap()
            if earlier:
                page.get_by_label("Which earlier play?").select_option(earlier[0])
            button = "Make this challenge"
        case "force-out":
            unfold(page, "force-out")
            button = "Declare force-out"
        case "join":
            button = re.compile(f"Join the {words}")
        case "solution":
            conditions, _, ok_move = words.partition("; ")
            form = page.locator("[data-picks=solution]")
            pick_signed(form, "conditions", conditions)
            if ok_move:
                pick_play(form, ok_move)
            button = "Hand in"
        case "pass":
            button = "Pass"
        case _:
            pick_play(page.locator("[data-picks=play]"), f"{verb} {words}")
            button = "Confirm"
    submit(page, page.get_by_role("button", name=button, exact=True), pages)
