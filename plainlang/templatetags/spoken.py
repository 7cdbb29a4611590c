"""A statement with each sentence in place of its letter, and a box in place of each bracket."""

import re
from collections.abc import Mapping

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from plainlang.logic.statements import Sentences

register = template.Library()

_PIECE = re.compile(r"[()]|(?:[A-Z]+ )*\b[a-z]\b|[A-Z]+(?: [A-Z]+)*")
_BRACKETS = {
    "(": '<span class="bracketed"><span class="visually-hidden">(</span>',
    ")": '<span class="visually-hidden">)</span></span>',
}
_MARKS = {True: ("said so", "✓ ", "Yes: "), False: ("said not-so", "✗ ", "No: ")}


@register.simple_tag
def spoken(words: str, sentences: Sentences, marks: Mapping[str, bool] | None = None) -> SafeString:
    """`words` is a statement, or a stretch of one whose brackets are balanced."""

    def drawn(piece: str) -> str:
        lead, _, last = piece.rpartition(" ")
        if lead and last in sentences:
            # So that a line never ends with the word that leads to the next sentence.
            return format_html('<span class="clause">{} {}</span>', drawn(lead), drawn(last))
        if piece not in sentences:
            return _BRACKETS.get(piece) or format_html("<b>{}</b>", piece)
        if not marks or piece not in marks:
            return format_html('<span class="said">{}</span>', sentences[piece])
        return format_html(
            '<span class="{}"><i aria-hidden="true">{}</i>'
            '<span class="visually-hidden">{}</span>{}</span>',
            *_MARKS[marks[piece]],
            sentences[piece],
        )

    return mark_safe(f'<span class="spoken">{" ".join(map(drawn, _PIECE.findall(words)))}</span>')
