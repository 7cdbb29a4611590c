import json
from collections import Counter
from html import unescape

import pytest
from playwright.sync_api import expect

from plainlang import shelf
from plainlang.logic.notation import read_statement
from plainlang.logic.writing import to_notation, to_words
from tests.browser.plainlang import deal, pick_play, pick_question, play, unfold, write_guess
from tests.browser.table import NAMES, connected, fits, gather, start, submit
from tests.server import ROOT

CASES = (ROOT / "tests/plainlang/cases/plain-language.jsonl").read_text(encoding="utf-8")
SAMPLES = {case.get("about"): case for case in map(json.loads, CASES.splitlines())}
AWAITED = {"solution": "solution", "guess": "guess", "pass": "guess"}


def spellings(statement):
    return {to_words(statement), to_notation(statement)}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


class Listener:
    """Makes phones, and keeps every websocket frame that each receives."""

    def __init__(self, phone):
        self.phone, self.frames, self.heard = phone, {}, Counter()

    def __call__(self):
        page = self.phone()
        frames = self.frames[page] = []
        page.on("websocket", lambda socket: socket.on("framereceived", frames.append))
        return page

    def received(self, page):
        """The frames since the last call, and the page as it now is."""
        shown = page.content()
        frames, self.frames[page][:] = self.frames[page][:], []
        self.heard[page] += len(frames)
        return unescape("".join([shown, *frames]))


@pytest.mark.parametrize("number", [1, 2])
def test_a_sample_match_scores_as_printed_and_keeps_its_secrets(phone, number):
    case, match = SAMPLES[f"Allen 1982, Match {number}"], shelf.find(f"allen-{number}")
    listener = Listener(phone)
    pages = deal(listener, f"allen-{number}")
    secrets = {match.citation, match.note[:40], *spellings(match.norm)}
    hidden = {page: set() for page in pages}
    *actions, last = case["actions"]
    for line in actions:
        play(pages, line)
        seat, verb, *words = line.split(maxsplit=2)
        writer = pages[int(seat) - 1]
        if verb == "guess":
            hidden[writer] |= spellings(read_statement(words[0]))
        elif verb == "solution":
            hidden[writer].add(f"<bdi>{NAMES[int(seat) - 1]}'s solution</bdi>")
        if not writer.locator("#prompt", has_text=f"Waiting for a {AWAITED.get(verb)}").count():
            hidden = {page: set() for page in pages}
        for page in pages:
            received = listener.received(page)
            withheld = secrets.union(*hidden.values()) - hidden[page]
            assert not [secret for secret in withheld if secret in received], line
            name = NAMES[pages.index(page)]
            assert all(own.replace(f"{name}'s", "Your") in received for own in hidden[page]), line
        assert fits(writer), line
    play(pages, last)
    for page in pages:
        totals = page.locator(".scores tbody td:last-child")
        expect(totals).to_have_text([str(score) for score in case["expect"]["scores"]])
        received = listener.received(page)
        assert all(secret in received for secret in secrets)
        assert listener.heard[page] > len(actions) / 2
        assert fits(page)


def test_half_made_things_outlive_a_push_a_refusal_and_a_reload(phone):
    ana, ben = pages = deal(phone, "allen-1", players=2)
    play(pages, "1 goal Nf")
    pick_question(ben, ".aNb > d")
    write_guess(ben, "a > (b V")
    button(ben, "Send this guess").press("Enter")
    expect(ben.locator("#notice")).not_to_be_empty()
    button(ben, "Dismiss").tap()
    unfold(ben, "notes")
    ben.get_by_label("Your notes").fill("d is a result")
    expect(ben.locator("#notepad-status")).to_contain_text("Saved.")
    pick_play(ben.locator("[data-picks=play]"), "bonus b require c")

    def all_there():
        words = ben.locator("#question-words")
        expect(words).to_contain_text("IT IS NOT SO THAT you live in the neighbourhood")
        expect(words).to_contain_text("Are these exactly the norm's results?")
        expect(ben.locator("#play-words")).to_have_text("A solution must use c. Also forbid b.")
        expect(ben.locator("[name=guess]")).to_have_value("a > (b V")
        expect(ben.locator("#notepad-text")).to_have_value("d is a result")

    unfold(ana, "more")
    submit(ana, button(ana, "Vote to give up"), pages)
    all_there()
    ben.reload()
    all_there()
    submit(ben, button(ben, "Confirm"), pages)
    expect(ana.locator("[data-zone=forbidden]")).to_contain_text("you live in the neighbourhood")
    expect(ana.locator("[data-zone=goal]")).to_contain_text("IT IS NOT SO THAT you may use")

    play(pages, "1 force-out")
    with ben.expect_response("**/draft/") as saved:
        ben.locator("[name=conditions][value=Nc]").tap()
    assert saved.value.status == 204
    assert "conditions=Nc" in saved.value.request.post_data
    play(pages, "1 pass")
    ben.reload()
    expect(ben.locator("#solution-words")).to_contain_text("IT IS NOT SO THAT you work")


def test_solitaire_counts_the_questions(phone):
    (page,) = pages = gather(phone, "PLAIN LANGUAGE", players=1)
    page.locator("[name=match]").select_option("allen-1")
    button(page, "Start as solitaire").tap()
    expect(page.locator("#prompt")).to_contain_text("Find the norm")
    play(pages, "1 ask .ab > .d")
    expect(page.locator("#answers")).to_contain_text("These conditions lead to these results.")
    play(pages, "1 guess (a & b) > d")
    play(pages, "1 guess (a & (b V c)) > (d & (e > f))")
    expect(page.locator("#prompt")).to_contain_text("You found the norm in 3 questions")


def test_playing_alone_starts_at_once_and_can_be_given_up(phone):
    page = phone()
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/games/plainlang/")
    page.get_by_label("Your name").fill("Ana")
    page.get_by_role("button", name="Play alone").tap()
    connected(page)
    unfold(page, "more")
    submit(page, button(page, "Give up and see the norm"))
    expect(page.get_by_role("heading", name="The norm:")).to_be_visible()


def test_the_referee_is_corrected_before_the_table_hears(phone):
    ana, _, referee = pages = gather(phone, "PLAIN LANGUAGE")
    button(referee, "Be the referee").tap()
    expect(ana.locator("#lobby .tag")).to_have_text("referee")
    ana.locator("[name=match]").select_option("allen-1")
    start(pages)
    expect(referee.locator("#secret-norm")).to_be_visible()
    play(pages, "1 goal f")
    play(pages, "2 ask abc > def")
    expect(ana.locator("#prompt")).to_contain_text("Waiting for an answer from the referee")
    for part in ("conditions", "results", "reaches"):
        referee.locator(f"[name={part}][value=Y]").tap()
    submit(referee, button(referee, "Give this answer"), pages)
    expect(referee.locator("#ruling-verdict")).to_contain_text("The computer corrected you")
    expect(ana.locator("#answers > summary")).to_contain_text("N N -")
    expect(ana.locator("#live")).not_to_contain_text("corrected")
