"""Visiting a whole `Site` as those who may, and reading its pages as a browser would."""

from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field, replace
from html.parser import HTMLParser
from urllib.parse import urljoin

from django.db import transaction

from games.lib.form_tokens import new_token


@dataclass
class Form:
    method: str
    url: str
    fields: dict[str, str] = field(default_factory=dict)
    buttons: list[dict[str, str]] = field(default_factory=list)
    typed: set[str] = field(default_factory=set)
    """The fields that take free text."""


class Page(HTMLParser):
    def __init__(self, html, url=""):
        super().__init__()
        self.url, self.elements, self.text, self.forms = url, [], "", []
        self._form = self._select = self._area = None
        self.feed(html)

    def handle_starttag(self, tag, pairs):
        attrs = dict(pairs)
        self.elements.append((tag, attrs))
        if tag == "form":
            method = "post" if "hx-post" in attrs else attrs.get("method", "get").lower()
            target = attrs.get("hx-post") or attrs.get("hx-get") or attrs.get("action", "")
            self._form = Form(method, urljoin(self.url, target).partition("#")[0])
            self.forms.append(self._form)
        elif self._form:
            self._read_control(self._form, tag, attrs)

    def _read_control(self, form, tag, attrs):
        name, value, kind = attrs.get("name"), attrs.get("value") or "", attrs.get("type", "text")
        if tag == "option" and ("selected" in attrs or not form.fields.get(self._select)):
            form.fields[self._select or ""] = value
        elif not name or name == "csrfmiddlewaretoken":
            return
        elif tag == "select":
            self._select = name
        elif tag == "button":
            form.buttons.append({name: value})
        elif kind == "radio" and name in form.fields and "checked" not in attrs:
            return
        elif kind == "checkbox":
            form.fields[name] = (value or "on") if {"checked", "required"} & set(attrs) else ""
        elif tag in ("input", "textarea"):
            form.fields[name] = value
            self._area = name if tag == "textarea" else None
            if kind in ("text", "search"):
                form.typed.add(name)

    def handle_data(self, data):
        self.text += data
        if self._area:
            self._form.fields[self._area] += data.removeprefix("\n")

    def handle_endtag(self, tag):
        self._area = None
        if tag == "form":
            self._form = None


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def send(visitor, method, url, data=None, **options):
    """A request that leaves no trace, in the database or in the visitor's cookies."""
    client, cookies = visitor.client, deepcopy(visitor.client.cookies)
    client.raise_request_exception = False
    if method == "post" and not isinstance(data, bytes):
        data = {"token": new_token(), **(data or {})}
    with undone():
        response = getattr(client, method)(url, data, **options)
    client.cookies = cookies
    return response


def rightful_roles(address):
    if "/courses/" in address.url or "/invitations/" in address.url:
        return ["instructor", "student", "stranger"]
    if address.route.startswith("rigornomic:"):
        return ["citizen", "outsider"]
    return (
        ["student", "instructor"] if address.place == "ladder" else ["host", "player", "stranger"]
    )


def visits(site, addresses=None):
    """Each address, with the first of its rightful users who gets more than a refusal."""
    for address in addresses or site.addresses():
        tried = []
        for role in rightful_roles(address):
            tried.append((role, send(site.visitors[role], "get", address.url)))
            if tried[-1][1].status_code in (200, 405):
                break
        role, response = min(tried, key=lambda each: each[1].status_code)
        yield address, site.visitors[role], response


def forms_of(visited):
    """Each different form on the pages, with someone to whom it was offered."""
    found = {}
    for address, visitor, response in visited:
        if "html" in response.get("Content-Type", ""):
            for form in Page(response.text, address.url).forms:
                for button in form.buttons[:6] or [{}]:
                    fields = form.fields | button
                    kind = (form.url.rstrip("/").rpartition("/")[2], fields.get("action"), *fields)
                    found.setdefault(kind, (visitor, replace(form, fields=fields)))
    return list(found.values())
