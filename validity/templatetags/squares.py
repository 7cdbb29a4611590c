from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from validity.display.rows import RowLabel
from validity.engine.mat import End, Row, Section
from validity.engine.squares import SIDEWAYS, Square, glyph, read_squares
from validity.logic.books import LEMMON
from validity.logic.textbook import Textbook

register = template.Library()


@register.simple_tag
@cache
def square(each: Square, latest: bool = False, book: Textbook = LEMMON) -> SafeString:
    looks = {each.colour: True, "blank": each.blank, "sideways": each.sideways, "latest": latest}
    return format_html(
        '<span class="square {}" data-piece="{}" role="img" aria-label="{}"><b>{}</b></span>',
        " ".join(name for name, applies in looks.items() if applies),
        each.plain,
        each.spoken + (", just placed" if latest else ""),
        glyph(each.face.removesuffix(SIDEWAYS), book),
    )


@register.simple_tag
def squares(
    row: Iterable[Square] | str, latest: int | None = None, book: Textbook = LEMMON
) -> SafeString:
    laid = read_squares(row) if isinstance(row, str) else row
    return mark_safe("".join(square(each, at == latest, book) for at, each in enumerate(laid)))


# A board has dozens of these, and a template's loop would be most of the cost of a move.


@register.simple_tag
def laid_row(
    section: Section,
    number: int,
    row: Row,
    latest: int | None,
    picking: str,
    seen: int,
    book: Textbook = LEMMON,
    label: RowLabel | None = None,
) -> SafeString:
    """While a square can be picked, the row has a place for it at each end."""
    name = f"{section.label} row {number:d}"

    def place(end: End) -> str:
        return (
            '<label class="place"><input type="radio" name="place" '
            f'id="{section}-{number}-{end}-{seen:d}" value="{section} {number} {end}" '
            f'aria-label="at the {end} of {name}"></label>'
        )

    left, right = (place(End.LEFT), place(End.RIGHT)) if picking else ("", "")
    return mark_safe(
        f'<div class="laid" role="group" aria-label="{name}">'
        f'<span class="run">{left}{squares(row, latest, book)}{right}</span>'
        f'<small class="reads"><span class="row-number" aria-hidden="true">{number}</span>'
        f"{_label(label) if label else ''}</small></div>"
    )


@register.simple_tag
def stacks(
    available: Iterable[Square], picking: str = "", seen: int = 0, book: Textbook = LEMMON
) -> SafeString:
    """Like squares lie on one another, so that the largest set takes three lines of a phone."""

    def stack(number: int, each: Square, count: int) -> str:
        shown: str = square(each, False, book)
        if count > 1:
            shown += (
                f'<span class="count"><span class="visually-hidden">times </span>{count}</span>'
            )
        if not picking:
            return f'<span class="heap">{shown}</span>'
        return (
            f'<label class="heap pick"><input type="radio" name="square" '
            f'id="square-{seen:d}-{number}" value="{_value(each)}">{shown}</label>'
        )

    counted = enumerate(Counter(available).items(), 1)
    return mark_safe("".join(stack(number, *each) for number, each in counted))


@lru_cache(maxsize=1024)
def way_picks(plain: Square, ways: Row, seen: int, book: Textbook, pile: int) -> SafeString:
    """The ways in which an available square can lie."""
    return mark_safe(
        "".join(
            f'<label class="pick"><input type="radio" name="way {_value(plain)}" '
            f'id="way-{seen:d}-{pile:d}-{number}" value="{_value(way)}"'
            f"{' checked' if way == plain else ''}>{square(way, False, book)}</label>"
            for number, way in enumerate(ways, 1)
        )
    )


@lru_cache(maxsize=4096)
def _label(label: RowLabel) -> str:
    text = format_html(": <b>{}</b>", label.text) if label.text else ""
    return format_html('<span data-reads="{0}">{0}{1}</span>', label.kind, text)


@cache
def _value(each: Square) -> str:
    return escape(str(each))
