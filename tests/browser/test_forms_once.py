"""Forms that are sent again, and pages that were open before their visitor signed in."""

from playwright.sync_api import expect

PASSWORD = "modus tollens"


def lose_the_next_answer(page, address):
    """The server acts, but a proxy gives up, so neither its page nor its cookies arrive."""

    def lose(route):
        cookies = page.context.cookies()
        route.fetch(max_redirects=0)
        page.context.clear_cookies()
        page.context.add_cookies(cookies)
        route.fulfill(status=504, body="Gateway Timeout")

    page.route(address, lose, times=1)


def test_an_instructor_signs_up_and_plans_through_lost_answers_and_back(server, phone):
    page, link = phone(), server.instructor_link()
    page.goto(link)
    lose_the_next_answer(page, link)
    for name in ("name", "username", "password1", "password2"):
        page.locator(f"[name={name}]").fill(PASSWORD if "password" in name else "Repeater")
    with page.expect_navigation():
        page.locator("main button.primary").tap()
    page.reload()

    invite, links = (
        page.get_by_role("button", name="Invite an instructor"),
        page.locator("[data-select]"),
    )
    lose_the_next_answer(page, "**/invitations/")
    with page.expect_navigation():
        invite.tap()
    # The first is a retry. The second follows an answer, and so is meant.
    for made in (1, 2):
        page.go_back()
        with page.expect_navigation():
            invite.tap()
        expect(links).to_have_count(made)

    page.get_by_role("link", name="New course").tap()
    page.locator("[name=name]").fill("Repeats")
    page.get_by_role("button", name="Make the course").tap()
    page.wait_for_url("**/students/")
    page.goto(page.url.replace("students/", "hours/new/"))
    for title in ("Once", "Once", "Once changed"):
        page.locator("[name=title]").fill(title)
        page.get_by_label("Deal", exact=True).select_option("raw")
        with page.expect_navigation():
            page.get_by_role("button", name="Save the hour").tap()
        page.go_back()
    planned = server.sql("SELECT title FROM games_hour WHERE title LIKE 'Once%' ORDER BY id")
    assert planned == [("Once",), ("Once changed",)]


def test_pages_opened_before_a_first_action_go_on_working(server, phone):
    first = phone()
    plain, puzzle = first.context.new_page(), first.context.new_page()
    first.goto("/games/validity/")
    plain.goto("/games/plainlang/")
    puzzle.goto("/practice/exercise/1/")
    for page, game in ((first, "validity"), (plain, "plainlang")):
        page.locator("[name=name]").fill("Three Tabs")
        page.locator(f"[name=game][value={game}]").tap()
        page.wait_for_url("**/rooms/**")
    puzzle.once("dialog", lambda dialog: dialog.accept())
    puzzle.get_by_role("button", name="Give up and see an answer").tap()
    expect(puzzle.locator("#outcome")).not_to_be_empty()
    assert server.sql("SELECT count(*) FROM games_person WHERE name = 'Three Tabs'") == [(1,)]
