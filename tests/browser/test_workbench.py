from playwright.sync_api import expect


def test_a_statute_becomes_a_redraft_and_a_match_despite_a_reload_and_a_lost_request(phone):
    page = phone()

    def tap(*names):
        for name in names:
            page.get_by_role("button", name=name).first.tap()
            expect(page.locator("drafting-workbench[aria-busy]")).to_have_count(0)

    page.goto("/plainlang/workbench/")
    tap("Try an example", "No, it stays", "Yes, mark", "Yes, mark", "No to this", "operates")
    tap("Unwritten THEN", "Next: word")
    page.get_by_label("Sentence c", exact=True).fill("the reply is prompt")
    page.reload()
    expect(page.get_by_label("Sentence c", exact=True)).to_have_value("the reply is prompt")
    page.route("**/step/", lambda route: route.abort(), times=1)
    tap("Next: find", "Try again", "only lifts")
    expect(page.locator(".source mark")).to_have_text(["or", "whichAND"])
    tap("Yes, that follows", "Keep this reading")
    page.evaluate(
        "addEventListener('copy', e => window.rich = e.clipboardData.getData('text/html'))"
    )
    tap("Copy")
    assert "the reply is prompt" in page.evaluate("window.rich")
    tap("Open in the match editor")
    expect(page.locator("[name=norm]")).to_have_value("IF a OR (b AND c), THEN (d, UNLESS e).")
    expect(page.get_by_label("Other reading 3", exact=True)).to_be_visible()
