"""Settings, all from the environment. docs/hosting.md lists the variables."""

import secrets
from pathlib import Path
from urllib.parse import urlsplit

from config import data, environment

# A wheel carries templates/, static/ and docs/ inside this package.
_bundled = Path(__file__).parent / "bundled"
ASSETS = _bundled if _bundled.is_dir() else Path(__file__).parent.parent

DEBUG = environment.flag("MOOTHALL_DEBUG")
SECRET_KEY = environment.text("MOOTHALL_SECRET_KEY") or (
    data.key_file().read_text() if data.key_file().exists() else secrets.token_urlsafe(50)
)
PORT = environment.port()
PUBLIC_URL: str = environment.public_url()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]

BEHIND_PROXY = environment.flag("MOOTHALL_BEHIND_PROXY")
if BEHIND_PROXY:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
if PUBLIC_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    # Only a proxy knows the scheme. Without its word every request would be sent round for ever.
    SECURE_SSL_REDIRECT = BEHIND_PROXY
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    # Browsers' preload list takes whole domains, which is for a domain's owner to ask.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]

DATA_FOLDER, SECRET_KEY_FILE = data.folder(), data.key_file()

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "games",
    "validity",
    "plainlang",
    "games.assignments",
    "games.daily",
    "games.lti",
    "games.path",
    "rigornomic",
]
MIDDLEWARE = [
    "games.middleware.content_policy.PolicyMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "config.static_files.StaticFilesMiddleware",
    "games.middleware.bad_requests.InputMiddleware",
    "games.middleware.unavailable.UnavailableMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "rigornomic.middleware.TokenMiddleware",
    "games.middleware.rate_limits.GuardMiddleware",
    "games.middleware.repeats.RepeatMiddleware",
]
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
DATA_UPLOAD_MAX_NUMBER_FIELDS = 3000  # A proposal of twenty steps, each declaring all it can.
FORM_RENDERER = "games.forms.Renderer"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    },
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {"environment": "games.live.jinja.environment"},
    },
]

_database = environment.database() or {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": data.folder() / "moothall.sqlite3",
}
if "sqlite" in _database["ENGINE"]:
    # SQLite ignores select_for_update, so each transaction takes the write lock as it begins.
    _database["OPTIONS"] = {
        "init_command": "PRAGMA journal_mode=WAL",
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
    }
    _database["CONN_MAX_AGE"] = None
else:
    # The threads of games/transport/scheduler.py outnumber the connections that PostgreSQL allows.
    _database.setdefault("OPTIONS", {})["pool"] = {
        "min_size": 2,
        "max_size": 16,
        # Shorter than a page's own patience, so that the player is told what is wrong.
        "timeout": 10,
        # Or the pool would try ever less often, and sleep on for minutes after a long outage.
        "reconnect_timeout": 1,
    }
    # Only the queries of games/db/compiled_queries.py are affected: Django binds the rest.
    if "prepare_threshold" not in _database["OPTIONS"]:
        from games.db.poolers import PreparingIfDirect

        _database["OPTIONS"]["pool"]["connection_class"] = PreparingIfDirect
    # Such a cursor outlives its transaction, and a pooler would lose it.
    _database["DISABLE_SERVER_SIDE_CURSORS"] = True
DATABASES = {"default": _database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = environment.redis_url()
if REDIS_URL:
    # The pub/sub layer, since the core one drops idle sockets and loses pushes in a burst.
    _layer = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL]},
    }
else:
    _layer = {"BACKEND": "channels.layers.InMemoryChannelLayer"}
CHANNEL_LAYERS = {"default": _layer}

_mail = environment.mail()
globals().update(_mail)
MAIL_IS_ON = bool(_mail)
EMAIL_TIMEOUT = 20
WEBHOOK_HOSTS = environment.hosts("MOOTHALL_WEBHOOK_HOSTS")

QUOTA_SCALE = environment.number("MOOTHALL_QUOTA_SCALE", default=1, least=1)
DISK_RESERVE_MB = environment.number("MOOTHALL_DISK_RESERVE_MB", default=250, least=0)
WATCHED_DISK = environment.folder("MOOTHALL_WATCHED_DISK") or data.folder()

AUTH_USER_MODEL = "games.Person"
AUTHENTICATION_BACKENDS = ["games.sessions.Backend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "sign_in"
LOGIN_REDIRECT_URL = "my_games"
LOGOUT_REDIRECT_URL = "home"
# A guest's cookie is their only key to their seats.
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
SESSION_ENGINE = "games.sessions"
SESSION_COOKIE_NAME = "moothall_session"
CSRF_COOKIE_NAME = "moothall_csrf"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

USE_I18N = False
TIME_ZONE = "UTC"
DAILY_ZONE = environment.zone("MOOTHALL_TIME_ZONE")

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static", ("manual/images", ASSETS / "docs" / "images")]
WHITENOISE_USE_FINDERS = True
WHITENOISE_MIMETYPES = {".webmanifest": "application/manifest+json"}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "config.logs.Formatter"}},
    "filters": {"once": {"()": "config.logs.Once"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["once"]}
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "games": {"level": "INFO"},
        # It warns of each attempt to connect, all through an outage.
        "psycopg.pool": {"level": "ERROR"},
    },
}
