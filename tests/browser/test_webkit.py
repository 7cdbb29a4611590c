"""Ben plays each game in WebKit, as on an iPhone. The others are in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.browser import nomic, plainlang, validity
from tests.browser.table import gather, start
from tests.browser.test_match_editor import CLAUSES, PROVISION
from tests.browser.webkit import PROGRAMS, WebKit, display
from tests.server import Server
from tests.services import require
from tests.validity.table import SQUARES
from tests.waiting import until

# pytest would run the tests that lack Chromium's parameter apart, and start the server twice.
pytestmark = [pytest.mark.usefixtures("browser"), pytest.mark.xdist_group("webkit")]


@pytest.fixture(scope="module")
def screen():
    for program in PROGRAMS:
        require(program)
    with display() as name:
        yield name


@pytest.fixture(scope="module")
def server(screen, tmp_path_factory):
    data = tmp_path_factory.mktemp("watched")
    with Server(data, DJANGO_SETTINGS_MODULE="tests.browser.watched") as own:
        yield own


@pytest.fixture
def ben(screen, server, tmp_path):
    with WebKit(screen, tmp_path, server.url) as window:
        yield window
        assert not window.faults()


def sit_down(ben, phone, game):
    """Returns the page of Ana, who is the host."""
    [ana] = gather(phone, game, players=1)
    ben.goto("/")
    ben.type("[name=code]", ana.locator("#room-code").inner_text())
    ben.tap("button", "Join")
    ben.see("button", "Take a seat")
    ben.type("[name=name]", "Ben")
    ben.tap("button", "Take a seat")
    ben.connected()
    expect(ana.locator("#lobby")).to_contain_text("Ben")
    return ana


def catch_up(ben, ana):
    version = int(ana.locator("#live").get_attribute("data-version"))
    until(lambda: ben.run("return +document.getElementById('live').dataset.version") >= version)


def test_validity_is_won_with_a_proof_from_the_editor(ben, phone):
    ana = sit_down(ben, phone, "VALIDITY")
    ana.locator("[name=game]").select_option("2")
    ana.locator("[name=deal]").select_option("picked")
    ana.locator("[name=squares]").fill(SQUARES)
    start([ana])
    validity.play([ana], "1 necessary -")
    catch_up(ben, ana)
    ben.tap("label:has([name=square][value=w])")
    ben.tap("label:has([name=place][value=reject])")
    ben.tap("button", "Confirm")
    expect(ana.locator("#prompt")).to_contain_text("Your turn")
    validity.play([ana], "1 necessary 1 right i")
    catch_up(ben, ana)
    ben.tap("summary", "Challenge…")
    ben.tap("label", "That completed a basis")
    ben.tap("button", "Make this challenge")

    ben.see("button", "Hand in")
    ben.type("[aria-label='Line 1 formula']", "x")
    for key in ("and", "not"):
        ben.tap(f".proof-symbols [aria-label={key}]")
    ben.tap(".proof-letters [data-symbol=x]")
    ben.tap(".proof-rules button", "A")
    ben.tap("button", "Add a line")
    ben.type("[aria-label='Line 2 formula']", "-(x & -x)")
    ben.type("[aria-label='Line 2 justification']", "1,1 RAA")
    ben.see(".proof-verdict", "⊢ -(x & -x)")
    ben.reload()
    ben.see("[aria-label='Line 2 justification']", "RAA")
    ben.tap("button", "Plain text")
    ben.see("#proof-text", "(1) x & -x A")
    ben.tap("button", "Hand in")
    ben.see(".players li", "won")
    expect(ana.locator(".players li", has_text="Ben")).to_contain_text("won")


def test_plain_language_is_won_with_a_guess(ben, phone):
    ana = sit_down(ben, phone, "PLAIN LANGUAGE")
    ana.locator("[name=match]").select_option("allen-1")
    start([ana])
    plainlang.play([ana], "1 goal f")
    catch_up(ben, ana)
    ben.tap("[data-picks=play] label:has([name=letter][value=a])")
    ben.tap("[data-picks=play] label", "Permit")
    ben.tap("button", "Confirm")
    expect(ana.locator("#prompt")).to_contain_text("Your turn")
    plainlang.play([ana], "1 permit c")
    catch_up(ben, ana)
    ben.tap("#more > summary")
    ben.tap("[data-opens=guess]")
    ben.type("[name=guess]", "(a & (b V c)) > (d & (e > f))")
    ben.tap("#guess-composer .preview label", "Words")
    ben.see("#guess-composer .worded", "IF a AND (b OR c)")
    ben.tap("#guess-composer label", "Build")
    ben.see("#guess-composer .builder", "you live in the neighbourhood")
    ben.tap("button", "Send this guess")
    ben.see("#found", "The norm was found by you")

    ben.tap("#more > summary")
    ben.tap("[data-opens=force-out]")
    ben.tap("button", "Declare force-out")
    for letter in "ace":
        ben.tap(f"[data-picks=solution] label:has([name=conditions][value={letter}])")
    ben.tap("button", "Hand in")
    ben.see("#prompt", "Waiting for a solution from Ana")
    plainlang.play([ana], "1 pass")
    ben.see("h2", "The norm: The community garden")
    ben.see(".players li", "won")
    expect(ana.locator(".players li", has_text="Ben")).to_contain_text("won")


def test_a_proposal_is_drafted_and_another_is_voted_on(ben, phone):
    [fran] = nomic.found(phone)
    ben.goto(fran.get_by_label("Your invitation link").input_value())
    ben.type("[name=name]", "Ben")
    ben.tap("form [type=checkbox]")
    ben.tap("button", "Become a citizen")
    ben.connected()
    nomic.draft_shorter_votes(fran, "Be quick", 2)
    nomic.press(fran, "Finalize")
    ben.tap("a", "Vote on Prop 1")
    ben.tap("button[name=form]", "Yes")
    ben.see("#game", "You voted")
    expect(fran.locator(".tally [data-vote=yes] + dd")).to_have_text("Ben")

    ben.tap("nav[aria-label=Game] a", "Proposals")
    ben.tap("a", "Draft a proposal")
    ben.tap("button", "Write a new rule")
    ben.type("#step-1 [name$=-title]", "Hats")
    ben.type("#step-1 [name$=-text]", "Hats are red.")
    ben.see("#preview-1", "Hats are red.")
    ben.type("[name=title]", "Red hats")
    ben.tap("button", "Finalize")
    ben.see("h1", "Prop 2")
    nomic.tab(fran, "Home")
    expect(fran.get_by_role("link", name="Vote on Prop 2")).to_be_visible()


def test_a_match_is_written_kept_and_saved(ben):
    ben.goto("/plainlang/matches/new/")
    ben.type("[name=provision]", " ".join(PROVISION.split()))
    ben.tap("button", "Split into sentences")
    for letter, clause in zip("abcd", CLAUSES, strict=True):
        ben.see(f"[data-letter={letter}] textarea", clause)
    ben.type("[name=norm]", "IF a AND b AND NOT d, THEN c")
    ben.see("#checks", "Ready to play")
    ben.reload()
    ben.see(".draft-notice", "Your unsaved work is back")
    ben.see("#id_norm .preview svg")
    ben.type("[name=title]", "The late rent")
    ben.type("[name=name]", "Ben")
    ben.tap("button", "Save the match")
    ben.see("h1", "The late rent")


def test_every_kind_of_fault_is_noticed_and_outlasts_its_page(screen, server, tmp_path):
    with WebKit(screen, tmp_path, server.url) as window:
        window.goto("/")
        window.run("""
            import("/static/games/dom.js").then(({ make }) => {
                addEventListener("ping", make);
                dispatchEvent(new Event("ping"));
                document.body.append(make("script", { text: "0" }));
                Promise.reject("a broken promise");
            });
        """)
        until(lambda: window.faults().count("\n") == 3)
        window.reload()
        assert "dom.js" in window.faults()
        with pytest.raises(AssertionError, match="a broken promise"):
            window.see("h1")
