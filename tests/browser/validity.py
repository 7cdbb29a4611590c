"""A VALIDITY record's actions, made by tapping."""

from tests.browser.table import gather, start, submit, unfold
from validity.display.wording import CHALLENGES, CLAIMS
from validity.engine.actions import Answer, Challenge, Claim, HandIn, Move
from validity.engine.lines import read_action
from validity.engine.mat import Section

REPLIES = {"agree": "Agree", "support": "Support the claim", "abstain": "Stay out"}


def deal(phone, game, squares, players=3, **selects):
    pages = gather(phone, players=players)
    host = pages[0]
    host.locator("[name=game]").select_option(str(game))
    host.locator("[name=deal]").select_option("picked")
    host.locator("[name=squares]").fill(squares)
    for name, value in selects.items():
        host.locator(f"[name={name}]").select_option(value)
    start(pages)
    return pages


def pick(page, placement):
    square = placement.square
    page.locator(f'[name=square][value="{square.plain}"]').first.tap()
    place = "reject" if placement.section is Section.REJECTED else placement.section
    if placement.row:
        place = f"{place} {placement.row} {placement.end}"
    page.locator(f'[name=place][value="{place}"]').tap()
    if square != square.plain:
        page.locator(f'[name^=way][value="{square}"]').tap()


def write(page, text):
    page.get_by_role("button", name="Plain text").tap()
    page.locator("#proof-text").fill(text)
    page.locator(".proof-saved").get_by_text("Saved", exact=True).wait_for()


def play(pages, line):
    action = read_action(line)
    page = pages[action.seat - 1]
    match action:
        case Move():
            pick(page, action.placement)
            button = "Confirm"
        case Challenge(safe=placement) if placement:
            pick(page, placement)
            button = "Challenge"
        case Challenge():
            unfold(page, "challenge")
            page.get_by_label(CHALLENGES[action.kind]).tap()
            if action.move:
                page.get_by_label("Which move?").select_option(str(action.move))
            button = "Make this challenge"
        case Claim():
            unfold(page, "claim")
            page.get_by_label(CLAIMS[action.kind]).tap()
            button = "Make this claim"
        case Answer():
            button = REPLIES[action.reply]
        case HandIn(text=""):
            button = "I have no proof"
        case HandIn():
            write(page, action.text)
            button = "Hand in"
    submit(page, page.get_by_role("button", name=button, exact=True), pages)
