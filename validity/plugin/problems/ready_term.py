"""The weekly sets that come with Moothall, in a folder for each book that has them."""

from importlib.resources import files
from importlib.resources.abc import Traversable

from validity.logic.books import LEMMON

TERMS_BY_BOOK = {
    book.name: sorted(
        (file for file in book.iterdir() if file.name.endswith(".txt")), key=lambda file: file.name
    )
    for book in files("validity").joinpath("term").iterdir()
    if book.is_dir()
}


def term_in(textbook: str) -> list[Traversable]:
    return TERMS_BY_BOOK.get(textbook, TERMS_BY_BOOK[LEMMON.slug])
