from playwright.sync_api import expect


def test_a_newcomer_spells_a_row_and_finishes_a_proof_by_tap_alone(phone):
    page = phone()
    outcome = page.locator("#outcome")

    def tap(within, *names):
        for name in names:
            page.locator(within).get_by_role("button", name=name, exact=True).tap()

    page.goto("/path/validity/rows/")
    tap(".tray", "y", "arrow", "x")
    expect(outcome).to_contain_text("says “if y then x”")
    tap(".tray", "x", "y")
    tap("#spelling", "Take one back")
    tap(".tray", "arrow", "y")
    expect(outcome).to_contain_text("Right")

    page.goto("/path/validity/writing/")
    expect(page.locator(".proof-line")).to_have_count(3)
    tap(".proof-keypad", "y", "MPP", "Cite line 1", "Cite line 2")
    tap("main", "Hand in")
    expect(outcome).to_contain_text("Right")
