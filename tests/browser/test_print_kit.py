import re

from tests.browser.table import fits

PAGES = {
    "The squares": [3],
    "The mat": [2, 1],
    "The rule card": [2, 1],
    "The glossary": [2, 2],
    "A first match’s handout": [1],
}


def pages(page, paper):
    return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))


def test_each_sheet_is_one_page_of_a4_or_letter(phone):
    page = phone()
    page.goto("/print/")
    sheets = [
        (link.get_attribute("href"), count)
        for name, counts in PAGES.items()
        for link, count in zip(page.get_by_role("link", name=name).all(), counts, strict=True)
    ]
    for address, count in sheets:
        assert page.goto(address).ok
        assert fits(page)
        assert pages(page, "A4") == pages(page, "Letter") == count, address
        page.evaluate("document.documentElement.style.setProperty('--sans', 'DejaVu Sans')")
        assert pages(page, "Letter") == count, f"{address} in a wide font"
