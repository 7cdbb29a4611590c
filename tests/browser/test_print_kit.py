import re

from tests.browser.table import fits

PAGES = {
    "The squares": [3],
    "The mat": [2, 1],
    "The rule card": [2, 1],
    "The glossary": [2, 2],
    "A first match’s handout": [1],
}


def test_each_sheet_is_one_page_of_a4_or_letter(phone):
    page = phone()
    page.goto("/")
    page.get_by_role("link", name="The print kit").tap()
    page.wait_for_url("**/print/")
    sheets = [
        (link.get_attribute("href"), count)
        for name, counts in PAGES.items()
        for link, count in zip(page.get_by_role("link", name=name).all(), counts, strict=True)
    ]
    for address, count in sheets:
        assert page.goto(address).ok
        assert fits(page)
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == count, address
