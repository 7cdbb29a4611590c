"""A whole game of each kind, by keyboard alone and by tap alone.

The tapped games are also audited at each phase.
"""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import faults, faults_in_the_dark
from tests.browser.hands import Keys, Thumb
from tests.browser.nomic import found
from tests.browser.table import connected, open_game
from tests.validity.table import SQUARES

pytestmark = pytest.mark.parametrize("hands", [Keys, Thumb])

REDUCTIO_KEYS = (
    "x, or, Erase, and, not, x, A, Add a line, "
    "not, open bracket, x, and, not, x, close bracket, RAA, Cite line 1, Cite line 1"
)


def audit(player, dark=False):
    if isinstance(player, Thumb):
        assert not faults(player.page)
        assert not (dark and faults_in_the_dark(player.page))


def told(player, words):
    expect(player.page.locator("#prompt")).to_contain_text(words)


def pick(player, name, value, within=""):
    player.use(player.page.locator(f'{within} [name={name}][value="{value}"]').first)


def sit_down(phone, hands, game):
    ana, ben = players = [hands(phone(has_touch=hands is Thumb)) for _ in range(2)]
    open_game(ana.page, game)
    ana.write(ana.page.get_by_label("Your name"), "Ana")
    ana.press(f"Start a {game} table")
    ben.page.goto("/")
    ben.write(ben.page.get_by_label("Room code"), ana.page.locator("#room-code").inner_text())
    ben.follow(ben.page.get_by_role("button", name="Join"))
    ben.write(ben.page.get_by_label("Your name"), "Ben")
    ben.press("Take a seat")
    for player in players:
        connected(player.page)
    told(ana, "2 are seated")
    return players


def test_validity(phone, hands):
    ana, ben = sit_down(phone, hands, "VALIDITY")
    ana.choose(ana.page.locator("[name=game]"), "2")
    ana.choose(ana.page.locator("[name=deal]"), "picked")
    ana.write(ana.page.locator("[name=squares]"), SQUARES)
    ana.press("Start the game")
    pick(ana, "square", "-")
    pick(ana, "place", "necessary")
    ana.press("Confirm")
    pick(ben, "square", "i")
    pick(ben, "place", "necessary 1 right")
    audit(ben, dark=True)
    ben.press("Confirm")
    told(ana, "Ben put")
    ana.unfold("challenge")
    pick(ana, "action", "challenge complete")
    ana.press("Make this challenge")

    formula = ana.page.get_by_label("Line 1 formula")
    if hands is Keys:
        ana.reach(formula)
        ana.page.keyboard.type("x & -x\nA\n-(x & -x)\n1,1 RAA")
    else:
        ana.use(formula)
        for key in REDUCTIO_KEYS.split(", "):
            ana.press(key)
    expect(ana.page.locator(".proof-verdict")).to_contain_text("Every step is right")
    expect(formula).to_have_accessible_description("x and not x")
    audit(ana)
    ana.press("Hand in")

    expect(ben.page.locator(".players li", has_text="Ana")).to_contain_text("won")
    for words in ("x and not x", "from no premisses: not bracket x and not x close bracket"):
        expect(ben.page.get_by_role("img", name=words, exact=True).first).to_be_visible()
    audit(ben)


def test_plain_language(phone, hands):
    ana, ben = sit_down(phone, hands, "PLAIN LANGUAGE")
    ana.choose(ana.page.locator("[name=match]"), "allen-1")
    ana.press("Start the game")
    pick(ana, "letter", "d")
    ana.press("Goal", "radio")
    audit(ana)
    ana.press("Confirm")
    ben.unfold("ask")
    pick(ben, "conditions", "a")
    pick(ben, "side", "results")
    pick(ben, "results", "d")
    ben.press("Ask this question")
    expect(ben.page.locator("#answers")).to_contain_text("(1)")
    audit(ben)
    ben.unfold("force-out")
    ben.press("Declare force-out")

    for player in (ana, ben):
        for letter in "ab":
            pick(player, "conditions", letter, "#solution")
        if player is ana:
            audit(ana)
        player.press("Hand in")

    told(ana, "uess")
    if hands is Keys:
        ana.write(
            ana.page.get_by_role("textbox", name="Your guess"), "(a & (b V c)) > (d & (e > f))"
        )
    else:
        build_the_norm(ana)
    audit(ana, dark=True)
    ana.press("Send this guess")
    ben.page.once("dialog", lambda dialog: dialog.accept())
    ben.use(ben.page.locator("#pass-guess"))
    expect(ben.page.get_by_role("heading", name="The norm:")).to_be_visible()
    expect(ben.page.locator(".players li", has_text="Ana")).to_contain_text("won")
    audit(ben)


def build_the_norm(player):
    def say(letter):
        player.use(player.page.locator(f"dialog button:has(.letter:text-is('{letter}'))"))

    player.press("Build", "radio")
    player.press("Choose a condition…")
    audit(player)
    say("a")
    player.press("+ AND a condition")
    player.press("ANY OF …")
    for letter in "bc":
        player.press("Choose a condition…")
        say(letter)
    player.press("Choose a result…")
    say("d")
    player.press("+ AND a result")
    player.press("IF … THEN …")
    player.press("Choose a condition…")
    say("e")
    player.press("Choose a result…")
    say("f")


def test_rigornomic(phone, hands):
    fran, ada = map(hands, found(phone, "Ada"))

    def go(player, tab):
        player.follow(player.page.get_by_role("navigation", name="Game").get_by_text(tab))

    def send(player, name):
        player.follow(player.page.get_by_role("button", name=name, exact=True))

    go(ada, "Proposals")
    ada.follow(ada.page.locator("main a[href$='/new/']").first)
    send(ada, "Write a new rule")
    for field in ada.page.locator("#step-1 :is(input[type=text], textarea):visible").all():
        ada.write(field, "Hats may be worn")
    ada.write(ada.page.get_by_label("Title of the proposal"), "Hats")
    send(ada, "Finalize")
    go(fran, "Home")
    fran.follow(fran.page.get_by_role("link", name="Vote on Prop 1"))
    send(fran, "Yes")
    expect(ada.page.locator(".tally [data-vote=yes] + dd")).to_contain_text("Frankenstein")

    go(ada, "CFJs")
    ada.follow(ada.page.locator("main a[href$='/new/']").first)
    ada.write(ada.page.locator("[name=claim]"), "A cap is a hat.")
    send(ada, "File the CFJ")
    go(fran, "Home")
    fran.follow(fran.page.get_by_role("link", name="Accept CFJ #1 as its judge"))
    send(fran, "Accept as judge")
    pick(fran, "decision", "true")
    audit(fran)
    send(fran, "Give the verdict")
    expect(ada.page.locator(".case-head")).to_contain_text("True")
    audit(ada)
