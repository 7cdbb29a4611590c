"""The pages of docs/, served from the same files, and what the games' print kits share."""

from itertools import pairwise

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.utils.text import slugify
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

from games import registry
from games.engine.glossary import COURSE_TERMS, alphabetical

INDEX = "index"

_markdown = MarkdownIt("js-default")


@require_safe
def manual_page(request: HttpRequest, page: str = INDEX) -> HttpResponse:
    path = {each.stem: each for each in (settings.ASSETS / "docs").glob("*.md")}.get(page)
    if path is None:
        raise Http404("The manual has no such page.")
    tokens = _markdown.parse(path.read_text(encoding="utf-8"))
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            token.attrSet("id", slugify(following.content))
        if token.type == "table_open":
            token.attrSet("tabindex", "0")
        for child in token.children or ():
            _relink(child)
    html = _markdown.renderer.render(tokens, _markdown.options, {})
    context = {"title": tokens[1].content, "html": mark_safe(html), "is_index": page == INDEX}
    return render(request, "games/manual.html", context)


def _relink(token: Token) -> None:
    """The files link to each other by name, so that they also read well in the repository."""
    if token.type == "image":
        token.attrSet("src", static(f"manual/{token.attrs['src']}"))
    elif token.type == "link_open":
        page, is_page, anchor = str(token.attrs["href"]).partition(".md")
        if is_page:
            token.attrSet("href", reverse("manual", args=[page]) + anchor)


@require_safe
def print_kit(request: HttpRequest) -> HttpResponse:
    return render(request, "games/print/kit.html", {"games": registry.table_games.values()})


@require_safe
def print_glossary(request: HttpRequest, slug: str) -> HttpResponse:
    title = registry.table_games[slug].title
    sheets = {
        "the game’s words": alphabetical(registry.glossaries[slug]),
        "the course’s words": alphabetical(COURSE_TERMS),
    }
    return render(request, "games/print/glossary.html", {"title": title, "sheets": sheets})
