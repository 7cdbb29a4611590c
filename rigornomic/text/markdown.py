"""Players' words as HTML: Markdown that cannot carry markup, with links to what it names."""

import re
from collections.abc import Sequence
from functools import lru_cache

from django.urls import reverse
from django.utils.html import escape
from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict

_SPACE = r"[^\S\n]"
_MENTION = re.compile(
    rf"\b(?:(?P<rule>rule)|(?P<proposal>prop(?:osal)?)|(?P<case>cfj))"
    rf"{_SPACE}?(?:#{_SPACE}?)?(?P<number>[1-9][0-9]{{0,8}})(?!\w|[.,][0-9])",
    re.IGNORECASE,
)
_SAFE_ADDRESS = re.compile(r"https?://|mailto:|[/#]", re.IGNORECASE)


def link_mentions(text: str, code: str) -> str:
    """Plain text as HTML, with "Rule 301", "Prop 4" and "CFJ #2" linked in the game `code`."""
    parts, done = [], 0
    for mention in _MENTION.finditer(text):
        route = next(kind for kind in ("rule", "proposal", "case") if mention[kind])
        path = reverse(f"rigornomic:{route}", args=[code, mention["number"]])
        parts += [escape(text[done : mention.start()]), f'<a href="{path}">{mention[0]}</a>']
        done = mention.end()
    return "".join([*parts, escape(text[done:])])


class _Renderer(RendererHTML):
    """markdown-it calls each method for the tokens of its name."""

    def text(self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType) -> str:
        words = tokens[idx].content
        return escape(words) if env["links_open"] else link_mentions(words, env["code"])

    def link_open(
        self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType
    ) -> str:
        env["links_open"] += 1
        tokens[idx].attrSet("rel", "nofollow ugc noreferrer")
        return self.renderToken(tokens, idx, options, env)

    def link_close(
        self, tokens: Sequence[Token], idx: int, options: OptionsDict, env: EnvType
    ) -> str:
        env["links_open"] -= 1
        return "</a>"

    # A player's heading is no part of the page's outline.
    def heading_open(self, *arguments: object) -> str:
        return "<p><strong>"

    def heading_close(self, *arguments: object) -> str:
        return "</strong></p>\n"


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return bool(_SAFE_ADDRESS.match(url))


# Tables and reference links are off because their HTML can grow as the square of the text.
_markdown = _Markdown("js-default", {"breaks": True, "maxNesting": 20}, renderer_cls=_Renderer)
_markdown.disable(["image", "table", "reference"])


@lru_cache(maxsize=512)
def render(text: str, code: str) -> str:
    html: str = _markdown.render(text, {"code": code, "links_open": 0})
    return html
