"""Reading the environment. What cannot work stops the program, with the reason and no password."""

import os
import re
import sys
import warnings
from email.utils import parseaddr
from typing import Any, NoReturn
from urllib.parse import SplitResult, urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import environ

PORTS = range(1, 65536)
DEFAULT_PORTS = {"http": 80, "https": 443}
ENCODING_HINT = "Percent-encode any of @ : / ? # in a password."


def refuse(reason: str) -> NoReturn:
    # Django would show ImproperlyConfigured as a traceback.
    sys.exit(f"Moothall cannot start. {reason}")


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def flag(name: str) -> bool:
    match text(name).lower():
        case "1" | "true" | "yes" | "on":
            return True
        case "" | "0" | "false" | "no" | "off":
            return False
    refuse(f"{name} must be on or off.")


def number(name: str, default: int, least: int) -> int:
    value = text(name) or str(default)
    if not (value.isdecimal() and len(value) <= 9 and int(value) >= least):
        refuse(f"{name} must be a whole number, {least} or more.")
    return int(value)


def folder(name: str) -> str:
    if text(name) and not os.path.isdir(text(name)):
        refuse(f"{name} must name a folder that exists.")
    return text(name)


def zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(text(name) or "UTC")
    except (ZoneInfoNotFoundError, ValueError, OSError):
        refuse(f"{name} must name a time zone, such as America/New_York.")


def port() -> int:
    value = text("PORT") or "8000"
    if not (value.isdecimal() and len(value) <= 5 and int(value) in PORTS):
        refuse(f"PORT must be a number from 1 to 65535, not {value!r}.")
    return int(value)


def public_url() -> str:
    """As a browser writes it in the Origin header, or empty."""
    if not text("MOOTHALL_URL"):
        return ""
    url = _url("MOOTHALL_URL", set(DEFAULT_PORTS), "https://games.example.edu")
    extras = url.path.strip("/") or url.query or url.fragment or "@" in url.netloc
    if extras or not url.hostname or " " in url.netloc or not url.netloc.isascii():
        refuse(
            "MOOTHALL_URL must be a scheme and a host in ASCII, such as https://games.example.edu, "
            "with a port if need be. Moothall cannot be served under a path."
        )
    return f"{url.scheme}://{url.netloc.lower().removesuffix(f':{DEFAULT_PORTS[url.scheme]}')}"


def database() -> dict[str, Any] | None:
    if not text("DATABASE_URL"):
        return None
    example = "postgres://user:password@host/moothall"
    _url("DATABASE_URL", {"postgres", "postgresql", "sqlite"}, example)
    with warnings.catch_warnings(action="ignore"):
        found: dict[str, Any] = environ.Env.db_url_config(text("DATABASE_URL"))
    if found.get("NAME", "") in {"", ":memory:"}:
        refuse(f"DATABASE_URL must name a database, as in {example}.")
    options = found.get("OPTIONS", {})
    if options.get("prepare_threshold") == "off":
        options["prepare_threshold"] = None
    elif not isinstance(options.get("prepare_threshold", 0), int):
        refuse("In DATABASE_URL, prepare_threshold must be off or a whole number.")
    return found


def redis_url() -> str:
    if text("REDIS_URL"):
        _url("REDIS_URL", {"redis", "rediss", "unix"}, "redis://localhost:6379/0")
    return text("REDIS_URL")


def mail() -> dict[str, Any]:
    """Django's mail settings: none when mail is off."""
    if not text("EMAIL_URL"):
        return {}
    _url("EMAIL_URL", set(environ.Env.EMAIL_SCHEMES), "smtp+tls://user:password@host:587")
    sender = text("MOOTHALL_MAIL_FROM")
    if "@" not in parseaddr(sender)[1] or not public_url():
        refuse(
            "EMAIL_URL needs MOOTHALL_MAIL_FROM, the sender's address, and MOOTHALL_URL, for links."
        )
    return {**environ.Env.email_url_config(text("EMAIL_URL")), "DEFAULT_FROM_EMAIL": sender}


def hosts(name: str) -> list[str]:
    listed = text(name).lower().replace(",", " ").split()
    if not all(re.fullmatch(r"[a-z0-9_.-]+(:[0-9]{1,5})?", each) for each in listed):
        refuse(
            f"{name} must list hosts, such as discord.com,hooks.slack.com, with no https:// or *."
        )
    return listed


def _url(name: str, schemes: set[str], example: str) -> SplitResult:
    reason = f"{name} must look like {example}."
    if "@" in text(name):
        reason += f" {ENCODING_HINT}"
    try:
        url = urlsplit(text(name))
        # An @ after the host is the end of a password that a bare / or # has cut short.
        cut_short = url.netloc and "@" in url.path + url.fragment
        if url.scheme in schemes and url.port != 0 and "://" in text(name) and not cut_short:
            return url
    except ValueError:
        refuse(reason)
    refuse(reason)
