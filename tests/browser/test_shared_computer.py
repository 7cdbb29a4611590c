"""Work done under no name goes to whoever signs in from its tab, and to nobody else."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_drafts import NEW_MATCH, expect_formula, kept, sign_in, sign_out, sign_up


def new_tab(old):
    """The old tab leaves its page first, so that its drafts are surely let go."""
    old.goto("/")
    tab = old.context.new_page()
    old.close()
    return tab


def type_formula(page, formula):
    expect_formula(page, "")
    page.get_by_label("Line 1 formula").fill(formula)
    expect(page.locator(".proof-saved")).to_have_text("")


@pytest.mark.parametrize("looks_first", [False, True])
def test_a_stranger_s_proof_does_not_replace_one_s_own(phone, looks_first):
    ana = phone()
    username = sign_up(ana)
    type_formula(ana, "P")
    sign_out(ana)
    type_formula(stranger := new_tab(ana), "Q")

    ana = new_tab(stranger)
    if looks_first:
        expect_formula(ana, "Q")
    sign_in(ana, username)
    expect_formula(ana, "P")
    expect(ana.locator(".draft-notice")).not_to_contain_text("other unsaved work")
    sign_out(ana)
    expect_formula(new_tab(ana), "Q")


def test_work_follows_its_tab_when_its_author_signs_up_in_another(phone):
    page = phone()
    page.goto(NEW_MATCH)
    page.get_by_label("Title").fill("Mine")
    sign_up(page.context.new_page())
    page.reload()
    expect(page.get_by_label("Title")).to_have_value("Mine")
    page = new_tab(page)
    page.goto(NEW_MATCH)
    expect(page.get_by_label("Title")).to_have_value("Mine")
    assert kept(page) == 1
